// Creating DOM nodes. Text enters the page only as text nodes and attribute values, so it is never read as markup.

const byId = (id) => document.getElementById(id);
const clamp = (value, lowest, highest) => Math.max(lowest, Math.min(highest, value));
const counted = (count, noun) => `${count.toLocaleString("en")} ${noun}${count === 1 ? "" : "s"}`;

// An attribute whose value is a function, such as `onclick`, becomes an event handler.
function fill(node, attributes, children) {
  for (const [name, value] of Object.entries(attributes)) {
    if (typeof value === "function") node[name] = value; else node.setAttribute(name, value);
  }
  node.append(...children);
  return node;
}
const html = (tag, attributes = {}, ...children) => fill(document.createElement(tag), attributes, children);
const svg = (tag, attributes = {}, ...children) =>
  fill(document.createElementNS("http://www.w3.org/2000/svg", tag), attributes, children);

// Returns the index of the first item for which `isBefore` is false. It must be true for all earlier items.
function bisect(items, isBefore) {
  let low = 0, high = items.length;
  while (low < high) {
    const middle = (low + high) >> 1;
    if (isBefore(items[middle])) low = middle + 1; else high = middle;
  }
  return low;
}

function placeNode(node, { x, y, width, height }) {
  node.style.transform = `translate(${x}px, ${y}px)`;
  node.style.width = `${width}px`;
  node.style.height = `${height}px`;
}
