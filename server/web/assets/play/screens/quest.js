// A quest under way. The bar, the partner's last words and the chat are the same for every role.
import { chip } from "../../canvas/badges.js";
import { el, nameOf, nodesOf, setText, setTitle } from "../../lib/dom.js";
import { capitalised, duration } from "../../lib/format.js";
import { levelTitle } from "../../lib/levels.js";
import { patch } from "../../lib/patch.js";
import { MOST_STRIKES } from "../../modes/ruins.js";
import { chatBox } from "../chat.js";
import { briefing } from "../quest/briefing.js";
import { deed, listenToShortcuts } from "../quest/deck.js";
import { explorer } from "../quest/explorer.js";
import { navigator } from "../quest/navigator.js";
import { spectator } from "../quest/spectator.js";
import { action } from "../race/actions.js";
import { session } from "../session.js";
import { soundSwitch } from "../sound.js";

const TICK_MS = 250;
const ROLE_NAMES = ["explorer", "navigator"];

/** @import { CoopGame } from "../../modes/coop.js" */

/** @param {CoopGame} game */
function tally({ journey, level }) {
  const { strikes = 0, open } = journey ?? {};
  if (!level) return open ? `${capitalised(open)} open` : "";
  return `Strikes ${strikes}/${MOST_STRIKES}`;
}

/**
 * Until the partner has spoken, the briefing stands here.
 * @param {CoopGame} game
 * @param {number} you
 * @param {string} [pinned] an earlier line
 */
function lastWords({ journey, said, racers }, you, pinned) {
  if (journey?.paused) return [el("b", "Paused. "), "A partner is reconnecting."];
  const lines = racers.flatMap((racer, role) => {
    const text = role !== you && said[role]?.text;
    const earlier = pinned && pinned !== text && el("span.muted", nameOf(pinned), " ");
    return text ? el("span", chip(racer), " ", earlier, nameOf(text), " ") : [];
  });
  if (lines.length > 0) return lines;
  return [el("span.muted", briefing()?.lastChild?.textContent ?? "You are watching.")];
}

/** @param {boolean} isPlaying */
function exits(isPlaying) {
  return el(
    "div.quest-deeds",
    isPlaying && action("Give up", "forfeit", "Give up? That ends the game for you both."),
    session.isHost && !isPlaying && action("Cancel", "cancel", "Cancel the game for everyone?"),
    action("Leave", "leave", isPlaying ? "Leave? That ends the game for you both." : undefined),
    soundSwitch(),
  );
}

/** @type {import("../screens.js").Open} */
export function open(signal) {
  const game = /** @type {CoopGame} */ (session.room.game);
  const { you } = session;
  const name = ROLE_NAMES[you] ?? "spectator";
  const [clock, figure, help] = [
    el("span.time", { role: "timer" }),
    el("span.quest-tally"),
    el("div.quest-help"),
  ];
  const talk = el("p.quest-talk", { "aria-live": "polite" });
  const chat = chatBox(signal);
  const close = el(
    "button.button.sheet-opener",
    { popovertarget: "quest-more" },
    "Back to the game",
  );
  const more = el(
    "aside.quest-more",
    { id: "quest-more", popover: true },
    close,
    briefing(),
    help,
    chat,
    exits(you >= 0),
  );
  const write = () => {
    if (more.offsetWidth === 0) more.showPopover();
    chat.querySelector("input")?.focus();
  };
  const bar = el(
    "header",
    el(
      "h1",
      capitalised(name),
      game.level && el("span.muted", ` · Level ${game.level}: ${levelTitle(game.level)}`),
    ),
    figure,
    clock,
    deed("Chat", "t", write, { hidden: true }),
    el(
      "button.button.sheet-opener",
      { popovertarget: "quest-more", "aria-label": "Chat, help and leaving" },
      "Chat…",
    ),
  );
  const screen = el("div.quest", { "data-role": name }, bar, talk, more);
  listenToShortcuts(screen, signal);
  chat.addEventListener("submit", () => {
    chat.querySelector("input")?.blur();
    more.togglePopover(false);
  });

  /** The navigator's map comes just after the start. */
  function begin() {
    const made =
      you === 0
        ? explorer(game, signal)
        : you < 0
          ? spectator(game, signal)
          : game.maze && navigator(game, game.maze, signal);
    talk.after(...nodesOf(made?.parts ?? []));
    help.append(...nodesOf(made?.help ?? []));
    return made;
  }

  let role = begin();
  const tick = () =>
    setText(clock, duration(game.clockMs(performance.now())).replace(/\.\d+$/, ""));
  function update() {
    (role ??= begin())?.update();
    setText(figure, tally(game));
    figure.toggleAttribute("data-struck", Boolean(game.journey?.strikes));
    patch(talk, nodesOf(lastWords(game, you, role?.pinned?.())));
    tick();
  }

  const timer = setInterval(tick, TICK_MS);
  signal.addEventListener("abort", () => clearInterval(timer));
  session.listen(() => signal.aborted || update(), signal);
  update();
  setTitle(capitalised(name));
  return screen;
}
