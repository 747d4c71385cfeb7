// Requests to the host. The page's own URL is the link, and no request goes anywhere else.

const LINK = location.pathname.replace(/\/$/, "");
const RETRY_MILLISECONDS = [200, 500, 1000, 2000];
// The host sends a line at least every 10 seconds.
const SILENCE_MILLISECONDS = 25000;

const sleep = (milliseconds) => new Promise((wake) => { setTimeout(wake, milliseconds); });

// Calls `onMessages` with each batch of the host's lines, and connects again until `isDone()`.
// `onLost` gets a message whenever the connection fails.
async function follow({ nextStep, isDone, onMessages, onLost }) {
  for (let failures = 0; !isDone(); failures++) {
    const abort = new AbortController();
    let watchdog = setTimeout(() => abort.abort(), SILENCE_MILLISECONDS);
    try {
      const response = await fetch(`${LINK}/live?from=${nextStep()}`, { signal: abort.signal });
      if (response.status === 404 || response.status === 400) return onLost("The host no longer knows this link.");
      if (!response.ok) throw new Error(`status ${response.status}`);
      const reader = response.body.pipeThrough(new TextDecoderStream()).getReader();
      for (let rest = "", read = await reader.read(); !read.done; read = await reader.read()) {
        clearTimeout(watchdog);
        watchdog = setTimeout(() => abort.abort(), SILENCE_MILLISECONDS);
        failures = 0;
        const lines = (rest + read.value).split("\n");
        rest = lines.pop();
        onMessages(lines.filter(Boolean).map((line) => JSON.parse(line)));
      }
    } catch {
      // After any error, the next attempt starts at the first step that the page does not have.
      abort.abort();
    } finally {
      clearTimeout(watchdog);
    }
    if (isDone()) break;
    onLost("The host does not answer. Trying again…");
    await sleep(RETRY_MILLISECONDS[Math.min(failures, RETRY_MILLISECONDS.length - 1)]);
  }
}

// Returns null if the move was played, and else the reason why not.
async function sendMove(step, text) {
  try {
    const signal = AbortSignal.timeout(SILENCE_MILLISECONDS);
    const response = await fetch(`${LINK}/play`, { method: "POST", body: JSON.stringify({ step, text }), signal });
    return response.ok ? null : `Not played: ${(await response.json()).error}.`;
  } catch {
    return "The host has not answered. If the move does not appear, make it again.";
  }
}
