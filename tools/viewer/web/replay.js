// Starts the page of a recorded match, which is packed inside it.

async function unpack() {
  const text = atob(byId("data").textContent), bytes = new Uint8Array(text.length);
  for (let at = 0; at < text.length; at++) bytes[at] = text.charCodeAt(at);
  return new Response(new Blob([bytes]).stream().pipeThrough(new DecompressionStream("deflate"))).json();
}

unpack().then(({ steps, ...head }) => {
  const match = new Match(head);
  steps.forEach((step) => match.add(step));
  placeFault(match);
  const viewer = new Viewer(match);

  function showFault() {
    viewer.showList(false);
    viewer.pick(match.fault.event, true);
  }

  showVerdict(match.findings, match.fault && showFault);
  viewer.readAddress();
});
