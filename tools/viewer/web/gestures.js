// Dragging, pinching, the wheel and taps on the board.

const TAP_SLACK = 6;

// The handlers are `pan(right, down)`, `zoom(point, factor)` and `tap(point, node)`. Points are in the node's pixels.
function listenForGestures(node, { pan, zoom, tap }) {
  const pointers = new Map();
  // The piece that was under the pointer when it went down. A step may have moved it by the time it comes up.
  let tapped = null;

  function pointOf({ clientX, clientY }) {
    const { left, top } = node.getBoundingClientRect();
    return { x: clientX - left, y: clientY - top };
  }

  // A page of text scrolls by itself.
  const isText = (event) => event.target.closest(".page");

  node.addEventListener("pointerdown", (event) => {
    if (event.button !== 0 || isText(event)) return;
    pointers.set(event.pointerId, pointOf(event));
    tapped = pointers.size === 1 ? { point: pointOf(event), node: event.target.closest(".piece") } : null;
    node.setPointerCapture(event.pointerId);
  });

  node.addEventListener("pointermove", (event) => {
    const before = pointers.get(event.pointerId), now = pointOf(event);
    if (!before || (tapped && distance(tapped.point, now) < TAP_SLACK)) return;
    tapped = null;
    node.classList.add("dragging");
    pointers.set(event.pointerId, now);
    const other = [...pointers.values()].find((point) => point !== now);
    if (other) {
      // The other finger stays on its spot of the board.
      zoom(other, distance(now, other) / Math.max(1, distance(before, other)));
    } else {
      pan(before.x - now.x, before.y - now.y);
    }
  });

  function release(event) {
    if (!pointers.delete(event.pointerId)) return;
    node.classList.remove("dragging");
    if (tapped && event.type === "pointerup") tap(tapped.point, tapped.node);
    tapped = null;
  }
  node.addEventListener("pointerup", release);
  node.addEventListener("pointercancel", release);

  node.addEventListener("wheel", (event) => {
    if (isText(event)) return;
    event.preventDefault();
    const pixels = event.deltaY * (event.deltaMode === WheelEvent.DOM_DELTA_PIXEL ? 1 : 30);
    // A pinch on a touchpad arrives as small wheel events with Ctrl held.
    zoom(pointOf(event), 2 ** clamp(-pixels / (event.ctrlKey ? 60 : 250), -1, 1));
    if (event.deltaX) pan(event.deltaX, 0);
  }, { passive: false });
}
