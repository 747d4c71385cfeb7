// The game's goal, which is always in sight, and the dialog with its rules and powers or the totals of the match.

function showDialog(title, ...parts) {
  byId("dialog-title").textContent = title;
  byId("dialog-body").replaceChildren(...parts);
  byId("dialog").showModal();
  byId("dialog-body").scrollTop = 0;
}

function showPowers({ goal, powers }) {
  const parts = powers.flatMap(([section, name, text], at) => [
    ...(section === powers[at - 1]?.[0] ? [] : [html("h3", {}, section)]),
    html("p", {}, ...(name ? [html("b", {}, `${name}: `)] : []), text),
  ]);
  showDialog("How to play", html("p", {}, html("strong", {}, goal)), ...parts);
}

function showTotals({ caption, totals: [heading, ...rows] }) {
  const row = (tag, cells) => html("tr", {}, ...cells.map((cell) => html(tag, {}, cell)));
  showDialog(caption, html("table", {}, row("th", heading), ...rows.map((cells) => row("td", cells))));
}

function addGuide(match) {
  byId("goal").hidden = !match.goal && !match.powers.length;
  byId("goal-text").textContent = match.goal;
  byId("show-rules").hidden = !match.powers.length;
  byId("show-rules").onclick = () => showPowers(match);
  byId("show-totals").onclick = () => showTotals(match.step(match.last));
  byId("close-dialog").onclick = () => byId("dialog").close();
}
