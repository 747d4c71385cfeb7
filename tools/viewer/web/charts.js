// The overviews of the whole match: the marks over the slider, the health chart, and the legend.

// Seven tones and five patterns give each of 35 lines a look of its own.
const CURVE_TONES = ["blue", "red", "green", "purple", "orange", "yellow", "grey"];
const CURVE_DASHES = ["none", "8 4", "2 3", "10 3 2 3", "14 4"];
const LIFE_MARKS = [["deaths", "death", "red"], ["revivals", "revival", "green"]];
const PIXELS_A_MARK = 9;

const shareOf = ({ first, last }, step) => (step - first) / Math.max(1, last - first);

// Steps that are too close to tell apart share one bar, whose height is their count.
function drawMarks(match, jump) {
  const box = byId("marks"), places = Math.max(1, Math.floor(box.clientWidth / PIXELS_A_MARK));
  const isCrowded = match.steps.length > places, bars = [];
  for (const [field, noun, tone] of LIFE_MARKS) {
    const byPlace = new Map();
    for (const step of match.steps.filter((each) => each[field])) {
      const share = shareOf(match, step.number), place = isCrowded ? Math.round(share * places) / places : share;
      if (!byPlace.has(place)) byPlace.set(place, { place, noun, tone, count: 0, first: step.number });
      const bar = byPlace.get(place);
      bar.count += step[field];
      bar.last = step.number;
    }
    bars.push(...byPlace.values());
  }
  const most = Math.max(1, ...bars.map((bar) => bar.count));
  box.replaceChildren(...bars.map(({ place, noun, tone, count, first, last }) => {
    const title = `${counted(count, noun)} in ${match.stepName} ${first}${last > first ? ` to ${last}` : ""}`;
    const style = `left: ${100 * place}%; height: ${3 + 11 * count / most}px`;
    return html("i", { class: tone, title, style, "data-step": first, onclick: () => jump(first) });
  }));
  const forged = match.fault?.event;
  if (forged && forged.step <= match.last) {
    box.append(html("b", { class: "red", title: match.fault.text, style: `left: ${100 * shareOf(match, forged.step)}%` }, "✗"));
  }
}

// Returns a function that moves the chart to a step.
function drawChart(match) {
  const { steps, series } = match, x = (step) => 1000 * shareOf(match, step);
  const top = steps.reduce((most, step) => Math.max(most, ...Object.values(step.health)), 1);
  const curve = (at, d) => {
    const [tone, dashes] = [CURVE_TONES[at % CURVE_TONES.length], CURVE_DASHES[at % CURVE_DASHES.length]];
    return svg("path", { d, class: `curve ${tone}`, "stroke-dasharray": dashes });
  };
  // A line has a gap where a step has no value for it.
  const path = (name) => steps.map((step, at) => {
    if (!(name in step.health)) return "";
    return `${at > 0 && name in steps[at - 1].health ? "L" : "M"}${x(step.number)} ${98 - 96 * step.health[name] / top}`;
  }).join("");
  const cursor = svg("path", { class: "curve ink" });
  byId("chart").replaceChildren(...series.map((name, at) => curve(at, path(name))), cursor);
  byId("health").hidden = !series.length;
  return (now) => {
    const { health } = match.step(now);
    cursor.setAttribute("d", `M${x(now)} 0V100`);
    byId("series").replaceChildren(html("strong", {}, `Health, 0 to ${top}`), ...series.map((name, at) =>
      html("span", { "data-series": name }, svg("svg", {}, curve(at, "M0 4H26")),
        name + (name in health ? `: ${health[name]}` : ""))));
  };
}

function keyPicture(shape, tone, text) {
  if (ARROWS.has(shape)) return svg("svg", {}, drawArrow({ shape, tone }, { x: 1, y: 9 }, { x: 23, y: 9 }, 0, [], []));
  if (TOKENS.has(shape) && tone === "grey" && text) return html("b", { class: "ink" }, text);
  const node = html("div");
  drawPiece(node, { shape, tone, text: "", health: null }, { width: 18, height: 18 }, []);
  return node;
}

function drawLegend({ legend, tiles, steps }) {
  const entries = legend.map(([name, [shape, , , tone, text]]) => html("li", {}, keyPicture(shape, tone, text), name));
  for (const [name, tone, symbol] of Object.values(tiles)) {
    if (name) entries.push(html("li", {}, html("span", { class: `tile ${tone}` }, symbol || "\u00a0"), name));
  }
  for (const [field, , tone] of LIFE_MARKS) {
    if (steps.some((step) => step[field])) entries.push(html("li", {}, html("b", { class: tone }, "▮"), `${field}, over the slider`));
  }
  byId("legend").replaceChildren(...entries);
  byId("extras").hidden = !entries.length && byId("health").hidden;
}
