// The visible part of the board, and its zoom. Scenes are laid out in cells; the camera converts cells to pixels.

const LARGEST_CELL = 160;
const MOST_STRETCH = 2.2;

class Camera {
  constructor() {
    this.zoom = 1;
    // The place on the board, in cells, that is at the top left of the window.
    this.left = 0;
    this.top = 0;
  }

  // `frame` is the part of the window for the board, in pixels. At zoom 1 the board fills it, unless its cells
  // would then be smaller than `least`.
  fit(frame, [columns, rows], { stretch, least }) {
    Object.assign(this, { frame, columns, rows });
    let across = frame.width / columns, down = frame.height / rows;
    const limit = Math.min(across, down) * (stretch ? MOST_STRETCH : 1);
    across = Math.max(least[0], Math.min(across, limit));
    down = Math.max(least[1], Math.min(down, limit));
    this.base = stretch ? [across, down] : [Math.max(across, down), Math.max(across, down)];
    this.keepInside();
  }

  get across() { return this.base[0] * this.zoom; }
  get down() { return this.base[1] * this.zoom; }
  get cell() { return Math.min(this.across, this.down); }

  get showsAll() {
    return this.columns * this.across < this.frame.width + 1 && this.rows * this.down < this.frame.height + 1;
  }

  x(column) { return this.frame.x + (column - this.left) * this.across; }
  y(row) { return this.frame.y + (row - this.top) * this.down; }

  box({ x, y, width, height }) {
    return { x: this.x(x), y: this.y(y), width: width * this.across, height: height * this.down };
  }

  isInSight({ x, y }, margin = 0) {
    const { frame } = this;
    return x >= frame.x + margin && x <= frame.x + frame.width - margin
      && y >= frame.y + margin && y <= frame.y + frame.height - margin;
  }

  pan(right, down) {
    this.left += right / this.across;
    this.top += down / this.down;
    this.keepInside();
  }

  // Zooms so that the part of the board under the point, given in pixels, stays under it.
  zoomAbout({ x, y }, factor) {
    const column = this.left + (x - this.frame.x) / this.across, row = this.top + (y - this.frame.y) / this.down;
    this.zoom = clamp(this.zoom * factor, 1, Math.max(3, LARGEST_CELL / Math.min(...this.base)));
    this.left = column - (x - this.frame.x) / this.across;
    this.top = row - (y - this.frame.y) / this.down;
    this.keepInside();
  }

  centreOn(point) {
    const middle = middleOf(this.frame);
    this.pan(point.x - middle.x, point.y - middle.y);
  }

  // A board that is smaller than its frame is centred. A larger one always covers it.
  keepInside() {
    const start = (wanted, spare) => (spare < 0 ? spare / 2 : clamp(wanted, 0, spare));
    this.left = start(this.left, this.columns - this.frame.width / this.across);
    this.top = start(this.top, this.rows - this.frame.height / this.down);
  }
}

const middleOf = ({ x, y, width, height }) => ({ x: x + width / 2, y: y + height / 2 });
const distance = (one, other) => Math.hypot(one.x - other.x, one.y - other.y);
