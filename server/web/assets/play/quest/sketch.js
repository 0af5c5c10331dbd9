// What a navigator draws on the map: a guess of the explorer's place, a way from there, and pencil
// marks. A method that may refuse returns why, in a sentence.
import { Maze } from "../../canvas/maze.js";
import { BEATS } from "../../modes/quest.js";
import { MOST_TURNS, reportIn, SIDES, WAIT, WAY_NAMES } from "./phrases.js";

const MOST_MARKS = 64;

/** @import { Feature } from "../../game/wire.js" */

export class Sketch {
  /** The guess. @type {number | undefined} */
  from;
  /** @type {number[]} */
  way = [];
  /** How many of the way's first turns the explorer has been told. */
  sent = 0;
  /** @type {Feature[]} */
  marks = [];
  /** The explorer's last. @type {ReturnType<typeof reportIn>} */
  report;

  #game;
  #map;
  #seen = { turns: 0, penalty_ms: 0 };
  /** @type {unknown} */
  #heard;
  #reportedOn = -1;
  /** The last landmark that was named, the one of that name that we suppose, and the turns since. */
  #lead = { name: "", cell: -1, since: /** @type {number[]} */ ([]) };

  /**
   * @param {import("../../modes/coop.js").CoopGame} game
   * @param {Maze} map
   */
  constructor(game, map) {
    this.#game = game;
    /** The map with the pencilled holes in it. */
    this.maze = this.#map = map;
    this.from = game.journey?.turns ? undefined : map.start;
  }

  /** Whether the explorer has stood still since their last report. */
  get isReportFresh() {
    return this.#reportedOn === this.#seen.turns;
  }

  /** The cells in which the explorer may be, if they stand at the landmark that they last named. */
  get ringed() {
    return this.isReportFresh && this.report?.landmark ? this.#twins : [];
  }

  /** The cells of the landmark that was last named. */
  get #twins() {
    const named = this.#game.features.filter(
      ({ kind, name }) => kind === "landmark" && name === this.#lead.name,
    );
    return named.map(({ cell }) => cell).sort((one, other) => one - other);
  }

  /** The guess, and then the cell after each turn of the way. */
  get cells() {
    const cells = this.from === undefined ? [] : [this.from];
    for (const [turn, way] of this.way.entries()) cells.push(this.#after(cells[turn], way));
    return cells;
  }

  /** The number of the first turn that meets a monster, from 1, or 0 if none does. */
  get capture() {
    const monsters = this.#game.features.filter(({ kind }) => kind === "monster");
    /** @type {(at: number, turn: number) => boolean} */
    const isAt = (at, turn) =>
      monsters.some(({ cell, beat }) => cell === at && beat === (this.#seen.turns + turn) % BEATS);
    const { cells } = this;
    /** @type {(to: number, turn: number) => boolean} */
    const meets = (to, turn) =>
      isAt(to, turn) || (isAt(to, turn - 1) && isAt(cells[turn - 1], turn));
    return cells.slice(1).findIndex((to, before) => meets(to, before + 1)) + 1;
  }

  /** Takes in the turns that the explorer has taken, and what they have said. */
  catchUp() {
    const { journey, said } = this.#game;
    if (!journey) return;
    const turns = journey.turns - this.#seen.turns;
    const taken = Math.min(turns, this.sent);
    this.from = this.cells[taken];
    this.#lead.since.push(...this.way.splice(0, taken));
    this.sent -= taken;
    // A penalty that came with a turn was a capture, which took the explorer off the way.
    if (turns && journey.penalty_ms !== this.#seen.penalty_ms) this.#cut(0);
    if (journey.explorer !== undefined && journey.explorer !== this.from)
      this.place(journey.explorer);
    this.#seen = journey;

    const report = said[0] && said[0] !== this.#heard && reportIn(said[0].text);
    this.#heard = said[0];
    if (!report) return;
    this.report = report;
    this.#reportedOn = said[0]?.turns ?? -1;
    if (!report.landmark) return;
    this.#lead = { name: report.landmark, cell: this.from ?? -1, since: [] };
    if (this.#twins.length === 1 && this.#twins[0] !== this.from) this.jump();
  }

  /** @param {number} cell */
  place(cell) {
    this.from = cell;
    this.#cut(0);
  }

  /**
   * Moves the guess by one cell, through any wall.
   * @param {number} side
   */
  shift(side) {
    this.place(this.from === undefined ? 0 : this.#after(this.from, side));
  }

  /** Supposes that the explorer meant the next landmark of that name, and has walked on from it. */
  jump() {
    const twins = this.#twins;
    if (twins.length === 0) return "No landmark on this map has been reported.";
    this.#lead.cell = twins.find((cell) => cell > this.#lead.cell) ?? twins[0];
    return this.place(
      this.#lead.since.reduce((cell, way) => this.#after(cell, way), this.#lead.cell),
    );
  }

  /**
   * Going back takes a turn off, except among monsters, where a way may step aside and return.
   * @param {number} way
   */
  extend(way) {
    const { cells } = this;
    const end = cells[cells.length - 1];
    const hasMonsters = this.#game.features.some(({ kind }) => kind === "monster");
    const obstacle = this.#obstacle(end, way);
    if (obstacle) return `The map has ${obstacle} to the ${WAY_NAMES[way]}.`;
    if (way && !hasMonsters && this.#after(end, way) === cells.at(-2)) return this.undo();
    if (this.way.length === MOST_TURNS)
      return `A way has at most ${MOST_TURNS} turns. Send this one.`;
    this.way.push(way);
    return undefined;
  }

  /**
   * Extends the way in a straight line.
   * @param {number} cell
   */
  extendTo(cell) {
    const end = this.cells[this.way.length];
    const [[x, y], [toX, toY]] = [this.maze.pointOf(end), this.maze.pointOf(cell)];
    const steps = Math.abs(toX - x) + Math.abs(toY - y);
    const side = SIDES.find((one) => end + (this.#after(end, one) - end) * steps === cell);
    if (!side || (x !== toX && y !== toY))
      return "Tap in a straight line from the way’s end. To move @, press Place first.";
    let refusal;
    for (let step = 0; step < steps && !refusal; step++) refusal = this.extend(side);
    return refusal;
  }

  undo() {
    this.#cut(Math.max(this.way.length - 1, 0));
  }

  /**
   * @param {string} kind "rubble", "hole" or "sleeper"
   * @param {number} side of the cell
   * @param {number} [cell]
   */
  markAt(kind, side, cell = this.from ?? 0) {
    const beyond = this.#after(cell, side);
    return this.marks.find((mark) => {
      const ends = [mark.cell, this.#after(mark.cell, mark.direction ?? WAIT)];
      return (
        mark.kind === kind && ends.includes(beyond) && (kind === "sleeper" || ends.includes(cell))
      );
    });
  }

  /**
   * Pencils a mark on that side of the guess, or rubs it out. The way then ends at any obstacle.
   * @param {string} kind
   * @param {number} side
   */
  pencil(kind, side) {
    const { from = 0 } = this;
    const beyond = this.#after(from, side);
    const old = this.markAt(kind, side);
    const isOpen = !(this.maze.walls[from] & side);
    if (beyond === from) return "That is the outer wall. Is the explorer really here?";
    if (!old && kind !== "sleeper" && isOpen !== (kind === "rubble"))
      return `The map has no ${isOpen ? "wall" : "passage"} there. Is the explorer really here?`;
    if (!old && this.marks.length === MOST_MARKS)
      return `A map takes ${MOST_MARKS} marks. Rub one out.`;
    const spot = kind === "sleeper" ? { cell: beyond } : { cell: from, direction: side };
    this.marks = old
      ? this.marks.filter((mark) => mark !== old)
      : [...this.marks, { kind, name: kind, ...spot }];

    this.maze = new Maze(this.#map, this.#map.walls);
    for (const cell of this.maze.walls.keys())
      for (const wall of SIDES)
        if (this.#after(cell, wall) !== cell && this.markAt("hole", wall, cell))
          this.maze.walls[cell] &= ~wall;
    const { cells } = this;
    const blocked = this.way.findIndex((way, turn) => this.#obstacle(cells[turn], way));
    return blocked < 0 ? undefined : this.#cut(blocked);
  }

  /** @param {number} turns */
  #cut(turns) {
    this.way.length = turns;
    this.sent = Math.min(this.sent, turns);
  }

  /**
   * Stays in the cell for a wait, and at the map's edge.
   * @param {number} cell
   * @param {number} way
   */
  #after(cell, way) {
    const next = way ? this.maze.beyond(cell, way) : cell;
    const [[x, y], [nextX, nextY]] = [this.maze.pointOf(cell), this.maze.pointOf(next)];
    return next in this.maze.walls && (x === nextX || y === nextY) ? next : cell;
  }

  /**
   * @param {number} cell
   * @param {number} way
   */
  #obstacle(cell, way) {
    if (way === WAIT) return "";
    if (this.maze.walls[cell] & way) return "a wall";
    if (this.markAt("rubble", way, cell)) return "rubble";
    return this.markAt("sleeper", way, cell) ? "a sleeper" : "";
  }
}
