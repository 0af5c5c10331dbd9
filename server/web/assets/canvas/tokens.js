// The racers on the maze: a lettered disc each, with a tail behind it.
import { isOut } from "../game/ranking.js";
import { colourOf } from "./badges.js";
import { TAIL_CELLS } from "./glider.js";
import { Crowd } from "./token_spacing.js";

const MOST_LANES = 8;
const FINISHERS_SHOWN = 3;

/**
 * @typedef {object} Placement
 * @property {import("./glider.js").Pose} pose
 * @property {number} [lane]
 * @property {boolean} isRinged the leader, or the chosen one
 * @property {boolean} [isOwn] the visitor's, which is larger, on top, and never pushed aside
 */

/** @typedef {import("../game/ranking.js").Entry & Placement} Token */

/**
 * Trails run side by side, so that none hides another.
 * @param {number} racer
 * @param {number} racers how many there are
 * @returns {{lane: number, width: number}} in cells
 */
export function laneOf(racer, racers) {
  const lanes = Math.min(racers, MOST_LANES);
  const width = Math.min(0.13, 0.56 / lanes);
  return { lane: ((racer % lanes) - (lanes - 1) / 2) * width, width: width * 0.8 };
}

/**
 * Later finishers leave the maze, or they would bury its exit.
 * @param {import("../game/ranking.js").Entry[]} ranking
 * @returns {Set<number>} those racers
 */
export function goneHome(ranking) {
  const finishers = ranking.filter(({ standing }) => standing.status === "finished");
  return new Set(finishers.slice(FINISHERS_SHOWN).map(({ racer }) => racer));
}

export class TokenPainter {
  #surface;
  #grid;
  #crowd = new Crowd();

  /**
   * @param {import("./surface.js").Surface} surface
   * @param {import("./grid.js").Grid} grid
   */
  constructor(surface, grid) {
    this.#surface = surface;
    this.#grid = grid;
  }

  /**
   * @param {Token[]} tokens
   * @param {number} elapsedMs
   * @returns {boolean} whether they are still making room for each other
   */
  paint(tokens, elapsedMs) {
    const { canvas, em } = this.#surface;
    // The racers' order never changes, so each keeps their place in a crowd.
    tokens.sort((one, other) => one.racer - other.racer);
    const anchors = tokens.map(({ pose }) => this.#grid.place(pose));
    const least = em * (tokens.length > 16 ? 0.46 : 0.56);
    const space = { cell: this.#grid.size, least, width: canvas.width, height: canvas.height };
    const racers = tokens.map(({ racer }) => racer);
    const discs = this.#crowd.arrange(racers, anchors, space, elapsedMs);
    tokens.forEach(({ isOwn }, i) => isOwn && ([discs[i].x, discs[i].y] = anchors[i]));
    tokens.forEach((token, i) => isOut(token) || this.#paintTail(token, anchors[i], discs[i]));
    for (const onTop of [false, true]) {
      tokens.forEach((token, i) => token.isRinged === onTop && this.#paintDisc(token, discs[i]));
    }
    const own = tokens.findIndex(({ isOwn }) => isOwn);
    if (own >= 0) this.#paintOwn(tokens[own], anchors[own]);
    return !this.#crowd.isSettled;
  }

  /**
   * @param {Token} token
   * @param {[number, number]} anchor
   * @param {import("./token_spacing.js").Disc} disc
   */
  #paintTail({ badge, pose, lane = 0 }, anchor, disc) {
    const { context, ratio } = this.#surface;
    const { size } = this.#grid;
    const points = [anchor, ...pose.behind.map((cell) => this.#grid.centre(cell)).reverse()];
    const shift = lane * size;
    context.strokeStyle = this.#surface.colour(colourOf(badge));
    context.lineCap = "round";
    for (let i = 1; i < points.length; i++) {
      const strength = 1 - Math.max(0, i - 2 + pose.part) / (TAIL_CELLS - 1);
      context.lineWidth = Math.max(ratio, Math.min(size * 0.17, disc.radius * 0.7) * strength);
      context.beginPath();
      context.moveTo(points[i - 1][0] + shift, points[i - 1][1] + shift);
      context.lineTo(points[i][0] + shift, points[i][1] + shift);
      context.stroke();
    }
    // A disc that the crowd has pushed out of its cell stays tied to it.
    if (Math.hypot(disc.x - anchor[0], disc.y - anchor[1]) > Math.max(size / 2, disc.radius)) {
      context.lineWidth = 1.5 * ratio;
      context.beginPath();
      context.moveTo(...anchor);
      context.lineTo(disc.x, disc.y);
      context.stroke();
    }
  }

  /**
   * @param {Token} token
   * @param {[number, number]} anchor
   */
  #paintOwn(token, [x, y]) {
    const surface = this.#surface;
    const radius = Math.max(this.#grid.size * 0.36, surface.em * 0.62);
    surface.context.globalAlpha = 0.3;
    surface.fillCircle([x, y], radius * 1.9, colourOf(token.badge));
    this.#paintDisc({ ...token, isRinged: true }, { x, y, radius });
  }

  /**
   * @param {Token} token
   * @param {import("./token_spacing.js").Disc} disc
   */
  #paintDisc(token, { x, y, radius }) {
    const surface = this.#surface;
    const { context } = surface;
    const rim = Math.max(surface.ratio, radius * 0.1);
    context.globalAlpha = isOut(token) ? 0.45 : 1;
    if (token.isRinged) surface.fillCircle([x, y], radius + rim * 1.2, "text");
    surface.fillCircle([x, y], radius, "floor");
    surface.fillCircle([x, y], radius - rim, colourOf(token.badge));
    context.fillStyle = surface.colour("on-racer");
    context.font = surface.font(radius * 1.2, 800);
    context.fillText(token.badge.letter, x, y + radius * 0.42);
    context.globalAlpha = 1;
  }
}
