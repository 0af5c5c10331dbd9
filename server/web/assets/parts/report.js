// The form that reports a run or a name to the moderators. It needs a server that lets browsers play.
import { el, setText } from "../lib/dom.js";
import { sentence } from "../lib/format.js";

/** 600 bytes are allowed, and a character of a field takes at most three. */
const MOST_CHARACTERS = 200;

/** @param {{run: string} | {name: string}} subject */
export function reportForm(subject) {
  const input = el("input.field", { name: "reason", maxlength: MOST_CHARACTERS, autocomplete: "off" });
  // A replay takes Space, F and the arrows for itself.
  input.addEventListener("keydown", (event) => event.stopPropagation());
  const answer = el("p", { role: "status" });
  /** @param {SubmitEvent} event */
  const onsubmit = async (event) => {
    event.preventDefault();
    setText(answer, "Sending…");
    const { askAsGuest } = await import("../play/connection.js");
    const reason = input.value.replace(/\s+/g, " ").trim();
    const [, fields] = (await askAsGuest(["file_report", { ...subject, reason }], "report")) ?? [];
    setText(answer, fields?.text ?? sentence(fields?.message ?? "the server cannot be reached"));
  };
  return el(
    "details.fold.report",
    { "data-keep": true },
    el("summary", "run" in subject ? "Report this run" : "Report this name"),
    el(
      "form.field-row",
      { onsubmit },
      el("label", el("span", "What should the moderators look for?"), input),
      el("button.button", "Send"),
    ),
    answer,
  );
}
