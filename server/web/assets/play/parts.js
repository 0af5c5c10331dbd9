// The pieces that the screens outside a game share.
import { el, nodesOf } from "../lib/dom.js";
import { sentence } from "../lib/format.js";
import { patch } from "../lib/patch.js";
import { session } from "./session.js";

/** @import { Attributes, Child } from "../lib/dom.js" */

/**
 * An element that is drawn again after each message of these types.
 * @param {AbortSignal} signal
 * @param {string[]} types
 * @param {HTMLElement} element
 * @param {() => Child[]} draw
 */
export function redrawn(signal, types, element, draw) {
  const update = () => patch(element, nodesOf(draw()));
  session.listen(([type]) => types.includes(type) && update(), signal);
  update();
  return element;
}

/**
 * Asks now, after each reconnection, and every so often while the tab is in view.
 * @param {AbortSignal} signal
 * @param {number} everyMs
 * @param {() => void} ask
 */
export function poll(signal, everyMs, ask) {
  const timer = setInterval(() => document.hidden || ask(), everyMs);
  signal.addEventListener("abort", () => clearInterval(timer));
  session.listen(([type]) => type === "welcome" && ask(), signal);
  ask();
}

/**
 * A button that sends a message. A redrawing keeps its listener, so the message is its key.
 * @param {string} label
 * @param {import("../game/wire.js").Message} message
 * @param {Attributes} [attributes]
 */
export function sender(label, message, attributes = {}) {
  const onclick = () => session.send(...message);
  return el("button.button", { "data-key": JSON.stringify(message), onclick }, attributes, label);
}

/**
 * A form of one field and one button.
 * @param {{label: string, button: string, isPrimary?: boolean}} words
 * @param {Attributes} attributes the field's
 * @param {(text: string) => void} submit
 */
export function oneField({ label, button, isPrimary }, attributes, submit) {
  const plain = { autocomplete: "off", autocapitalize: "off", spellcheck: "false" };
  const input = el("input.field", { required: true, enterkeyhint: "go", ...plain, ...attributes });
  /** @param {SubmitEvent} event */
  const onsubmit = (event) => {
    event.preventDefault();
    submit(input.value);
  };
  return el(
    "form.field-row",
    { onsubmit, "data-keep": true },
    el("label", el("span", label), input),
    el(isPrimary ? "button.button.primary" : "button.button", button),
  );
}

function whyGuest() {
  const { welcome, challenge, login, token } = session.connection;
  if (!challenge.server) return "This server keeps no records.";
  if (!challenge.takes_names)
    return "This page is not on HTTPS, so it cannot keep a name safe. The host can change that.";
  if (!login.name) return "Choose a name to be ranked.";
  if (!token)
    return "This browser blocks storage, so it cannot keep a name. Allow it for this site.";
  return sentence(welcome?.why_guest ?? "");
}

export function guestNote() {
  return (
    Boolean(session.connection.welcome?.guest) &&
    el("p.note", el("b", "You are a guest, and your times are not ranked. "), whyGuest())
  );
}
