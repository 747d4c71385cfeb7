// The URL holds the step, the unit, the explained event and the list, so that links and the Back button restore them.

// Browsers allow only a few changes of the URL each second.
const QUIET_MILLISECONDS = 400;

class Address {
  constructor() {
    this.wanted = null;
    this.timer = null;
  }

  read() {
    const fields = new URLSearchParams(location.hash.slice(1));
    const number = (name) => (/^\d{1,15}$/.test(fields.get(name)) ? Number(fields.get(name)) : null);
    this.wanted = null;
    return { step: number("step"), unit: number("unit"), event: number("event"), list: fields.get("list") };
  }

  // A jump adds an entry to the browser's history. Any other change replaces the current entry.
  write(place, isJump) {
    const hash = `#${new URLSearchParams(Object.entries(place).filter(([, value]) => value !== null))}`;
    if (isJump) {
      this.flush();
      if (hash !== location.hash) history.pushState(null, "", hash);
      return;
    }
    this.wanted = hash;
    if (this.timer === null) this.flush();
  }

  flush() {
    clearTimeout(this.timer);
    this.timer = null;
    if (this.wanted === null) return;
    history.replaceState(null, "", this.wanted);
    this.wanted = null;
    this.timer = setTimeout(() => this.flush(), QUIET_MILLISECONDS);
  }
}
