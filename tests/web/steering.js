// Plays the cases of the file that is named with the pages' steering, and prints the steps of each.
// Each is played with a timer on time, and with one that fires only once, long after the last key.
import { deepStrictEqual } from "node:assert";
import { readFileSync } from "node:fs";

import { EAST, Maze, NORTH, SOUTH, WEST } from "./assets/canvas/maze.js";
import { Prediction } from "./assets/play/race/prediction.js";
import { Steering } from "./assets/play/race/steering.js";

const SIDES = {
  north: [NORTH, 0, -1],
  south: [SOUTH, 0, 1],
  east: [EAST, 1, 0],
  west: [WEST, -1, 0],
};
const END_MS = 20000;
const { step_ms, cases } = JSON.parse(readFileSync(process.argv[2]));

function mazeOf(rows) {
  const [width, height] = [(rows[0].length - 1) / 2, (rows.length - 1) / 2];
  const at = (cell, dx = 0, dy = 0) =>
    rows[2 * Math.floor(cell / width) + 1 + dy][2 * (cell % width) + 1 + dx];
  const cells = [...Array(width * height).keys()];
  const walls = cells.map((cell) =>
    Object.values(SIDES).reduce((all, [bit, x, y]) => all | (at(cell, x, y) === "#" && bit), 0),
  );
  const start = cells.find((cell) => at(cell) === "S");
  return new Maze({ width, height, start, exit: -1 }, walls);
}

function play({ maze: rows, keys }, tickMs) {
  const maze = mazeOf(rows);
  const rules = { step_ms, time_limit_ms: END_MS };
  const game = { round: 1, rules, maze, offClockMs: 0, standings: [{ status: "racing" }] };
  const race = new Prediction(game, { you: 0, cell: maze.start, seq: 0, stamp: 0 });
  const steering = new Steering(race, "run");
  let clockMs = 0;
  for (const [atMs, name] of [...keys, [END_MS]]) {
    for (; clockMs < atMs; clockMs += tickMs) race.advance(steering, clockMs);
    race.advance(steering, (clockMs = atMs));
    if (name) steering.press(SIDES[name][0], atMs);
  }
  let cell = maze.start;
  const steps = race.nextMove()?.[3] ?? [];
  return steps.map(([side, stamp]) => [maze.pointOf((cell = maze.beyond(cell, side))), stamp]);
}

const walks = cases.map((sample) => {
  const steps = play(sample, 1);
  deepStrictEqual(play(sample, END_MS), steps, sample.name);
  return [sample.name, steps.map(([point]) => point)];
});
console.log(JSON.stringify(Object.fromEntries(walks)));
