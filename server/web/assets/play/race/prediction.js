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
  /** The last step that was taken before this page had the race. */
  #before;
  /** Every step since, as a server that restarts may lack some that it had confirmed. @type {Step[]} */
  #taken = [];
  /** How many of those the server has judged, and how many it has been sent. */
  #confirmed = 0;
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
    this.#before = { seq, stamp };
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
   * Replays the steps that the server has not judged, from where it says we are.
   * @param {number} seq
   * @param {number} cell
   */
  confirm(seq, cell) {
    const expected = this.cell;
    this.#confirmed = seq - this.#before.seq;
    this.#sent = Math.max(this.#sent, this.#confirmed);
    this.stamp = this.#taken[this.#confirmed - 1]?.[1] ?? this.#before.stamp;
    this.cell = cell;
    for (const step of this.#taken.slice(this.#confirmed)) this.#predict(step);
    if (this.cell !== expected) this.#planned = null;
  }

  /**
   * Takes the go that follows a reconnection. Every step that it leaves unconfirmed is sent again.
   * @param {Start} go
   */
  resume({ seq, cell, stamp }) {
    const judged = seq - this.#before.seq;
    if (judged < 0 || judged > this.#taken.length) {
      // Our steps do not follow on from the server's, so we go on from where it has us.
      this.#before = { seq, stamp };
      this.#taken = [];
    }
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
    while (this.isRunning && this.#taken.length - this.#confirmed < MOST_UNCONFIRMED) {
      const planned = this.#planned;
      const stamp = this.stampFor(planned?.askedMs ?? 0);
      if (stamp > clockMs) return stamp;
      this.#planned = null;
      if (planned) {
        if (!this.#predict([planned.direction, stamp])) break;
        this.#taken.push([planned.direction, stamp]);
      } else {
        if (this.maze.walls[this.cell] !== UNSEEN) this.#planned = source.next();
        if (!this.#planned) break;
      }
    }
    return null;
  }

  /** @returns {import("../../game/wire.js").Message | null} the next steps to send */
  nextMove() {
    const seq = this.#before.seq + this.#sent + 1;
    const steps = this.#taken.slice(this.#sent, this.#sent + MOST_STEPS_IN_A_MOVE);
    this.#sent += steps.length;
    return steps.length > 0 ? ["move", this.#game.round, seq, steps] : null;
  }

  /** @param {Step} step */
  #predict([direction, stamp]) {
    const { maze, cell } = this;
    const isOpen = cell !== maze.exit && maze.exits(cell) & direction;
    if (!isOpen || stamp - this.#game.offClockMs > this.#game.rules.time_limit_ms) return false;
    this.cell = maze.beyond(cell, direction);
    this.stamp = stamp;
    return true;
  }
}
