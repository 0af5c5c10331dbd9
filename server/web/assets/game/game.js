// One live game: its maze, its clock, and where everyone is. Each mode extends it.
import { Glider } from "../canvas/glider.js";
import { Maze } from "../canvas/maze.js";
import { rank } from "./ranking.js";

/**
 * @typedef {import("./wire.js").Standing} Standing
 * @typedef {import("./wire.js").Outline} Outline
 */

export class Game {
  /** Null while nothing of it may be seen. @type {Maze | null} */
  maze = null;
  /** Each cell's steps to the exit, once the whole maze is known. @type {Int32Array | null} */
  toExit = null;
  /** @type {number | undefined} */
  parMs;
  /** @type {import("./wire.js").Split[]} */
  splits = [];
  /** What a time trial is run against. @type {import("./wire.js").Targets | undefined} */
  targets;
  /** @type {import("./wire.js").Review | undefined} */
  review;
  /** @type {import("./wire.js").Results | null} */
  results = null;
  /** False while the visitor runs, since anyone's progress would tell them which way is right. */
  showsProgress = true;
  endedAt = 0;
  /** The zero of the clock that stamps steps, which runs on through the server's outages. */
  beganAt = 0;
  /** How long the server has been away in this game. */
  outageMs = 0;
  /** What the server takes off our clock for that. */
  offClockMs = 0;
  /** @type {Outline | null} */
  outline = null;

  /**
   * @param {import("./wire.js").Start} start
   * @param {import("./mode.js").Mode} mode
   */
  constructor({ round, rules, racers }, mode) {
    this.round = round;
    this.rules = rules;
    this.racers = racers;
    this.mode = mode;
    /** @type {Standing[]} */
    this.standings = racers.map(() => ({ status: "racing" }));
    this.gliders = racers.map(() => new Glider(rules.step_ms));
  }

  get hasFinisher() {
    return this.standings.some(({ status }) => status === "finished");
  }

  get ranking() {
    const { racers, standings, gliders, maze } = this;
    const toExit = this.showsProgress ? this.toExit : null;
    return rank({ racers, standings, maze, toExit, cells: gliders.map(({ cell }) => cell) });
  }

  /**
   * The time to show, which at the end is the winner's.
   * @param {number} now
   */
  clockMs(now) {
    const won = this.results?.racers.find((racer) => racer.place === 1)?.time_ms;
    return won ?? this.runningMs(this.results?.elapsed_ms ?? now - this.beganAt - this.offClockMs);
  }

  /** @param {number} elapsedMs since the start */
  runningMs(elapsedMs) {
    return Math.min(elapsedMs, this.rules.time_limit_ms);
  }

  /**
   * @param {import("./wire.js").Message} message
   * @param {number} now
   */
  take([type, fields], now) {
    if (type === "standings") this.#takeStandings(fields);
    else if (type === "split") this.splits[fields.index] = fields;
    else if (type === "targets" && fields.round === this.round) this.targets ??= fields;
    else if (type === "review") this.review = fields;
    else if (type === "outage" && fields.round === this.round) this.#takeOutage(fields);
    else if (type === "results") this.#takeResults(fields, now);
  }

  /**
   * @param {Uint8Array} walls
   * @param {boolean} isWhole
   */
  setWalls(walls, isWhole) {
    if (!this.outline || this.toExit) return;
    this.maze = new Maze(this.outline, walls);
    if (isWhole) this.toExit = this.maze.distancesFrom(this.maze.exit);
  }

  /** @param {{total_ms: number, off_clock_ms: number}} outage */
  #takeOutage({ total_ms, off_clock_ms }) {
    this.outageMs = total_ms;
    this.offClockMs = off_clock_ms;
  }

  /** @param {{standings: Standing[], time_limit_ms?: number}} fields */
  #takeStandings({ standings, time_limit_ms }) {
    this.standings = standings;
    this.rules.time_limit_ms = time_limit_ms ?? this.rules.time_limit_ms;
  }

  /**
   * @param {import("./wire.js").Results} results
   * @param {number} now
   */
  #takeResults(results, now) {
    if (!this.results) this.endedAt = now;
    this.results = results;
    this.standings = results.racers;
    this.parMs = results.par_ms;
    this.outageMs = results.outage_ms ?? 0;
    if (results.walls) this.setWalls(results.walls, true);
  }
}
