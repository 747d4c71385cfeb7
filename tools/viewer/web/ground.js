// The tiles under the pieces, and the labels of the rows and columns. Only the visible part is drawn.

const SMALLEST_WITH_LINES = 8;
const SMALLEST_WITH_SYMBOLS = 38;

function coloursOf(tone) {
  const probe = document.body.appendChild(html("i", { class: tone })), style = getComputedStyle(probe);
  const colours = { tone: style.getPropertyValue("--tone"), tint: style.getPropertyValue("--tint") };
  probe.remove();
  return colours;
}

function placesInSight(start, span, count) {
  return [Math.max(0, Math.floor(start)), Math.min(count, Math.ceil(start + span))];
}

function drawGround(canvas, ground, { tiles, isGrid }, camera) {
  const { frame, across, down, cell } = camera, sharpness = devicePixelRatio;
  canvas.width = (frame.x + frame.width) * sharpness;
  canvas.height = (frame.y + frame.height) * sharpness;
  const pen = canvas.getContext("2d"), gap = cell < SMALLEST_WITH_LINES ? 0 : 1;
  pen.scale(sharpness, sharpness);
  if (!ground.length && isGrid) {
    pen.fillStyle = coloursOf("grey").tint;
    pen.fillRect(camera.x(0), camera.y(0), camera.columns * across, camera.rows * down);
  }
  if (!ground.length) return;
  const [firstRow, endRow] = placesInSight(camera.top, frame.height / down, ground.length);
  const [firstColumn, endColumn] = placesInSight(camera.left, frame.width / across, ground[0].length);
  const left = (column) => Math.round(camera.x(column)), top = (row) => Math.round(camera.y(row));
  pen.font = `${Math.min(18, 0.3 * cell)}px system-ui, sans-serif`;
  pen.textBaseline = "top";
  for (const [letter, [, tone, symbol]] of Object.entries(tiles)) {
    const colours = coloursOf(tone), cells = [];
    for (let row = firstRow; row < endRow; row++) {
      for (let column = firstColumn; column < endColumn; column++) {
        if (ground[row][column] === letter) cells.push([row, column]);
      }
    }
    pen.globalAlpha = 1;
    pen.fillStyle = colours.tint;
    for (const [row, column] of cells) {
      pen.fillRect(left(column), top(row), left(column + 1) - left(column) - gap, top(row + 1) - top(row) - gap);
    }
    if (cell < SMALLEST_WITH_SYMBOLS) continue;
    pen.globalAlpha = 0.5;
    pen.fillStyle = colours.tone;
    for (const [row, column] of cells) pen.fillText(symbol, left(column) + 2, top(row) + 2);
  }
}

// Returns the pixels that the labels need, on the left and at the top.
function roomForLabels({ rulers, labels: [ofRows, ofColumns] }, rows) {
  const longest = Math.max(0, ...(ofRows.length || !rulers ? ofRows : [String(rows - 1)]).map((label) => label.length));
  return [longest && 8 + 7 * longest, rulers || ofColumns.length ? 15 : 0];
}

// Where cells are small, only every second, fifth or tenth is numbered.
function numbered(first, end, pixels, needed) {
  const every = [1, 2, 5, 10, 20, 50, 100, 200, 500].find((count) => count * pixels >= needed) ?? 1000;
  return Array.from({ length: end - first }, (_, at) => first + at).filter((place) => place % every === 0);
}

function drawLabels({ rulers, labels: [ofRows, ofColumns] }, camera) {
  const { frame, across, down, rows, columns } = camera, side = byId("row-numbers"), top = byId("column-numbers");
  side.hidden = !rulers && !ofRows.length;
  top.hidden = !rulers && !ofColumns.length;
  if (side.hidden && top.hidden) return;
  // The labels stay beside a board that is smaller than its frame.
  const x = Math.max(0, camera.x(0) - frame.x), y = Math.max(0, camera.y(0) - frame.y);
  placeNode(side, { x, y: 0, width: frame.x, height: frame.y + frame.height });
  placeNode(top, { x: 0, y, width: frame.x + frame.width, height: frame.y });
  const flipped = (row) => (rulers === "up" ? rows - 1 - row : row);
  const [firstRow, endRow] = placesInSight(camera.top, frame.height / down, rows);
  const lowest = Math.min(flipped(firstRow), flipped(endRow - 1));
  side.replaceChildren(...numbered(lowest, lowest + endRow - firstRow, down, 16).map((row) =>
    html("span", { style: `top: ${camera.y(flipped(row) + 0.5)}px` }, ofRows[flipped(row)] ?? row)));
  top.replaceChildren(...numbered(...placesInSight(camera.left, frame.width / across, columns), across, ofColumns.length ? 14 : 28).map((column) =>
    html("span", { style: `left: ${camera.x(column + 0.5)}px` }, ofColumns[column] ?? column)));
}
