// The timetable of an event's heats.
import { el } from "../lib/dom.js";
import { serverNow } from "../lib/server.js";
import { countdown } from "../parts/countdown.js";
import { section, tag } from "../parts/layout.js";
import { when } from "../parts/table.js";
import { liveMark } from "./links.js";

/** @import { EventPage, Heat } from "../lib/types.js" */

/**
 * @param {EventPage} event
 * @param {Heat} heat
 * @param {number} stage
 */
function stateOf(event, heat, stage) {
  if (heat.live) return liveMark(event, stage, `heat ${stage + 1}`);
  if (heat.over) return tag("over");
  if (event.summary.state === "closed") return tag("not run");
  const isNext = event.heats?.findIndex(({ over }) => !over) === stage;
  const checksIn =
    event.summary.state === "open" && heat.starts - (event.plan.check_in_s ?? 0) <= serverNow();
  return [isNext && checksIn && tag("check-in", "good"), el("span", "in ", countdown(heat.starts))];
}

/** @param {EventPage} event */
export function heats(event) {
  const items = (event.heats ?? []).map((heat, stage) =>
    el(
      "li.card",
      el("h3", `Heat ${stage + 1}`),
      el("p.muted", when(heat.starts)),
      el("p.heat-state", stateOf(event, heat, stage)),
    ),
  );
  return [section({ id: "heats", title: "Heats" }, el("ol.cards.heats", items))];
}
