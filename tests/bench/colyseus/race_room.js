// A room that judges steps as shared/game/rules.c does, and runs one race after another.
import { performance } from "node:perf_hooks";

import { Room } from "@colyseus/core";
import { schema } from "@colyseus/schema";

import { isDirection, Maze } from "./maze.js";

/** @typedef {import("@colyseus/core").Client} Client */

// Numbered types and array payloads are the cheapest that Colyseus offers. messages.c has the same.
const START = 1, MOVE = 2, GO = 3, ACK = 4, REFUSAL = 5;

const RACE_MS = 60_000, TIME_LIMIT_MS = 600_000;
const DRIFT_BASE_MS = 25, DRIFT_DIVISOR = 1000;

// Only what the others must see is in the state, so a step changes one field.
const Racer = schema({ cell: "uint16", timeMs: "uint32" }, "Racer");
const RaceState = schema({ round: "uint16", racers: { map: Racer } }, "RaceState");

/**
 * What a client's `userData` holds.
 * @typedef {object} Seat
 * @property {InstanceType<typeof Racer>} racer
 * @property {boolean} isRacing
 * @property {number} stamp Of the last accepted step.
 */

export class RaceRoom extends Room {
  maxClients = 8;
  state = new RaceState({ round: 0 });

  /** @type {Maze | undefined} */
  maze;
  stepMs = 0;
  firstRaceShare = 1;
  beganAt = 0;

  /** @param {{stepMs: number, firstRaceShare: number}} options */
  onCreate({ stepMs, firstRaceShare }) {
    this.stepMs = stepMs;
    this.firstRaceShare = firstRaceShare;
    this.onMessage(START, () => {
      if (!this.maze) this.beginRace(RACE_MS * this.firstRaceShare);
    });
    this.onMessage(MOVE, (client, move) => this.takeMove(client, move));
  }

  /** @param {Client} client */
  onJoin(client) {
    const racer = new Racer({ cell: 0, timeMs: 0 });
    this.state.racers.set(client.sessionId, racer);
    client.userData = { racer, isRacing: false, stamp: 0 };
  }

  /** @param {Client} client */
  onLeave(client) {
    this.state.racers.delete(client.sessionId);
    if (client.userData.isRacing) this.retire(client.userData);
  }

  /** @param {number} durationMs */
  beginRace(durationMs) {
    const maze = new Maze(Math.ceil(durationMs / this.stepMs));
    this.maze = maze;
    this.state.round++;
    for (const { userData: seat } of this.clients) {
      seat.racer.cell = maze.start;
      seat.racer.timeMs = 0;
      seat.isRacing = true;
      seat.stamp = 0;
    }
    // The room's own clock moves only with each patch, which is too coarse to judge a stamp.
    this.beganAt = performance.now();
    // A maze never changes, so it goes as one message and the state need not track its cells.
    this.broadcast(GO, [maze.side, maze.start, maze.exit, maze.walls]);
  }

  /** @param {Seat} seat */
  retire(seat) {
    seat.isRacing = false;
    if (this.clients.length > 0 && !this.clients.some((client) => client.userData.isRacing)) {
      this.beginRace(RACE_MS);
    }
  }

  /**
   * @param {Seat} seat
   * @param {number} direction
   * @param {number} stamp
   * @returns {string | undefined} Why the step is refused, if it is.
   */
  judge(seat, direction, stamp) {
    if (!seat.isRacing) return "not_racing";
    if (!isDirection(direction)) return "bad_direction";
    if (this.maze.walls[seat.racer.cell] & direction) return "wall";
    if (stamp < seat.stamp + this.stepMs) return "too_fast";
    const elapsedMs = performance.now() - this.beganAt;
    if (stamp > elapsedMs + DRIFT_BASE_MS + elapsedMs / DRIFT_DIVISOR) return "ahead_of_clock";
    if (stamp > TIME_LIMIT_MS) return "past_limit";
    return undefined;
  }

  /**
   * @param {Client} client
   * @param {unknown} move
   */
  takeMove(client, move) {
    if (!Array.isArray(move) || move.length !== 3 || !move.every(Number.isInteger)) {
      client.leave();
      return;
    }
    const [seq, direction, stamp] = move;
    /** @type {Seat} */
    const seat = client.userData;
    const refusal = this.judge(seat, direction, stamp);
    if (refusal) {
      client.send(REFUSAL, [seq, refusal]);
      return;
    }
    const cell = this.maze.neighbour(seat.racer.cell, direction);
    seat.racer.cell = cell;
    seat.stamp = stamp;
    client.send(ACK, [seq, cell]);
    if (cell === this.maze.exit) {
      seat.racer.timeMs = stamp;
      this.retire(seat);
    }
  }
}
