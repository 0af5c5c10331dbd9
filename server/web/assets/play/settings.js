// A room's settings: controls for its host, and a list for the others.
import { el } from "../lib/dom.js";
import { span } from "../lib/format.js";
import { LEVEL_PRESETS, presetWords } from "../lib/levels.js";
import { facts } from "../parts/layout.js";
import { oneField, redrawn } from "./parts.js";
import { session } from "./session.js";

/**
 * @typedef {import("../game/wire.js").RoomInfo["settings"]} Settings
 * @typedef {object} Row
 * @property {string} label
 * @property {string[]} games the keys of GAMES that have this setting
 * @property {(string | number)[]} values those on offer; the present one is added to them
 * @property {(settings: Settings) => string | number} read
 * @property {(value: string) => string} [words]
 * @property {(value: string) => object} write gives the fields of `configure`
 * @property {boolean} [isRare] it is folded away
 */

/** @type {Record<string, {title: string, fields: object}>} */
export const GAMES = {
  race: { title: "Race", fields: { mode: "race" } },
  ruins: { title: "Co-op: the ruins", fields: { mode: "ruins" } },
  coop: { title: "Co-op: classic", fields: { mode: "coop" } },
  solo: { title: "Time trial", fields: { mode: "solo" } },
  average: { title: "Average of five", fields: { mode: "solo", average: true } },
  daily: { title: "Daily maze", fields: { mode: "solo", daily: true } },
};

/** @param {Settings} settings */
export function gameOf({ daily, average, mode }) {
  return daily ? "daily" : average ? "average" : mode;
}

const SHAPED = ["race", "coop", "solo"];
const SHARED = [...SHAPED, "ruins", "average"];
const ALGORITHMS =
  "backtracker prim wilson kruskal hunt-and-kill growing-tree eller division sidewinder " +
  "binary-tree mixed";

/** @type {Row[]} */
const ROWS = [
  {
    label: "Mode",
    games: Object.keys(GAMES),
    values: Object.keys(GAMES),
    read: gameOf,
    words: (game) => GAMES[game]?.title ?? game,
    write: (game) => ({ daily: false, average: false, ...GAMES[game].fields }),
  },
  {
    label: "Maze",
    games: [...SHAPED, "average"],
    values: ["easy", "normal", "hard", "circuit", "marathon"],
    read: ({ maze }) => maze?.preset ?? "custom",
    write: (preset) => ({ maze: { preset } }),
  },
  {
    label: "Level",
    games: ["ruins"],
    values: LEVEL_PRESETS,
    words: presetWords,
    read: ({ maze }) => maze?.preset ?? "custom",
    write: (preset) => ({ maze: { preset } }),
  },
  {
    label: "Size",
    games: SHAPED,
    values: ["6×4", "10×8", "14×11", "20×16", "30×20", "50×50", "80×80", "128×128", "256×256"],
    read: ({ maze }) => `${maze?.width}×${maze?.height}`,
    write(size) {
      const [width, height] = size.split("×").map(Number);
      return { maze: { width, height } };
    },
  },
  {
    label: "Fog",
    games: ["race", "solo", "average"],
    values: [0, 4, 6, 8, 12],
    read: ({ fog }) => fog ?? 0,
    words: (fog) => (fog === "0" ? "off" : `see ${fog} steps`),
    write: (fog) => ({ fog: Number(fog) }),
  },
  {
    label: "Pace",
    games: SHARED,
    values: [20, 40, 60, 80, 100, 150, 250, 500],
    read: ({ step_ms }) => step_ms,
    words: (ms) => `${ms} ms a step`,
    write: (ms) => ({ step_ms: Number(ms) }),
  },
  {
    label: "Match",
    games: ["race"],
    values: [0, 1, 2, 3, 4, 5, 7, 10],
    read: ({ first_to }) => first_to ?? 0,
    words: (wins) => (wins === "0" ? "single races" : `first to ${wins}`),
    write: (wins) => ({ first_to: Number(wins) }),
  },
  {
    label: "Finish window",
    games: ["race"],
    values: [0, "auto", 5, 10, 20, 30, 60, 120],
    read: ({ auto_window, finish_window_s }) => (auto_window ? "auto" : (finish_window_s ?? 0)),
    words: (s) => (s === "0" ? "off" : s === "auto" ? "automatic" : `${s} s after the first`),
    write: (s) => (s === "auto" ? { auto_window: true } : { finish_window_s: Number(s) }),
  },
  {
    label: "Listed",
    games: SHARED,
    values: ["public", "private"],
    read: (settings) => (settings.private ? "private" : "public"),
    write: (kind) => ({ private: kind === "private" }),
  },
  {
    label: "Algorithm",
    games: SHAPED,
    values: ALGORITHMS.split(" "),
    isRare: true,
    read: ({ maze }) => maze?.algorithm ?? "backtracker",
    write: (algorithm) => ({ maze: { algorithm } }),
  },
  {
    label: "Loops",
    games: SHAPED,
    values: [0, 10, 20, 30, 50, 100],
    isRare: true,
    read: ({ maze }) => maze?.loops ?? 0,
    words: (percent) => (percent === "0" ? "none" : `${percent}%`),
    write: (percent) => ({ maze: { loops: Number(percent) } }),
  },
  {
    label: "Start and exit",
    games: SHAPED,
    values: ["corners", "random", "farthest"],
    isRare: true,
    read: ({ maze }) => maze?.ends ?? "corners",
    write: (ends) => ({ maze: { ends } }),
  },
  {
    label: "Time limit",
    games: SHARED,
    values: [0, 30, 60, 120, 300, 600, 1800, 3600],
    isRare: true,
    read: ({ time_limit_s }) => time_limit_s ?? 0,
    words: (s) => (s === "0" ? "automatic" : span(Number(s))),
    write: (s) => ({ time_limit_s: Number(s) }),
  },
  {
    label: "Countdown",
    games: SHARED,
    values: [0, 1, 3, 5, 10, 30],
    isRare: true,
    read: ({ countdown_s }) => countdown_s ?? 0,
    words: (s) => `${s} s`,
    write: (s) => ({ countdown_s: Number(s) }),
  },
  {
    label: "Spectators",
    games: SHARED,
    values: ["blind", "see"],
    isRare: true,
    read: ({ open_fog }) => (open_fog ? "see" : "blind"),
    words: (kind) => (kind === "see" ? "see all (unranked)" : "see no secrets"),
    write: (kind) => ({ open_fog: kind === "see" }),
  },
];

/**
 * @param {Row} row
 * @param {Settings} settings
 */
function control({ label, values, read, words = String, write }, settings) {
  const present = String(read(settings));
  const options = [...new Set([...values.map(String), present])].map((value) =>
    el("option", { value, "data-key": value }, words(value)),
  );
  /** @param {{target: HTMLSelectElement}} event */
  const onchange = ({ target }) => session.send("configure", write(target.value));
  const select = el("select.field", { name: label, "data-value": present, onchange }, options);
  return el("label", { "data-key": label }, el("span", label), select);
}

/** @param {string} seed what starts like a maze's ID is read as one, and "" forgets the seed */
function setSeed(seed) {
  const maze = !seed ? { forget_seed: true } : seed.startsWith("m1-") ? { id: seed } : { seed };
  session.send("configure", { maze });
}

function draw() {
  const { info } = session.room;
  if (!info) return [];
  const { settings } = info;
  const game = gameOf(settings);
  const rows = ROWS.filter(({ games }) => games.includes(game));
  if (!session.isHost) {
    // An event has its own rules for matches, and for who may come in.
    const hidden = info.event ? ["Match", "Finish window", "Listed"] : [];
    const usual = rows.filter(({ isRare, label }) => !isRare && !hidden.includes(label));
    return [
      facts(usual.map(({ label, read, words = String }) => [label, words(`${read(settings)}`)])),
    ];
  }
  /** @param {boolean} areRare */
  const controls = (areRare) =>
    rows.filter(({ isRare = false }) => isRare === areRare).map((row) => control(row, settings));
  const password = oneField(
    { label: "Password (empty for none)", button: "Set" },
    { name: "password", required: false, maxlength: 128 },
    (password) => session.send("configure", { password }),
  );
  const seed = oneField(
    { label: "Seed or maze ID (empty for a secret one)", button: "Set" },
    { name: "seed", required: false, maxlength: 200 },
    (text) => setSeed(text.trim()),
  );
  return [
    el("div.setting-grid", controls(false)),
    game !== "daily" &&
      el(
        "details.fold",
        { open: Boolean(document.querySelector(".settings details[open]")) },
        el("summary", "Password, seed and more"),
        el("div.setting-grid", controls(true)),
        el("div", { "data-key": "password" }, password),
        game !== "average" && el("div", { "data-key": "seed" }, seed),
      ),
  ];
}

/** @param {AbortSignal} signal */
export function settingsPanel(signal) {
  const panel = redrawn(signal, ["room"], el("div.stack.settings"), draw);
  // A choice that the server refused goes back to the room's value.
  const showValues = () => {
    for (const select of panel.querySelectorAll("select"))
      select.value = select.dataset.value ?? "";
  };
  session.listen(([type]) => (type === "room" || type === "error") && showValues(), signal);
  showValues();
  return panel;
}
