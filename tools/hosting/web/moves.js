// Choosing a move. Each is a path of clicks, on the board or on buttons; see projections/clicks.py.

class Moves {
  constructor(board, onMove) {
    Object.assign(this, { board, onMove, choices: [], path: [], kept: null, isEnabled: false });
    this.buttons = html("div", { id: "choices" });
    this.spots = html("div", { id: "spots" });
    byId("marker").after(this.spots);
    board.onDraw = () => this.drawSpots();
  }

  // A first click that stays, such as the hero that one steers, is made again for the next move.
  offer(choices) {
    this.choices = choices.map(([command, clicks]) => (
      { command, clicks: clicks.map(([label, box, stays]) => ({ label, box, stays })) }));
    this.path = [];
    const again = this.nextClicks().find((click) => click.stays && click.label === this.kept);
    if (again) this.path = [again];
    this.draw();
  }

  enable(isEnabled) {
    this.isEnabled = isEnabled;
    this.draw();
  }

  fitting(path = this.path) {
    return this.choices.filter(({ clicks }) => path.every((click, at) => clicks[at]?.label === click.label));
  }

  nextClicks(path = this.path) {
    const clicks = this.fitting(path).map((choice) => choice.clicks[path.length]).filter(Boolean);
    return [...new Map(clicks.map((click) => [click.label, click])).values()];
  }

  click(click) {
    this.path.push(click);
    if (click.stays) this.kept = click.label;
    if (this.nextClicks().length) this.draw(); else this.finish();
  }

  // The path so far may be a whole move, though more could follow, as with one target out of two.
  wholeMove() {
    return this.fitting().find(({ clicks }) => clicks.length === this.path.length);
  }

  finish() {
    const { command } = this.wholeMove();
    this.path = this.path.slice(0, 1).filter((click) => click.stays);
    this.onMove(command);
  }

  back() {
    if (this.path.pop()?.stays) this.kept = null;
    this.draw();
  }

  boxOf({ box: [x, y, width, height] }) { return this.board.camera.box({ x, y, width, height }); }

  // Returns whether a tap on the board has counted as a click. A tap on another first choice starts again.
  tap(point) {
    if (!this.isEnabled) return false;
    for (const path of [this.path, []]) {
      const click = this.nextClicks(path).find((each) => each.box && isWithin(point, this.boxOf(each), 0));
      if (!click) continue;
      this.path = path;
      this.click(click);
      return true;
    }
    return false;
  }

  draw() {
    const hadFocus = this.buttons.contains(document.activeElement);
    const button = (label, onclick, attributes = {}) =>
      Object.assign(html("button", attributes, label), { onclick, disabled: !this.isEnabled });
    const nodes = this.nextClicks().map((click) => button(click.label, () => this.click(click), { class: "choice" }));
    if (this.path.length && this.wholeMove()) nodes.push(button("Done", () => this.finish(), { class: "choice" }));
    if (this.path.length) {
      nodes.unshift(html("b", {}, `${this.path.map((click) => click.label).join(", ")}:`));
      nodes.push(button("Back", () => this.back()));
    }
    this.buttons.replaceChildren(...nodes);
    this.wantsFocus ||= hadFocus;
    if (this.wantsFocus && this.isEnabled && nodes.length) {
      this.wantsFocus = false;
      if (document.activeElement === document.body) this.buttons.querySelector("button").focus({ preventScroll: true });
    }
    this.drawSpots();
  }

  drawSpots() {
    const clicks = this.isEnabled ? [...this.path, ...this.nextClicks()].filter((click) => click.box) : [];
    this.spots.replaceChildren(...clicks.map((click) => {
      const spot = html("div", { class: this.path.includes(click) ? "made" : "next", "data-label": click.label });
      placeNode(spot, this.boxOf(click));
      return spot;
    }));
  }
}
