// The page as a whole: the step, the chosen unit and the explained event, and the parts that show them.

const STEP_MILLISECONDS = 900;
const GLIDE_MILLISECONDS = 280;

class Viewer {
  constructor(match) {
    Object.assign(this, { match, now: match.first, unit: null, picked: null, showsFeed: match.hasFeed, timer: null, labels: [] });
    this.address = new Address();
    this.board = new Board(match, (piece, point) => this.tap(piece, point));
    this.lines = new Lines(match, (event, isJump) => this.pick(event, isJump));
    this.onShow = () => {};
    document.title = byId("title").title = byId("title").textContent = match.title;
    this.refresh();
    addGuide(match);
    clearWhy();
    listenToControls(this);
    new ResizeObserver(() => drawMarks(match, (step) => this.jump(step))).observe(byId("marks"));
    window.addEventListener("hashchange", () => this.readAddress());
  }

  // Updates the parts that show the whole match.
  refresh() {
    const { match } = this, counts = new Map();
    for (const name of match.names) counts.set(name, (counts.get(name) ?? 0) + 1);
    for (let unit = this.labels.length; unit < match.names.length; unit++) {
      const name = match.names[unit];
      this.labels.push(counts.get(name) > 1 ? `${name} (id ${unit})` : name);
      byId("units").append(html("option", { value: this.labels[unit] }));
    }
    byId("unit").hidden = !match.names.length;
    Object.assign(byId("seek"), { min: match.first, max: match.last });
    this.moveChart = drawChart(match);
    drawMarks(match, (step) => this.jump(step));
    drawLegend(match);
    this.fillLines();
  }

  fillLines() {
    const { match, unit } = this, rows = this.showsFeed ? match.feedRows : match.eventRows;
    const isWanted = ({ event }) => event.units.includes(unit) || event === match.fault?.event;
    this.lines.fill(unit === null ? rows : rows.filter(isWanted));
    byId("show-feed").setAttribute("aria-pressed", this.showsFeed);
    byId("show-events").setAttribute("aria-pressed", !this.showsFeed);
  }

  showList(showsFeed) {
    this.showsFeed = showsFeed;
    this.fillLines();
    this.lines.show(this.now, this.picked);
  }

  chooseList(showsFeed) {
    this.showList(showsFeed);
    this.writeAddress(false);
  }

  writeAddress(isJump) {
    const list = this.showsFeed === this.match.hasFeed ? null : this.showsFeed ? "feed" : "events";
    this.address.write({ step: this.now, unit: this.unit, event: this.picked?.seq ?? null, list }, isJump);
  }

  // A whole name chooses its unit at once. With `isFinal`, a part of a name chooses the first unit that has it.
  search(text, isFinal) {
    const wanted = text.trim().toLowerCase().replace(/\s+/g, " "), labels = this.labels.map((label) => label.toLowerCase());
    let unit = labels.indexOf(wanted);
    if (unit === -1 && isFinal && wanted) unit = labels.findIndex((label) => label.includes(wanted));
    if (unit !== -1 || !wanted) this.choose(unit === -1 ? null : unit);
    else if (isFinal) this.tell(`No unit has “${text}” in its name.`);
    if (!isFinal || unit === -1) byId("unit").value = text; else byId("unit").blur();
  }

  // An explanation belongs to the step and the unit for which it was requested, so going anywhere else clears it.
  go(wanted, { picked = null, isJump = false } = {}) {
    const { match } = this, now = clamp(wanted, match.first, match.last), step = match.step(now);
    const isNext = Math.abs(now - this.now) === 1;
    if (picked !== null) explain(picked, match, (event) => this.pick(event, true)); else if (this.picked) clearWhy();
    Object.assign(this, { now, picked });
    byId("notice").hidden = true;
    byId("deed").textContent = step.deed;
    byId("deed").title = step.command ?? "";
    byId("caption").textContent = step.caption;
    byId("caption").className = step.over ? "result" : "";
    byId("show-totals").hidden = !step.totals?.length;
    this.board.event = picked?.step === now ? picked : null;
    this.showPlace();
    this.showCard();
    this.board.show(now, isNext ? Math.min(GLIDE_MILLISECONDS, this.pause / 3) : 0);
    this.lines.show(now, picked);
    this.writeAddress(isJump);
    if (now === match.last) this.stop();
    this.onShow();
  }

  showPlace() {
    const { match, now } = this;
    byId("step").textContent = `Step ${now} of ${match.last}${match.extent}`;
    byId("seek").value = now;
    this.moveChart(now);
  }

  stepBy(count) {
    this.stop();
    this.go(this.now + count);
  }

  jump(step) {
    this.stop();
    this.go(step, { isJump: true });
  }

  pick(event, isJump) {
    this.stop();
    this.go(event.step, { picked: event, isJump });
    if (event.step < this.match.first) this.tellOutside(event.step);
    byId("why").scrollIntoView({ block: "nearest" });
  }

  choose(unit) {
    this.setUnit(unit);
    this.go(this.now);
    this.board.choose(unit);
  }

  setUnit(unit) {
    this.unit = this.board.unit = unit;
    byId("unit").value = this.labels[unit] ?? "";
    this.fillLines();
  }

  // For a piece that is not a unit, such as a playing card, its full text is shown in place of a unit's card.
  tap(piece) {
    this.choose(piece?.unit ?? null);
    if (piece && piece.unit === null && piece.text) this.fillCard(...linesOf(piece));
  }

  showCard() {
    const { match, unit, now } = this;
    byId("card").hidden = true;
    if (unit === null) return;
    const life = match.lifeAt(unit, now), facts = match.figuresAt(unit, now), death = match.events.get(life);
    if (life === undefined) facts.push("Not in the match yet");
    else if (life !== true) facts.unshift(death ? this.linkToDeath(death) : "Dead");
    this.fillCard(match.names[unit], ...facts);
    // A unit that is not drawn now, such as a warrior far back in a queue, can be seen where it last was.
    const seen = match.isGrid ? null : match.lastSeen(unit, now);
    if (seen === null || seen.step === now) return;
    const link = html("a", { href: `#step=${seen.step}&unit=${unit}` }, `Last on the board in step ${seen.step}`);
    byId("card").lastElementChild.append(link);
  }

  linkToDeath(death) {
    const text = `Dead in ${this.match.stepName} ${death.step}: ${death.text}`;
    return Object.assign(linkTo(death, (event) => this.pick(event, true), text), { id: "death" });
  }

  fillCard(title, ...facts) {
    byId("card").hidden = false;
    byId("card").lastElementChild.replaceChildren(html("strong", {}, title), ...spans(facts));
  }

  tell(text) {
    Object.assign(byId("notice"), { textContent: text, hidden: false });
  }

  tellOutside(step) {
    const { first, last } = this.match;
    this.tell(`Step ${step} is not in this page, which has steps ${first} to ${last}. This is step ${this.now}.`);
  }

  readAddress() {
    const { match } = this, { step, unit, event, list } = this.address.read(), picked = match.events.get(event) ?? null;
    this.stop();
    this.showsFeed = list === null ? match.hasFeed : list === "feed";
    this.setUnit(unit !== null && unit < match.names.length ? unit : null);
    this.go(step ?? picked?.step ?? match.first, { picked });
    this.board.choose(this.unit);
    if (step !== null && step !== this.now) this.tellOutside(step);
  }

  get pause() { return STEP_MILLISECONDS / byId("speed").value; }

  stop() {
    clearInterval(this.timer);
    this.timer = null;
    byId("play").textContent = this.playLabel;
  }

  get playLabel() { return "Play"; }

  play() {
    this.stop();
    if (this.now === this.match.last) this.jump(this.match.first);
    this.timer = setInterval(() => this.go(this.now + 1), this.pause);
    byId("play").textContent = "Pause";
  }

  toggle() {
    if (this.timer === null) this.play(); else this.stop();
  }
}
