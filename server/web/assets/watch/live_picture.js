// A live game as a picture for the maze's canvas.
import { colourOf } from "../canvas/badges.js";
import { isOut, leadersOf, rank } from "../game/ranking.js";
import { goneHome, laneOf } from "../canvas/tokens.js";

/** @typedef {import("../game/game.js").Game} Game */

/** @param {Game} game */
export function rankingOf({ racers, standings, gliders, maze, toExit }) {
  return rank({ racers, standings, maze, toExit, cells: gliders.map(({ cell }) => cell) });
}

/**
 * @param {Game} game
 * @param {import("../canvas/maze.js").Maze} maze
 * @returns {import("../canvas/maze_view.js").Picture}
 */
export function pictureOf(game, maze) {
  const { gliders, racers, isCoop, journey } = game;
  const walkers = isCoop ? 1 : racers.length;
  const ranking = rankingOf(game);
  const leaders = leadersOf(ranking);
  const ringed = walkers > 1 && leaders.length === 1 ? leaders[0].racer : -1;
  const home = goneHome(ranking);

  const strokes = gliders.slice(0, walkers).map(({ trail }, racer) => ({
    trail,
    count: trail.length,
    colour: isCoop ? "path" : colourOf(racers[racer]),
    ...laneOf(racer, walkers),
  }));
  const tokens = ranking.flatMap((entry) => {
    const { racer, badge } = entry;
    const { pose, isMoving } = gliders[racer];
    if (!pose || (home.has(racer) && !isMoving)) return [];
    // In co-op a tail would hide the landmarks' names.
    if (isCoop) pose.behind = pose.behind.slice(-1);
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

  const quest = isCoop
    ? { features: game.features, keys: game.keys, open: journey?.open, turns: journey?.turns ?? 0 }
    : undefined;
  return { maze, strokes, strokeOpacity: walkers > 16 ? 0.42 : 0.62, tokens, quest };
}
