// The navigator: the map with a sketch on it, what to do next, and a button for each order.
import { framesFor } from "../../canvas/frames.js";
import { legend } from "../../canvas/legend.js";
import { MazeView } from "../../canvas/maze_view.js";
import { el, nodesOf } from "../../lib/dom.js";
import { capitalised } from "../../lib/format.js";
import { patch } from "../../lib/patch.js";
import { runeTable } from "../../modes/ruins.js";
import { listenToKeys, listenToSwipes } from "../controls.js";
import { session } from "../session.js";
import { compassPoint, deed, phrase, say } from "./deck.js";
import { orders, SIDES, STONES, WAIT, WAY_NAMES } from "./phrases.js";
import { Sketch } from "./sketch.js";
import { sketchPicture } from "./sketch_picture.js";

/** @import { CoopGame } from "../../modes/coop.js" */

/**
 * What the next direction or tap does, other than draw the way.
 * @type {Record<string, {label: string, key: string, level: number, ask: string, order?: string, at?: string}>}
 */
const TOOLS = {
  place: {
    label: "Place",
    key: "e",
    level: 0,
    ask: "Tap a cell to put @ there. Or use the arrows, then Place.",
  },
  rubble: { label: "Pencil rubble", key: "r", level: 2, ask: "Rubble on which side of @?" },
  hole: { label: "Pencil a hole", key: "o", level: 2, ask: "A hole on which side of @?" },
  sleeper: { label: "Pencil a sleeper", key: "x", level: 5, ask: "A sleeper on which side of @?" },
  dig: { label: "Dig", key: "9", level: 2, ask: "Dig which way?", order: "Dig", at: "rubble" },
  bone: {
    label: "Throw the bone",
    key: "0",
    level: 5,
    ask: "Throw it which way?",
    order: "Throw the bone",
    at: "sleeper",
  },
};
const HELP =
  "@ is your guess of the explorer’s place. Draw a way from it with the arrows, by swiping, or by " +
  "tapping cells in a straight line, and send it. Monsters are shown where they will be at its end.";

/** A sketch outlasts a visit to another page. @type {WeakMap<CoopGame, Sketch>} */
const sketches = new WeakMap();

/**
 * Buttons that a small screen keeps in a sheet, which any of them closes.
 * @param {string} id
 * @param {...import("../../lib/dom.js").Child} children
 */
function sheet(id, ...children) {
  /** @param {MouseEvent} event */
  const onclick = ({ currentTarget }) =>
    /** @type {HTMLElement} */ (currentTarget).togglePopover(false);
  return el("div.quest-sheet", { id, popover: true, onclick }, ...children);
}

/**
 * @param {CoopGame} game
 * @param {import("../../canvas/maze.js").Maze} map
 * @param {AbortSignal} signal
 * @returns {import("./deck.js").Role}
 */
export function navigator(game, map, signal) {
  const sketch = sketches.get(game) ?? new Sketch(game, map);
  sketches.set(game, sketch);
  const { level = 0 } = game;
  const hasDoors = game.features.some(({ kind }) => kind === "seal");
  let picture = sketchPicture(game, sketch);
  const draw = framesFor((elapsedMs) => view.draw(picture, elapsedMs), signal);
  const view = new MazeView(draw, signal, "play");
  const [status, deck] = [el("div.quest-status", { role: "status" }), el("div.quest-desk")];
  let tool = "";
  let refusal = "";
  let hasSwiped = false;

  /**
   * Makes a handler of a change to the sketch, which puts the tool down and may be refused.
   * @template {unknown[]} Given
   * @param {(held: string, ...given: Given) => string | void} change
   * @returns {(...given: Given) => void}
   */
  const edit =
    (change) =>
    (...given) => {
      const held = tool;
      tool = "";
      refusal = change(held, ...given) || "";
      update();
    };

  const point = edit((held, /** @type {number} */ side) => {
    if (held === "place") return void ((tool = held), sketch.shift(side));
    if (TOOLS[held]?.order) return void (side && say(`${TOOLS[held].order} ${WAY_NAMES[side]}.`));
    if (sketch.from === undefined) return "First tap the cell where you think the explorer is.";
    return held && side ? sketch.pencil(held, side) : sketch.extend(side);
  });

  /** @param {number} cell */
  function tap(cell) {
    const { from } = sketch;
    const side = SIDES.find((one) => from !== undefined && map.beyond(from, one) === cell);
    const isTwin = !tool && sketch.sent === sketch.way.length && sketch.ringed.includes(cell);
    const places = from === undefined || tool === "place" || isTwin;
    if (places) edit(() => sketch.place(cell))();
    else if (!tool) edit(() => sketch.extendTo(cell))();
    else if (side) point(side);
  }

  const send = edit((held) => {
    if (held) return undefined;
    if (sketch.way.length === 0) return "Draw a way from @ first.";
    if (!sketch.capture && say(orders(sketch.way))) sketch.sent = sketch.way.length;
    return undefined;
  });

  /** An order needs no direction if the last report leaves only one. */
  const pickUp = edit((held, /** @type {string} */ name) => {
    const reported = sketch.report?.obstacles.filter(({ kind }) => kind === TOOLS[name].at) ?? [];
    tool = held === name ? "" : name;
    if (reported.length === 1) point(reported[0].side);
  });

  /** Says what to do next. It leaves the exits for the player to compare. */
  function advice() {
    const { way, sent, capture, from, report, ringed } = sketch;
    const fresh = sketch.isReportFresh && sent === way.length ? report : undefined;
    const unmarked = fresh?.obstacles.find(({ kind, side }) => !sketch.markAt(kind, side));
    if (tool || refusal) return [el("b", refusal || TOOLS[tool].ask)];
    if (capture)
      return [
        el(
          "b",
          `Turn ${capture} meets a ${level ? "guard" : "monster"}. Undo, then wait or step aside.`,
        ),
      ];
    if (fresh && ringed.length > 0 && !ringed.includes(from ?? -1))
      return [`The explorer is at a ringed ${fresh.landmark}. Tap the one whose exits fit.`];
    if (from === undefined) return ["Ask where they are, and tap the cell that fits."];
    if (unmarked) {
      const { kind, side } = unmarked;
      return [
        deed(
          `Pencil in the ${kind} ${WAY_NAMES[side]}`,
          "p",
          edit(() => sketch.pencil(kind, side)),
        ),
      ];
    }
    if (fresh?.hasRunes) return ["Look up the runes in your table, and name the stone."];
    if (way.length > 0)
      return [el("span", el("b", sent < way.length ? "To send: " : "Still to go: "), orders(way))];
    return [`Draw a way from @ to the star.${level ? " If the exits differ, try the twin." : ""}`];
  }

  /** @param {string} name */
  function toolButton(name) {
    const { label, key } = TOOLS[name];
    return deed(label, key, () => pickUp(name), { "aria-pressed": String(tool === name) });
  }

  function ruinsOrders() {
    const tools = Object.keys(TOOLS).filter(
      (name) => TOOLS[name].level && TOOLS[name].level <= level,
    );
    const stones = STONES.map((stone, i) =>
      deed(capitalised(stone), String(3 + i), () => say(`Press the ${stone} stone.`), {
        "data-stone": stone,
      }),
    );
    return [
      el(
        "div.quest-deeds",
        deed(
          "Other twin",
          "n",
          edit(() => sketch.jump()),
        ),
        toolButton("place"),
        tools.length > 0 && el("button.button.sheet-opener", { popovertarget: "tools" }, "Tools"),
        hasDoors && el("button.button.sheet-opener", { popovertarget: "runes" }, "Runes"),
      ),
      tools.length > 0 && sheet("tools", el("div.quest-deeds", tools.map(toolButton))),
      hasDoors &&
        sheet(
          "runes",
          runeTable(game.runes ?? []),
          el("div.quest-stones", { role: "group", "aria-label": "Order a stone" }, stones),
        ),
    ];
  }

  function classicOrders() {
    const pull = () =>
      session.send("lever", { open: game.journey?.open === "amber" ? "violet" : "amber" });
    const flares = game.journey?.flares;
    return [
      el(
        "div.quest-deeds",
        deed("Lever", "l", pull),
        deed(`Flare (${flares})`, "f", () => session.send("flare"), { disabled: !flares }),
        toolButton("place"),
        el("button.button.sheet-opener", { popovertarget: "tools" }, "Say"),
      ),
      sheet("tools", el("div.quest-deeds", phrase("Wait.", "3"), phrase("Lever pulled.", "4"))),
    ];
  }

  function update() {
    sketch.catchUp();
    picture = sketchPicture(game, sketch);
    draw();
    const isReady = sketch.sent < sketch.way.length && !sketch.capture;
    const compass = el(
      "div.compass",
      SIDES.map((side) => compassPoint(side, () => point(side))),
      deed(
        "Undo",
        "Backspace",
        edit(() => sketch.undo()),
      ),
      deed("Wait", ".", () => point(WAIT)),
    );
    const talk = el(
      "div.quest-phrases",
      deed("Send the way", "Enter", send, { class: isReady ? "button primary" : "button" }),
      deed("Where?", "1", () => say("Where are you?")),
      phrase("Stop!", "2"),
    );
    patch(status, nodesOf(advice()));
    patch(
      deck,
      nodesOf([el("div.quest-deck", compass, talk), ...(level ? ruinsOrders() : classicOrders())]),
    );
  }

  listenToKeys((side) => point(side), signal);
  addEventListener("keydown", ({ key }) => key === "Escape" && edit(() => {})(), { signal });
  listenToSwipes(view.element, (side) => {
    hasSwiped = true;
    point(side);
  });
  view.element.addEventListener("pointerdown", () => (hasSwiped = false));
  view.element.addEventListener("click", (event) => {
    const cell = event.target instanceof HTMLCanvasElement ? view.cellAt(event) : undefined;
    if (cell !== undefined && !hasSwiped) tap(cell);
  });
  return {
    parts: [el("div.quest-map.panel", view.element), el("div.quest-controls", status, deck)],
    update,
    pinned: () => sketch.report?.text,
    help: [el("p", HELP), legend(game.mode.legends.live, signal)],
  };
}
