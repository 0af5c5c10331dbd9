// A room as a spectator knows it, built from the server's messages.
import { sentence } from "../lib/format.js";
import { modeOf, MODES } from "../modes/table.js";

const CHAT_LINES_KEPT = 50;

/** @typedef {{name?: string, text: string, badge?: import("../game/wire.js").Badge}} ChatLine */

export class Room {
  /** @type {import("../game/wire.js").RoomInfo | null} */
  info = null;
  phaseEndsAt = 0;
  /** The game under way, or just over. @type {import("../game/game.js").Game | null} */
  game = null;
  /** @type {ChatLine[]} */
  chat = [];
  /** Why the room is back in its lobby. */
  notice = "";
  /** The latest word from the server's host. */
  announcement = { text: "", at: -Infinity };

  /** How late an event's picture is. */
  get delayMs() {
    return (this.info?.event?.spectator_delay_s ?? 0) * 1000;
  }

  /**
   * @param {import("../game/wire.js").Message} message
   * @param {number} now
   */
  take(message, now) {
    const [type, fields] = message;
    if (type === "room") {
      this.#takeInfo(fields, now);
    } else if (type === "chat" || type === "note") {
      const badge = this.info?.seats.find((seat) => seat.player === fields.player);
      this.chat = [
        ...this.chat.slice(1 - CHAT_LINES_KEPT),
        { name: fields.name, text: fields.text, badge },
      ];
      this.game?.take(message, now);
    } else if (type === "notice") {
      this.notice = sentence(fields.message);
    } else if (type === "announcement") {
      this.announcement = { text: fields.text, at: now };
    } else {
      // A snapshot of the same game, after reconnecting, keeps its trails and its story.
      const mode = this.#modeStartedBy(type);
      if (mode && this.game?.round !== fields.round) this.game = new mode.Game(fields, mode);
      this.game?.take(message, now);
    }
  }

  /**
   * The room's mode is tried first, since several modes may start with the same message.
   * @param {string} type
   */
  #modeStartedBy(type) {
    const modes = [modeOf(this.info?.settings.mode ?? ""), ...Object.values(MODES)];
    return modes.find(({ startMessage }) => startMessage === type);
  }

  /**
   * @param {import("../game/wire.js").RoomInfo} info
   * @param {number} now
   */
  #takeInfo(info, now) {
    this.info = info;
    this.phaseEndsAt = now + info.phase_left_ms;
    if (info.phase !== "lobby") this.notice = "";
    if (info.phase === "lobby" || info.round !== this.game?.round) this.game = null;
  }
}
