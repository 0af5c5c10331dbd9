// The chat of the room or of the lobby, as a part that any screen can hold.
import { chip } from "../canvas/badges.js";
import { el, nameOf } from "../lib/dom.js";
import { session } from "./session.js";

/** The server takes 600 bytes, and one UTF-16 unit needs at most three. */
const MOST_LETTERS = 200;

/** @param {import("../watch/room.js").ChatLine} line */
function drawLine({ name, text, badge }) {
  return name
    ? el("p", badge && chip(badge), el("b", nameOf(name)), " ", nameOf(text))
    : el("p.muted", nameOf(text));
}

/**
 * Its log takes the height that the screen gives it. Keys typed in it never reach a game.
 * @param {AbortSignal} signal
 */
export function chatBox(signal) {
  const inRoom = session.room.info !== null;
  const log = el("div.chat-log", { role: "log", "aria-label": "Chat", tabindex: 0 });
  const input = el("input.field", {
    "aria-label": "Say something",
    placeholder: "Say something",
    maxlength: MOST_LETTERS,
    autocomplete: "off",
    enterkeyhint: "send",
    /** @param {KeyboardEvent} event */
    onkeydown(event) {
      event.stopPropagation();
      if (event.key === "Escape") input.blur();
    },
  });

  /** @param {SubmitEvent} event */
  function onsubmit(event) {
    event.preventDefault();
    const text = input.value.replace(/\s+/g, " ").trim();
    if (text && session.send(inRoom ? "say" : "lobby_say", { text })) input.value = "";
  }

  // Lines are only added, so that a screen reader says each one once.
  /** @type {import("../watch/room.js").ChatLine | undefined} */
  let last;
  function update() {
    const lines = inRoom ? session.room.chat : session.lobbyChat;
    if (lines.at(-1) === last) return;
    log.firstElementChild?.append(...lines.slice(last ? lines.indexOf(last) + 1 : 0).map(drawLine));
    for (const line of [...log.querySelectorAll("p")].slice(0, -lines.length)) line.remove();
    last = lines.at(-1);
  }

  log.append(el("div"));
  session.listen(update, signal);
  update();
  return el(
    "div.chat-box",
    { "data-keep": true },
    log,
    el("form.field-row", { onsubmit }, input, el("button.button", "Send")),
  );
}
