// The page of a hosted match: the replay page, which grows step by step, and takes this seat's moves.

// Steps that come quickly, such as a bot's, are shown this far apart, unless the page is far behind.
const LIVE_STEP_MILLISECONDS = 600;
const MOST_STEPS_BEHIND = 8;
const SPECTATOR = 0;
const CLOCK_MILLISECONDS = 200;
const NEW_CHOICE_MILLISECONDS = 900;
const SECONDS_TO_HURRY = 10;

class LiveViewer extends Viewer {
  constructor(match, seat) {
    super(match);
    const { list } = this.address.read();
    if (list !== null) this.showList(list === "feed");
    Object.assign(this, { status: null, lost: null, isFollowing: true, isSending: false, offeredAt: null });
    Object.assign(this, { shown: this.now, shownAt: 0, sentAt: 0, pacer: null });
    this.moves = new Moves(this.board, { onMove: (command) => this.send(command), onSteer: (unit) => this.steer(unit) });
    this.addPanel();
    if (seat !== SPECTATOR) Object.assign(byId("show-feed"), { textContent: "News", title: "What has happened" });
    // The space for the list depends on the number of buttons above it.
    new ResizeObserver(() => this.isFollowing && this.lines.show(this.now, null)).observe(this.lines.box);
    this.onShow = () => this.afterShow();
    this.toThePresent();
    setInterval(() => this.showClock(), CLOCK_MILLISECONDS);
  }

  // The label "Play" could be mistaken for making a move.
  get playLabel() { return "Replay"; }

  addPanel() {
    const typed = html("input", { type: "text", "aria-label": "A command", placeholder: "Or type a command", autocapitalize: "none" });
    const form = html("form", { id: "typing" }, typed, html("button", {}, "Send"));
    form.onsubmit = async (submit) => {
      submit.preventDefault();
      const text = typed.value.trim(), isResign = (command) => command.toLowerCase() === "resign";
      const resigns = isResign(text) && this.status.canResign && !this.status.choices.some(([command]) => isResign(command));
      if (resigns) this.offerToResign();
      if (resigns || (text && await this.send(text))) typed.value = "";
    };
    const present = html("button", { id: "present", onclick: () => this.toThePresent() }, "Back to the present");
    const saver = (name, file, text) => html("a", {
      href: `${LINK}/${name}`,
      onclick: async (click) => {
        click.preventDefault();
        const hasWorked = await download(name, `${this.match.title}${file}.jsonl`);
        byId("refusal").textContent = hasWorked ? "" : "Nothing was downloaded, as the host does not answer.";
      },
    }, text);
    const rematch = html("button", { id: "rematch", onclick: () => this.askForRematch() });
    byId("story").prepend(html("div", { id: "turn" },
      html("div", { id: "turn-head" }, html("strong", { id: "whose", role: "status" }), html("span", { id: "clock", role: "timer" }), present, form),
      html("p", { id: "refusal", class: "red", role: "alert" }),
      html("p", { id: "prompt" }), this.moves.buttons,
      html("p", { id: "downloads" }, rematch, saver("full", "", "Download the full log"), saver("log", "-copy", "Download your copy"))));
    byId("verdict").replaceWith(html("p", { id: "present-here" }));
    byId("present-here").after(html("button", { id: "resign", hidden: "", onclick: () => this.offerToResign() }, "Resign"));
    document.body.classList.add("live");
  }

  async askForRematch() {
    // A player always asks the server, which makes the rematch again if its log has been deleted.
    if (!this.status.canRematch) return location.assign(`/${this.status.rematch}`);
    const { status, data } = await request("rematch", {});
    if (status === 200) location.assign(data.link);
    else byId("refusal").textContent = status ? `No rematch: ${data.error}.` : NO_ANSWER;
  }

  offerToResign() {
    const button = (label, action) => html("button", { onclick: () => { byId("dialog").close(); action(); } }, label);
    const answers = html("p", { id: "answers" }, button("Keep playing", () => {}), button("Yes, resign", () => this.send("resign")));
    showDialog("Resign?", html("p", {}, "You lose, and the match ends for everyone. This cannot be taken back."), answers);
  }

  // Shows the time of this seat, or else that of whoever has least. No clock runs while the host is away.
  showClock() {
    const { clocks = {}, seat } = this.status ?? {}, all = Object.values(clocks);
    const seconds = Math.max(0, Math.ceil((clocks[seat] ?? Math.min(...all)) - (performance.now() - this.statusAt) / 1000));
    const text = seconds < 120 ? `${seconds} s left` : `${Math.floor(seconds / 60)} min left`;
    byId("clock").textContent = all.length && !this.lost ? text : "";
    byId("clock").className = seat in clocks && seconds <= SECONDS_TO_HURRY ? "red" : "";
  }

  // Handles new steps. A user who is reading the list keeps their scroll position.
  grow() {
    const { lines } = this, { start, end } = lines, { scrollTop } = lines.box;
    this.refresh();
    this.showPlace();
    lines.draw(start, Math.min(end + ROWS_ADDED, start + MOST_ROWS));
    lines.box.scrollTop = scrollTop;
  }

  take(status) {
    // A page that is open when a rematch begins follows it. One that is opened later only offers it.
    if (status.rematch && this.status && !this.status.rematch) location.assign(`/${status.rematch}`);
    // The status tells whether a move was played, even if the reply to that move never comes.
    if (status.since !== this.status?.since) this.onNewDecision?.();
    if (status.since !== this.status?.since) {
      byId("refusal").textContent = "";
      // A click that was meant for the choice which others have just ended must not make the new one.
      if (this.status?.isMine && this.playedAt !== this.status.since && !this.isSending) this.sentAt = performance.now() + NEW_CHOICE_MILLISECONDS;
    }
    // After the end, the only warnings are about a host that did not answer, and now it does.
    if (status.isOver && this.lost) byId("refusal").textContent = "";
    Object.assign(this, { status, statusAt: performance.now(), lost: null });
    this.keepUp();
    this.showStatus();
  }

  keepUp() {
    const { match } = this;
    if (!this.isFollowing || this.now === match.last || this.pacer !== null) return;
    const wait = this.shownAt + LIVE_STEP_MILLISECONDS - performance.now();
    if (wait > 0 && match.last - this.now <= MOST_STEPS_BEHIND) {
      this.pacer = setTimeout(() => { this.pacer = null; this.keepUp(); }, wait);
      return;
    }
    this.shown = match.last - this.now > MOST_STEPS_BEHIND ? match.last : this.now + 1;
    this.shownAt = performance.now();
    this.go(this.shown);
    this.keepUp();
  }

  toThePresent() {
    this.stop();
    this.isFollowing = true;
    this.shown = this.match.last;
    this.go(this.shown);
  }

  // Stops following new steps when the user goes to an earlier step or asks why, so that they can read.
  afterShow() {
    if (this.now !== this.shown || !this.isFollowing) this.isFollowing = this.now === this.match.last;
    if (this.picked !== null) this.isFollowing = false;
    this.shown = this.now;
    this.showStatus();
  }

  steer(unit) {
    if (unit !== this.unit) this.choose(unit);
  }

  tap(piece, point) {
    if (!this.moves.tap(piece, point)) super.tap(piece, point);
  }

  async send(command) {
    if (this.isSending) return false;
    const { step, since } = this.status;
    Object.assign(this, { isSending: true, isFollowing: true, sentAt: performance.now(), shownAt: 0 });
    byId("refusal").textContent = "";
    this.showStatus();
    const reply = request("play", { step, text: command }).then(({ status, data }) => {
      if (status === 200) this.playedAt = since;
      else if (status !== 0) byId("refusal").textContent = `Not played: ${data.error}.`;
      else if (this.status.since === since) byId("refusal").textContent = "The host has not answered. If the move does not appear, make it again.";
      return status === 200;
    });
    const hasMovedOn = await Promise.race([reply, new Promise((resolve) => { this.onNewDecision = () => resolve(true); })]);
    byId("turn").scrollTop = 0;
    this.isSending = false;
    this.showStatus();
    return hasMovedOn;
  }

  showStatus() {
    const { status, match, moves } = this;
    byId("turn").hidden = status === null;
    if (status === null) return;
    // A decision stays open from the step `since` on, while other seats move.
    const isMine = status.isMine && this.now >= status.since && this.playedAt !== status.since;
    byId("whose").textContent = status.isOver && this.lost ? `The match is over. ${NO_ANSWER}` : this.lost ?? this.whose(isMine);
    byId("whose").className = isMine && !this.lost ? "mine" : "";
    byId("present").hidden = this.isFollowing;
    byId("typing").hidden = !isMine || !this.isFollowing;
    byId("prompt").textContent = isMine ? match.step(status.step).prompt?.join("\n") ?? "" : "";
    byId("turn").classList.toggle("without-moves", status.isOver || status.seat === SPECTATOR);
    byId("resign").hidden = !status.canResign;
    Object.assign(byId("rematch"), { hidden: !status.canRematch && !status.rematch, textContent: status.rematch ? "Go to the rematch" : "Rematch" });
    byId("downloads").hidden = !status.isOver || (this.isFollowing && this.now !== status.step);
    document.title = `${status.isMine ? "Your turn: " : ""}${match.title}`;
    const offeredAt = isMine ? status.since : null;
    if (offeredAt !== this.offeredAt) {
      this.offeredAt = offeredAt;
      moves.offer(isMine ? status.choices : []);
    }
    const wait = this.sentAt + DOUBLE_CLICK_MILLISECONDS - performance.now();
    const isEnabled = isMine && !this.isSending && !this.lost && wait <= 0;
    if (isEnabled !== moves.isEnabled) moves.enable(isEnabled);
    clearTimeout(this.enabler);
    if (wait > 0) this.enabler = setTimeout(() => this.showStatus(), wait + 1);
    this.showWhoIsHere();
    this.showClock();
  }

  whose(isMine) {
    const { isOver, toMove, seats, seat, step } = this.status;
    if (isMine) return "Your turn";
    if (this.now !== step && this.isFollowing) return "Playing…";
    if (isOver) return "The match is over";
    if (toMove.includes(seat)) return this.status.isMine && !this.isFollowing ? "It is your turn" : "Playing…";
    const players = toMove.map((each) => seats[each - 1]), people = players.filter(({ bot }) => !bot);
    if (!people.length) return `${players.map(({ name }) => name).join(" and ")} ${players.length > 1 ? "are" : "is"} thinking`;
    return `Waiting for ${people.map(({ name, isConnected }) => `${name}${isConnected ? "" : ", who is not connected"}`).join(" and ")}`;
  }

  showWhoIsHere() {
    const { seats, seat, spectators, isOver } = this.status;
    const people = seats.map(({ name, bot, isConnected }, at) => {
      const isHere = bot !== null || isConnected, note = at + 1 === seat ? "you" : bot ?? (isHere ? "here" : "away");
      // While the host is away, nobody knows who else is there.
      if (isOver || this.lost) return html("span", { class: "grey" }, at + 1 === seat ? `${name} (you)` : name);
      return html("span", { class: isHere ? "green" : "grey" }, `${isHere ? "●" : "○"} ${name} (${note})`);
    });
    const watching = seat === SPECTATOR ? "You are watching" : counted(spectators, "spectator");
    byId("present-here").replaceChildren(...people, html("span", { class: "grey" }, seat === SPECTATOR || (spectators && !this.lost) ? watching : ""));
  }
}

function startLivePage() {
  let match = null, viewer = null;
  byId("deed").textContent = "Connecting…";

  function onMessages(messages) {
    let status = null, hasGrown = false;
    for (const message of messages) {
      if (message.head) match ??= new Match(message.head);
      if (message.step) {
        match.add(message.step);
        // A line of the chart may begin late, as with the party's first fight.
        for (const name in message.step.health) if (!match.series.includes(name)) match.series.push(name);
        hasGrown = true;
      }
      status = message.status ?? status;
    }
    if (hasGrown) viewer?.grow();
    if (status === null) return;
    viewer ??= new LiveViewer(match, status.seat);
    viewer.take(status);
  }

  function onLost(reason) {
    if (viewer === null) {
      byId("deed").textContent = reason;
    } else {
      viewer.lost = reason;
      viewer.showStatus();
    }
  }

  follow({ nextStep: () => match?.steps.length ?? 0, onMessages, onLost });
}

startLivePage();
