// The board: one step's pieces, seen through the camera. A unit keeps its DOM node, so that its moves can be animated.

const SMALLEST_CHOSEN = 26;
const READABLE_PIECE = 36;
const SMALLEST_WITH_FIGURES = 22;
const SMALLEST_MARKER = 22;
const MOST_GLIDING = 400;
const TAP_REACH = 14;

// A piece that has only moved keeps its parts, which saves much work on a large map.
function looksTheSame(one, other, { width }) {
  const hasSameBar = width < SMALLEST_WITH_A_BAR || String(one.health) === String(other.health);
  return one.shape === other.shape && one.tone === other.tone && one.text === other.text && hasSameBar;
}

class Board {
  // `onTap(piece, point)` gets the piece that was tapped, or null.
  constructor(match, onTap) {
    Object.assign(this, { match, node: byId("board"), camera: new Camera(), drawn: new Map(), step: null, unit: null });
    // The event whose place is marked, and the pieces that are drawn over the scene for a move that is on offer.
    Object.assign(this, { pointer: null, event: null, preview: [] });
    this.onDraw = () => {};
    listenForGestures(this.node, {
      pan: (right, down) => this.pan(right, down),
      zoom: (point, factor) => this.zoomAbout(point, factor),
      tap: (point, node) => onTap(this.pieceAt(point, node), point),
    });
    this.node.addEventListener("pointermove", ({ clientX, clientY }) => {
      const { left, top } = this.node.getBoundingClientRect();
      this.pointer = { x: clientX - left, y: clientY - top };
    });
    this.node.addEventListener("pointerleave", () => { this.pointer = null; });
    const drawAnew = () => { this.groundKey = null; if (this.step !== null) this.show(this.step); };
    new ResizeObserver(drawAnew).observe(this.node);
    matchMedia("(prefers-color-scheme: dark)").addEventListener("change", drawAnew);
  }

  // Shows a step. Moves are animated for `glide` milliseconds, unless the user prefers reduced motion.
  show(step, glide = 0) {
    const { match, camera } = this, { size } = match.step(step), [x, y] = roomForLabels(match, size[1]);
    this.step = step;
    // The layout gives the board room for its least size, where the window has that.
    document.body.style.setProperty("--least-height", `${Math.ceil(size[1] * match.least[1])}px`);
    const width = Math.max(1, this.node.clientWidth - x), height = Math.max(1, this.node.clientHeight - y);
    camera.fit({ x, y, width, height }, size, match);
    const [ofEvent] = this.piecesOfEvent();
    const place = ofEvent ? boxOf(ofEvent, camera) : this.placeOfChosen();
    const hasMoved = place !== null && !camera.showsAll && !camera.isInSight(middleOf(place), 0.4 * place.width);
    if (hasMoved) camera.centreOn(middleOf(place));
    this.draw(hasMoved || matchMedia("(prefers-reduced-motion: reduce)").matches ? 0 : glide);
  }

  // Marks a unit, or none, and brings it into view at a size that can be read.
  choose(unit) {
    this.unit = unit;
    const place = this.placeOfChosen();
    if (place !== null && this.match.isGrid && place.width < SMALLEST_CHOSEN) {
      this.camera.zoomAbout(middleOf(place), READABLE_PIECE / place.width);
      this.camera.centreOn(middleOf(this.placeOfChosen()));
    }
    this.show(this.step);
  }

  pan(right, down) {
    this.camera.pan(right, down);
    this.draw();
  }

  zoomAbout(point, factor) {
    this.camera.zoomAbout(point, factor);
    this.draw();
  }

  // Zooms in or out around the chosen unit, or else the pointer, or else the piece nearest to the middle.
  zoom(factor) {
    const { camera } = this, place = this.placeOfChosen(), middle = middleOf(camera.frame);
    const chosen = place !== null && camera.isInSight(middleOf(place)) ? middleOf(place) : null;
    const nearest = this.nearest(middle, () => true);
    this.zoomAbout(chosen ?? this.pointer ?? (nearest ? middleOf(nearest.box) : middle), factor);
  }

  // On a board of rows and columns, a unit that has left it is marked where it was last.
  seenOfChosen() {
    const seen = this.unit === null ? null : this.match.lastSeen(this.unit, this.step);
    return seen !== null && (seen.step === this.step || this.match.isGrid) ? seen : null;
  }

  placeOfChosen() {
    const seen = this.seenOfChosen();
    return seen === null ? null : boxOf(seen.piece, this.camera);
  }

  // An event is at its own pieces, or else at those of its units.
  piecesOfEvent() {
    const { event, match } = this;
    if (event === null) return [];
    const own = match.piecesAt(this.step).filter((piece) => piece.event === event.seq);
    const seen = [...new Set(event.units)].map((unit) => match.lastSeen(unit, this.step));
    return own.length ? own : seen.filter((each) => each && (each.step === this.step || match.isGrid)).map((each) => each.piece);
  }

  nearest(point, isWanted) {
    let best = null, least = Infinity;
    for (const each of this.drawn.values()) {
      const away = distance(point, middleOf(each.box));
      if (away < least && isWanted(each.piece)) [best, least] = [each, away];
    }
    return best;
  }

  // A tap also selects a nearby unit, because units on a large map are smaller than a finger.
  pieceAt(point, node) {
    if (node !== null) return node.piece;
    const near = this.nearest(point, (piece) => piece.unit !== null);
    return near !== null && distance(point, middleOf(near.box)) < TAP_REACH ? near.piece : null;
  }

  draw(glide = 0) {
    const { match, camera } = this, pieces = match.piecesAt(this.step), { ground } = match.step(this.step);
    const groundKey = [camera.left, camera.top, camera.across, camera.down, camera.columns, camera.rows].join();
    if (groundKey !== this.groundKey || ground !== this.ground) {
      Object.assign(this, { groundKey, ground });
      drawGround(byId("ground"), ground, match, camera);
      drawLabels(match, camera);
    }
    this.node.classList.toggle("gliding", glide > 0 && this.drawn.size <= MOST_GLIDING);
    this.node.style.setProperty("--glide", `${glide}ms`);
    const isOver = ({ shape }) => ARROWS.has(shape) || shape === "figure", isUnder = ({ shape }) => shape === "burst";
    // The arrows and figures of a preview replace those of the last step, with which they could be confused.
    const over = (this.preview.some(isOver) ? this.preview : pieces).filter(isOver);
    const marks = this.preview.filter((piece) => !isOver(piece));
    this.drawPieces([...marks.filter(isUnder), ...pieces.filter((piece) => !isOver(piece)), ...marks.filter((piece) => !isUnder(piece))]);
    this.drawFigures(over.filter(({ shape }) => shape === "figure"));
    this.drawArrows(over.filter(({ shape }) => ARROWS.has(shape)));
    this.drawMarkers();
    byId("more").hidden = camera.showsAll || camera.zoom > 1;
    this.onDraw();
  }

  isInSight({ x, y, width, height }) {
    const { frame, cell } = this.camera;
    return x + width > -cell && y + height > -cell && x < frame.x + frame.width + cell && y < frame.y + frame.height + cell;
  }

  drawPieces(pieces) {
    const others = [...new Set(pieces.filter(({ shape }) => shape in PARTS).flatMap(linesOf))], drawn = new Map();
    const hasNewText = String(others) !== String(this.others);
    this.others = others;
    pieces.forEach((piece, order) => {
      const box = boxOf(piece, this.camera);
      if (!this.isInSight(box)) return;
      let key = `${piece.unit}/${piece.shape in PARTS ? piece.shape : "token"}`;
      if (piece.unit === null || drawn.has(key)) key = `${piece.shape}/${piece.x}/${piece.y}`;
      if (drawn.has(key)) key += `/${order}`;
      const old = this.drawn.get(key), node = old?.node ?? byId("pieces").appendChild(html("div"));
      const isResized = old?.box.width !== box.width || old.box.height !== box.height || old.box.zoom !== box.zoom;
      // How a name is shortened depends on the other names on the board.
      if (isResized || (hasNewText && piece.shape in PARTS) || !looksTheSame(old.piece, piece, box)) {
        drawPiece(node, piece, box, others);
      }
      if (old?.piece !== piece) {
        Object.assign(node, { piece, title: tipOf(piece, this.match.names) });
        if (piece.unit === null) delete node.dataset.unit; else node.dataset.unit = piece.unit;
      }
      if (isResized || old.box.x !== box.x || old.box.y !== box.y) placeNode(node, box);
      if (old?.order !== order) node.style.zIndex = order;
      drawn.set(key, { node, piece, box, order });
    });
    for (const [key, { node }] of this.drawn) if (!drawn.has(key)) node.remove();
    this.drawn = drawn;
  }

  // A unit's figure covers no other unit and no other figure. One that has no room is left out until the user zooms in.
  drawFigures(pieces) {
    const { camera } = this, isReadable = !this.match.isGrid || camera.cell >= SMALLEST_WITH_FIGURES;
    const figures = (isReadable ? pieces : []).map((piece) => ({ piece, box: camera.box(piece), node: html("div") }))
      .filter(({ box }) => this.isInSight(box));
    for (const { node, piece, box } of figures) drawPiece(node, piece, box, []);
    byId("figures").replaceChildren(...figures.map(({ node }) => node));
    const sizes = figures.map(({ node }) => [node.firstChild.offsetWidth, node.firstChild.offsetHeight]);
    const units = [...this.drawn.values()].filter(({ piece }) => piece.unit !== null && !(piece.shape in PARTS));
    const { clientWidth, clientHeight } = this.node, taken = [];
    figures.forEach(({ node, piece, box }, at) => {
      const isFree = (place) => (!camera.showsAll || (place.x >= 0 && place.x + place.width <= clientWidth))
        && !taken.some((other) => overlaps(place, other, 0.5))
        && !units.some((other) => other.piece.unit !== piece.unit && overlaps(place, other.box, 1.5));
      const places = placesOfFigure(piece, box, ...sizes[at]);
      if (camera.showsAll) for (const place of places) place.y = clamp(place.y, 0, clientHeight - place.height);
      const place = piece.unit === null ? places[0] : places.find(isFree);
      if (!place) return node.remove();
      if (piece.unit !== null) node.dataset.unit = piece.unit;
      node.firstChild.style.scale = `${place.width / sizes[at][0]} 1`;
      placeNode(node, place);
      taken.push(place);
      this.drawn.set(node, { node, piece, box: place });
    });
  }

  drawArrows(arrows) {
    byId("arrows").replaceChildren();
    if (!arrows.length) return;
    const { camera } = this, drawn = [...this.drawn.values()];
    // These are computed from each piece's final position, because its animation may still be running.
    const lettering = drawn.flatMap(({ node, box }) => [...node.querySelectorAll("span")].map((span) => (
      { x: box.x + span.offsetLeft, y: box.y + span.offsetTop, width: span.offsetWidth, height: span.offsetHeight })));
    const tokens = drawn.filter(({ piece }) => TOKENS.has(piece.shape)).map(({ box }) => box);
    for (const arrow of arrows) {
      const { x, y, width, height } = camera.box(arrow), from = { x, y }, to = { x: x + width, y: y + height };
      byId("arrows").append(drawArrow(arrow, from, to, 0.36 * camera.cell, lettering, tokens));
    }
  }

  drawMarkers() {
    const around = (piece, node) => {
      const box = boxOf(piece, this.camera), middle = middleOf(box);
      const width = Math.max(SMALLEST_MARKER, box.width + 6), height = Math.max(SMALLEST_MARKER, box.height + 6);
      placeNode(node, { x: middle.x - width / 2, y: middle.y - height / 2, width, height });
      return node;
    };
    byId("places").replaceChildren(...this.piecesOfEvent().map((piece) => around(piece, html("div"))));
    const marker = byId("marker"), seen = this.seenOfChosen();
    marker.hidden = seen === null;
    if (seen !== null) around(seen.piece, marker).classList.toggle("gone", seen.step !== this.step);
  }
}
