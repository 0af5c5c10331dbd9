// Ratings: a change in one, and a player's over time.
import { runHref } from "../lib/address.js";
import { get, withQuery } from "../lib/api.js";
import { el } from "../lib/dom.js";
import { count, ordinal } from "../lib/format.js";
import { facts, section } from "./layout.js";
import { table, when } from "./table.js";
import { trendChart } from "./trend.js";

/**
 * @typedef {{place: number, name: string, rating: number, tier: string, games: number,
 *   provisional?: boolean}} RatingRow
 * @typedef {{run: string, date: number, place: number, out_of: number, before: number,
 *   rating: number}} RatedGame
 * @typedef {{total: number, rows: RatingRow[], own?: RatingRow}} Ladder
 * @typedef {{name: string, bots?: boolean, rows: RatedGame[], own?: RatingRow}} RatingHistory
 */

const LISTED_GAMES = 5;

/** @param {{before: number, rating: number}} change */
export function ratingChange({ before, rating }) {
  const title = `Rating ${before}, now ${rating}`;
  return rating < before
    ? el("span.rating-change.loss", { title }, `−${before - rating}`)
    : el("span.rating-change", { title }, `+${rating - before}`);
}

/** @param {Pick<RatingRow, "tier" | "provisional">} row */
export function tierWords({ tier, provisional }) {
  return provisional ? `${tier}, provisional` : tier;
}

/** @type {(name: string) => import("./table.js").Column<RatedGame>[]} */
const gameColumns = (name) => [
  {
    heading: "Played",
    kind: "subject",
    cell: (game) => el("a", { href: runHref(game.run, name) }, when(game.date)),
  },
  {
    heading: "Place",
    kind: "figure folds muted",
    cell: (game) => `${ordinal(game.place)} of ${game.out_of}`,
  },
  { heading: "Rating", kind: "figure", cell: (game) => game.rating },
  { heading: "Change", kind: "figure", cell: ratingChange },
];

/** @param {RatingHistory} history */
function ratingSection({ name, bots, rows, own }) {
  if (!own || rows.length === 0) return null;
  const values = [rows[rows.length - 1].before, ...rows.map(({ rating }) => rating).reverse()];
  const ladder = el("a", { href: withQuery("#/ratings", { bots, name }) }, ordinal(own.place));
  return section(
    bots ? { id: "bot-rating", title: "Rating as a bot" } : { id: "rating", title: "Rating" },
    el(
      "div.columns.statistics",
      facts([
        ["Rating", el("strong", own.rating)],
        ["Tier", tierWords(own)],
        ["Place", ladder],
        ["Rated races", own.games],
      ]),
      trendChart(`Over the last ${count(rows.length, "rated race")}.`, values, String),
    ),
    table("The latest rated races", gameColumns(name), rows.slice(0, LISTED_GAMES), (g) => g.run),
  );
}

/**
 * Returns a section for each ladder that the player is on.
 * @param {string} name
 * @param {AbortSignal} signal
 */
export async function ratingSections(name, signal) {
  /** @param {boolean} bots */
  const read = (bots) => get(withQuery("api/ratings/history", { name, bots }), signal);
  return [await read(false), await read(true)].map(ratingSection);
}
