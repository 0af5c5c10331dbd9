// An event between its games: where an invitation leads.
import { FORMATS } from "../../event/formats.js";
import { el, nameOf, setTitle } from "../../lib/dom.js";
import { sentence } from "../../lib/format.js";
import { kindAndSize, stateTag, timing } from "../../parts/events.js";
import { pageHead } from "../../parts/layout.js";
import { eventNext } from "../event_next.js";
import { goal } from "../goal.js";
import { guestNote, redrawn, sender } from "../parts.js";
import { session } from "../session.js";

const NO_SUCH_EVENT = "There is no such event. Check the link, or look in the lobby.";

/** @type {import("../screens.js").Open} */
export function open(signal) {
  /** @type {import("../../lib/types.js").EventPage | null} */
  let page = null;
  let fault = "";
  session.listen(([type, fields]) => {
    if (type === "event") page = fields;
    else if (type === "error" && fields.about === "get_event")
      fault = fields.code === "no_such_event" ? NO_SUCH_EVENT : sentence(fields.message);
  }, signal);

  function drawHead() {
    if (!page) return [el("h1", "Event"), el(fault ? "p.note" : "p.lead", fault || "Loading…")];
    const { summary, plan } = page;
    const format = FORMATS[summary.format];
    setTitle(summary.name);
    return [
      pageHead(
        { kicker: kindAndSize(summary), title: nameOf(summary.name), seed: summary.id },
        el("p.lead", stateTag(summary), " ", timing(summary)),
      ),
      plan.description && el("p", nameOf(plan.description)),
      el("p.muted", format.describe(plan)),
      page.changes && el("p.muted", "Latest: ", nameOf(page.changes[0].text)),
      guestNote() ||
        el("p", "You play as ", el("b", nameOf(session.connection.welcome?.name ?? "")), "."),
    ];
  }

  const drawWays = () => [
    page && sender("Practise", ["event_play", { event: page.summary.id, practice: true }]),
    page && el("a.button", { href: `#/event/${page.summary.id}` }, "Standings and rules"),
    el("a.button", { href: "#/play" }, "Go to the lobby"),
  ];
  return el(
    "div.menu.gate.wide",
    redrawn(signal, ["event", "error"], el("div.stack"), drawHead),
    eventNext(signal, goal.event),
    redrawn(signal, ["event"], el("p.actions"), drawWays),
  );
}
