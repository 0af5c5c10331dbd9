// A navigator's sketch as a picture for the maze's canvas.
import { drawSign } from "../../canvas/icons.js";
import { Trail } from "../../canvas/trail.js";
import { questOverlay } from "../../modes/quest_map.js";

/** A landmark's whole name fits a cell of this many CSS pixels, and so does a finger. */
const CLOSE_CELL = 52;

/**
 * The monsters are drawn where they will be at the end of the way, or at its first capture.
 * @param {import("../../modes/coop.js").CoopGame} game
 * @param {import("./sketch.js").Sketch} sketch
 * @returns {import("../../canvas/maze_view.js").Picture}
 */
export function sketchPicture(game, sketch) {
  const { maze, cells, from, way, sent, capture, ringed } = sketch;
  const trail = new Trail();
  for (const [turn, side] of way.entries()) if (side) trail.add(cells[turn], cells[turn + 1]);
  const turns = (game.journey?.turns ?? 0) + (capture || way.length);
  const features = questOverlay([...game.features, ...sketch.marks], { ...game.journey, turns });

  /** @type {import("../../canvas/maze_view.js").Overlay} */
  function overlay(surface, grid) {
    const { context } = surface;
    context.strokeStyle = surface.colour("accent");
    context.lineWidth = grid.wall;
    for (const [x, y] of ringed.map((cell) => grid.centre(cell))) {
      context.beginPath();
      context.arc(x, y, grid.size * 0.42, 0, 2 * Math.PI);
      context.stroke();
    }
    for (const [turn, side] of way.entries())
      if (!side || turn === way.length - 1)
        surface.fillCircle(grid.centre(cells[turn + 1]), grid.size * 0.17, "path");
    features(surface, grid);
    if (capture)
      drawSign(
        surface,
        { icon: "cross", colour: "text" },
        grid.centre(cells[capture]),
        grid.size * 1.3,
      );
  }

  const guess = {
    racer: 0,
    badge: { ...game.racers[0], letter: "@" },
    standing: game.standings[0],
    isRinged: true,
  };
  return {
    maze,
    strokes: [{ trail, count: trail.length, colour: "path", width: 0.16 }],
    strokeOpacity: sent < way.length ? 0.9 : 0.45,
    tokens:
      from === undefined
        ? []
        : [{ ...game.ranking[0], ...guess, pose: { behind: [from], next: from, part: 0 } }],
    focus: sent < way.length ? cells.at(-1) : from,
    closeCell: CLOSE_CELL,
    goal: { ...game.mode.goal, hint: "" },
    overlay,
  };
}
