// The timeline, the chart, and the wiring between the page's parts.

const CURVES = [["blue", "none"], ["red", "8 4"], ["green", "2 3"], ["purple", "10 3 2 3"]];
const STEP_MILLISECONDS = 800;

async function unpack() {
  const text = atob(byId("data").textContent), bytes = new Uint8Array(text.length);
  for (let at = 0; at < text.length; at++) bytes[at] = text.charCodeAt(at);
  return new Response(new Blob([bytes]).stream().pipeThrough(new DecompressionStream("deflate"))).json();
}

function showHeader({ game, title, verdict }) {
  document.title = byId("title").textContent = `${game}: ${title}`;
  byId("verdict").textContent = verdict.text;
  byId("verdict").className = verdict.kind;
}

// Returns a function that moves the chart to a step's place in the list.
function drawChart({ steps, series: labels }) {
  const series = Object.keys(steps[0].health), x = (at) => 1000 * at / Math.max(1, steps.length - 1);
  const top = steps.reduce((most, step) => Math.max(most, ...Object.values(step.health)), 1);
  const curve = (at, d) => {
    const [tone, dashes] = CURVES[at % CURVES.length];
    return svg("path", { d, class: `curve ${tone}`, "stroke-dasharray": dashes });
  };
  const points = (name) => steps.map((step, at) => `${x(at)} ${98 - 96 * (step.health[name] ?? 0) / top}`);
  const cursor = svg("path", { class: "curve ink" });
  byId("chart").append(...series.map((name, at) => curve(at, `M${points(name).join("L")}`)), cursor);
  byId("health").hidden = !series.length;
  return (now) => {
    cursor.setAttribute("d", `M${x(now)} 0V100`);
    byId("series").replaceChildren(html("strong", {}, `Health, 0 to ${top}`), ...series.map((name, at) =>
      html("span", { "data-series": name }, svg("svg", {}, curve(at, "M0 4H26")),
        `${labels[name]}: ${steps[now].health[name]}`)));
  };
}

function drawMarks({ steps, first }, go) {
  steps.forEach((step, at) => {
    for (const [kind, tone, symbol] of [["deaths", "red", "▼"], ["revivals", "green", "▲"]]) {
      if (!step[kind]) continue;
      const mark = html("b", { class: tone, title: `${first + at}: ${step[kind]} ${kind}`, "data-step": first + at }, symbol);
      mark.style.left = `${100 * at / Math.max(1, steps.length - 1)}%`;
      mark.onclick = () => go(first + at);
      byId("marks").append(mark);
    }
  });
}

function start(data) {
  const { steps, first, names } = data, last = first + steps.length - 1;
  const events = new Map(data.events.map(([seq, step, text, cause, units, evidence, working]) =>
    [seq, { seq, step, text, cause, units, evidence, working }]));
  const shown = Array.from({ length: data.shown[1] - data.shown[0] }, (_, at) => events.get(data.shown[0] + at));
  const lists = [
    [new Lines(byId("feed"), pick), data.feed.map(([seq, text]) => ({ event: events.get(seq), text }))],
    [new Lines(byId("events"), pick), shown.map((event) => ({ event, text: event.text }))],
  ];
  const moveChart = drawChart(data);
  let now = first, timer = null, urlTimer = null, zoom = 1;

  function go(wanted, picked = null) {
    now = Math.max(first, Math.min(last, wanted));
    const step = steps[now - first], [width, height] = step.size;
    byId("board").setAttribute("viewBox", `0 0 ${100 * width} ${100 * height}`);
    byId("frame").style.setProperty("--shape", width / height);
    const { clientWidth, clientHeight } = byId("board"), board = document.createDocumentFragment();
    const tiny = Math.min(clientWidth / width, clientHeight / height) < 14;
    for (const piece of step.pieces) board.append(drawPiece(data.pieces[piece], names, tiny));
    board.querySelector(`[data-unit="${byId("unit").value}"]`)?.classList.add("chosen");
    byId("pieces").replaceChildren(board);
    fitLabels(100 * width);
    byId("caption").title = byId("caption").textContent = step.caption;
    byId("command").textContent = step.command ? `Command: ${step.command}` : "";
    byId("step").textContent = `Step ${now} of ${last}`;
    byId("seek").value = now;
    moveChart(now - first);
    for (const [list] of lists) list.show(now, picked);
    writeUrl();
    if (now === last) pause();
  }

  // Browsers refuse more than a few changes of the address a second, so a burst writes its first and its last.
  function writeUrl() {
    if (urlTimer) return;
    const written = now;
    history.replaceState(null, "", `#step=${now}`);
    urlTimer = setTimeout(() => { urlTimer = null; if (now !== written) writeUrl(); }, 150);
  }

  function readUrl() {
    go(Number(/step=(\d+)/.exec(location.hash)?.[1] ?? first));
  }

  function pick(event) {
    pause();
    go(event.step, event.seq);
    explain(event, events, data, pick);
  }

  function filter() {
    const unit = byId("unit").value;
    for (const [list, rows] of lists) list.fill(unit ? rows.filter((row) => row.event.units.includes(+unit)) : rows);
  }

  function pause() {
    clearInterval(timer);
    timer = null;
    byId("play").textContent = "Play";
  }

  function play() {
    pause();
    if (now === last) go(first);
    timer = setInterval(() => go(now + 1), STEP_MILLISECONDS / byId("speed").value);
    byId("play").textContent = "Pause";
  }

  function magnify(factor) {
    zoom = Math.max(1, Math.min(32, zoom * factor));
    byId("board").style.setProperty("--zoom", zoom);
    go(now);
  }

  const toggle = () => (timer ? pause() : play());
  const jump = (to) => { pause(); go(to); };
  const keys = {
    ArrowLeft: () => jump(now - 1), ArrowRight: () => jump(now + 1), Home: () => jump(first), End: () => jump(last),
    " ": toggle,
  };
  document.onkeydown = (press) => {
    const taken = press.target.matches(press.key === " " ? "#story button, select" : "select");
    if (taken || !keys[press.key] || press.altKey || press.ctrlKey || press.metaKey) return;
    press.preventDefault();
    keys[press.key]();
  };
  // Or the space bar would also press whichever of the controls was last clicked.
  document.onkeyup = (press) => { if (press.key === " " && press.target.matches("#stage button")) press.preventDefault(); };
  Object.assign(byId("seek"), { min: first, max: last, oninput: () => jump(+byId("seek").value) });
  byId("play").onclick = toggle;
  byId("back").onclick = keys.ArrowLeft;
  byId("forward").onclick = keys.ArrowRight;
  byId("speed").onchange = () => timer && play();
  byId("zoom-in").onclick = () => magnify(2);
  byId("zoom-out").onclick = () => magnify(0.5);
  byId("chart").onclick = ({ clientX }) => {
    const { left, width } = byId("chart").getBoundingClientRect();
    jump(first + Math.round((last - first) * (clientX - left) / width));
  };
  byId("unit").onchange = () => { filter(); go(now); };
  byId("board").onclick = ({ target }) => {
    byId("unit").value = target.closest("[data-unit]")?.dataset.unit ?? "";
    byId("unit").onchange();
  };
  window.onhashchange = readUrl;

  names.forEach((name, unit) => byId("unit").append(html("option", { value: unit }, `${name} (id ${unit})`)));
  showHeader(data);
  drawGround(data);
  drawLegend(data);
  drawMarks(data, jump);
  filter();
  readUrl();
}

unpack().then(start);
