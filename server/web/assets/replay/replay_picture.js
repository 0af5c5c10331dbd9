// One moment of a saved game, as a picture for the maze's canvas.
import { goneHome } from "../canvas/tokens.js";
import { Trail } from "../canvas/trail.js";
import { countUpTo } from "../game/recording.js";

/** A trail that can be shown as it was after any step. */
class GrowingTrail extends Trail {
  /** The step that first crossed each passage. @type {number[]} */
  steps = [];

  /** @param {number} step */
  after(step) {
    return { trail: this, count: countUpTo(this.steps, step) };
  }
}

/**
 * One racer's path, divided into the steps that the server found right and wrong.
 * @param {import("../game/recording.js").Recording} recording
 * @param {number} racer
 */
export function pathOf(recording, racer) {
  const { cells, wrong_steps } = recording.tracks[racer];
  const [right, wrong, wrongSteps] = [new GrowingTrail(), new GrowingTrail(), new Set(wrong_steps)];
  for (let step = 1; step < cells.length; step++) {
    const [from, to] = [cells[step - 1], cells[step]];
    const trail = wrongSteps.has(step) ? wrong : right;
    if (recording.isPassage(from, to) && trail.add(from, to)) trail.steps.push(step);
  }
  // The earliest turn in a cell comes last, and so it is the one that the map keeps.
  const turns = wrong_steps.filter((step) => cells[step + 1] === cells[step - 1]).reverse();
  return { racer, right, wrong, turns: [...new Map(turns.map((step) => [cells[step], step]))] };
}

/**
 * @param {import("../game/recording.js").Recording} recording
 * @param {ReturnType<typeof pathOf>} path the chosen racer's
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
    follow: path.racer,
    crosses: path.turns.filter(([, first]) => first < step).map(([cell]) => cell),
    goal: mode.goal,
    overlay: mode.replayOverlay?.(recording, ms),
  };
}
