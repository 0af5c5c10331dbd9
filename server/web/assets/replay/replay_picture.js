// One moment of a saved game, as a picture for the maze's canvas.
import { goneHome } from "../canvas/tokens.js";

/**
 * @param {import("../game/recording.js").Recording} recording
 * @param {import("./path_analysis.js").PathAnalysis} path the chosen racer's
 * @param {number} ms
 * @param {import("../game/ranking.js").Entry[]} ranking
 * @param {boolean} glides
 * @returns {import("../canvas/maze_view.js").Picture}
 */
export function pictureAt(recording, path, ms, ranking, glides) {
  const { maze, mode, route } = recording;
  const step = recording.stepsTaken(path.racer, ms);
  const home = goneHome(ranking);
  const tokens = ranking
    .filter(({ racer }) => racer === path.racer || !home.has(racer))
    .map((entry) => ({
      ...entry,
      pose: recording.poseAt(entry.racer, ms, glides),
      isRinged: entry.racer === path.racer && ranking.length > 1,
    }));
  return {
    maze,
    strokes: [
      { trail: route, count: route.length, colour: "route", fineColour: "exit", width: 0.56 },
      { ...path.right.after(step), colour: "path", width: mode.trail.replayWidth },
      { ...path.wrong.after(step), colour: "wrong", width: 0.16 },
    ],
    strokeOpacity: mode.trail.replayOpacity,
    tokens,
    crosses: path.turnaboutsAfter(step),
    goal: mode.goal,
    overlay: mode.replayOverlay?.(recording, ms),
  };
}
