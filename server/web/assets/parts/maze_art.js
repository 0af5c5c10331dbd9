// Mazes as ornament, with a thread through them. Nobody races in them: the game's own mazes
// come only from the server.
import { svg } from "../lib/dom.js";

/**
 * The same text gives the same numbers: FNV-1a, then a linear congruence.
 * @param {string} seed
 * @returns {(bound: number) => number}
 */
function randomFrom(seed) {
  let state = 2166136261;
  for (const byte of new TextEncoder().encode(seed)) state = Math.imul(state ^ byte, 16777619);
  return (bound) => {
    state = (Math.imul(state, 1664525) + 1013904223) >>> 0;
    return Math.floor((state / 2 ** 32) * bound);
  };
}

/**
 * For each cell, the one from which it was first reached, starting at cell 0.
 * @param {string} seed
 * @param {number} width
 * @param {number} height
 */
function carve(seed, width, height) {
  const random = randomFrom(seed);
  const cameFrom = new Map([[0, 0]]);
  for (const stack = [0]; stack.length > 0;) {
    // Branching off now and then keeps the route from filling the maze.
    const at = random(12) ? stack.length - 1 : random(stack.length);
    const cell = stack[at];
    const x = cell % width;
    const fresh = [
      cell - width,
      cell + width,
      x > 0 ? cell - 1 : -1,
      x < width - 1 ? cell + 1 : -1,
    ].filter((next) => next >= 0 && next < width * height && !cameFrom.has(next));
    if (fresh.length === 0) {
      stack.splice(at, 1);
      continue;
    }
    const next = fresh[random(fresh.length)];
    cameFrom.set(next, cell);
    stack.push(next);
  }
  return cameFrom;
}

/**
 * @param {string} seed
 * @param {number} width
 * @param {number} height
 * @param {string} className
 */
export function mazeArt(seed, width, height, className) {
  const cameFrom = carve(seed, width, height);
  const exit = width * height - 1;
  /** @type {(one: number, other: number) => boolean} */
  const joined = (one, other) => cameFrom.get(one) === other || cameFrom.get(other) === one;

  let walls = `M0 ${height}V0M1 0H${width}`;
  for (let cell = 0; cell <= exit; cell++) {
    const [x, y] = [cell % width, Math.floor(cell / width)];
    if (!joined(cell, cell + 1)) walls += `M${x + 1} ${y}v1`;
    if (!joined(cell, cell + width) && cell !== exit) walls += `M${x} ${y + 1}h1`;
  }
  let thread = `L${width - 0.5} ${height + 0.2}`;
  for (let cell = exit; cell !== 0; cell = cameFrom.get(cell) ?? 0)
    thread = `L${(cell % width) + 0.5} ${Math.floor(cell / width) + 0.5}${thread}`;

  return svg(
    "svg",
    { class: className, viewBox: `-.2 -.2 ${width + 0.4} ${height + 0.4}`, "aria-hidden": "true" },
    svg("path", { class: "walls", d: walls }),
    svg("path", { class: "thread", d: `M.5 -.2V.5${thread}`, pathLength: 1 }),
  );
}

/**
 * A badge by which to know a player or an event again.
 * @param {string} seed
 */
export function emblem(seed) {
  return mazeArt(seed, 5, 5, "emblem");
}
