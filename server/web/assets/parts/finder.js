// The form that goes to a player's page.
import { withQuery } from "../lib/api.js";
import { el } from "../lib/dom.js";

/** @param {string} [name] to begin with */
export function playerFinder(name = "") {
  const input = el("input", {
    id: "player-name",
    type: "search",
    value: name,
    required: true,
    pattern: ".*\\S.*",
    maxlength: 240,
    autocomplete: "off",
    autocapitalize: "off",
    spellcheck: "false",
  });
  /** @param {SubmitEvent} event */
  const onsubmit = (event) => {
    event.preventDefault();
    location.hash = withQuery("#/player", { name: input.value.trim() });
  };
  return el(
    "form.finder",
    { role: "search", "data-keep": true, onsubmit },
    el("label", { for: input.id }, "Find a player by name"),
    input,
    el("button.button", "Find"),
  );
}
