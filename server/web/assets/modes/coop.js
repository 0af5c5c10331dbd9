// Co-op: an explorer walks a quest, and a navigator who has the map guides them.
import { Game } from "../game/game.js";
import { together } from "../game/words.js";
import { againstPar, count, duration } from "../lib/format.js";
import { CoopPanel, SCENES_SHOWN } from "./coop_panel.js";
import { keysAlong } from "./quest.js";
import { QUEST_LEGEND, questOverlay } from "./quest_map.js";

/** @import { Chart, Feature, Journey, Message, RuneRow, Scene } from "../game/wire.js" */

export class CoopGame extends Game {
  /** @type {Feature[]} */
  features = [];
  /** @type {Journey | null} */
  journey = null;
  /** @type {Scene[]} */
  story = [];
  keys = 0;
  /** Of the ruins. @type {number | undefined} */
  level;
  /** @type {RuneRow[] | undefined} */
  runes;
  /** The explorer's last step, which the next one must follow. */
  lastStep = { seq: 0, stamp: 0 };
  /** What each role said last, and after how many turns. @type {({text: string, turns: number} | undefined)[]} */
  said = [];

  /** @param {number} elapsedMs */
  runningMs(elapsedMs) {
    const { journey } = this;
    if (!journey) return 0;
    const isHeld = journey.paused && !this.results;
    return (isHeld ? journey.elapsed_ms - this.offClockMs : elapsedMs) + journey.penalty_ms;
  }

  /**
   * @param {Message} message
   * @param {number} now
   */
  take(message, now) {
    super.take(message, now);
    const [type, fields] = message;
    if (type === "quest") this.#takeStart(fields);
    else if (type === "chat") this.#takeChat(fields);
    else if (type === "chart") this.#takeChart(fields);
    else if (type === "journey") this.#takeJourney(fields, now);
    else if (type === "scene") this.#takeScene(fields);
  }

  /** @param {{level?: number, seq: number, stamp: number}} start */
  #takeStart({ level, seq, stamp }) {
    this.level = level;
    this.lastStep = { seq, stamp };
  }

  /** @param {{player: number, text: string}} line */
  #takeChat({ player, text }) {
    const role = this.racers.findIndex((racer) => racer.player === player);
    if (role >= 0) this.said[role] = { text, turns: this.journey?.turns ?? 0 };
  }

  /** @param {Chart} chart */
  #takeChart(chart) {
    // The real map of the ruins takes the old one's place.
    if (this.outline?.start !== chart.start) this.toExit = null;
    this.outline = chart;
    this.setWalls(chart.walls, true);
    this.features = chart.features;
    this.runes = chart.runes;
    if (!chart.trail || !this.maze) return;
    this.keys = keysAlong(chart.trail, chart.features);
    this.gliders[0].trail.addSides(chart.trail, this.maze);
  }

  /**
   * @param {Journey} journey
   * @param {number} now
   */
  #takeJourney(journey, now) {
    const wasCaught = journey.penalty_ms > (this.journey?.penalty_ms ?? 0);
    this.beganAt = now - journey.elapsed_ms;
    this.journey = journey;
    if (!this.maze) return;
    if (wasCaught) this.gliders[0].jumpTo(journey.explorer ?? null);
    else this.gliders[0].headFor(journey.explorer ?? null, this.maze);
  }

  /** @param {Scene} scene */
  #takeScene(scene) {
    this.keys = scene.keys ?? 0;
    this.story = [...this.story.slice(1 - SCENES_SHOWN), scene];
  }
}

/** @param {CoopGame} game */
function headline({ results, parMs, standings, journey, racers }) {
  const timeMs = standings.find(({ status }) => status === "finished")?.time_ms;
  if (timeMs !== undefined) {
    // The pair are named beside the map, and two names would not fit here with the replay's link.
    const detail = parMs === undefined ? "" : againstPar(timeMs, parMs);
    return { label: "Treasure found", words: [duration(timeMs)], detail };
  }
  if (standings.some(({ status }) => status === "lost"))
    return { label: "Three strikes", words: ["The ruins keep their treasure"] };
  if (results) return { label: "Over", words: ["The treasure stays hidden"] };
  if (journey?.paused) return { label: "Paused", words: ["A partner is reconnecting"] };
  return { label: "On the quest", words: together(racers) };
}

/** @type {import("../game/mode.js").Mode} */
export const COOP = {
  title: "Co-op",
  team: "pair",
  allowsFog: false,
  layout: "coop",
  startMessage: "quest",
  Game: CoopGame,
  Panel: CoopPanel,
  goal: { icon: "treasure", colour: "treasure", hint: "The story tells where the explorer is." },
  hidden: [
    "The map is hidden until the end",
    "The explorer could be watching, so the map and the story come with the results.",
  ],
  legends: { live: QUEST_LEGEND, replay: QUEST_LEGEND },
  mostWalkers: 1,
  hasShortestRoute: false, // The keys lie off the route.
  // A longer tail would hide the landmarks' names.
  trail: { colour: "path", tailCells: 1, replayWidth: 0.1, replayOpacity: 0.62 },
  headline,
  liveOverlay: ({ features, keys, journey }) => questOverlay(features, { ...journey, keys }),
  replayOverlay: (recording, ms) =>
    questOverlay(recording.playback.features ?? [], recording.storyUpTo(ms, 1)[0]),
  summarise: ({ playback, racers }, racer) => ({
    who: together(racers),
    effort: [count(playback.players[racer].steps, "turn")],
  }),
};
