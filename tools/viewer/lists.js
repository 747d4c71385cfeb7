// The feed, the event list and the explanation.

const ROW = 22;

// A list that holds only its visible rows, so its length costs nothing.
class Lines {
  constructor(box, onPick) {
    Object.assign(this, { box, onPick, inner: box.appendChild(html("div")), nodes: new Map() });
    Object.assign(this, { rows: [], step: 0, picked: null });
    box.addEventListener("scroll", () => this.draw());
    new ResizeObserver(() => this.draw()).observe(box);
  }

  fill(rows) {
    this.rows = rows;
    this.inner.style.height = `${rows.length * ROW}px`;
  }

  // Scroll to the picked line, or else to the step's first, unless it is in sight.
  show(step, picked) {
    Object.assign(this, { step, picked });
    const before = picked === null ? (row) => row.event.step < step : (row) => row.event.seq < picked;
    let low = 0, high = this.rows.length;
    while (low < high) {
      const middle = (low + high) >> 1;
      if (before(this.rows[middle])) low = middle + 1; else high = middle;
    }
    const offset = low * ROW - this.box.scrollTop;
    if (picked === null || offset < 0 || offset > this.box.clientHeight - ROW) this.box.scrollTop = (low - 1) * ROW;
    this.draw();
  }

  // Rows that stay in sight keep their nodes: replacing one would swallow a click that has begun on it.
  draw() {
    const first = Math.max(0, Math.floor(this.box.scrollTop / ROW) - 3);
    const visible = this.rows.slice(first, first + Math.ceil(this.box.clientHeight / ROW) + 6);
    const nodes = new Map(visible.map((row) => [row, this.nodes.get(row) ?? this.button(row)]));
    this.nodes.forEach((node, row) => nodes.has(row) || node.remove());
    this.nodes = nodes;
    visible.forEach((row, at) => {
      const node = nodes.get(row), { seq, step } = row.event;
      node.className = seq === this.picked ? "picked" : step === this.step ? "now" : step > this.step ? "later" : "";
      node.style.top = `${(first + at) * ROW}px`;
      if (!node.isConnected) this.inner.insertBefore(node, this.inner.children[at] ?? null);
    });
  }

  button({ event, text }) {
    const node = html("button", { title: text, "data-seq": event.seq }, html("small", {}, `#${event.seq}`), text);
    node.onclick = () => this.onPick(event);
    return node;
  }
}

function explain(subject, events, { deepest, widest, stepName }, onPick) {
  const given = new Set([subject.seq]);

  function link(event) {
    const line = html("a", { href: `#step=${event.step}` },
      html("small", {}, `#${event.seq} ${stepName} ${event.step}`), event.text);
    line.onclick = (click) => { click.preventDefault(); onPick(event); };
    return line;
  }

  function working(event) {
    return event.working.map((line) => html("p", { class: "working" }, line));
  }

  function evidence(event, depth, beside = new Set()) {
    const all = depth < deepest ? event.evidence.filter((seq) => !beside.has(seq)) : [];
    const above = all.filter((seq) => given.has(seq)), fresh = all.filter((seq) => !given.has(seq));
    fresh.forEach((seq) => given.add(seq));
    const early = fresh.length - widest, together = new Set(fresh);
    const items = fresh.map((seq, at) => {
      const item = events.get(seq), itemDepth = at < early ? deepest : depth + 1;
      return html("li", {}, link(item), ...(itemDepth < deepest ? working(item) : []), evidence(item, itemDepth, together));
    });
    if (above.length) items.push(html("li", {}, `${above.map((seq) => `#${seq}`).join(", ")}, as above`));
    return html("ul", {}, ...items);
  }

  const trail = evidence(subject, 0), causes = [];
  for (let event = subject; event.cause !== null;) {
    event = events.get(event.cause);
    causes.push(html("li", {}, link(event), ...(given.has(event.seq) ? [] : working(event))));
  }
  const parts = [html("strong", {}, link(subject)), ...working(subject)];
  if (causes.length) parts.push(html("h3", {}, "Caused by"), html("ul", {}, ...causes));
  if (subject.evidence.length) parts.push(html("h3", {}, "What led to it"), trail);
  byId("why").replaceChildren(...parts);
  byId("why").scrollTop = 0;
}
