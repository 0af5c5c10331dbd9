// What the organiser has changed or ruled, the latest first.
import { el, nameOf } from "../lib/dom.js";
import { section } from "../parts/layout.js";
import { table, when } from "../parts/table.js";

/** @import { EventChange, EventPage } from "../lib/types.js" */
/** @import { Column } from "../parts/table.js" */

/** @type {Column<EventChange>[]} */
const COLUMNS = [
  {
    heading: "What",
    kind: "subject",
    cell: ({ text, by }) => [nameOf(text), el("small", "By ", nameOf(by))],
  },
  { heading: "When", kind: "figure muted", cell: ({ date }) => when(date) },
];

/** @param {EventPage} event */
export function changes({ changes: rows }) {
  const title = "Changes and rulings";
  return (
    rows &&
    section(
      { id: "changes", title },
      table(title, COLUMNS, rows, (row) => String(rows.length - rows.indexOf(row))),
    )
  );
}
