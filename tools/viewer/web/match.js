// The page's model of the match. Python has computed the states and the texts, so there are no game rules here.

const readPiece = ([shape, x, y, tone, text, width, height, health, unit, event]) =>
  ({ shape, x, y, tone, text, width, height, health, unit, event });

class Match {
  constructor(head) {
    Object.assign(this, head, { steps: [], pieces: [], names: [], events: new Map(), feedRows: [], eventRows: [] });
    this.figures = new Map();
    this.lives = new Map();
    for (const event of head.earlier ?? []) this.addEvent(event);
  }

  get first() { return this.steps[0].number; }
  get last() { return this.steps.at(-1).number; }

  step(number) { return this.steps[number - this.first]; }

  add(step) {
    for (const packed of step.newPieces) this.pieces.push(readPiece(packed));
    for (const name of step.names) this.names.push(name);
    for (const packed of step.events) {
      const event = this.addEvent(packed);
      this.eventRows.push({ event, text: event.text });
    }
    for (const [seq, text] of step.feed) this.feedRows.push({ event: this.events.get(seq), text });
    for (const [unit, text] of step.figures) addChange(this.figures, unit, step.number, text);
    for (const [unit, life] of step.lives) addChange(this.lives, unit, step.number, life);
    const { number, size, deed, caption, command, pieces, health, deaths, revivals, over, prompt, totals } = step;
    const ground = step.ground ?? this.steps.at(-1)?.ground ?? [];
    this.steps.push({ number, size, ground, deed, caption, command, pieces, health, deaths, revivals, over, prompt, totals });
  }

  addEvent([seq, step, text, cause, units, evidence, working]) {
    const event = { seq, step, text, cause, units, evidence, working };
    this.events.set(seq, event);
    return event;
  }

  piecesAt(number) { return this.step(number).pieces.map((id) => this.pieces[id]); }

  figuresAt(unit, number) { return valueAt(this.figures, unit, number)?.split("\n") ?? []; }

  // This is true while the unit lives, the `seq` of its death after that, and undefined before it arrives.
  lifeAt(unit, number) { return valueAt(this.lives, unit, number); }

  // Returns the piece that stands for a unit, and the step at which it was drawn: this one, or else the last before.
  lastSeen(unit, number) {
    for (let step = number; step >= this.first; step--) {
      const id = this.step(step).pieces.find((each) => this.pieces[each].unit === unit);
      if (id !== undefined) return { piece: this.pieces[id], step };
    }
    return null;
  }
}

function addChange(changes, unit, step, value) {
  if (!changes.has(unit)) changes.set(unit, []);
  changes.get(unit).push({ step, value });
}

function valueAt(changes, unit, step) {
  const all = changes.get(unit) ?? [];
  return all[bisect(all, (change) => change.step <= step) - 1]?.value;
}
