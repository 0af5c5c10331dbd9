// A line to paste into a terminal, with a button that copies it.
import { el } from "../lib/dom.js";

const NOTICE_MS = 2500;

/**
 * The clipboard's API exists only on https and localhost, so a selection is the way elsewhere.
 * If even that is refused, the line stays selected for the visitor to copy.
 * @param {HTMLElement} code
 */
async function copy(code) {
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
  const code = el("code", null, line);
  const notice = el("span", { class: "visually-hidden", role: "status" });
  const button = el("button", { class: "button", type: "button", "aria-label": `Copy ${what}` }, "Copy");
  let timer = 0;
  button.addEventListener("click", async () => {
    button.textContent = notice.textContent = (await copy(code)) ? "Copied" : "Selected";
    clearTimeout(timer);
    timer = setTimeout(() => {
      button.textContent = "Copy";
      notice.textContent = "";
    }, NOTICE_MS);
  });
  return el("div", { class: "command", "data-key": line, "data-keep": true }, code, button, notice);
}
