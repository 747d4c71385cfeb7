// Arrows are drawn over the pieces. Each bends to avoid text if it can, and otherwise has a gap at the text.

const BENDS = [0, 0.14, -0.14, 0.28, -0.28, 0.42, -0.42];
const SAMPLE_PIXELS = 3;
const HEAD = 11;
const TIP_SLACK = 1.3;
const HIDDEN_TIP_COST = 1000;

const isWithin = ({ x, y }, box, margin) =>
  x > box.x - margin && x < box.x + box.width + margin && y > box.y - margin && y < box.y + box.height + margin;

// Returns points along a curve. `bend` is how far its control point lies to one side, as a share of its length.
function curve(from, to, bend) {
  const control = { x: (from.x + to.x) / 2 + bend * (to.y - from.y), y: (from.y + to.y) / 2 - bend * (to.x - from.x) };
  const count = clamp(Math.ceil(distance(from, to) / SAMPLE_PIXELS), 2, 2000);
  return Array.from({ length: count + 1 }, (_, at) => {
    const t = at / count, along = (axis) => (1 - t) ** 2 * from[axis] + 2 * t * (1 - t) * control[axis] + t ** 2 * to[axis];
    return { x: along("x"), y: along("y") };
  });
}

// `gap` is how far short of its two points an arrow stops, `lettering` has the boxes of the text on the board,
// and `tokens` those of the units.
function drawArrow({ shape, tone }, from, to, gap, lettering, tokens) {
  const stop = Math.min(gap, distance(from, to) / 3);
  const isClear = (point, margin = 3) => !lettering.some((box) => isWithin(point, box, margin));
  const inTheWay = tokens.filter((box) => !isWithin(from, box, 0) && !isWithin(to, box, 0));
  const cost = (points) => points.filter((point) => !isClear(point)).length
    + points.filter((point) => inTheWay.some((box) => isWithin(point, box, -0.15 * box.width))).length / 2;
  // The tip must not cover text, but must be near enough to its target that it cannot seem to point at a neighbour.
  const isGoodTip = (point) => isClear(point) && distance(point, to) <= TIP_SLACK * stop;
  const ways = BENDS.map((bend) => {
    const all = curve(from, to, bend).filter((point) => distance(point, from) >= stop);
    const usualTip = all.findLastIndex((point) => distance(point, to) >= stop);
    const earlier = all.findLastIndex((point, at) => at <= usualTip && isGoodTip(point));
    const tip = earlier === -1 ? all.findIndex(isGoodTip) : earlier;
    const points = all.slice(0, 1 + (tip === -1 ? usualTip : tip));
    return { points, cost: cost(points) + 4 * Math.abs(bend) + (tip === -1 ? HIDDEN_TIP_COST : 0) };
  });
  const { points } = ways.reduce((best, way) => (way.cost < best.cost ? way : best));
  const group = svg("g", { class: `${tone} ${shape}` });
  if (points.length < 2) return group;
  const moves = points.map((point, at) => {
    if (!isClear(point)) return "";
    return `${at > 0 && isClear(points[at - 1]) ? "L" : "M"}${point.x.toFixed(1)} ${point.y.toFixed(1)}`;
  });
  group.append(svg("path", { d: moves.join(""), class: "shaft" }), arrowHead(points.at(-2), points.at(-1)));
  return group;
}

function arrowHead(before, tip) {
  const degrees = Math.atan2(tip.y - before.y, tip.x - before.x) * 180 / Math.PI;
  const transform = `translate(${tip.x} ${tip.y}) rotate(${degrees})`;
  return svg("path", { d: `M2 0L${-HEAD} ${HEAD / 2}V${-HEAD / 2}Z`, transform, class: "head" });
}
