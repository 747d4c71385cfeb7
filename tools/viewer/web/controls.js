// What the buttons and the keys do.

const ZOOM_FACTOR = 1.6;
const PAN_PIXELS = 60;
const PANS = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1] };

function listenToControls(viewer) {
  const { board, match } = viewer;
  const keys = {
    ArrowLeft: () => viewer.stepBy(-1),
    ArrowRight: () => viewer.stepBy(1),
    Home: () => viewer.jump(match.first),
    End: () => viewer.jump(match.last),
    " ": () => viewer.toggle(),
    "+": () => board.zoom(ZOOM_FACTOR),
    "=": () => board.zoom(ZOOM_FACTOR),
    "-": () => board.zoom(1 / ZOOM_FACTOR),
    0: () => board.zoom(0),
    Escape: () => viewer.choose(null),
  };

  document.addEventListener("keydown", (press) => {
    const { key, target } = press;
    if (press.defaultPrevented || press.altKey || press.ctrlKey || press.metaKey || byId("dialog").open || hasOwnUse(target, key)) return;
    if (press.shiftKey && key in PANS) board.pan(...PANS[key].map((direction) => direction * PAN_PIXELS));
    else if (key in keys) keys[key]();
    else return;
    press.preventDefault();
  });

  byId("play").onclick = keys[" "];
  byId("back").onclick = keys.ArrowLeft;
  byId("forward").onclick = keys.ArrowRight;
  byId("zoom-in").onclick = keys["+"];
  byId("zoom-out").onclick = keys["-"];
  byId("close-card").onclick = keys.Escape;
  byId("speed").onchange = () => viewer.timer !== null && viewer.play();
  byId("unit").oninput = ({ target }) => viewer.search(target.value, false);
  byId("unit").onkeydown = ({ key, target }) => { if (key === "Enter") viewer.search(target.value, true); };
  byId("show-feed").onclick = () => viewer.chooseList(true);
  byId("show-events").onclick = () => viewer.chooseList(false);
  byId("chart").onclick = ({ clientX }) => {
    const { left, width } = byId("chart").getBoundingClientRect();
    viewer.jump(match.first + Math.round((match.last - match.first) * (clientX - left) / width));
  };

  // One drag of the slider adds only one entry to the browser's history.
  let isDragging = false;
  byId("seek").oninput = ({ target }) => {
    viewer.stop();
    viewer.go(Number(target.value), { isJump: !isDragging });
    isDragging = true;
  };
  byId("seek").onchange = () => { isDragging = false; };
}

// The space bar presses a button, and a digit finds a name in a list.
function hasOwnUse(target, key) {
  if (target.matches("input[type=text], input[type=search]")) return true;
  if (key === " ") return target.matches("button, summary");
  return key === "0" && target.matches("select");
}
