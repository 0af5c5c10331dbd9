// Where the player stands in an event, and the button for their next game in it.
import { FORMATS } from "../event/formats.js";
import { el, nameOf } from "../lib/dom.js";
import { count, ordinal, sentence } from "../lib/format.js";
import { firstPlace, timing } from "../parts/events.js";
import { poll, redrawn, sender } from "./parts.js";
import { session } from "./session.js";

/**
 * An event as a player gets it, with the fields about them.
 * @typedef {import("../lib/types.js").EventPage & {
 *   summary: {can_play?: boolean, why_not?: string, stage?: number, attempts_left?: number,
 *     place?: number, can_sign_up?: boolean, can_withdraw?: boolean},
 *   own?: {stages?: {attempts_left?: number}[]}[]}} OwnEvent
 */

const EVERY_MS = 2000;

/** @param {OwnEvent} page */
function standing({ summary, matches }) {
  const sides = matches?.[session.room.info?.event?.stage ?? -1]?.sides;
  if (sides && summary.state !== "closed") {
    const [one, other] = sides.map(({ name, wins = 0 }) => ({ name: nameOf(name ?? "?"), wins }));
    return [one.name, ` ${one.wins}–${other.wins} `, other.name];
  }
  const verb = summary.state === "closed" ? "came" : "are";
  return summary.place ? `You ${verb} ${ordinal(summary.place)} of ${summary.entrants}.` : "";
}

/** A time attack offers each maze that has attempts left. @param {OwnEvent} page */
function attempts({ summary: { id, stage: next, attempts_left = 0 }, plan, own }) {
  const { mazes = 1 } = plan;
  const buttons = Array.from({ length: mazes }, (_, stage) => {
    const left = own?.[0]?.stages?.[stage]?.attempts_left ?? plan.attempts ?? 0;
    const label = mazes > 1 ? `Play maze ${stage + 1} (${left} left)` : "Start an attempt";
    const look = { class: stage === next ? "button primary" : "button" };
    return left > 0 && sender(label, ["event_play", { event: id, stage }], look);
  });
  const words = `You have ${count(attempts_left, "attempt")} left. Each counts from go.`;
  return [el("p", words), el("p.actions", buttons)];
}

/** @param {OwnEvent} page */
function signUp({ summary: { id, can_sign_up, can_withdraw } }) {
  const primary = { class: "button primary" };
  if (can_sign_up) return el("p", sender("Sign up", ["event_sign_up", { event: id }], primary));
  const onclick = () =>
    confirm("Withdraw from this event?") && session.send("event_withdraw", { event: id });
  return can_withdraw && el("p", el("button.button", { "data-key": id, onclick }, "Withdraw"));
}

/** @param {OwnEvent} page */
function whatIsNext(page) {
  const { summary, matches } = page;
  const { id, state, format, stage = 0 } = summary;
  const { stageKind } = FORMATS[format];
  const { info } = session.room;
  if (state === "closed") return [el("p", firstPlace(summary))];
  if (info?.event && !session.seat)
    return [el("p", sender("Watch the next game", ["event_watch", { event: id }]))];
  if (!summary.can_play)
    return [el("p", sentence(summary.why_not ?? "you cannot play just now")), signUp(page)];
  if (stageKind === "maze") return attempts(page);
  const title = stageKind === "heat" ? `heat ${stage + 1}` : (matches?.[stage]?.title ?? "");
  const label = info?.event?.stage === stage ? "Next game" : "Check in";
  return [
    el("p", `Next for you: ${title}. `, timing(summary), "."),
    el("p", sender(label, ["event_play", { event: id }], { class: "button primary" })),
  ];
}

/**
 * It keeps itself up to date. It is for the event's own screen, and for the results of its games.
 * @param {AbortSignal} signal
 * @param {string} id
 */
export function eventNext(signal, id) {
  /** @type {OwnEvent | null} */
  let page = null;
  session.listen(([type, fields]) => {
    if (type === "event" && fields.summary.id.startsWith(id)) page = fields;
    if (type === "report") session.send("get_event", { event: id }); // After a sign-up or a withdrawal.
  }, signal);
  poll(signal, EVERY_MS, () => session.send("get_event", { event: id }));
  return redrawn(signal, ["event"], el("div.stack.event-next"), () =>
    page ? [standing(page) && el("p.standing", el("b", standing(page))), whatIsNext(page)] : [],
  );
}
