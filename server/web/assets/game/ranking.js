// Who is ahead of whom, at one moment of a race.

/**
 * @typedef {object} Field
 * @property {import("./wire.js").Badge[]} racers
 * @property {import("./wire.js").Standing[]} standings
 * @property {(number | null)[]} cells
 * @property {import("../canvas/maze.js").Maze | null} maze
 * @property {Int32Array | null} toExit null while fog keeps the racers' progress secret
 */

/**
 * @typedef {object} Entry
 * @property {number} racer
 * @property {import("./wire.js").Badge} badge
 * @property {import("./wire.js").Standing} standing
 * @property {number | null} cell
 * @property {number | null} stepsLeft
 * @property {number} progress from 0 to 1
 * @property {number | null} place shared by those who are level
 */

/**
 * Finishers by place, then the runners by their steps from the exit, then those who are out.
 * @param {Field} field
 * @returns {Entry[]}
 */
export function rank({ racers, standings, cells, maze, toExit }) {
  const route = maze && toExit ? Math.max(toExit[maze.start ?? 0], 1) : 1;
  const entries = racers.map((badge, racer) => {
    const [standing, cell] = [standings[racer], cells[racer]];
    const stepsLeft = toExit && cell !== null ? toExit[cell] : null;
    const progress =
      standing.status === "finished" ? 1 : Math.max(0, 1 - (stepsLeft ?? route) / route);
    return { racer, badge, standing, cell, stepsLeft, progress, place: standing.place ?? null };
  });
  /** @param {Entry} entry */
  const group = ({ standing }) =>
    standing.status === "finished" ? 0 : standing.status === "racing" ? 1 : 2;
  /** @param {Entry} entry */
  const key = (entry) => entry.place ?? entry.stepsLeft ?? 0;
  entries.sort((one, other) => group(one) - group(other) || key(one) - key(other));

  entries.forEach((entry, position) => {
    if (group(entry) !== 1 || entry.stepsLeft === null) return;
    const ahead = entries[position - 1];
    const isLevel = ahead && group(ahead) === 1 && ahead.stepsLeft === entry.stepsLeft;
    entry.place = isLevel ? ahead.place : position + 1;
  });
  return entries;
}

/** @param {Entry[]} ranking */
export function leadersOf(ranking) {
  return ranking.filter(({ place }) => place === 1);
}

/** @param {Entry} entry */
export function isOut({ standing }) {
  return standing.status !== "racing" && standing.status !== "finished";
}
