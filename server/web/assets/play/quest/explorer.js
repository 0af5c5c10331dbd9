// The explorer: the story, a compass of the exits, and buttons for what this room offers.
import { el, nodesOf } from "../../lib/dom.js";
import { capitalised } from "../../lib/format.js";
import { patch } from "../../lib/patch.js";
import { paragraph } from "../../modes/coop_panel.js";
import { coloursHeld } from "../../modes/quest.js";
import { listenToKeys } from "../controls.js";
import { session } from "../session.js";
import { compassPoint, deed, phrase, say } from "./deck.js";
import { orders, ordersIn, SIDES, STONES, WAIT, WAY_NAMES } from "./phrases.js";
import { Walker } from "./walker.js";

/** @import { RuinsScene, Scene } from "../../game/wire.js" */

/** The next report begins with one of these. @type {Record<string, string>} */
const NEWS = {
  walked: "",
  unsealed: "The door is open. ",
  wrong_stone: "Wrong stone! ",
  dug: "I dug through. ",
  lured: "The sleeper has gone. ",
  caught: "I was caught! ",
};
/** These stopped a step, which is then still to do. */
const BLOCKED = ["wall", "locked", "gate_shut", "rubble", "sealed", "refused"];
const TOOLS = /** @type {const} */ ([
  { tool: "pick", at: "rubble", verb: "dig", ask: "Shall I dig?", label: "Dig", keys: "56" },
  {
    tool: "bone",
    at: "snores",
    verb: "lure",
    ask: "Shall I throw the bone?",
    label: "Throw",
    keys: "78",
  },
]);

/**
 * @param {Scene} scene
 * @param {number} side
 */
function remarkOn({ exits = 0, barriers = [], ruins }, side) {
  const barrier = barriers.find(({ direction, passable }) => direction === side && !passable);
  const { snores = 0, seal = 0, rubble = 0, holes = 0 } = ruins ?? {};
  const found = Object.entries({ snore: snores, sealed: seal, rubble, hole: holes, wall: ~exits });
  if (barrier) return ["amber", "violet"].includes(barrier.colour) ? "shut" : "locked";
  return found.find(([, sides]) => sides & side)?.[0] ?? "";
}

/** @param {Scene} scene */
function carried({ ruins, keys = 0 }) {
  const things = [
    ruins?.pick && "a pick",
    ruins?.bone && "a bone",
    ...coloursHeld(keys).map((colour) => `the ${colour} key`),
  ];
  return `You carry ${new Intl.ListFormat("en-GB").format(["a lamp", ...things].filter((thing) => typeof thing === "string"))}.`;
}

/**
 * @param {import("../../modes/coop.js").CoopGame} game
 * @param {AbortSignal} signal
 * @returns {import("./deck.js").Role}
 */
export function explorer(game, signal) {
  const walker = new Walker(game, signal);
  const story = el("div", { role: "log", "aria-label": "The story" });
  const page = el("div.quest-tale.panel", story);
  const [status, deeds, deck] = [el("p.quest-status"), el("div.quest-deeds"), el("div.quest-deck")];
  /** @type {Scene | undefined} */
  let told;
  /** @type {unknown} */
  let heard;
  /** What is left of the partner's last way, while the explorer keeps to it. @type {number[]} */
  let toDo = [];
  /** The partner's last order to use a stone or a tool, until something happens. @type {string | undefined} */
  let bidding;
  let news = "";
  let isReported = false;
  let isReportDue = false;
  /** The stones and tools that have been tried in this room, so that none is by a double tap. */
  const tried = new Set();

  function report() {
    isReportDue = true;
    update();
  }

  /**
   * Its key only reaches it, and Enter then presses it, so that a stray key costs nothing.
   * @param {string} label
   * @param {string} key
   * @param {{verb: string, stone?: string, direction?: number}} act
   */
  function risk(label, key, act) {
    /** @param {MouseEvent} event */
    function onclick({ isTrusted, currentTarget }) {
      if (!isTrusted) /** @type {HTMLElement} */ (currentTarget).focus();
      else if (walker.isAtRest && session.send("act", act)) tried.add(label);
      update();
    }
    return deed(label, key, onclick, { "data-stone": act.stone, disabled: tried.has(label) });
  }

  /** @param {RuinsScene} room */
  function offers(room) {
    const first = STONES.find((stone) => !tried.has(capitalised(stone)));
    const stones = STONES.map((stone) =>
      risk(capitalised(stone), stone === first ? "4" : "", { verb: "press", stone }),
    );
    const tools = TOOLS.flatMap(({ tool, at, verb, ask, label, keys }) => {
      const sides = SIDES.filter((side) => room[tool] && room[at] & side);
      const uses = sides.map((direction) =>
        risk(`${label} ${WAY_NAMES[direction]}, +10 s`, keys[1], { verb, direction }),
      );
      return sides.length ? [phrase(ask, keys[0]), ...uses] : [];
    });
    return [
      room.seal > 0 &&
        el("div.quest-stones", { role: "group", "aria-label": "Press a stone" }, stones),
      tools,
    ];
  }

  /** @param {Scene} scene */
  function take(scene) {
    const way = walker.wayOf(scene);
    if (way !== undefined && !BLOCKED.includes(scene.event))
      toDo = toDo[0] === way ? toDo.slice(1) : [];
    if (scene.event === "caught") toDo = [];
    if (scene.text !== told?.text || scene.event === "unsealed") tried.clear();
    if (scene.text !== told?.text || NEWS[scene.event]) isReported = false;
    if (scene.ruins) news = NEWS[scene.event] ?? news;
    // What changes in a room is added below its description, which stays bright.
    const line = paragraph(scene);
    if (scene.text !== told?.text) story.append(el("div"));
    if (line.textContent) story.lastElementChild?.append(line);
    if (story.childElementCount > game.story.length) story.firstElementChild?.remove();
    told = scene;
    bidding = undefined;
  }

  function update() {
    for (const scene of game.story.slice(told ? game.story.indexOf(told) + 1 : 0)) take(scene);
    const order = game.said[1];
    if (order && order !== heard && order.turns === game.journey?.turns)
      toDo = ordersIn(order.text) ?? toDo;
    if (order && order !== heard && /\b(Press the|Dig|Throw the) /.test(order.text))
      bidding = order.text;
    heard = order;
    const scene = told;
    if (!scene) return;
    if (isReportDue && walker.isAtRest) {
      isReported = say(news + (scene.ruins?.report ?? scene.report));
      [news, isReportDue] = ["", false];
    }

    const points = SIDES.map((side) => {
      const remark = remarkOn(scene, side);
      const state = { "data-remark": remark, "data-next": toDo[0] === side };
      return compassPoint(side, (event) => walker.order(side, event.timeStamp), remark, state);
    });
    const wait = deed("Wait", ".", () => walker.order(WAIT, performance.now()), {
      "data-next": toDo[0] === WAIT,
    });
    const isUrged =
      !isReported &&
      (toDo.length === 0 ||
        ["sealed", "rubble", "snore", "locked"].includes(remarkOn(scene, toDo[0])));
    const talk = [
      deed("Report this room", "1", report, { class: isUrged ? "button primary" : "button" }),
      phrase("Which way?", "2"),
      scene.ruins?.seal && phrase("Which stone?", "3"),
      !scene.ruins && phrase("Pull the lever!", "3"),
    ];
    patch(
      status,
      nodesOf(
        toDo.length ? [el("b", "Still to do: "), orders(toDo)] : [el("span.muted", carried(scene))],
      ),
    );
    patch(
      deeds,
      nodesOf(
        scene.ruins
          ? offers(scene.ruins)
          : [phrase("I hear a monster.", "4"), phrase("I am lost.", "5")],
      ),
    );
    patch(deck, [
      el("div.compass", points, wait),
      el(
        "div.quest-phrases",
        talk.filter((one) => one instanceof Node),
      ),
    ]);
  }

  listenToKeys((way, at) => walker.order(way, at), signal);
  const help =
    "Walk with the compass, the arrows or WASD. Your partner cannot see you, so report what you find.";
  return {
    parts: [page, el("div.quest-controls", status, deeds, deck)],
    update,
    help: [el("p", help)],
    pinned: () => bidding,
  };
}
