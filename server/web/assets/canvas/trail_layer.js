// Trails, kept off the screen, so that a frame draws only the passages that are new.

/** Below this many pixels a cell, round ends cannot be seen, and there may be very many. */
const ROUND_FROM = 12;

/**
 * @typedef {object} Stroke
 * @property {import("./trail.js").Trail} trail
 * @property {number} count how many of its passages to show
 * @property {string} colour
 * @property {string} [fineColour] a stronger one, for a maze whose cells are tiny
 * @property {number} width in cells
 * @property {number} [lane] how far from the middle of the passage, in cells
 */

export class TrailLayer {
  #tile;
  /** @type {Stroke[]} */
  #drawn = [];
  #isBlank = true;

  /** @param {import("./tile.js").Tile} tile */
  constructor(tile) {
    this.#tile = tile;
  }

  /** @param {Stroke[]} strokes */
  paint(strokes) {
    const onlyGrew = this.#drawn.every(
      ({ trail, count }, i) => strokes[i]?.trail === trail && strokes[i].count >= count,
    );
    if (!onlyGrew) {
      const { left, top, width, height } = this.#tile.grid;
      this.#tile.pen().clearRect(left, top, width, height);
      this.#drawn = [];
    }
    strokes.forEach((stroke, i) => this.#draw(stroke, this.#drawn[i]?.count ?? 0));
    this.#drawn = strokes;
    if (!this.#isBlank) this.#tile.show();
  }

  /**
   * @param {Stroke} stroke
   * @param {number} first
   */
  #draw({ trail, count, colour, fineColour = colour, width, lane = 0 }, first) {
    const passages = [];
    for (let i = first; i < count; i++) if (this.#tile.has(trail.ends[2 * i])) passages.push(i);
    if (passages.length === 0) return;
    this.#isBlank = false;
    const context = this.#tile.pen();
    const { grid, surface } = this.#tile;
    const { size, isFine } = grid;
    const thickness = Math.max(Math.round(width * size), Math.min(2 * surface.ratio, size));
    const shift = lane * size;
    context.fillStyle = context.strokeStyle = surface.colour(isFine ? fineColour : colour);
    context.lineWidth = thickness;
    context.lineCap = "round";
    context.beginPath();
    for (const i of passages) {
      const [x0, y0] = grid.centre(trail.ends[2 * i]);
      const [x1, y1] = grid.centre(trail.ends[2 * i + 1]);
      if (size >= ROUND_FROM) {
        context.moveTo(x0 + shift, y0 + shift);
        context.lineTo(x1 + shift, y1 + shift);
      } else {
        const left = Math.round(Math.min(x0, x1) + shift - thickness / 2);
        const top = Math.round(Math.min(y0, y1) + shift - thickness / 2);
        context.fillRect(left, top, Math.abs(x1 - x0) + thickness, Math.abs(y1 - y0) + thickness);
      }
    }
    context.stroke();
  }
}
