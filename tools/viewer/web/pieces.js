// Drawing one piece. `Piece` in projections/scene.py says what each shape is for.

const TOKENS = new Set(["circle", "square", "diamond", "shield", "hexagon"]);
const MARKS = new Set(["cross", "star", "burst"]);
const ARROWS = new Set(["arrow", "dashed"]);
const SMALLEST_PIECE = 7;
const SMALLEST_WITH_A_BAR = 9;
const LARGEST_NOTE = 14;
const NARROWEST_FIGURE = 0.5;

const linesOf = (piece) => piece.text.split("\n");
const spans = (lines, attributes = {}) => lines.map((line) => html("span", attributes, line));

// Returns the part of the window that a piece takes. Tokens and marks keep their form on a board that is stretched.
function boxOf(piece, camera) {
  const box = camera.box(piece);
  if (TOKENS.has(piece.shape) || MARKS.has(piece.shape)) {
    const middle = middleOf(box), width = Math.max(SMALLEST_PIECE, piece.width * camera.cell);
    const height = Math.max(SMALLEST_PIECE, piece.height * camera.cell);
    return { x: middle.x - width / 2, y: middle.y - height / 2, width, height };
  }
  // A page of text scrolls by itself, so zooming only makes its text larger.
  if (piece.shape === "page" && piece.width === camera.columns && piece.height === camera.rows) return { ...camera.frame, zoom: camera.zoom };
  if (piece.shape === "label") box.width = camera.x(camera.columns) - box.x;
  if (piece.shape === "label" || piece.shape === "caption") box.height *= linesOf(piece).length;
  return box;
}

const overlaps = (one, other, slack) => Math.min(one.x + one.width, other.x + other.width) - Math.max(one.x, other.x) > slack
  && Math.min(one.y + one.height, other.y + other.height) - Math.max(one.y, other.y) > slack;

// Returns the places for a figure's text, with the best first: in its box, there but narrower, above it, or below it.
// It would hide a very small unit, so it is not put inside one. Outside, it extends away from the middle of the cell.
function placesOfFigure(piece, box, width, height) {
  const y = Math.min(box.y - 1, box.y + box.height - height + 1);
  const widths = [width, box.width].filter((each) => each >= NARROWEST_FIGURE * width && box.width > 1.5 * height);
  const x = (piece.x + piece.width / 2) % 1 < 0.5 ? box.x + box.width - width - 1 : box.x + 1;
  return [
    ...widths.map((each) => ({ x: middleOf(box).x - each / 2, y, width: each, height })),
    ...[box.y - height - 1, box.y + box.height].map((top) => ({ x, y: top, width, height })),
  ];
}

// Each of the following functions returns a piece's font size and its parts.

// Text that would be too small to read is left out. The unit's card shows all of it.
function tokenParts({ shape, text, health }, { width }) {
  const size = Math.min(0.34 * width, 0.85 * width / text.length, 28), parts = [html("i")];
  const hasRoom = width >= Math.max(20, 4 + 8.5 * text.length);
  if (text && hasRoom && shape !== "star" && shape !== "burst") parts.push(html("span", {}, text));
  if (health && width >= SMALLEST_WITH_A_BAR) {
    const share = clamp(health[0] / health[1] || 0, 0, 1);
    parts.push(html("b", { class: share < 0.3 ? "low" : "", style: `--share: ${100 * share}%` }));
  }
  return [Math.max(SMALLEST_TEXT, shape === "cross" ? 0.7 * size : size), parts];
}

function cardParts(piece, { width, height }, others) {
  const [title, ...body] = linesOf(piece), inner = width - 5;
  const longestWord = sizeToFit(title.split(" "), LARGEST_TEXT, inner);
  const size = sizeToFit(body, Math.min(height / 7, (height - 3) / (body.length + 2) / LINE_HEIGHT, width / 8, longestWord), inner);
  const spare = Math.floor((height - 3) / (LINE_HEIGHT * size)) - body.length;
  const heading = new Lettering(size, inner, others).lines(title, clamp(spare, 1, 3));
  const lettering = new Lettering(size, inner, []);
  return [size, [...spans(heading, { class: "title" }), ...spans(body.flatMap((line) => lettering.lines(line)))]];
}

function labelParts(piece, { width, height }, others) {
  const lines = linesOf(piece), size = sizeToFit(lines, 0.8 * height / lines.length, width);
  const lettering = new Lettering(size, width, others);
  const pitch = Math.max(LINE_HEIGHT * size, height / lines.length);
  return [size, spans(lines.flatMap((line) => lettering.lines(line)), { style: `line-height: ${pitch}px` })];
}

// The first line may wrap into whatever room the others leave. A note of three lines or more keeps a line for that.
function noteParts(piece, { width, height }, others) {
  const [first, ...rest] = linesOf(piece), wraps = rest.length > 1 ? 1 : 0;
  const size = sizeToFit([first, ...rest], Math.min(LARGEST_NOTE, height / (1 + wraps + rest.length) / LINE_HEIGHT), width);
  const lettering = new Lettering(size, width, others), room = Math.floor(height / (LINE_HEIGHT * size) + 0.01);
  const heading = lettering.lines(first, Math.max(1, room - rest.length));
  return [size, [...spans(heading), ...spans(rest.flatMap((line) => lettering.lines(line)), { class: "detail" })]];
}

const PARTS = {
  card: cardParts,
  back: () => [SMALLEST_TEXT, []],
  label: labelParts,
  caption: labelParts,
  note: noteParts,
  figure: ({ text }, { width }) => [clamp(0.26 * width, SMALLEST_TEXT, 18), [html("span", {}, text)]],
  page: (piece, { width, height, zoom = 1 }) => {
    const lines = linesOf(piece);
    return [zoom * clamp(Math.min(height / lines.length / 1.6, width / 30), 13, 26), spans(lines.map((line) => line || " "))];
  },
};

// `others` are the lines of text on the board.
function drawPiece(node, piece, box, others) {
  const [size, parts] = (PARTS[piece.shape] ?? tokenParts)(piece, box, others);
  node.className = `piece ${piece.tone} ${piece.shape}${TOKENS.has(piece.shape) ? " token" : ""}${piece.health ? " with-bar" : ""}`;
  node.style.fontSize = `${size}px`;
  node.replaceChildren(...parts);
}

function tipOf({ shape, text, unit, health }, names) {
  const name = unit !== null && !(shape in PARTS) ? names[unit] : text;
  return health ? `${name}: ${health[0]} of ${health[1]}` : name;
}
