// Requests to the host. The page's own URL is the link, and no request goes anywhere else.

const LINK = location.pathname.replace(/\/$/, "");
const RETRY_MILLISECONDS = [200, 500, 1000, 2000];
// The host sends a message at least every 2 seconds.
const SILENCE_MILLISECONDS = 5000;
// A large step may take a slow connection longer than that, so each try that gets nothing is more patient.
const MOST_SILENCE_MILLISECONDS = 60000;
const NO_ANSWER = "The host does not answer.";

const sleep = (milliseconds) => new Promise((wake) => { setTimeout(wake, milliseconds); });

// Passes on the messages of one WebSocket until it closes or falls silent. Resolves to whether a status has come.
function listen(firstStep, patience, onMessages) {
  const socket = new WebSocket(`${location.origin.replace("http", "ws")}${LINK}/live?from=${firstStep}`);
  const waiting = [];
  let hasStatus = false, watchdog = null;
  return new Promise((resolve) => {
    function end() {
      clearTimeout(watchdog);
      Object.assign(socket, { onmessage: null, onclose: null }).close();
      resolve(hasStatus);
    }
    // The steps that come before a status are passed on together with it, so that the page is drawn once.
    socket.onmessage = ({ data }) => {
      const message = data.trim() ? JSON.parse(data) : null;
      if (message !== null) waiting.push(message);
      if (message?.status) {
        hasStatus = true;
        onMessages(waiting.splice(0));
      }
      clearTimeout(watchdog);
      watchdog = setTimeout(end, hasStatus ? SILENCE_MILLISECONDS : patience);
    };
    socket.onclose = end;
    watchdog = setTimeout(end, patience);
  });
}

// Calls `onMessages` with each batch of the host's messages. `onLost` gets a sentence whenever the connection fails.
async function follow({ nextStep, onMessages, onLost }) {
  for (let failures = 0; ; failures++) {
    const patience = Math.min(SILENCE_MILLISECONDS * (1 + failures), MOST_SILENCE_MILLISECONDS);
    if (await listen(nextStep(), patience, onMessages)) {
      failures = 0;
      onLost(`${NO_ANSWER} Trying again…`);
    } else {
      // A WebSocket does not say why it was refused, so ask for the reason.
      const { status, data } = await request("turn");
      if (status === 404 || (status === 200 && data.step + 1 < nextStep())) return onLost("The host no longer knows this link.");
      const reason = status === 200 ? "This link is open in too many tabs." : data.error ? `The host says: ${data.error}.` : NO_ANSWER;
      onLost(`${status === 200 && failures < 3 ? NO_ANSWER : reason} Trying again…`);
    }
    await sleep(RETRY_MILLISECONDS[Math.min(failures, RETRY_MILLISECONDS.length - 1)]);
  }
}

// Gets LINK/name, or posts a body to it. The status is 0 if the host has not answered.
async function request(name, body) {
  try {
    const options = body === undefined ? {} : { method: "POST", body: JSON.stringify(body) };
    const response = await fetch(`${LINK}/${name}`, { ...options, signal: AbortSignal.timeout(SILENCE_MILLISECONDS) });
    return { status: response.status, data: await response.json() };
  } catch {
    return { status: 0, data: {} };
  }
}

// Saves LINK/name as a file. Returns whether that has worked.
async function download(name, file) {
  const blob = await fetch(`${LINK}/${name}`).then((response) => (response.ok ? response.blob() : null)).catch(() => null);
  if (blob !== null) html("a", { href: URL.createObjectURL(blob), download: file }).click();
  return blob !== null;
}
