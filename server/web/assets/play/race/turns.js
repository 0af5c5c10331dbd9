// Works out which junction each key is for, as client/core/turns.c does. Some players press only at
// junctions, and some at bends too. So the keys are laid along the corridors ahead in both ways,
// and the better fit wins.
import { opposite } from "../../canvas/maze.js";

const USUAL_LEAD_STEPS = 4;
const EARLY_LEAD_STEPS = 6;
/** At a faster pace, a hand is no more exact. */
const SHORTEST_LEAD_STEP_MS = 80;
const LATEST_BEND_KEY_MS = 600;
/** What counts against a way of reading the keys. A firm habit outweighs any one of them. */
const DOUBT = { early: 1, unpressedBend: 2, fitsNowhere: 3 };
const FIRMEST_HABIT = 4;

/** How long before its junction or bend a key was pressed. */
export const LEAD = { usual: 0, early: 1, far: 2, fitsNowhere: 3 };

/** @import { Intent, Prediction } from "./prediction.js" */

/**
 * @typedef {{cell: number, heading: number, arrivedMs: number}} Arrival a racer with the heading 0
 *   has yet to set off, and may take any way out
 * @typedef {{cell: number, direction: number, key: number}} WaitingTurn `key` indexes the keys
 */

/**
 * @typedef {object} Presses
 * @property {Intent[]} keys pressed, and not yet used at a junction
 * @property {Arrival} from the first cell after the last junction
 * @property {number} bendsHabit above zero for a player who has been pressing at bends
 */

/**
 * The ways out of a cell, except the one that the racer came in by.
 * @param {Prediction} race
 * @param {{cell: number, heading: number}} at
 */
export function waysOnward({ maze }, { cell, heading }) {
  return maze.exits(cell) & ~opposite(heading);
}

/** @param {number} ways */
export function isOneWay(ways) {
  return ways !== 0 && (ways & (ways - 1)) === 0;
}

/** @type {(at: Arrival, race: Prediction, direction: number, askedMs?: number) => Arrival} */
const stepFrom = (at, race, direction, askedMs = 0) => ({
  cell: race.maze.beyond(at.cell, direction),
  heading: direction,
  arrivedMs: Math.max(at.arrivedMs + race.stepMs, askedMs),
});

/** @type {(key: Intent, at: Arrival, race: Prediction) => number} */
const leadOf = (key, at, race) => {
  const steps = (at.arrivedMs - key.askedMs) / Math.max(race.stepMs, SHORTEST_LEAD_STEP_MS);
  if (steps <= USUAL_LEAD_STEPS) return LEAD.usual;
  return steps <= EARLY_LEAD_STEPS ? LEAD.early : LEAD.far;
};

/**
 * Follows the corridor to its end, or to the first bend that `bendKey` can be for. There are no
 * ways at a dead end, at the exit and in fog.
 * @param {Arrival} at
 * @param {Prediction} race
 * @param {Intent | null} bendKey
 */
function followCorridor(at, race, bendKey) {
  let bends = 0;
  for (let left = race.maze.walls.length; left > 0 && at.cell !== race.maze.exit; left--) {
    const ways = waysOnward(race, at);
    if (!at.heading || !isOneWay(ways)) return { at, ways, isBend: false, bends };
    if (ways !== at.heading) {
      if (ways === bendKey?.direction && bendKey.askedMs <= at.arrivedMs + LATEST_BEND_KEY_MS)
        return { at, ways, isBend: true, bends };
      bends++;
    }
    at = stepFrom(at, race, ways);
  }
  return { at, ways: 0, isBend: false, bends: 0 };
}

/**
 * `doubt` is how unlikely it is that a player with this habit would have pressed these keys.
 * @param {boolean} atBendsToo
 * @param {Presses} presses
 * @param {Prediction} race
 */
function readAs(atBendsToo, { keys, from }, race) {
  /** @type {WaitingTurn[]} */
  const turns = [];
  let [at, doubt, lastLead] = [from, 0, LEAD.usual];
  for (const [index, key] of keys.entries()) {
    // A bend changes the heading, so its key differs from the key before.
    const stop = followCorridor(at, race, atBendsToo && key.direction !== at.heading ? key : null);
    if (!(stop.ways & key.direction)) {
      lastLead = LEAD.fitsNowhere;
      doubt += DOUBT.fitsNowhere;
      continue;
    }
    lastLead = leadOf(key, stop.at, race);
    if (lastLead !== LEAD.usual) doubt += DOUBT.early;
    if (atBendsToo) doubt += stop.bends * DOUBT.unpressedBend;
    if (!stop.isBend) turns.push({ cell: stop.at.cell, direction: key.direction, key: index });
    // A racer does not wait at a bend.
    at = stepFrom(stop.at, race, key.direction, stop.isBend ? 0 : key.askedMs);
  }
  return { turns, doubt, lastLead };
}

/**
 * Gives a turn for each junction ahead, the newest key's lead, and the habit that the keys show.
 * @param {Presses} presses
 * @param {Prediction} race
 */
export function readTurns(presses, race) {
  const [atJunctions, atBendsToo] = [readAs(false, presses, race), readAs(true, presses, race)];
  const habit = presses.bendsHabit + atJunctions.doubt - atBendsToo.doubt;
  const { turns, lastLead } = habit > 0 ? atBendsToo : atJunctions;
  return { turns, lastLead, bendsHabit: Math.max(-FIRMEST_HABIT, Math.min(habit, FIRMEST_HABIT)) };
}
