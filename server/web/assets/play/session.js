// A player's picture of the server. There is one for the tab, so a seat outlasts a visit to a board.
import { Room } from "../watch/room.js";
import { Connection } from "./connection.js";

/** @import { Message } from "../game/wire.js" */
/** @typedef {(message: Message, now: number) => void} Listener */

const LOBBY_LINES = 50;
const GONE = { code: "timed_out", message: "your seat was gone when the connection came back" };
const LEFT = { code: "left", message: "you left the room" };
const MOVED = { code: "moved", message: "you were moved to another room" };

class Session {
  /** @type {Connection} */
  connection = new Connection(
    (message) => this.#take(message),
    () => this.room.game !== null,
  );
  /** Its `info` is null outside a room. */
  room = new Room();
  /** @type {import("../watch/room.js").ChatLine[]} */
  lobbyChat = [];
  /** @type {Set<Listener>} */
  #listeners = new Set();

  /** Undefined for a spectator, and outside a room. */
  get seat() {
    return this.room.info?.seats.find(({ player }) => player === this.connection.welcome?.player);
  }

  get isHost() {
    return this.room.info !== null && this.room.info.host === this.connection.welcome?.player;
  }

  /** Our index among the game's racers, or -1. */
  get you() {
    const me = this.connection.welcome?.player;
    return this.room.game?.racers.findIndex(({ player }) => player === me) ?? -1;
  }

  /** @param {Message} message */
  send(...message) {
    return this.connection.send(...message);
  }

  /**
   * The listener gets each message after the room has, with the time at which it came.
   * @param {Listener} listener
   * @param {AbortSignal} [signal] ends the listening
   */
  listen(listener, signal) {
    this.#listeners.add(listener);
    signal?.addEventListener("abort", () => this.#listeners.delete(listener));
  }

  /**
   * Passes a message of the page's own to the listeners, as when the player closes the results.
   * @param {Message} message
   */
  tell(...message) {
    this.#take(message);
  }

  /** @param {Message} message */
  #take(message) {
    const now = performance.now();
    const [type, fields] = message;
    if (type === "welcome" && this.room.info && fields.room !== this.room.info.code)
      this.#take(["left", fields.room ? MOVED : GONE]);
    // A new player has no seat, and the server tells them the lobby's last lines again.
    if (type === "connection" && !this.connection.welcome) {
      if (this.room.info) this.#take(["left", LEFT]);
      this.lobbyChat = [];
    }
    if (type === "moved") this.lobbyChat = [];
    if (type === "lobby_chat") this.lobbyChat = [...this.lobbyChat.slice(1 - LOBBY_LINES), fields];
    if (type === "left") this.room = new Room();
    else this.room.take(message, now);
    for (const listener of [...this.#listeners]) listener(message, now);
  }
}

export const session = new Session();
