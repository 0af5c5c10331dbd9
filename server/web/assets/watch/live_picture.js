// A live game as a picture for the maze's canvas.
import { colourOf } from "../canvas/badges.js";
import { goneHome, laneOf } from "../canvas/tokens.js";
import { isOut, leadersOf } from "../game/ranking.js";

/** @typedef {import("../game/game.js").Game} Game */

/**
 * @param {Game} game
 * @param {import("../canvas/maze.js").Maze} maze
 * @returns {import("../canvas/maze_view.js").Picture}
 */
export function pictureOf(game, maze) {
  const { gliders, racers, mode, ranking } = game;
  const walkers = Math.min(racers.length, mode.mostWalkers);
  const leaders = leadersOf(ranking);
  const ringed = walkers > 1 && leaders.length === 1 ? leaders[0].racer : -1;
  const home = goneHome(ranking);

  const strokes = gliders.slice(0, walkers).map(({ trail }, racer) => ({
    trail,
    count: trail.length,
    colour: mode.trail.colour ?? colourOf(racers[racer]),
    ...laneOf(racer, walkers),
  }));
  const tokens = ranking.flatMap((entry) => {
    const { racer, badge } = entry;
    const { pose, isMoving } = gliders[racer];
    if (!pose || (home.has(racer) && !isMoving)) return [];
    pose.behind = pose.behind.slice(-mode.trail.tailCells);
    return [
      {
        racer,
        badge,
        pose,
        lane: laneOf(racer, walkers).lane,
        isOut: isOut(entry),
        isRinged: racer === ringed,
      },
    ];
  });
  // In the racers' order, which does not change, so that nobody's place in a crowd does.
  tokens.sort((one, other) => one.racer - other.racer);

  const strokeOpacity = walkers > 16 ? 0.42 : 0.62;
  const overlay = mode.liveOverlay?.(game);
  return { maze, strokes, strokeOpacity, tokens, goal: mode.goal, overlay };
}
