// Where our own racer is before the server has confirmed it, as client/core/race.c works it out.
import { UNSEEN } from "../../canvas/maze.js";

/** A minute of steps at the fastest pace, which is as long as a seat usually waits. */
const MOST_UNCONFIRMED = 8192;
const MOST_STEPS_IN_A_MOVE = 256;

/**
 * @typedef {{direction: number, askedMs: number}} Intent
 * @typedef {[direction: number, stamp: number]} Step
 * @typedef {{you: number, cell: number, seq: number, stamp: number}} Start what go says of us
 */

export class Prediction {
  #game;
  #you;
  #confirmedSeq;
  #confirmedStamp;
  /** @type {Step[]} */
  #unconfirmed = [];
  /** How many of those have been sent since the last go. */
  #sent = 0;
  /** @type {Intent | null} */
  #planned = null;

  /**
   * @param {import("../../game/game.js").Game} game
   * @param {Start} go
   */
  constructor(game, { you, cell, seq, stamp }) {
    this.#game = game;
    this.#you = you;
    this.#confirmedSeq = seq;
    this.#confirmedStamp = stamp;
    this.cell = cell;
    this.stamp = stamp;
  }

  get maze() {
    return /** @type {import("../../canvas/maze.js").Maze} */ (this.#game.maze);
  }

  get stepMs() {
    return this.#game.rules.step_ms;
  }

  /** Whether the racer can still take steps. */
  get isRunning() {
    return this.#game.standings[this.#you].status === "racing" && this.cell !== this.maze.exit;
  }

  /** @param {number} askedMs */
  stampFor(askedMs) {
    return Math.max(askedMs, this.stamp + this.stepMs);
  }

  /**
   * Drops the steps that the server has judged, and replays the rest from where it says we are.
   * @param {number} seq
   * @param {number} cell
   */
  confirm(seq, cell) {
    const judged = this.#unconfirmed.splice(0, seq - this.#confirmedSeq);
    const expected = this.cell;
    this.#sent = Math.max(0, this.#sent - judged.length);
    this.#confirmedSeq = seq;
    this.stamp = this.#confirmedStamp = judged.at(-1)?.[1] ?? this.#confirmedStamp;
    this.cell = cell;
    for (const step of this.#unconfirmed) this.#predict(step);
    if (this.cell !== expected) this.#planned = null;
  }

  /**
   * Takes the go that follows a reconnection. Every step that it leaves unconfirmed is sent again.
   * @param {{seq: number, cell: number}} go
   */
  resume({ seq, cell }) {
    this.#sent = 0;
    this.confirm(seq, cell);
  }

  /**
   * Takes every step that is due. Stamps come from the asking and the pace, never from when this
   * happens to run, so a late timer costs nothing: the overdue steps are taken together.
   * @param {{next: () => Intent | null}} source is asked only when the pace allows a step
   * @param {number} clockMs
   * @returns {number | null} when on the race's clock to call again, or null to wait for news
   */
  advance(source, clockMs) {
    while (this.isRunning && this.#unconfirmed.length < MOST_UNCONFIRMED) {
      const planned = this.#planned;
      const stamp = this.stampFor(planned?.askedMs ?? 0);
      if (stamp > clockMs) return stamp;
      this.#planned = null;
      if (planned) {
        if (!this.#predict([planned.direction, stamp])) break;
        this.#unconfirmed.push([planned.direction, stamp]);
      } else {
        if (this.maze.walls[this.cell] !== UNSEEN) this.#planned = source.next();
        if (!this.#planned) break;
      }
    }
    return null;
  }

  /** @returns {import("../../game/wire.js").Message | null} the next steps to send */
  nextMove() {
    const seq = this.#confirmedSeq + this.#sent + 1;
    const steps = this.#unconfirmed.slice(this.#sent, this.#sent + MOST_STEPS_IN_A_MOVE);
    this.#sent += steps.length;
    return steps.length > 0 ? ["move", this.#game.round, seq, steps] : null;
  }

  /** @param {Step} step */
  #predict([direction, stamp]) {
    const { maze, cell } = this;
    const isOpen = cell !== maze.exit && maze.exits(cell) & direction;
    if (!isOpen || stamp > this.#game.rules.time_limit_ms) return false;
    this.cell = maze.beyond(cell, direction);
    this.stamp = stamp;
    return true;
  }
}
