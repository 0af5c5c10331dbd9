// A live game as a picture for the maze's canvas.
import { colourOf } from "../canvas/badges.js";
import { goneHome, laneOf } from "../canvas/tokens.js";
import { leadersOf } from "../game/ranking.js";

/**
 * @param {import("../game/game.js").Game} game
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
    const { racer } = entry;
    const { pose, isMoving } = gliders[racer];
    if (!pose || (home.has(racer) && !isMoving)) return [];
    pose.behind = pose.behind.slice(-mode.trail.tailCells);
    return { ...entry, pose, lane: laneOf(racer, walkers).lane, isRinged: racer === ringed };
  });

  const strokeOpacity = walkers > 16 ? 0.42 : 0.62;
  const overlay = mode.liveOverlay?.(game);
  return { maze, strokes, strokeOpacity, tokens, goal: mode.goal, overlay };
}
