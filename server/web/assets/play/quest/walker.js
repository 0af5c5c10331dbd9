// Sends the explorer's turns at the game's pace. There is no map to predict them on.
import { session } from "../session.js";
import { MOST_TURNS } from "./phrases.js";

/** After any other event, the turns that still wait would start from the wrong room. */
const PROGRESS = ["walked", "waited", "found_key", "lever", "flare"];

export class Walker {
  #game;
  /** @type {{way: number, at: number}[]} */
  #waiting = [];
  #timer = 0;
  /** The ways that have been sent and not yet answered, by their numbers. @type {Map<number | undefined, number>} */
  #sent = new Map();

  /**
   * @param {import("../../modes/coop.js").CoopGame} game
   * @param {AbortSignal} signal
   */
  constructor(game, signal) {
    this.#game = game;
    signal.addEventListener("abort", () => clearTimeout(this.#timer));
    session.listen(([type, fields]) => {
      const snores = fields?.ruins?.snores & this.#waiting[0]?.way;
      const isSetback = type === "scene" && (snores || !PROGRESS.includes(fields.event));
      if (isSetback || type === "connection" || game.journey?.paused) this.#waiting = [];
    }, signal);
  }

  /** Whether the latest scene answers every turn that was asked for. */
  get isAtRest() {
    return this.#waiting.length === 0 && this.#game.story.at(-1)?.seq === this.#game.lastStep.seq;
  }

  /**
   * @param {import("../../game/wire.js").Scene} scene
   * @returns {number | undefined} the turn that it is the first to answer
   */
  wayOf({ seq }) {
    const way = this.#sent.get(seq);
    this.#sent.delete(seq);
    return way;
  }

  /**
   * @param {number} way
   * @param {number} at
   */
  order(way, at) {
    const isHeld = this.#game.journey?.paused || session.connection.status !== "online";
    if (isHeld || this.#waiting.length === MOST_TURNS) return;
    this.#waiting.push({ way, at });
    this.#sendDue();
  }

  #sendDue() {
    const game = this.#game;
    clearTimeout(this.#timer);
    while (this.#waiting.length > 0) {
      const [{ way, at }] = this.#waiting;
      const stamp = Math.max(
        Math.floor(at - game.beganAt),
        game.lastStep.stamp + game.rules.step_ms,
      );
      const leftMs = game.beganAt + stamp - performance.now();
      if (leftMs > 0) {
        this.#timer = setTimeout(() => this.#sendDue(), Math.ceil(leftMs));
        return;
      }
      this.#waiting.shift();
      game.lastStep = { seq: game.lastStep.seq + 1, stamp };
      this.#sent.set(game.lastStep.seq, way);
      session.send("move", game.round, game.lastStep.seq, [[way, stamp]]);
    }
  }
}
