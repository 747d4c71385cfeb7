// Drawing the pieces that Python has laid out. One cell is 100 units. Text enters the page only as text nodes.

const byId = (id) => document.getElementById(id);

function fill(node, attributes, children) {
  for (const name in attributes) node.setAttribute(name, attributes[name]);
  node.append(...children);
  return node;
}
const html = (tag, attributes = {}, ...children) => fill(document.createElement(tag), attributes, children);
const svg = (tag, attributes = {}, ...children) =>
  fill(document.createElementNS("http://www.w3.org/2000/svg", tag), attributes, children);

function spikes(count, inner) {
  const corners = Array.from({ length: 2 * count }, (_, at) => {
    const radius = at % 2 ? inner : 49, angle = Math.PI * at / count;
    return `${(50 + radius * Math.sin(angle)).toFixed(1)} ${(50 - radius * Math.cos(angle)).toFixed(1)}`;
  });
  return `M${corners.join("L")}Z`;
}

const TOKENS = {
  circle: "M50 8a36 36 0 1 0 .01 0Z",
  square: "M16 10H84V78H16Z",
  diamond: "M50 3L93 44L50 85L7 44Z",
  shield: "M16 10H84V48Q84 70 50 84Q16 70 16 48Z",
  hexagon: "M30 10H70L90 44L70 78H30L10 44Z",
};
const MARKS = { star: spikes(5, 22), burst: spikes(12, 38) };

function token({ shape, text, health }) {
  const parts = [svg("path", { d: TOKENS[shape], class: "token" })];
  const size = Math.min(36, 76 / text.length);
  if (text) parts.push(svg("text", { x: 50, y: 44, "font-size": size, class: "middle on-token" }, text));
  if (health) {
    const share = Math.max(0, Math.min(1, health[0] / health[1] || 0));
    parts.push(svg("rect", { x: 12, y: 86, width: 76, height: 10, class: "empty" }));
    parts.push(svg("rect", { x: 12, y: 86, width: 76 * share, height: 10, class: share < 0.3 ? "full low" : "full" }));
  }
  return parts;
}

function lines(text, x, y, pitch, width, attributes = {}) {
  return text.split("\n").map((line, at) => {
    const size = Math.min(0.76 * pitch, 1.65 * width / line.length);
    return svg("text", { x, y: y + (at + 0.5) * pitch, "font-size": size, ...attributes }, line);
  });
}

function card({ text, width, height }) {
  const [title, ...rest] = text.split("\n"), wide = 100 * width, high = 100 * height, pitch = high / 5.6;
  return [
    svg("rect", { x: 2, y: 2, width: wide - 4, height: high - 4, rx: 12, class: "mark" }),
    svg("rect", { x: 2, y: 2, width: wide - 4, height: 1.2 * pitch, rx: 12, class: "token" }),
    ...lines(title, wide / 2, 0.15 * pitch, pitch, wide - 48, { class: "middle on-token" }),
    ...lines(rest.slice(0, 1).join(), wide / 2, 1.35 * pitch, 0.85 * pitch, wide - 20, { class: "middle" }),
    ...lines(rest.slice(1).join("\n"), wide / 2, 2.35 * pitch, pitch, wide - 20, { class: "middle ink" }),
  ];
}

function back({ text, width, height }) {
  const wide = 100 * width, high = 100 * height, x = wide / 2, y = high / 2;
  const diamond = (share) => `M${x} ${y - share * y}L${x + share * x} ${y}L${x} ${y + share * y}L${x - share * x} ${y}Z`;
  return [
    svg("rect", { x: 2, y: 2, width: wide - 4, height: high - 4, rx: 12, class: "token" }),
    svg("rect", { x: 14, y: 14, width: wide - 28, height: high - 28, rx: 6, class: "ornament" }),
    svg("path", { d: [0.75, 0.5, 0.25].map(diamond).join(""), class: "ornament" }),
    svg("title", {}, text),
  ];
}

function arrow({ shape, width, height }) {
  const length = 100 * Math.hypot(width, height), end = length - Math.min(48, length / 5);
  const transform = `rotate(${Math.atan2(height, width) * 180 / Math.PI})`;
  const dashes = shape === "dashed" ? "6 14" : "none";
  return [
    svg("path", { d: `M${length - end} 0H${end}`, transform, class: "stroke", "stroke-dasharray": dashes }),
    svg("path", { d: `M${end - 18} -13L${end} 0L${end - 18} 13`, transform, class: "stroke" }),
  ];
}

// These are drawn in one cell, and scaled to the piece.
const SCALED = {
  ...Object.fromEntries(Object.keys(TOKENS).map((shape) => [shape, token])),
  star: () => [svg("path", { d: MARKS.star, class: "mark" })],
  burst: () => [svg("path", { d: MARKS.burst, class: "mark" })],
  cross: ({ text }) => [
    svg("path", { d: "M34 26L66 58M66 26L34 58", class: "stroke" }),
    ...(text ? [svg("text", { x: 50, y: 78, "font-size": 22, class: "middle" }, text)] : []),
  ],
};
const SIZED = {
  card,
  back,
  arrow,
  dashed: arrow,
  label: ({ text, height }) => lines(text, 0, 0, 100 * height, Infinity),
  caption: ({ text, width, height }) => lines(text, 50 * width, 0, 100 * height, 100 * width, { class: "middle" }),
};

// Where cells are `tiny` on the screen, their lettering is left out: it could not be read, and it is slow to draw.
function drawPiece([shape, x, y, tone, text, width, height, health, unit], names, tiny = false) {
  const scale = shape in SCALED ? ` scale(${width} ${height})` : "";
  const parts = (SCALED[shape] ?? SIZED[shape])({ shape, text: tiny && scale ? "" : text, width, height, health });
  const group = svg("g", { class: `${tone} ${shape}`, transform: `translate(${100 * x} ${100 * y})${scale}` }, ...parts);
  if (unit !== null) group.dataset.unit = unit;
  const tip = (names[unit] ?? text) + (health ? `: ${health[0]} of ${health[1]}` : "");
  if (scale && tip) group.append(svg("title", {}, tip));
  return group;
}

// A label that would run off the board's right edge, as one with a long name may, gets smaller letters.
function fitLabels(boardWidth) {
  const shares = [...byId("pieces").querySelectorAll(".label text")].map((line) => {
    const room = boardWidth - line.parentNode.transform.baseVal.getItem(0).matrix.e;
    return [line, room / line.getComputedTextLength()];
  });
  for (const [line, share] of shares) {
    if (share > 0 && share < 1) line.setAttribute("font-size", 0.97 * share * line.getAttribute("font-size"));
  }
}

const drawTile = ([, tone, symbol]) =>
  svg("g", { class: tone },
    svg("rect", { width: 100, height: 100, class: "tile" }),
    svg("text", { x: 20, y: 20, "font-size": 30, class: "middle" }, symbol));

// One path a kind of tile, filled with a pattern, keeps a large map light.
function drawGround({ ground, tiles }) {
  Object.entries(tiles).forEach(([letter, tile], at) => {
    const cells = ground.flatMap((row, y) =>
      [...row].map((cell, x) => (cell === letter ? `M${100 * x} ${100 * y}h100v100h-100Z` : "")));
    byId("ground").append(
      svg("pattern", { id: `tile${at}`, width: 100, height: 100, patternUnits: "userSpaceOnUse" }, drawTile(tile)),
      svg("path", { d: cells.join(""), fill: `url(#tile${at})` }));
  });
}

function drawLegend({ legend, tiles }) {
  const entry = (name, picture) => html("li", {}, svg("svg", { viewBox: "0 0 100 100" }, picture), name);
  for (const [name, [shape, , , tone, text]] of legend) {
    const isLine = SIZED[shape] === arrow;
    const piece = [shape, isLine ? -0.3 : 0, isLine ? 0.5 : 0, tone, text, isLine ? 1.5 : 1, isLine ? 0 : 1, null, null];
    byId("legend").append(entry(name, drawPiece(piece, [])));
  }
  for (const tile of Object.values(tiles).filter(([name]) => name)) {
    const picture = drawTile(tile);
    fill(picture.lastChild, { x: 50, y: 50, "font-size": 76 }, []);
    byId("legend").append(entry(tile[0], picture));
  }
}
