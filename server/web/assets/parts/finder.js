// The form that looks for a player.
import { goTo } from "../lib/address.js";
import { withQuery } from "../lib/api.js";
import { el } from "../lib/dom.js";

/**
 * @param {string} [name] to begin with
 * @param {(name: string) => string} [hrefFor] where it leads, if not to the player's page
 */
export function playerFinder(name = "", hrefFor = (name) => withQuery("#/player", { name })) {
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
    goTo(hrefFor(input.value.trim()));
  };
  return el(
    "form.finder",
    { role: "search", "data-keep": true, onsubmit },
    el("label", { for: input.id }, "Find a player by name"),
    input,
    el("button.button", "Find"),
  );
}
