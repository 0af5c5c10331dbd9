// Which part of a large maze is on show. It works in cells, and eases after one racer.

const EASING_MS = 220;
/** The way ahead is judged over several steps, or the view would swing at every bend. */
const HEADING_MS = 700;
const LEAD_MS = 450;
/** The racer is never further from the middle than this share of the view. */
const REACH = 0.25;
const CLOSE_ENOUGH = 0.02;

/** One of a camera's two directions. */
class Axis {
  /** The middle of the view. */
  middle = NaN;
  #racerAt = NaN;
  #speed = 0;

  /**
   * @param {number} at where the racer is
   * @param {number} view how many cells are on show
   * @param {number} elapsedMs Infinity for no easing: the view then moves seldom, and at once
   * @returns {boolean} whether it is still moving
   */
  follow(at, view, elapsedMs) {
    const reach = view * REACH;
    const moved = at - this.#racerAt;
    this.#racerAt = at;
    const isJump = !(Math.abs(moved) < reach);
    if (isJump || elapsedMs === Infinity) {
      this.#speed = 0;
      if (!(Math.abs(at - this.middle) < reach)) this.middle = at;
      return false;
    }
    this.#speed += (moved - this.#speed * elapsedMs) / Math.max(HEADING_MS, elapsedMs);
    const lead = Math.min(Math.max(this.#speed * LEAD_MS, -reach), reach);
    const eased = at + lead + (this.middle - at - lead) * Math.exp(-elapsedMs / EASING_MS);
    this.middle = Math.min(Math.max(eased, at - reach), at + reach);
    return Math.abs(lead) + Math.abs(this.middle - at) > CLOSE_ENOUGH;
  }
}

export class Camera {
  #across = new Axis();
  #down = new Axis();

  /**
   * Moves the grid.
   * @param {import("./grid.js").Grid} grid
   * @param {[number, number]} racer on the canvas, as the grid lies at present
   * @param {number} elapsedMs
   * @returns {boolean} whether it is still moving
   */
  follow(grid, [x, y], elapsedMs) {
    const { size, canvas } = grid;
    const movesAcross = this.#across.follow((x - grid.left) / size, canvas.width / size, elapsedMs);
    const movesDown = this.#down.follow((y - grid.top) / size, canvas.height / size, elapsedMs);
    grid.lookAt(this.#across.middle, this.#down.middle);
    return movesAcross || movesDown;
  }
}
