// Keeps a room or an event on the screen: connects, reconnects, and follows an event or a name.
import { get } from "../lib/api.js";
import { FINAL_REFUSALS, PASSING_REFUSALS, RESTARTING } from "./refusals.js";
import { Room } from "./room.js";
import { openSocket } from "./socket.js";

const FIRST_RETRY_MS = 500;
const LONGEST_RETRY_MS = 15000;
/** A server that is back this soon goes on with its races, so until then the page tries often. */
const EAGER = { forMs: 60000, retryMs: 1500 };
/** A connection that lasted this long was stable, so the back-off starts afresh. */
const STABLE_AFTER_MS = 10000;
const NEXT_GAME_POLL_MS = 3000;
const NEXT_ROOM_POLL_MS = 1500;
const SUMMARY_POLL_MS = 15000;
/** An event's results stay up through a countdown, but make way sooner for a game. */
const RESULTS_STAY_MS = { countdown: 6000, game: 2500 };
const CLOSED_ROOM_POLL_MS = 4000;
const PROBE_EVERY_MS = 15000;
const GONE = { code: "closed", message: "it was gone when the connection came back" };

/**
 * @typedef {import("../game/wire.js").Notice} Notice
 * @typedef {{name: string, state: string, due?: number, leader?: string}} Summary
 */

/**
 * What a route of the live page or the overlay asks to watch.
 * @param {import("../lib/types.js").Route} route
 */
export function targetOf({ parts: [kind, id], query }) {
  if (kind === "follow") return new URLSearchParams({ name: query.get("name") ?? "" });
  const target = new URLSearchParams({ [kind]: id });
  const stage = query.get("stage");
  if (kind === "event" && stage) target.set("stage", stage);
  return target;
}

export class Feed {
  /** The room on the screen. */
  room = new Room();
  /** The connected room. In an event it is the next one, while the last results are shown. */
  incoming = this.room;
  /** @type {"connecting" | "live" | "lost" | "waiting" | "ended"} */
  state = "connecting";
  /** Why the connection is lost or has ended. @type {Notice} */
  reason = { code: "", message: "" };
  /** When the connection was lost. The clock stands still from then. */
  lostAt = 0;
  /** The event's summary, read while waiting for a game. @type {Summary | null} */
  summary = null;

  #onChange;
  #signal;
  #disconnect = () => {};
  #retry = 0;
  #failures = 0;
  #connectedAt = 0;
  #summaryAt = -Infinity;
  #probedAt = 0;

  /**
   * @param {URLSearchParams} target
   * @param {(type: string) => void} onChange told the type of each message, or "connection"
   * @param {AbortSignal} signal
   */
  constructor(target, onChange, signal) {
    this.target = target;
    this.eventId = target.get("event");
    this.#onChange = onChange;
    this.#signal = signal;
    signal.addEventListener("abort", () => this.#stop());
    addEventListener("online", () => this.state === "lost" && this.#connect(), { signal });
    this.#connect();
  }

  #stop() {
    clearTimeout(this.#retry);
    this.#disconnect();
  }

  #connect() {
    this.#stop();
    if (this.#signal.aborted) return;
    this.#connectedAt = this.#probedAt = performance.now();
    this.#disconnect = openSocket(
      this.target,
      (message) => this.#take(message),
      (why) => this.#lose({ code: why, message: "" }),
    );
  }

  /** @param {import("../game/wire.js").Message} message */
  #take(message) {
    const [type, fields] = message;
    if (type === "error" || type === "left") {
      this.#refused(type, fields);
      return;
    }
    if (type === "restarting") {
      this.#lose(RESTARTING);
      return;
    }
    if (type === "room") {
      this.state = "live";
      if (this.incoming.info && this.incoming.info.code !== fields.code) this.incoming = new Room();
    }
    this.incoming.take(message, performance.now());
    if (this.#isTimeToSwitch()) this.room = this.incoming;
    if (this.eventId && type === "results") this.#awaitGame(0);
    else if (this.eventId) this.#probeForGame();
    this.#onChange(type);
  }

  #isTimeToSwitch() {
    const { game, info, delayMs } = this.incoming;
    const shown = this.room.game;
    if (!this.eventId || !shown?.results || game?.results) return true;
    const shownForMs = performance.now() - shown.endedAt;
    if (game) return shownForMs >= RESULTS_STAY_MS.game;
    return info?.phase === "countdown" && delayMs === 0 && shownForMs >= RESULTS_STAY_MS.countdown;
  }

  /** A match may wait an hour for a player, so this looks for another that is being played. */
  #probeForGame() {
    const waitsInLobby = () => this.state === "live" && this.incoming.info?.phase === "lobby";
    const isDue = performance.now() - this.#probedAt >= PROBE_EVERY_MS;
    if (!isDue || this.target.has("stage") || !waitsInLobby()) return;
    this.#probedAt = performance.now();
    const disconnect = openSocket(
      this.target,
      ([type, room]) => {
        disconnect();
        const isBetter = type === "room" && room.phase !== "lobby";
        if (isBetter && waitsInLobby() && room.code !== this.incoming.info?.code) this.#connect();
      },
      () => {},
    );
  }

  /**
   * @param {"error" | "left"} type
   * @param {Notice} notice
   */
  #refused(type, notice) {
    const isDismissal = type === "left" && notice.code !== "shutdown";
    if (this.eventId && (isDismissal || notice.code === "not_yet")) {
      this.#awaitGame(NEXT_GAME_POLL_MS);
      this.#readSummary();
      this.#onChange("connection");
    } else if (this.target.get("name") && (isDismissal || PASSING_REFUSALS.includes(notice.code))) {
      this.#awaitGame(isDismissal ? 0 : NEXT_ROOM_POLL_MS);
      this.#onChange("connection");
    } else if (!this.eventId && PASSING_REFUSALS.includes(notice.code)) {
      this.#awaitRoom(notice);
    } else if (isDismissal || FINAL_REFUSALS.has(notice.code)) {
      this.#end(notice);
    } else {
      this.#lose(notice);
    }
  }

  /**
   * A host can make a room public again, and a private room looks like one that is gone.
   * @param {Notice} notice
   */
  #awaitRoom(notice) {
    const isGone = notice.code === "no_such_room";
    if (isGone && this.state === "ended") this.#end(this.reason);
    else if (isGone && this.room.info) this.#end(GONE);
    else this.#end(notice);
    this.#retry = setTimeout(() => this.#connect(), CLOSED_ROOM_POLL_MS * (0.5 + Math.random()));
  }

  /** @param {number} afterMs */
  #awaitGame(afterMs) {
    this.#stop();
    this.state = "waiting";
    this.#failures = 0;
    if (!this.room.game?.results) this.room = new Room();
    this.incoming = this.room;
    this.#retry = setTimeout(() => this.#connect(), Math.max(afterMs, FIRST_RETRY_MS));
  }

  /** Finds out whether the event has closed, which the `not_yet` refusal does not tell. */
  async #readSummary() {
    if (performance.now() - this.#summaryAt < SUMMARY_POLL_MS) return;
    this.#summaryAt = performance.now();
    const path = `api/events/${encodeURIComponent(this.eventId ?? "")}?limit=1`;
    const event = await get(path, this.#signal).catch(() => null);
    if (!event || this.state !== "waiting") return;
    this.summary = event.summary;
    if (event.summary.state === "closed") this.#end({ code: "event_over", message: "" });
    else this.#onChange("connection");
  }

  /** @param {Notice} reason */
  #lose(reason) {
    this.#stop();
    if (this.state === "live" && performance.now() - this.#connectedAt >= STABLE_AFTER_MS) {
      this.#failures = 0;
    }
    if (this.state !== "lost") this.lostAt = performance.now();
    // A retry that fails says less than a server that told of its own stop.
    if (this.state !== "lost" || reason.message) this.reason = reason;
    else if (!["shutdown", "restarting"].includes(this.reason.code))
      this.reason = { code: "unreachable", message: "" };
    this.state = "lost";
    const most = performance.now() - this.lostAt < EAGER.forMs ? EAGER.retryMs : LONGEST_RETRY_MS;
    // The spread keeps a whole audience from coming back in one instant.
    const longest = Math.min(FIRST_RETRY_MS * 2 ** this.#failures++, most);
    this.#retry = setTimeout(() => this.#connect(), longest * (0.6 + 0.4 * Math.random()));
    this.#onChange("connection");
  }

  /** @param {Notice} reason */
  #end(reason) {
    this.#stop();
    this.state = "ended";
    this.reason = reason;
    if (!this.room.game?.results) this.room = this.incoming = new Room();
    this.#onChange("connection");
  }
}
