// A backtracker maze, with the cells and wall bits of shared/maze/maze.h.

const NORTH = 1, SOUTH = 2, EAST = 4, WEST = 8;
const ALL_SIDES = NORTH | SOUTH | EAST | WEST;
const OPPOSITE = { [NORTH]: SOUTH, [SOUTH]: NORTH, [EAST]: WEST, [WEST]: EAST };

// From corner to corner, the steps through such a maze are its side to about this power.
const ROUTE_POWER = 1.64;
const SHORTEST_SIDE = 3;

/**
 * @param {unknown} value
 * @returns {boolean}
 */
export function isDirection(value) {
  return value === NORTH || value === SOUTH || value === EAST || value === WEST;
}

export class Maze {
  start = 0;
  exit = 0;

  /** @param {number} routeSteps The exit is this far from the start, or as far as a cell is. */
  constructor(routeSteps) {
    this.side = Math.max(SHORTEST_SIDE, Math.round(routeSteps ** (1 / ROUTE_POWER)));
    this.walls = new Uint8Array(this.side * this.side).fill(ALL_SIDES);
    this.#carve(routeSteps);
  }

  /**
   * @param {number} cell
   * @param {number} direction
   * @returns {number}
   */
  neighbour(cell, direction) {
    if (direction === NORTH) return cell - this.side;
    if (direction === SOUTH) return cell + this.side;
    return direction === EAST ? cell + 1 : cell - 1;
  }

  /**
   * @param {number} cell
   * @returns {number[]} The directions in which there is a cell that no passage reaches yet.
   */
  #waysOnward(cell) {
    const { side, walls } = this;
    const ways = [];
    if (cell >= side && walls[cell - side] === ALL_SIDES) ways.push(NORTH);
    if (cell + side < walls.length && walls[cell + side] === ALL_SIDES) ways.push(SOUTH);
    if (cell % side < side - 1 && walls[cell + 1] === ALL_SIDES) ways.push(EAST);
    if (cell % side > 0 && walls[cell - 1] === ALL_SIDES) ways.push(WEST);
    return ways;
  }

  /**
   * The trail is always the only route to its last cell, so placing the exit needs no search.
   * @param {number} routeSteps
   */
  #carve(routeSteps) {
    const trail = [this.start];
    let stepsToExit = 0;
    while (trail.length > 0) {
      const cell = trail[trail.length - 1];
      const ways = this.#waysOnward(cell);
      if (ways.length === 0) {
        trail.pop();
        continue;
      }
      const way = ways[Math.floor(Math.random() * ways.length)];
      const beyond = this.neighbour(cell, way);
      this.walls[cell] &= ~way;
      this.walls[beyond] &= ~OPPOSITE[way];
      if (trail.length > stepsToExit && trail.length <= routeSteps) {
        stepsToExit = trail.length;
        this.exit = beyond;
      }
      trail.push(beyond);
    }
  }
}
