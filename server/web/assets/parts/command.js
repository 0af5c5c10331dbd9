// A line to paste into a terminal, with a button that copies it.
import { el } from "../lib/dom.js";

const NOTICE_MS = 2500;

/**
 * The clipboard's API exists only on https and localhost, so elsewhere it copies a selection.
 * If even that is refused, the line stays selected for the visitor to copy.
 * @param {HTMLElement} code
 */
export async function copy(code) {
  try {
    await navigator.clipboard.writeText(code.textContent ?? "");
    return true;
  } catch {
    getSelection()?.selectAllChildren(code);
    return document.execCommand("copy");
  }
}

/**
 * @param {string} line
 * @param {string} what it is, as "the line to join"
 */
export function command(line, what) {
  // A digest is there for the program, so it is shown fainter than what a person reads.
  const pieces = line.split(/(--\w+ [0-9a-f]{64})/);
  const code = el(
    "code",
    pieces.map((piece, at) => el("span", { class: at % 2 ? "muted" : null }, piece)),
  );
  const notice = el("span.visually-hidden", { role: "status" });
  const button = el("button.button", { type: "button", "aria-label": `Copy ${what}` }, "Copy");
  let timer = 0;
  button.addEventListener("click", async () => {
    button.textContent = notice.textContent = (await copy(code)) ? "Copied" : "Selected";
    clearTimeout(timer);
    timer = setTimeout(() => {
      button.textContent = "Copy";
      notice.textContent = "";
    }, NOTICE_MS);
  });
  return el("div.command", { "data-key": line, "data-keep": true }, code, button, notice);
}
