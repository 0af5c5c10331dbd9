// Turns presses into steps, as client/core/steering.c does. Both pass tests/samples/steering.json.
import { opposite } from "../../canvas/maze.js";
import { KeyRepeat } from "./key_repeat.js";
import { isOneWay, LEAD, readTurns, waysOnward } from "./turns.js";

const MOST_WAITING_KEYS = 64;
const MOST_WAITING_STEPS = 8;
const MOST_ALIKE_STEPS = 3;

/** @import { Intent, Prediction } from "./prediction.js" */
/** @typedef {"run" | "step"} Controls */

export class Steering {
  /** @type {Intent[]} */
  keys = [];
  from = { cell: -1, heading: 0, arrivedMs: 0 };

  #race;
  #repeat = new KeyRepeat();
  /** The repeats of a key that is surely held are not turns of their own. */
  #isSurelyHeld = false;
  /** After the last step. The heading is 0 before setting off, or setting off back. */
  #at = { cell: -1, heading: 0 };
  #isRunning = false;

  /**
   * @param {Prediction} race
   * @param {Controls} controls
   * @param {number} bendsHabit as the player's last race left it
   */
  constructor(race, controls, bendsHabit = 0) {
    this.#race = race;
    this.controls = controls;
    this.bendsHabit = bendsHabit;
  }

  /** The turns that wait for the racer. Step controls have none. */
  get turns() {
    return this.controls === "run" && this.#race.isRunning ? readTurns(this, this.#race).turns : [];
  }

  /**
   * @param {number} direction
   * @param {number} askedMs on the race's clock
   */
  press(direction, askedMs) {
    const repeat = this.#repeat;
    // A repeat that is still waiting would carry the racer past the turn.
    if (this.controls === "step" && repeat.beats > 0 && direction !== repeat.key)
      this.keys.length -= this.#alikeAtEnd(repeat.key);
    repeat.note(direction, askedMs);
    if (this.controls === "step") this.#pressToStep({ direction, askedMs });
    else this.#pressToRun({ direction, askedMs });
  }

  /** The step that it gives must be taken. */
  next() {
    const step = this.controls === "step" ? this.#nextToStep() : this.#nextToRun();
    this.#isRunning = step !== null;
    return step;
  }

  /**
   * Only the bends of a very long corridor fill the list, and the oldest of them are long past.
   * @param {Intent} key
   */
  #add(key) {
    this.keys = [...this.keys.slice(1 - MOST_WAITING_KEYS), key];
  }

  /** @param {number} direction */
  #alikeAtEnd(direction) {
    let count = 0;
    while (this.keys.at(-1 - count)?.direction === direction) count++;
    return count;
  }

  /** @param {Intent} key */
  #pressToStep(key) {
    const alike = this.#alikeAtEnd(key.direction);
    if (this.#repeat.beats > 0 && alike > 0) this.keys.length -= alike - 1;
    else if (alike < MOST_ALIKE_STEPS && this.keys.length < MOST_WAITING_STEPS) this.#add(key);
  }

  /** Drops the waiting keys, so that the next one is for the cell where the racer is. */
  #halt() {
    const { cell, stamp } = this.#race;
    this.keys = [];
    this.#at = { cell, heading: 0 };
    this.from = { ...this.#at, arrivedMs: stamp };
    this.#isRunning = false;
  }

  /** The racer is somewhere unexpected at go, and after the server has corrected a step. */
  #findRacer() {
    if (this.#at.cell !== this.#race.cell) this.#halt();
  }

  /** @param {Intent} key */
  #pressToRun(key) {
    this.#findRacer();
    const before = this.keys.at(-1)?.direction ?? 0;
    this.#add(key);
    const { turns, lastLead } = readTurns(this, this.#race);
    if (this.#repeat.beats > 0) {
      // Taps at a row of junctions can have the rhythm of a held key. So repeats count as taps
      // until they are too fast for a finger, or one of them has no junction to be for.
      this.#isSurelyHeld ||= lastLead !== LEAD.usual || this.#repeat.isTooFastForTaps;
      if (this.#isSurelyHeld) this.keys.length -= this.#alikeAtEnd(key.direction);
      return;
    }
    this.#isSurelyHeld = false;
    // A player who has been passing bends does not suddenly mean one.
    const isTurn = turns.at(-1)?.key === this.keys.length - 1;
    if (lastLead < LEAD.far && (isTurn || this.bendsHabit >= 0)) return;

    const followsATurn = isTurn && turns.length > 1 && before !== key.direction;
    if (key.direction === opposite(this.#at.heading) && !followsATurn) this.#turnBack(key);
    else if (key.direction === opposite(before)) this.keys.splice(-2, 1); // A change of mind.
  }

  /** @param {Intent} key */
  #turnBack(key) {
    // The corridor may have doubled back under a key that is still down.
    if (this.#repeat.mayBeStarting && waysOnward(this.#race, this.#at)) {
      this.keys.pop();
      return;
    }
    this.#halt();
    this.#add(key);
  }

  /** @param {number} ways */
  #heldKey(ways) {
    const { key, heldSinceMs, pressedMs } = this.#repeat;
    if (!(ways & key) || !this.#repeat.isDown(this.#race.stampFor(0))) return null;
    return { direction: key, askedMs: this.#isRunning ? heldSinceMs : pressedMs };
  }

  #nextToStep() {
    const { maze, cell, stepMs } = this.#race;
    const open = maze.exits(cell);
    // A key that points at a wall is dropped, and costs no time.
    for (let key; (key = this.keys.shift()); ) if (open & key.direction) return key;
    // Steps between repeats are guesses, so they are made only where a release overshoots little.
    const fillsGaps = this.#repeat.isSettled && this.#repeat.nearlyKeepsPace(stepMs);
    return fillsGaps ? this.#heldKey(open) : null;
  }

  /** @param {number} ways */
  #takeTurn(ways) {
    const { turns, bendsHabit } = readTurns(this, this.#race);
    if (turns.length === 0) {
      const held = this.#isSurelyHeld || this.#repeat.isSettled ? this.#heldKey(ways) : null;
      if (held) this.keys = [];
      return held;
    }
    const { direction, key } = turns[0];
    // A racer who has stopped was set going by the newest key, whichever key gives the way.
    const { askedMs } = this.keys[this.#isRunning ? key : this.keys.length - 1];
    this.bendsHabit = bendsHabit;
    this.keys.splice(0, key + 1);
    return { direction, askedMs };
  }

  #nextToRun() {
    this.#findRacer();
    const race = this.#race;
    const ways = waysOnward(race, this.#at);
    const isInCorridor = this.#isRunning && isOneWay(ways);
    const step = isInCorridor ? { direction: ways, askedMs: 0 } : this.#takeTurn(ways);
    if (!step) return null;
    this.#at = { cell: race.maze.beyond(race.cell, step.direction), heading: step.direction };
    if (!isInCorridor) this.from = { ...this.#at, arrivedMs: race.stampFor(step.askedMs) };
    return step;
  }
}
