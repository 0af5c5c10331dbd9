// Every event, the closed ones last.
import { getList, withQuery } from "../lib/api.js";
import { el, setTitle } from "../lib/dom.js";
import { showRecords } from "../lib/refresh.js";
import { eventCards, noEvents } from "../parts/events.js";
import { pageHead, section } from "../parts/layout.js";
import { Pager } from "../parts/pager.js";

/** @import { EventSummary, List, Show } from "../lib/types.js" */

const PER_PAGE = 24;

/** @type {Show} */
export function show(root, route, signal) {
  const pager = new Pager(route, PER_PAGE);
  return showRecords(root, signal, async () => {
    /** @type {List<EventSummary>} */
    const events = await getList(withQuery("api/events", pager.range), signal);
    const current = events.items.filter(({ state }) => state !== "closed");
    const closed = events.items.filter(({ state }) => state === "closed");
    setTitle("Events");
    const lead = "Competitions on secret mazes, with results that anyone can check.";
    return {
      content: [
        pageHead({ title: "Events" }, el("p.lead", lead)),
        pager.isEmpty(events.items) && noEvents(),
        current.length > 0 &&
          section({ id: "current", title: "Open and to come" }, eventCards(current)),
        closed.length > 0 && section({ id: "closed", title: "Closed" }, eventCards(closed)),
        pager.links("events", events),
      ],
    };
  });
}
