// An event's runs, the latest first: everyone's, or one entrant's.
import { runHref } from "../lib/address.js";
import { el, nameOf } from "../lib/dom.js";
import { capitalised } from "../lib/format.js";
import { empty, section, tag } from "../parts/layout.js";
import { hrefWith } from "../parts/pager.js";
import { result, table, when } from "../parts/table.js";
import { FORMATS } from "./formats.js";
import { entrantLink } from "./links.js";

/** @import { EventPage, EventRun, List } from "../lib/types.js" */
/** @import { Pager } from "../parts/pager.js" */
/** @import { Column } from "../parts/table.js" */

/**
 * @param {EventPage} event
 * @param {EventRun} run
 */
function outcome({ secret, plan }, { run, name, status, time_ms }) {
  const racer = FORMATS[plan.format].stageKind !== "maze" && name;
  if (status === "finished") return result(time_ms, !!secret && run, racer);
  if (status === "running") return tag(status, "now");
  const mark = tag(status, status === "disqualified" ? "bad" : "");
  if (!secret || status === "interrupted") return mark;
  return el("a", { href: runHref(run, racer), "aria-label": `${status}, watch the replay` }, mark);
}

/**
 * @param {EventPage} event
 * @param {List<EventRun>} list
 * @param {Pager} pager
 */
export function runs(event, list, pager) {
  const name = pager.route.query.get("name");
  /** @type {Column<EventRun>[]} */
  const columns = [
    {
      heading: "Entrant",
      kind: "subject",
      cell: (run) => [
        entrantLink(event, run.name),
        run.over_ssh && tag("ssh"),
        el("small", capitalised(run.title)),
        run.reason && el("small.ruling", "Reason: ", nameOf(run.reason)),
      ],
    },
    { heading: "Began", kind: "figure extra muted", cell: (run) => when(run.date) },
    { heading: "Result", kind: "figure", cell: (run) => outcome(event, run) },
  ];
  const everyone = el(
    "a",
    { href: hrefWith(pager.route, { name: null, runs: null }), "data-focus": "runs" },
    "Show all",
  );
  const aside = name
    ? ["Only those of ", nameOf(name), ". ", everyone]
    : !event.secret && "Replays open at the close";
  return section(
    { id: "runs", title: "Runs", aside },
    pager.isEmpty(list.items)
      ? empty(
          "No runs",
          event.secret ? "None was played." : "Each one is listed here from its start.",
        )
      : table("Runs", columns, list.items, (run) => `${run.run} ${run.name}`),
    pager.links("runs", list),
  );
}
