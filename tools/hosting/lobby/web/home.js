// The home page: the installed games, and the matches in the server's folder.

const MATCHES_A_PAGE = 30;
const REFRESH_MILLISECONDS = 3000;
const shown = { count: MATCHES_A_PAGE, text: null, request: 0, hasGames: false };

function gameCard(game) {
  const picture = html("iframe", { src: `${OWNER}/games/${encodeURIComponent(game.name)}/picture`, title: `A position of ${game.name}`, loading: "lazy", tabindex: -1, inert: "" });
  const card = html("li", { "data-game": game.name }, html("div", { class: "picture" }, picture),
    html("h3", {}, capitalised(game.name)), html("p", {}, game.summary), html("button", { "aria-label": `Play ${game.name}` }, "Play"));
  return Object.assign(card, { onclick: () => showForm(game) });
}

function actionsOf(match) {
  const path = `matches/${encodeURIComponent(match.name)}`;
  if (match.is_damaged || (match.is_copy && !match.over)) return [];
  if (!match.over) {
    return [button("Resume", () => openMatch(`${path}/links`, {}), "main"), button("Links", () => openMatch(`${path}/links`, {}, { alwaysShowLinks: true }))];
  }
  return [
    html("a", { class: "button", href: `${OWNER}/${path}/replay` }, "Replay"),
    html("a", { class: "button", href: `${OWNER}/${path}/log`, download: match.name.replace(/\.gz$/i, "") }, "Download"),
    ...(match.is_copy || !match.step ? [] : [button("Play on from…", () => showBranchForm(match))]),
  ];
}

function matchRow(match) {
  const facts = [match.game, match.players, match.step === null ? "" : `step\u00a0${match.step}`, match.is_copy ? "a seat's copy" : ""].filter(Boolean);
  const words = html("div", {}, html("b", {}, match.name), " ", html("small", {}, facts.join(" · ")),
    html("p", { class: match.is_damaged ? "red" : "" }, match.status));
  return html("li", { "data-match": match.name }, words, html("span", { class: "row" }, ...actionsOf(match)));
}

async function refreshMatches() {
  const request = ++shown.request, find = byId("find").value;
  try {
    if (!shown.hasGames) {
      byId("games").replaceChildren(...(await ask("games")).map(gameCard));
      shown.hasGames = true;
    }
    const overview = await ask(`overview?${new URLSearchParams({ find, count: shown.count })}`), text = JSON.stringify([overview, find]);
    byId("trouble").hidden = true;
    // Rows that have not changed stay, so that the focus and a click in progress are not lost.
    if (request !== shown.request || text === shown.text) return;
    const rows = new Map([...byId("matches").children].map((row) => [row.summary, row]));
    const wanted = overview.matches.map((match) => rows.get(JSON.stringify(match)) ?? Object.assign(matchRow(match), { summary: JSON.stringify(match) }));
    for (const row of rows.values()) if (!wanted.includes(row)) row.remove();
    wanted.forEach((row, at) => { if (byId("matches").children[at] !== row) byId("matches").insertBefore(row, byId("matches").children[at] ?? null); });
    shown.text = text;
    byId("count").textContent = overview.total ? `${overview.total.toLocaleString("en")} ${overview.total === 1 ? "match" : "matches"}, the latest first` : find ? "No match has these words." : "There is no match here yet.";
    byId("more").hidden = overview.total <= shown.count;
  } catch (error) {
    Object.assign(byId("trouble"), { hidden: false, textContent: `${error.message} What you see may be out of date.` });
  }
}

async function keepRefreshing() {
  if (!document.hidden) await refreshMatches();
  setTimeout(keepRefreshing, REFRESH_MILLISECONDS);
}

byId("close-dialog").onclick = () => byId("dialog").close();
byId("find").oninput = refreshMatches;
byId("more").onclick = () => { shown.count += 4 * MATCHES_A_PAGE; refreshMatches(); };
window.addEventListener("pageshow", ({ persisted }) => persisted && refreshMatches());
keepRefreshing();
