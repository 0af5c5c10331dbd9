// The buttons of a countdown and of a race: restart, give up, cancel and leave.
import { el } from "../../lib/dom.js";
import { isForGame } from "../controls.js";
import { redrawn } from "../parts.js";
import { session } from "../session.js";

/**
 * Unlike confirm(), a dialog lets the race and the connection go on behind it.
 * @param {HTMLElement} button
 * @param {string} question
 * @param {() => void} then
 */
function ask(button, question, then) {
  const dialog = el(
    "dialog.question.card",
    { "aria-label": question, onclose: () => dialog.remove() },
    el("h2", question),
    el(
      "form",
      { method: "dialog" },
      el("button.button", "No"),
      el("button.button.primary", { onclick: then }, button.textContent),
    ),
  );
  button.closest("main > *")?.append(dialog);
  dialog.showModal();
}

/**
 * @param {string} label
 * @param {string} type of the message that it sends
 * @param {string} [question]
 */
export function action(label, type, question) {
  const send = () => session.send(type);
  /** @param {{currentTarget: HTMLElement}} event */
  const onclick = ({ currentTarget }) => (question ? ask(currentTarget, question, send) : send());
  return el("button.button", { type: "button", "data-key": `${type} ${question}`, onclick }, label);
}

function canRestart() {
  const { info } = session.room;
  return Boolean(session.seat) && info?.settings.mode === "solo" && !info.event;
}

function buttons() {
  const { info, game } = session.room;
  const isRunning = game?.standings[session.you]?.status === "racing";
  const giveUp = info?.rated
    ? "Give up, and take last place?"
    : info?.event
      ? "Give up? This game still counts."
      : "Give up this race?";
  return [
    canRestart() && action(game ? "Restart" : "Go now", "restart"),
    isRunning && action("Give up", "forfeit", giveUp),
    session.isHost &&
      !(game && canRestart()) &&
      action("Cancel", "cancel", canRestart() ? undefined : "Cancel the race for everyone?"),
    !isRunning && action("Leave", "leave", session.seat && "Leave this room?"),
  ];
}

/**
 * R restarts a time trial, in a layout where it does not steer.
 * @param {AbortSignal} signal
 */
export function actions(signal) {
  /** @param {KeyboardEvent} event */
  const press = (event) => {
    const isR = event.key.toLowerCase() === "r" && !event.repeat && !event.defaultPrevented;
    if (isR && isForGame(event) && canRestart()) session.send("restart");
  };
  addEventListener("keydown", press, { signal });
  return redrawn(signal, ["room", "go", "standings"], el("div.race-buttons"), buttons);
}
