// The maze after a race: the player's path, or else the winner's, over the shortest route.
import { Trail } from "../../canvas/trail.js";
import { pictureOf } from "../../watch/live_picture.js";

/**
 * @param {import("../../canvas/maze.js").Maze} maze
 * @param {Int32Array} toExit
 */
function shortestRoute(maze, toExit) {
  const route = new Trail();
  for (let cell = maze.start ?? maze.exit; toExit[cell] > 0; ) {
    const next = maze.neighbours(cell).find((other) => toExit[other] < toExit[cell]) ?? maze.exit;
    route.add(cell, next);
    cell = next;
  }
  return route;
}

/**
 * @param {import("./verdict.js").Outcome} outcome
 * @param {import("../../canvas/maze.js").Maze} maze
 * @returns {import("../../canvas/maze_view.js").Picture}
 */
export function resultPicture({ game, results, info, own }, maze) {
  for (const glider of game.gliders) glider.advance(Infinity);
  const racer = own ? results.racers.indexOf(own) : game.ranking[0].racer;
  const path = game.gliders[racer].trail;
  // Others may still have to race on an event's maze.
  const route = game.toExit && !info.event ? shortestRoute(maze, game.toExit) : new Trail();
  const live = pictureOf(game, maze);
  const worst = route.length > 0 ? (game.review?.worst ?? []) : [];
  return {
    ...live,
    strokes: [
      { trail: route, count: route.length, colour: "route", fineColour: "exit", width: 0.56 },
      { trail: path, count: path.length, colour: "path", width: 0.16 },
    ],
    strokeOpacity: 1,
    tokens: live.tokens
      .filter((token) => token.racer === racer)
      .map((token) => ({ ...token, pose: { ...token.pose, behind: [token.pose.next] } })),
    crosses: worst.filter(({ kind }) => kind === "wrong_turn").map(({ cell }) => cell),
  };
}
