// The list that shows the feed, or every event. It is one Tab stop, and renders only the rows near the visible ones.

const ROWS_ADDED = 40;
const MOST_ROWS = 240;
const NEAR_THE_EDGE = 200;

class Lines {
  constructor(match, onPick) {
    Object.assign(this, { match, onPick, box: byId("lines"), rows: [], start: 0, end: 0, nodes: new Map() });
    Object.assign(this, { step: 0, picked: null, isHeld: false });
    this.box.addEventListener("scroll", () => this.extend());
    this.box.addEventListener("click", ({ target }) => {
      const row = target.closest("[role=option]")?.row;
      if (row) this.pickRow(row, row.event.step !== this.step);
    });
    // The list does not move while a mouse button is down, or the click would end on another row and be lost.
    this.box.addEventListener("pointerdown", () => { this.isHeld = true; });
    for (const type of ["pointerup", "pointercancel"]) window.addEventListener(type, () => { this.isHeld = false; });
    this.box.addEventListener("keydown", (press) => this.press(press));
  }

  fill(rows) {
    Object.assign(this, { rows, start: 0, end: 0 });
  }

  press(press) {
    const move = { ArrowDown: 1, ArrowUp: -1, Enter: 0 }[press.key];
    if (move === undefined || press.shiftKey || !this.rows.length) return;
    press.preventDefault();
    const picked = this.placeOfPicked();
    this.pickRow(this.rows[clamp(picked === -1 ? this.placeOfStep() : picked + move, 0, this.rows.length - 1)], false);
  }

  // One event may have several rows.
  pickRow(row, isJump) {
    this.lastPicked = row;
    this.onPick(row.event, isJump);
  }

  placeOfStep() { return bisect(this.rows, (row) => row.event.step < this.step); }

  placeOfPicked() {
    if (this.picked === null) return -1;
    const first = bisect(this.rows, (row) => row.event.seq < this.picked.seq);
    if (this.rows[first]?.event !== this.picked) return -1;
    return Math.max(first, this.lastPicked?.event === this.picked ? this.rows.indexOf(this.lastPicked, first) : -1);
  }

  // Scrolls to the picked event if it is not visible, or else to the step.
  show(step, picked) {
    Object.assign(this, { step, picked });
    if (this.isHeld) return this.draw(this.start, this.end);
    const pickedPlace = this.placeOfPicked();
    const place = Math.min(pickedPlace === -1 ? this.placeOfStep() : pickedPlace, this.rows.length - 1);
    const isHeldAlready = pickedPlace >= this.start && pickedPlace < this.end;
    if (isHeldAlready) this.draw(this.start, this.end); else this.draw(place - ROWS_ADDED, place + 2 * ROWS_ADDED);
    const { box } = this, node = this.nodes.get(this.rows[place]);
    if (pickedPlace === -1) box.removeAttribute("aria-activedescendant");
    else box.setAttribute("aria-activedescendant", node.id);
    if (!node) return;
    if (!isHeldAlready) box.scrollTop = node.offsetTop - box.clientHeight / 5;
    box.scrollTop = clamp(box.scrollTop, node.offsetTop + node.offsetHeight - box.clientHeight, node.offsetTop);
    if (node.offsetHeight > box.clientHeight) box.scrollTop = node.offsetTop;
  }

  // Adds rows at the end that the reader is scrolling towards, and drops some at the other.
  extend() {
    const { box, start, end } = this;
    const anchor = [...this.nodes.values()].find((node) => node.offsetTop + node.offsetHeight > box.scrollTop);
    if (!anchor) return;
    const offset = anchor.offsetTop - box.scrollTop;
    if (box.scrollTop < NEAR_THE_EDGE && start > 0) {
      this.draw(start - ROWS_ADDED, Math.min(end, start + MOST_ROWS));
    } else if (box.scrollHeight - box.scrollTop - box.clientHeight < NEAR_THE_EDGE && end < this.rows.length) {
      this.draw(Math.max(start, end - MOST_ROWS), end + ROWS_ADDED);
    } else {
      return;
    }
    box.scrollTop = anchor.offsetTop - offset;
  }

  // Rows that stay keep their nodes.
  draw(start, end) {
    this.start = Math.max(0, start);
    this.end = Math.min(this.rows.length, end);
    const rows = this.rows.slice(this.start, this.end);
    const nodes = new Map(rows.map((row) => [row, this.nodes.get(row) ?? this.nodeOf(row)])), kept = new Set(nodes.values());
    for (const node of [...this.box.children]) if (!kept.has(node)) node.remove();
    this.nodes = nodes;
    rows.forEach((row, at) => {
      const node = nodes.get(row), { step } = row.event;
      node.id = `row-${this.start + at}`;
      node.classList.toggle("now", step === this.step);
      node.classList.toggle("later", step > this.step);
      node.setAttribute("aria-selected", row.event === this.picked);
      if (!node.isConnected) this.box.insertBefore(node, this.box.children[at] ?? null);
    });
    if (!rows.length) this.box.append(html("p", {}, "There is no line here."));
  }

  nodeOf(row) {
    const { seq, step } = row.event, { events, fault, stepName } = this.match;
    const node = html("div", { role: "option", "data-seq": seq }, row.text);
    // A damaged line is not an event, and may come after the last step.
    if (events.has(seq)) node.prepend(html("small", {}, `${stepName} ${step}`));
    if (row.event === fault?.event) {
      node.classList.add("forged", "red");
      node.prepend(`✗ Line ${fault.line}: `);
    }
    return Object.assign(node, { row });
  }
}
