// The wait for go, in every mode: how long it is, who plays, and what they most need to know.
import { chip, nameplate } from "../../canvas/badges.js";
import { courseWords, tally } from "../../game/words.js";
import { el, setTitle } from "../../lib/dom.js";
import { patch } from "../../lib/patch.js";
import { modeOf } from "../../modes/table.js";
import { matchWords } from "../../watch/match.js";
import { listenToKeys } from "../controls.js";
import { redrawn } from "../parts.js";
import { briefing } from "../quest/briefing.js";
import { actions } from "../race/actions.js";
import { controlsButton, controlsHint } from "../race/choice.js";
import { session } from "../session.js";

const PACKED_FROM = 7;

/** @import { RoomInfo } from "../../game/wire.js" */

/** @param {RoomInfo} info */
function heading(info) {
  if (info.event) return `${info.event.name}: ${info.event.title}`;
  if (info.rated) return session.seat ? "Your rated race is starting" : "A rated race is starting";
  return matchWords(info) || "Get ready";
}

/** @param {RoomInfo} info */
function warning({ event, rated, settings, seed_chosen }) {
  if (!session.seat) return "";
  if (rated) return "Leaving after go is last place.";
  if (settings.daily) return "Only your first attempt of the day is ranked. It counts from go.";
  if (settings.mode === "solo") return event ? "The attempt counts from go." : "";
  return seed_chosen ? "The host chose the seed, and so may know the maze." : "";
}

/** @param {RoomInfo} info */
function lineUp({ seats, settings: { first_to } }) {
  const entries = seats.map((seat) =>
    el(
      "li",
      { "aria-current": seat === session.seat && "true" },
      nameplate(seat),
      seat.role && el("span.muted", seat.role),
      first_to ? tally(seat.wins ?? 0, first_to) : null,
      el("span.muted", { title: "Rating", hidden: !seat.rating }, seat.rating),
    ),
  );
  const list = seats.length < PACKED_FROM ? "ul.line-up" : "ul.line-up.packed";
  return seats.length > 1 && el(list, { "aria-label": "Who plays" }, entries);
}

function details() {
  const { info } = session.room;
  const { seat } = session;
  if (!info) return [];
  const { settings } = info;
  const task = seat
    ? [el("h2", "You are ", chip(seat)), el("p", `Race to the exit. ${controlsHint()}`)]
    : el("h2", "You are watching");
  return [
    briefing() ?? task,
    warning(info) && el("p.count-warning", warning(info)),
    lineUp(info),
    el("p.muted", `${modeOf(settings.mode).title} · ${courseWords(settings.maze, settings)}`),
  ];
}

/** @type {import("../screens.js").Open} */
export function open(signal) {
  const title = el("h1");
  const number = el("div.count-number", { role: "timer", "aria-live": "assertive" });
  let timer = 0;

  function tick() {
    const { info, phaseEndsAt } = session.room;
    const leftMs = phaseEndsAt - performance.now();
    const seconds = Math.max(1, Math.ceil(leftMs / 1000));
    clearTimeout(timer);
    if (!info) return;
    title.textContent = heading(info);
    if (info.phase === "preparing") patch(number, [el("p.muted", "Making the maze…")]);
    else if (leftMs > 0) patch(number, [el("b", { "data-key": seconds }, seconds)]);
    if (leftMs > 1000) timer = setTimeout(tick, (leftMs % 1000) + 1);
  }
  session.listen(([type]) => type === "room" && tick(), signal);
  signal.addEventListener("abort", () => clearTimeout(timer));
  tick();
  setTitle("Get ready");
  // An eager key must not scroll anything.
  listenToKeys(() => {}, signal);

  const steers = session.seat && !session.seat.role;
  const controls = steers && controlsButton(() => session.tell("controls"));
  return el(
    "div.count-screen",
    { "data-rated": Boolean(session.room.info?.rated) },
    title,
    number,
    redrawn(signal, ["room", "controls"], el("div.count-details"), details),
    el("div.race-actions", controls, actions(signal)),
  );
}
