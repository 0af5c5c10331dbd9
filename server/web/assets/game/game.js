// One live game, a race or a co-op quest: its maze, its clock, and where everyone is.
import { Glider } from "../canvas/glider.js";
import { Maze } from "../canvas/maze.js";
import { keysAlong } from "../modes/quest.js";

const SCENES_KEPT = 60;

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
  /** @type {import("./wire.js").Results | null} */
  results = null;
  endedAt = 0;

  /** @type {import("./wire.js").Feature[]} */
  features = [];
  /** @type {import("./wire.js").Journey | null} */
  journey = null;
  /** @type {import("./wire.js").Scene[]} */
  story = [];
  keys = 0;

  #beganAt = 0;
  /** @type {Outline | null} */
  #outline = null;

  /**
   * @param {import("./wire.js").Start} start
   * @param {boolean} isCoop
   */
  constructor({ round, rules, racers }, isCoop) {
    this.round = round;
    this.rules = rules;
    this.racers = racers;
    this.isCoop = isCoop;
    /** @type {Standing[]} */
    this.standings = racers.map(() => ({ status: "racing" }));
    this.gliders = racers.map(() => new Glider(rules.step_ms));
  }

  /**
   * The time to show: at the end the winner's, and in co-op with the penalties.
   * @param {number} now
   */
  clockMs(now) {
    const won = this.results?.racers.find((racer) => racer.place === 1)?.time_ms;
    if (won !== undefined) return won;
    const elapsed = (this.results ? this.endedAt : now) - this.#beganAt;
    if (!this.journey) return this.isCoop ? 0 : Math.min(elapsed, this.rules.time_limit_ms);
    return (this.journey.paused ? this.journey.elapsed_ms : elapsed) + this.journey.penalty_ms;
  }

  /**
   * @param {import("./wire.js").Message} message
   * @param {number} now
   */
  take(message, now) {
    const [type, fields] = message;
    if (type === "state") {
      if (fields === this.round) this.#takeState(message[4], message[5]);
    } else if (type === "go") this.#takeGo(fields, now);
    else if (type === "standings") this.standings = fields.standings;
    else if (type === "split") this.splits[fields.index] = fields;
    else if (type === "results") this.#takeResults(fields, now);
    else if (type === "chart") this.#takeChart(fields);
    else if (type === "journey") this.#takeJourney(fields, now);
    else if (type === "scene") this.#takeScene(fields);
  }

  /**
   * @param {Uint8Array} walls
   * @param {boolean} isWhole
   */
  #learn(walls, isWhole) {
    if (!this.#outline || this.toExit) return;
    this.maze = new Maze(this.#outline, walls);
    if (isWhole) this.toExit = this.maze.distancesFrom(this.maze.exit);
  }

  /**
   * @param {import("./wire.js").Go} go
   * @param {number} now
   */
  #takeGo(go, now) {
    if (!this.results) this.#beganAt = now - go.elapsed_ms;
    this.#outline = go;
    this.parMs = go.par_ms ?? undefined;
    this.standings = go.standings;
    if (go.walls) this.#learn(go.walls, this.parMs !== undefined);
    this.#takeState(go.others, []);
  }

  /**
   * @param {import("./wire.js").Sighting[]} sightings
   * @param {[cell: number, walls: number][]} reveals
   */
  #takeState(sightings, reveals) {
    if (!this.maze) return;
    for (const [cell, walls] of reveals) this.maze.reveal(cell, walls);
    for (const [racer, cell] of sightings) this.gliders[racer].headFor(cell, this.maze);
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
    if (results.walls) this.#learn(results.walls, true);
    if (!this.isCoop)
      this.#takeState(
        results.racers.map(({ cell }, racer) => [racer, cell]),
        [],
      );
  }

  /** @param {import("./wire.js").Chart} chart */
  #takeChart(chart) {
    this.#outline = chart;
    this.#learn(chart.walls, true);
    this.features = chart.features;
    if (!chart.trail || !this.maze) return;
    this.keys = keysAlong(chart.trail, chart.features);
    this.gliders[0].trail.addSides(chart.trail, this.maze);
  }

  /**
   * @param {import("./wire.js").Journey} journey
   * @param {number} now
   */
  #takeJourney(journey, now) {
    const wasCaught = journey.penalty_ms > (this.journey?.penalty_ms ?? 0);
    if (!this.results) this.#beganAt = now - journey.elapsed_ms;
    this.journey = journey;
    if (!this.maze) return;
    if (wasCaught) this.gliders[0].jumpTo(journey.explorer ?? null);
    else this.gliders[0].headFor(journey.explorer ?? null, this.maze);
  }

  /** @param {import("./wire.js").Scene} scene */
  #takeScene(scene) {
    this.keys = scene.keys ?? 0;
    this.story = [...this.story.slice(1 - SCENES_KEPT), scene];
  }
}
