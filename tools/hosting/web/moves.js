// Choosing a move. Each is a path of clicks, on the board or on buttons; see projections/clicks.py.

// The second click of a double click must not make the next choice.
const DOUBLE_CLICK_MILLISECONDS = 350;
// If the board has more choices than this, they are shown in a list instead of as buttons.
const MOST_BUTTONS_FOR_THE_BOARD = 6;
const MOST_SPOTS = 100;

const readClick = ([label, box, stays, hint]) => ({ label, box, stays, hint });

// `command` is a function, so that the long commands for a thousand units are built only when needed.
function readChoice([command, clicks, isLegal, steering, pieces]) {
  const [units, directions] = steering ?? [[], []];
  const steered = units.flatMap(([unit, packed]) => {
    const onUnit = { ...readClick(packed), unit }, [x, y, width, height] = onUnit.box;
    const column = Math.floor(x + width / 2), row = Math.floor(y + height / 2);
    return directions.map(([label, letter, right, down]) => ({
      command: () => command.slice(0, unit) + letter + command.slice(unit + 1),
      clicks: [onUnit, { label, box: [column + right, row + down, 1, 1] }],
      isLegal,
    }));
  });
  return [...steered, { command: () => command, clicks: clicks.map(readClick), isLegal, pieces: pieces.map(readPiece) }];
}

class Moves {
  // `onSteer` gets the unit that the player has chosen to steer, or null.
  constructor(board, { onMove, onSteer }) {
    Object.assign(this, { board, onMove, onSteer, choices: [], marks: [], path: [], kept: [], isEnabled: false });
    this.lastClick = { time: -Infinity, point: null };
    this.buttons = html("div", { id: "choices" });
    this.spots = html("div", { id: "spots" });
    byId("marker").after(this.spots);
    board.onDraw = () => this.drawSpots();
    board.node.addEventListener("pointermove", () => this.pointAt(this.clickAt(board.pointer, this.path)));
    board.node.addEventListener("pointerleave", () => this.pointAt(undefined));
  }

  // Clicks that persist, such as the choice of the hero to steer, are repeated for the next move.
  offer(choices) {
    this.choices = choices.flatMap(readChoice);
    // The marks of the only choice are always shown, such as where arena's angels will land.
    this.marks = choices.length === 1 ? this.choices.at(-1).pieces : [];
    this.path = [];
    for (const label of this.kept) {
      const again = this.nextClicks().find((click) => click.stays && click.label === label);
      if (!again) break;
      this.path.push(again);
    }
    if (choices.length) this.setPath(this.path); else this.draw();
  }

  setPath(path) {
    const end = path.findIndex((click) => !click.stays);
    this.path = path;
    this.kept = path.slice(0, end === -1 ? path.length : end).map((click) => click.label);
    this.draw();
  }

  enable(isEnabled) {
    this.isEnabled = isEnabled;
    this.draw();
  }

  fitting(path = this.path) {
    return this.choices.filter(({ clicks }) => path.every((click, at) => clicks[at]?.label === click.label));
  }

  // One label may have several places on the board, as with two cards of one name.
  nextClicks(path = this.path) {
    const clicks = new Map();
    for (const { clicks: all, isLegal } of this.fitting(path)) {
      const click = all[path.length], key = `${click?.label}/${click?.box}`;
      if (click && !clicks.get(key)?.isLegal) clicks.set(key, { ...click, isLegal });
    }
    return [...clicks.values()];
  }

  click(click, before = this.path) {
    const path = [...before, click];
    if (!this.nextClicks(path).length) return this.finish(path);
    this.setPath(path);
    if (click.unit !== undefined) this.onSteer(click.unit);
  }

  // A path may be a whole move, though more could follow, as with one target out of two.
  wholeMove(path) {
    return this.fitting(path).find(({ clicks }) => clicks.length === path.length);
  }

  finish(path) {
    this.setPath(this.path.slice(0, this.kept.length));
    this.onMove(this.wholeMove(path).command());
  }

  back() {
    const { unit } = this.path.at(-1);
    this.setPath(this.path.slice(0, -1));
    if (unit !== undefined) this.onSteer(null);
  }

  // Shows what the move would do that a click would complete.
  pointAt(click) {
    const pieces = click && this.wholeMove([...this.path, click])?.pieces, preview = pieces?.length ? pieces : this.marks;
    if (preview === this.board.preview || (!preview.length && !this.board.preview.length)) return;
    this.board.preview = preview;
    this.board.draw();
  }

  clickAt(point, path) {
    return this.nextClicks(path).find((each) => point && this.isOnTheBoard(each) && isWithin(point, this.boxOf(each), 0));
  }

  boxOf({ box: [x, y, width, height] }) { return this.board.camera.box({ x, y, width, height }); }

  isOnTheBoard({ box }) {
    const { columns, rows } = this.board.camera;
    return Boolean(box) && box[0] >= 0 && box[1] >= 0 && box[0] < columns && box[1] < rows;
  }

  // Returns whether a tap on the board has counted as a click. A tap on another first choice starts again.
  // While a unit is steered, a tap on any unit only looks at it.
  tap(piece, point) {
    const { time, point: before } = this.lastClick;
    if (before && performance.now() - time < DOUBLE_CLICK_MILLISECONDS && distance(point, before) < TAP_SLACK) return true;
    if (!this.isEnabled || (this.path[0]?.unit !== undefined && (piece?.unit ?? null) !== null)) return false;
    for (const path of [this.path, []]) {
      const click = this.clickAt(point, path);
      if (!click) continue;
      this.lastClick = { time: performance.now(), point };
      this.click(click, path);
      return true;
    }
    return false;
  }

  button(label, action, look = "") {
    const onclick = ({ detail }) => {
      if (detail > 1 && performance.now() - this.lastClick.time < DOUBLE_CLICK_MILLISECONDS) return;
      this.lastClick = { time: performance.now(), point: null };
      action();
    };
    return Object.assign(html("button", { class: look }, label), { onclick, disabled: !this.isEnabled });
  }

  // The hint stands in the button, as a screen that is touched has no tooltips.
  buttonOf(click, before = this.path) {
    const button = this.button(click.label, () => this.click(click, before), click.isLegal ? "choice" : "illegal");
    button.setAttribute("aria-label", click.label);
    if (click.hint) button.append(" ", html("small", {}, click.hint));
    for (const type of ["pointerenter", "focus"]) button.addEventListener(type, () => this.pointAt(click));
    for (const type of ["pointerleave", "blur"]) button.addEventListener(type, () => this.pointAt(undefined));
    return button;
  }

  list(clicks) {
    const options = ["Click on the board, or choose here", ...clicks.map(({ label, hint }) => (hint ? `${label}: ${hint}` : label))];
    const list = html("select", { "aria-label": "Choose" }, ...options.map((label) => html("option", {}, label)));
    return Object.assign(list, { onchange: () => this.click(clicks[list.selectedIndex - 1]), disabled: !this.isEnabled });
  }

  controls() {
    const { path } = this, clicks = [...new Map(this.nextClicks().map((click) => [click.label, click])).values()];
    const onBoard = clicks.filter((click) => click.box), hasList = onBoard.length > MOST_BUTTONS_FOR_THE_BOARD && onBoard.some(({ label }) => label.length > 2);
    const nodes = clicks.filter((click) => !hasList || !click.box).map((click) => this.buttonOf(click));
    if (hasList) nodes.unshift(this.list(onBoard));
    if (!path.length) return nodes;
    if (this.wholeMove(path)) nodes.push(this.button("Done", () => this.finish(path), "choice"));
    // While the player steers a unit, the moves that need no unit are still available.
    for (const click of path[0].unit === undefined ? [] : this.nextClicks([])) {
      if (!click.box) nodes.push(this.buttonOf(click, []));
    }
    const made = html("b", {}, `${path.map((click) => click.label).join(", ")}:`);
    const isOfAUnit = path.at(-1).box && path.at(-1).hint;
    if (isOfAUnit) made.append(" ", html("small", {}, path.at(-1).hint));
    return [made, ...nodes, this.button("Back", () => this.back())];
  }

  draw() {
    this.wantsFocus ||= this.buttons.contains(document.activeElement);
    this.buttons.replaceChildren(...this.controls());
    const first = this.buttons.querySelector("button, select");
    if (this.wantsFocus && this.isEnabled && first) {
      this.wantsFocus = false;
      if (document.activeElement === document.body) first.focus({ preventScroll: true });
    }
    this.pointAt(undefined);
    this.drawSpots();
  }

  drawSpots() {
    const isSeen = (click) => this.isOnTheBoard(click) && this.board.isInSight(this.boxOf(click));
    const spot = (click, look) => {
      const node = html("div", { class: look, "data-label": click.label });
      placeNode(node, this.boxOf(click));
      return node;
    };
    const made = this.isEnabled ? this.path.filter(isSeen) : [], next = this.isEnabled ? this.nextClicks().filter(isSeen) : [];
    this.spots.replaceChildren(
      ...made.map((click) => spot(click, "made")),
      ...(next.length > MOST_SPOTS ? [] : next).map((click) => spot(click, click.isLegal ? "next" : "illegal")));
  }
}
