// Why an event happened. This gives what `fourheroes why` gives; see replays/explain/why.py.

function clearWhy() {
  byId("why").className = "";
  byId("why").replaceChildren(html("p", { class: "hint" }, "Choose a line to see why it happened."));
}

function linkTo(event, onPick, ...parts) {
  const onclick = (click) => { click.preventDefault(); onPick(event); };
  return html("a", { href: `#step=${event.step}&event=${event.seq}`, onclick }, ...parts);
}

function explain(subject, { events, deepest, widest, stepName, fault }, onPick) {
  const given = new Set([subject.seq]);

  const link = (event) => linkTo(event, onPick, html("small", {}, `#${event.seq} ${stepName} ${event.step}`), event.text);
  const working = (event) => event.working.map((line) => html("p", { class: "working" }, line));

  // An extract of a long match holds only some of the events before it.
  const missing = (what) => html("li", { class: "hint" }, `Not in this extract: ${what}. The command why explains #${subject.seq} in full.`);

  function evidence(event, depth, beside = new Set()) {
    const named = depth < deepest ? event.evidence.filter((seq) => !beside.has(seq)) : [], all = named.filter((seq) => events.has(seq));
    const above = all.filter((seq) => given.has(seq)), fresh = all.filter((seq) => !given.has(seq));
    fresh.forEach((seq) => given.add(seq));
    const early = fresh.length - widest, together = new Set(fresh), list = html("ul");
    fresh.forEach((seq, at) => {
      const item = events.get(seq), itemDepth = at < early ? deepest : depth + 1;
      const sums = itemDepth < deepest ? working(item) : [];
      list.append(html("li", {}, link(item), ...sums, evidence(item, itemDepth, together)));
    });
    if (above.length) list.append(html("li", {}, `${above.map((seq) => `#${seq}`).join(", ")}, as above`));
    if (all.length < named.length) list.append(missing(counted(named.length - all.length, "earlier event")));
    return list;
  }

  const trail = evidence(subject, 0), causes = html("ul");
  for (let event = subject; event.cause !== null;) {
    if (!events.has(event.cause)) {
      causes.append(missing(`#${event.cause}`));
      break;
    }
    event = events.get(event.cause);
    causes.append(html("li", {}, link(event), ...(given.has(event.seq) ? [] : working(event))));
  }
  const enlarge = html("button", { id: "enlarge" }, "Full screen");
  enlarge.onclick = () => { enlarge.textContent = byId("why").classList.toggle("large") ? "Back to the board" : "Full screen"; };
  const parts = [enlarge, html("h2", {}, "Why")];
  if (subject === fault?.event) parts.push(html("p", { class: "red", style: "color: var(--tone)" }, `✗ ${fault.text}`));
  if (events.has(subject.seq)) parts.push(html("strong", {}, link(subject)), ...working(subject));
  if (causes.children.length) parts.push(html("h3", {}, "Caused by"), causes);
  if (subject.evidence.length) parts.push(html("h3", {}, "What led to it"), trail);
  byId("why").className = "open";
  byId("why").replaceChildren(...parts);
  byId("why").scrollTop = 0;
}
