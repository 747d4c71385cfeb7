// The findings about the log that the header shows.

function showVerdict(findings, onFault) {
  const [summary, details] = byId("verdict").children;
  summary.replaceChildren(...findings.map(({ kind, tone, text }) => html("span", { class: tone, "data-kind": kind }, text)));
  details.replaceChildren(...findings.flatMap(({ details: lines }) => lines.map((line) => html("p", {}, line))));
  if (!onFault) return;
  const link = html("a", { href: "#" }, "Show the line");
  link.onclick = (click) => { click.preventDefault(); onFault(); };
  summary.firstChild.append(" ", link);
}

// Links the fault to its event. If its line is in no step of the page, it gets a new row at the end.
function placeFault(match) {
  const { fault } = match;
  if (!fault) return;
  fault.event = match.events.get(fault.seq);
  if (fault.event) return;
  const seq = match.eventRows.at(-1).event.seq + 1;
  fault.event = { seq, step: fault.step, text: fault.text, cause: null, units: [], evidence: [], working: [] };
  for (const rows of [match.feedRows, match.eventRows]) rows.push({ event: fault.event, text: fault.text });
}
