// The dialogs of the home page: the form of a new match, and a match's links.

const OWNER = location.pathname.replace(/\/$/, "");
const NO_ANSWER = "The server does not answer.";

// Returns the answer's JSON, or throws an error with a sentence for the user.
async function ask(path, body) {
  const options = body === undefined ? {} : { method: "POST", body: JSON.stringify(body) };
  const response = await fetch(`${OWNER}/${path}`, options).catch(() => { throw new Error(NO_ANSWER); });
  const data = await response.json().catch(() => ({ error: "the answer cannot be read" }));
  if (!response.ok) throw new Error(`That has not worked: ${data.error.replace(/\.$/, "")}.`);
  return data;
}

const button = (label, onclick, look = "") => html("button", { type: "button", class: look, onclick }, label);
const capitalised = (text) => text[0].toUpperCase() + text.slice(1);

function showDialog(title, ...parts) {
  byId("dialog-title").textContent = title;
  byId("dialog-body").replaceChildren(...parts);
  byId("refusal").textContent = "";
  if (!byId("dialog").open) byId("dialog").showModal();
}

// Asks for a match's links. With one person, the match opens at once. Otherwise the links are shown, to be passed on.
async function openMatch(path, body, { alwaysShowLinks = false } = {}) {
  if (openMatch.isBusy) return;
  openMatch.isBusy = true;
  try {
    const { name, links } = await ask(path, body), seats = Object.keys(links).filter((who) => who !== "spectator");
    if (seats.length > 1 || alwaysShowLinks) return showLinks(name, links);
    byId("dialog").close();
    location.assign(links[seats[0] ?? "spectator"]);
  } catch (error) {
    if (!byId("dialog").open) showDialog("This match cannot be opened");
    byId("refusal").textContent = error.message;
  } finally {
    openMatch.isBusy = false;
    refreshMatches();
  }
}

function showLinks(name, links) {
  const rows = Object.entries(links).map(([who, url]) => {
    const field = html("input", { readonly: "", value: url, "aria-label": `The link of ${who}` });
    const copy = button("Copy", async () => {
      field.select();
      // A page that is not served by https or from this machine has no clipboard, so the link stays selected.
      copy.textContent = await navigator.clipboard?.writeText(url).then(() => "Copied", () => null) ?? "Selected";
    });
    const open = html("a", { class: "button", href: url, target: "_blank", rel: "noreferrer" }, who === "spectator" ? "Watch" : "Play");
    return html("p", { class: "row", "data-link": who }, html("b", {}, capitalised(who)), field, copy, open);
  });
  const isLocal = ["127.0.0.1", "localhost", "[::1]"].includes(location.hostname);
  const reach = isLocal ? [html("small", {}, "These links work only on this machine. For other machines, start the server with --bind 0.0.0.0.")] : [];
  showDialog(name, html("p", {}, "Send each person their own link. Whoever has a link can play its seat."), ...rows, ...reach);
}

function seatRow(game, seat) {
  const kinds = [html("option", { value: "human" }, "A person"), ...game.bots.map((bot) => html("option", { value: bot }, `The bot ${bot}`))];
  const kind = html("select", { "aria-label": `Who has seat ${seat}` }, ...kinds);
  kind.value = seat === 1 ? "human" : game.opponent;
  const name = html("input", { "aria-label": `The name of seat ${seat}`, placeholder: "Name", maxlength: 20 });
  return html("p", { class: "row" }, html("b", {}, `Seat ${seat}`), kind, name);
}

function optionField({ name, help, default: usual, bounds: [min, max] }) {
  const isFlag = typeof usual === "boolean", label = capitalised(name.replaceAll("_", " "));
  const input = html("input", isFlag ? { type: "checkbox", name } : { type: "number", name, min, max, value: usual ?? "" });
  input.checked = usual === true;
  return html("label", {}, ...(isFlag ? [input, ` ${label}`] : [`${label} `, input]), html("small", {}, help));
}

function showForm(game) {
  const seats = html("div", { id: "seats" }), fields = game.options.map(optionField);
  const count = html("select", {}, ...game.seats.map((each) => html("option", {}, each)));
  count.onchange = () => {
    const rows = [...seats.children];
    seats.replaceChildren(...Array.from({ length: Number(count.value) }, (_, at) => rows[at] ?? seatRow(game, at + 1)));
  };
  count.onchange();
  const form = html("form", {},
    ...(game.seats.length > 1 ? [html("label", {}, "Players ", count)] : []), seats,
    ...(game.bots.length > 1 ? [html("small", {}, `Names are optional. From the weakest bot to the strongest: ${game.ranked.join(", ")}.`)] : []),
    ...fields, html("button", { class: "main" }, "Start"));
  form.onsubmit = (submit) => {
    submit.preventDefault();
    const players = [...seats.children].map((row) => [row.lastChild.value.trim(), row.querySelector("select").value].filter(Boolean).join("="));
    const valueOf = (input) => (input.type === "checkbox" ? input.checked : input.value === "" ? null : Number(input.value));
    const options = Object.fromEntries(fields.map((field) => field.querySelector("input")).map((input) => [input.name, valueOf(input)]));
    openMatch("matches", { game: game.name, players, options });
  };
  showDialog(capitalised(game.name), html("p", {}, game.summary), form);
}

function showBranchForm(match) {
  const step = html("input", { type: "number", min: 0, max: match.step - 1, value: Math.max(0, match.step - 2), required: "" });
  const form = html("form", {}, html("label", {}, "Go on after step ", step, html("small", {}, `The match ended in step ${match.step}. It stays as it is, and you play on in a new one.`)), html("button", { class: "main" }, "Play on"));
  form.onsubmit = (submit) => {
    submit.preventDefault();
    openMatch(`matches/${encodeURIComponent(match.name)}/branch`, { step: Number(step.value) });
  };
  showDialog(match.name, form);
}
