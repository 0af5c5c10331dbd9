// Our racer in the session's race: it takes presses, keeps the pace, and sends the steps. It goes
// on whichever screen is on show, and tells the session "stepped" whenever the racer has moved.
import { RACE } from "../../modes/race.js";
import { modeOf } from "../../modes/table.js";
import { session } from "../session.js";
import { chosenControls } from "./choice.js";
import { Prediction } from "./prediction.js";
import { Steering } from "./steering.js";

/** @import { Game } from "../../game/game.js" */

/** A packet that follows the finish lets TCP notice its loss in time, as in shared/game/rules.h. */
const FOLLOW_UP_MS = 20;

/**
 * A race's outline is its latest go, so this module may load after that has come.
 * @param {Game} game
 */
function goOf({ outline }) {
  return /** @type {import("./prediction.js").Start} */ (/** @type {unknown} */ (outline));
}

class OwnRacer {
  #timer = 0;
  /** After a reconnection, steps wait until the server has said how far it got. */
  #awaitsGo = session.connection.status !== "online";

  /**
   * @param {Game} game
   * @param {number} [bendsHabit]
   */
  constructor(game, bendsHabit) {
    this.game = game;
    this.you = session.you;
    this.prediction = new Prediction(game, goOf(game));
    this.steering = new Steering(this.prediction, chosenControls(), bendsHabit);
    game.gliders[this.you].jumpTo(this.prediction.cell);
    game.showsProgress = !this.prediction.isRunning;
  }

  /** @type {import("../controls.js").OnPress} */
  press(direction, at) {
    const askedMs = Math.max(0, Math.floor(at - this.game.beganAt));
    // The steps that were due before the press come first, even if their timer is late.
    this.prediction.advance(this.steering, askedMs);
    if (this.steering.controls !== chosenControls())
      this.steering = new Steering(this.prediction, chosenControls(), this.steering.bendsHabit);
    this.steering.press(direction, askedMs);
    this.#advance();
  }

  /** @param {import("../../game/wire.js").Message} message */
  take([type, fields, seq, cell]) {
    if (type === "connection") {
      this.#awaitsGo = true;
    } else if (type === "go") {
      this.#awaitsGo = false;
      this.prediction.resume(fields);
    } else if (type === "state" && fields === this.game.round) {
      this.prediction.confirm(seq, cell);
    }
    if (type !== "stepped") this.#advance();
  }

  #advance() {
    const { game, prediction } = this;
    clearTimeout(this.#timer);
    game.showsProgress ||= game.results !== null;
    if (game !== session.room.game || game.results) return;

    const clockMs = performance.now() - game.beganAt;
    const dueMs = prediction.advance(this.steering, clockMs);
    if (dueMs !== null) this.#timer = setTimeout(() => this.#advance(), Math.ceil(dueMs - clockMs));
    for (let move; !this.#awaitsGo && (move = prediction.nextMove()); ) {
      session.send(...move);
      if (prediction.cell === prediction.maze.exit)
        setTimeout(() => session.send("pong", {}), FOLLOW_UP_MS);
    }
    game.showsProgress = !prediction.isRunning;

    const glider = game.gliders[this.you];
    if (glider.cell === prediction.cell) return;
    glider.headFor(prediction.cell, prediction.maze);
    session.tell("stepped");
  }
}

/** @type {OwnRacer | null} */
let latest = null;

/** @returns {OwnRacer | null} null unless we are in the room's race */
export function ownRacer() {
  const { game } = session.room;
  if (game instanceof RACE.Game && game !== latest?.game && !game.results && session.you >= 0)
    latest = Number.isInteger(goOf(game).cell)
      ? new OwnRacer(game, latest?.steering.bendsHabit)
      : null; // One who left and came back has no place in the maze.
  return latest?.game === game ? latest : null;
}

session.listen((message) => ownRacer()?.take(message));

// The monotonic clock may stand still while a phone is locked, and a frozen page hears of go late.
// Only a snapshot says how long the race has run, and resuming brings one.
function checkClock() {
  const { info } = session.room;
  const isUnderWay = info && info.phase !== "lobby" && info.phase !== "results";
  if (isUnderWay && !document.hidden && modeOf(info.settings.mode).Game === RACE.Game)
    session.connection.resume();
}
document.addEventListener("visibilitychange", checkClock);
document.addEventListener("resume", checkClock);
