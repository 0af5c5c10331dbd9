// Checks how tokens move, on the maze in the JSON file that is named. test_web_modules.py runs it
// beside a copy of the pages' modules.
import { equal, ok } from "node:assert";
import { readFileSync } from "node:fs";

import { spreadOut } from "./assets/canvas/token_spacing.js";
import { Glider } from "./assets/canvas/glider.js";
import { Maze } from "./assets/canvas/maze.js";

const chart = JSON.parse(readFileSync(process.argv[2], "utf8"));
const maze = new Maze(chart, chart.walls);
const route = [maze.start, ...maze.wayBetween(maze.start, maze.exit, maze.walls.length)];
const isPassage = (from, to) => maze.neighbours(from).includes(to);

function glideAlongRoute(stepsAtOnce, frameMs) {
  const glider = new Glider(80);
  for (let step = 0; glider.cell !== maze.exit || glider.isMoving; step += stepsAtOnce) {
    glider.headFor(route[Math.min(step, route.length - 1)], maze);
    glider.advance(frameMs);
    const { behind, next, part } = glider.pose;
    ok(part === 0 || isPassage(behind.at(-1), next), "a token went through a wall");
    ok(
      behind.slice(1).every((cell, i) => isPassage(behind[i], cell)),
      "a tail crosses a wall",
    );
  }
  return glider.trail.length;
}

for (const stepsAtOnce of [1, 2, 7, 24]) {
  for (const frameMs of [16, 100]) equal(glideAlongRoute(stepsAtOnce, frameMs), route.length - 1);
}

const glider = new Glider(80);
glider.headFor(maze.start, maze);
glider.headFor(maze.exit, maze);
ok(!glider.isMoving && glider.trail.length === 0, "a long gap is jumped, and leaves no trail");

for (const cell of [2, 30, 150]) {
  for (const count of [2, 3, 8, 64]) {
    const space = { cell, least: 10, width: 800, height: 600 };
    const inCorner = () => [15 + cell / 2, 15 + cell / 2];
    const inCorridor = (_, i) => [15 + ((i * cell) % 700) / 3, 300];
    for (const where of [inCorner, inCorridor]) {
      const discs = spreadOut(Array.from({ length: count }, where), space);
      discs.forEach(({ x, y, radius }, i) => {
        ok(x >= radius && y >= radius, "a token is off the canvas");
        const clear = (other) =>
          Math.hypot(other.x - x, other.y - y) >= 0.8 * (other.radius + radius);
        ok(discs.slice(0, i).every(clear), `${count} ${where.name} of ${cell} px hide a letter`);
      });
    }
  }
}
