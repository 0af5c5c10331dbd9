// Tables of results, and what goes in their cells.
import { runHref } from "../lib/address.js";
import { el } from "../lib/dom.js";
import { dateTime, duration } from "../lib/format.js";

/** @import { Child } from "../lib/dom.js" */

/**
 * `kind` has classes: "place", "figure" for a number, "subject" for the cell that names its row,
 * "extra" for what a phone leaves out, and "folds" for what a phone shows under the subject.
 * @template Row
 * @typedef {{heading: string, kind: string, cell: (row: Row) => Child}} Column
 */

/**
 * @template Row
 * @param {string} caption for those who cannot see the heading above it
 * @param {Column<Row>[]} columns
 * @param {Row[]} rows
 * @param {(row: Row) => string} keyOf what a row is known by from one refresh to the next
 * @param {Row} [sought] the row to mark, which the router brings into view
 */
export function table(caption, columns, rows, keyOf, sought) {
  const headings = columns.map(({ heading, kind }) =>
    el("th", { scope: "col", class: kind }, heading),
  );
  /** @param {Row} row */
  const foldedOf = (row) =>
    columns.flatMap(({ heading, kind, cell }) => {
      const value = kind.includes("folds") && cell(row);
      return value || value === 0 ? el("small.folded", `${heading}: `, value) : [];
    });
  /** @param {Row} row */
  const cellsOf = (row) =>
    columns.map(({ kind, cell }) =>
      kind === "subject"
        ? el("th", { scope: "row", class: kind }, cell(row), foldedOf(row))
        : el("td", { class: kind }, cell(row)),
    );
  const body = rows.map((row) =>
    el("tr", { "data-key": keyOf(row), "aria-current": row === sought && "true" }, cellsOf(row)),
  );
  return el(
    "table.results",
    el("caption.visually-hidden", caption),
    el("thead", el("tr", headings)),
    el("tbody", body),
  );
}

function nothing() {
  return el("span.muted", "–");
}

/** @param {number | undefined} place */
export function medal(place) {
  const metal = ["", "gold", "silver", "bronze"][place ?? 0] ?? "";
  return el("span", { class: `medal ${metal}`.trim() }, place ?? "–");
}

/**
 * @param {number | undefined} ms
 * @param {string | false} [run] given if its replay can be seen
 * @param {string | false} [racer] whose time it is, in a game that may have several
 */
export function result(ms, run, racer) {
  if (ms === undefined) return nothing();
  if (!run) return el("span.time", duration(ms));
  const label = `${duration(ms)}, watch the replay`;
  return el("a.time.replay-link", { href: runHref(run, racer), "aria-label": label }, duration(ms));
}

/** @param {number} seconds since 1970 */
export function when(seconds) {
  return el("time", { datetime: new Date(seconds * 1000).toISOString() }, dateTime(seconds));
}
