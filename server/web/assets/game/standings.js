// The standings: a row for each racer, which slides to its place.
import { colourOf, nameplate } from "../canvas/badges.js";
import { prefersReducedMotion } from "../canvas/frames.js";
import { el, setText } from "../lib/dom.js";
import { count, duration, statusWords } from "../lib/format.js";
import { patch } from "../lib/patch.js";
import { ratingChange } from "../parts/ratings.js";
import { isOut } from "./ranking.js";
import { keepFitted } from "./standings_fit.js";
import { tally } from "./words.js";

const SLIDE = { duration: 260, easing: "ease-out" };

/** @import { Panel } from "./mode.js" */
/** @import { Entry } from "./ranking.js" */

class Row {
  place = el("span.racer-place");
  wins = el("span.racer-wins");
  outcome = el("span.racer-outcome.time");
  whereabouts = el("span.racer-whereabouts.visually-hidden");
  bar = el("span.racer-bar");

  /**
   * @param {import("./wire.js").Badge} badge
   * @param {(() => void) | undefined} onclick
   */
  constructor(badge, onclick) {
    const { place, outcome, wins, whereabouts, bar } = this;
    const parts = [place, nameplate(badge), outcome, wins, whereabouts, bar];
    this.face = onclick
      ? el("button.racer-row", { type: "button", onclick }, parts)
      : el("div.racer-row", parts);
    this.element = el("li", { class: colourOf(badge) }, this.face);
  }

  /**
   * @param {Entry} entry
   * @param {import("../canvas/maze.js").Maze | null} maze
   * @param {boolean} isAway
   */
  show(entry, maze, isAway) {
    const { standing, place, cell, stepsLeft, progress } = entry;
    const isRacing = standing.status === "racing";
    this.element.dataset.state = isOut(entry) ? "out" : standing.status;
    this.element.dataset.place = String(place);
    this.bar.style.setProperty("transform", `scaleX(${progress})`);
    setText(this.place, String(place ?? "–"));

    if (standing.status === "finished") setText(this.outcome, duration(standing.time_ms ?? 0));
    else if (isRacing && isAway) setText(this.outcome, "away");
    else if (isRacing && stepsLeft !== null)
      setText(this.outcome, `${Math.floor(progress * 100 + 1e-9)}%`);
    else setText(this.outcome, statusWords(standing.status));

    const where = maze && cell !== null ? `at ${maze.placeInWords(cell)}` : "";
    const howFar = stepsLeft === null ? "" : `, ${count(stepsLeft, "step")} from the exit`;
    setText(this.whereabouts, where + howFar);
  }
}

/** @implements {Panel} */
export class Standings {
  title = "Standings";
  #list = el("ol", { "aria-label": "Standings" });
  element = el("div.race-standings", this.#list);
  /** By racer. @type {Row[]} */
  #rows;

  /**
   * @param {import("./wire.js").Badge[]} racers
   * @param {(racer: number) => void} [onChoose] makes the rows buttons
   */
  constructor(racers, onChoose) {
    this.#rows = racers.map((badge, racer) => new Row(badge, onChoose && (() => onChoose(racer))));
    this.#list.replaceChildren(...this.#rows.map(({ element }) => element));
    this.hint = racers.length > 1 ? "Choose a racer to see their path" : "";
    keepFitted(this.element, racers);
  }

  /** @type {Panel["showLive"]} */
  showLive(game, { seats, rated, settings: { first_to } }) {
    // The results also have the wins of racers who have left.
    /** @type {import("./wire.js").Seat[]} */
    const scores = game.results?.match?.rows ?? seats;
    if (first_to || rated) this.element.dataset.match = "true";
    for (const [racer, { player }] of game.racers.entries()) {
      const wins = scores.find((score) => score.player === player)?.wins;
      const rating = seats.find((seat) => seat.player === player)?.rating;
      const change = game.results?.racers[racer].rating;
      patch(this.#rows[racer].wins, [
        ...(first_to && wins !== undefined ? [tally(wins, first_to)] : []),
        ...(change ? [ratingChange(change)] : []),
        ...(!change && rating !== undefined ? [el("small.muted", { title: "Rating" }, rating)] : []),
      ]);
    }
    const away = seats.filter((seat) => seat.away).map(({ player }) => player);
    this.#show(game.ranking, game.maze, new Set(away));
  }

  /** @type {Panel["showReplay"]} */
  showReplay(recording, _ms, ranking, chosen) {
    for (const [racer, { face }] of this.#rows.entries())
      face.setAttribute("aria-pressed", String(racer === chosen));
    this.#show(ranking, recording.maze);
  }

  /**
   * @param {Entry[]} ranking
   * @param {import("../canvas/maze.js").Maze | null} maze
   * @param {Set<number>} away the players who have lost their connection
   */
  #show(ranking, maze, away = new Set()) {
    for (const entry of ranking)
      this.#rows[entry.racer].show(entry, maze, away.has(entry.badge.player));
    const order = ranking.map(({ racer }) => this.#rows[racer].element);
    if (order.some((row, position) => this.#list.children[position] !== row)) this.#reorder(order);
  }

  /** @param {HTMLElement[]} order */
  #reorder(order) {
    const before = order.map((row) => row.offsetTop);
    // Moving a row would take the focus from it, so the others move round that one.
    const fixed = order.findIndex((row) => row.contains(document.activeElement));
    this.#list.prepend(...order.slice(0, Math.max(fixed, 0)));
    this.#list.append(...order.slice(fixed + 1));
    // In several columns, so much sliding would make the names unreadable.
    if (prefersReducedMotion() || this.element.dataset.columns !== "1") return;
    order.forEach((row, i) => {
      const shift = before[i] - row.offsetTop;
      if (shift) row.animate({ transform: [`translateY(${shift}px)`, "none"] }, SLIDE);
    });
  }
}
