// Draws co-op's keys, doors, gates, landmarks and monsters, and what the ruins add to them.
import { drawSign } from "../canvas/icons.js";
import { EAST, WEST } from "../canvas/maze.js";
import { capitalised } from "../lib/format.js";
import { BEATS, coloursHeld } from "./quest.js";

/** How far a name may be squeezed to fit its cell. */
const NARROWEST_TEXT = 0.7;

/**
 * @typedef {import("../canvas/surface.js").Surface} Surface
 * @typedef {import("../canvas/grid.js").Grid} Grid
 * @typedef {import("../game/wire.js").Feature} Feature
 */

/** @type {[import("../canvas/icons.js").Sign, string][]} */
export const QUEST_LEGEND = [
  [{ icon: "treasure", colour: "treasure" }, "Treasure"],
  [{ icon: "key", colour: "quest-red" }, "Key"],
  [{ icon: "door", colour: "quest-red" }, "Door"],
  [{ icon: "unlocked", colour: "quest-red" }, "Unlocked"],
  [{ icon: "shutGate", colour: "quest-violet" }, "Shut gate"],
  [{ icon: "openGate", colour: "quest-amber" }, "Open gate"],
  [{ icon: "monster", colour: "monster" }, "Monster"],
  [{ icon: "landmark", colour: "muted" }, "Landmark"],
  [{ icon: "path", colour: "path" }, "Trail"],
];

/** @type {Record<string, import("../canvas/icons.js").Sign>} */
const RUINS_SIGNS = {
  seal: { icon: "seal", colour: "seal" },
  rubble: { icon: "rubble", colour: "quest-amber" },
  hole: { icon: "hole", colour: "quest-green" },
  sleeper: { icon: "sleeper", colour: "quest-red" },
};

/** @type {[import("../canvas/icons.js").Sign, string][]} */
export const RUINS_LEGEND = [
  [{ icon: "start", colour: "muted" }, "Start"],
  [{ icon: "treasure", colour: "treasure" }, "Treasure"],
  [RUINS_SIGNS.rubble, "Rubble"],
  [RUINS_SIGNS.hole, "Hole"],
  [RUINS_SIGNS.seal, "Sealed door"],
  [{ icon: "monster", colour: "monster" }, "Guard"],
  [RUINS_SIGNS.sleeper, "Sleeper"],
  [{ icon: "landmark", colour: "muted" }, "Landmark"],
  [{ icon: "path", colour: "path" }, "Trail"],
];

/** `cleared` has a bit for each of the first features, set once that one is gone. */
const CLEARED_BITS = 32;

/** @typedef {{keys?: number, open?: string, turns?: number, cleared?: number}} QuestState */

/** @type {(features: Feature[], state: QuestState) => import("../canvas/maze_view.js").Overlay} */
export const questOverlay = (features, state) => (surface, grid) =>
  drawQuest(surface, grid, features, state);

/** @type {(surface: Surface, grid: Grid, features: Feature[], state: QuestState) => void} */
function drawQuest(surface, grid, features, { keys = 0, open, turns = 0, cleared = 0 }) {
  const held = coloursHeld(keys);
  const size = Math.max(grid.size, surface.em * 0.8);
  const monsters = features.filter(({ kind }) => kind === "monster");
  const patrolDot = Math.max(surface.ratio, grid.size * 0.04);
  for (const monster of monsters) {
    const next = nextCell(monsters, monster);
    for (const part of [0, 1 / 3])
      surface.fillCircle(grid.between(monster.cell, next, part), patrolDot, "monster");
  }

  for (const [index, feature] of features.entries()) {
    if (index < CLEARED_BITS && (cleared >>> index) & 1) continue;
    const { kind, name, cell, direction = EAST } = feature;
    const paint = { colour: `quest-${name}`, letter: name[0].toUpperCase() };
    const angle = direction & (EAST | WEST) ? 0 : Math.PI / 2;
    const passage = grid.between(cell, grid.maze.beyond(cell, direction), 0.5);
    if (kind === "landmark") {
      if (name !== "entrance") drawLandmark(surface, grid, feature);
    } else if (kind === "sleeper") {
      drawSign(surface, RUINS_SIGNS.sleeper, grid.centre(cell), size * 0.85);
    } else if (kind in RUINS_SIGNS) {
      drawSign(surface, { ...RUINS_SIGNS[kind], angle }, passage, size);
    } else if (kind === "key" && !held.includes(name)) {
      drawSign(surface, { icon: "key", ...paint }, grid.centre(cell), size * 0.9);
    } else if (kind === "door" || kind === "gate") {
      const isOpen = kind === "door" ? held.includes(name) : name === open;
      const [opened, shut] = /** @type {const} */ ({
        door: ["unlocked", "door"],
        gate: ["openGate", "shutGate"],
      })[kind];
      const sign = isOpen
        ? { icon: opened, colour: paint.colour, angle }
        : { icon: shut, ...paint, angle };
      drawSign(surface, sign, passage, size);
    }
  }

  for (const monster of monsters.filter(({ beat }) => beat === turns % BEATS)) {
    const [here, next] = [grid.centre(monster.cell), grid.centre(nextCell(monsters, monster))];
    const angle = Math.atan2(next[1] - here[1], next[0] - here[0]);
    drawSign(surface, { icon: "monster", colour: "monster" }, here, size * 0.85);
    drawSign(surface, { icon: "heading", colour: "monster", angle }, here, size * 0.85);
  }
}

/**
 * @param {Feature[]} monsters
 * @param {Feature} monster
 */
function nextCell(monsters, { name, beat = 0, cell }) {
  return (
    monsters.find((other) => other.name === name && other.beat === (beat + 1) % BEATS)?.cell ?? cell
  );
}

/**
 * Draws the sign, and as much of the name as fits.
 * @param {Surface} surface
 * @param {Grid} grid
 * @param {Feature} landmark
 */
function drawLandmark(surface, grid, { name, cell }) {
  const { context, ratio } = surface;
  const [x, y] = grid.centre(cell);
  const fontSize = Math.max(grid.size * 0.21, 9 * ratio);
  const room = (grid.size - grid.wall) * 0.94;
  context.font = surface.font(fontSize, 600);
  const label = [name, name.slice(0, 3)]
    .map(capitalised)
    .find((text) => context.measureText(text).width * NARROWEST_TEXT <= room);
  const size = Math.max(grid.size * 0.5, 12 * ratio);
  if (cell !== grid.maze.start)
    drawSign(surface, { icon: "landmark", colour: "muted" }, [x, y], size);
  if (!label) return;
  const baseline = y + (grid.size - grid.wall) * 0.42;
  context.lineJoin = "round";
  context.lineWidth = fontSize * 0.3;
  context.strokeStyle = surface.colour("floor");
  context.strokeText(label, x, baseline, room);
  context.fillStyle = surface.colour("text");
  context.fillText(label, x, baseline, room);
}
