// A race, and a time trial, which is a race of one.
import { chip } from "../canvas/badges.js";
import { UNSEEN } from "../canvas/maze.js";
import { Game } from "../game/game.js";
import { leadersOf } from "../game/ranking.js";
import { Standings } from "../game/standings.js";
import { together } from "../game/words.js";
import { nameOf } from "../lib/dom.js";
import { againstPar, count, duration, gap } from "../lib/format.js";

/** @import { Mode } from "../game/mode.js" */
/** @import { Go, Message, Results, Sighting } from "../game/wire.js" */

/** A go may be this much quicker on its way than the one before, with no fault in the clock. */
const CLOCK_SLACK_MS = 250;

class RaceGame extends Game {
  /**
   * @param {Message} message
   * @param {number} now
   */
  take(message, now) {
    super.take(message, now);
    const [type, fields] = message;
    if (type === "state" && fields === this.round) this.#takeState(message[4], message[5]);
    else if (type === "go") this.#takeGo(fields, now);
    else if (type === "results") this.#takeLastCells(fields);
  }

  /**
   * @param {Go} go
   * @param {number} now
   */
  #takeGo(go, now) {
    // A racer who resumes keeps their clock, unless that has stood still.
    const beganAt = now - go.elapsed_ms;
    const keepsClock = this.outline && Number.isInteger(go.you);
    if (!keepsClock || beganAt < this.beganAt - CLOCK_SLACK_MS) this.beganAt = beganAt;
    this.outline = go;
    this.rules = go.rules; // A finish window may have opened while the connection was lost.
    this.parMs = go.par_ms ?? undefined;
    this.standings = go.standings;
    // A server that has restarted may lack our last steps in fog, and so what we saw on them.
    const walls = go.walls?.map((sides, cell) =>
      sides === UNSEEN ? (this.maze?.walls[cell] ?? UNSEEN) : sides,
    );
    if (walls) this.setWalls(walls, this.parMs !== undefined);
    const seen = new Map(go.others);
    const others = [...this.racers.keys()].filter((racer) => racer !== go.you);
    this.#takeState(others.map((racer) => [racer, seen.get(racer) ?? null]));
  }

  /**
   * @param {Sighting[]} sightings
   * @param {[cell: number, walls: number][]} reveals
   */
  #takeState(sightings, reveals = []) {
    if (!this.maze) return;
    for (const [cell, walls] of reveals) this.maze.reveal(cell, walls);
    for (const [racer, cell] of sightings) this.gliders[racer].headFor(cell, this.maze);
  }

  /** @param {Results} results */
  #takeLastCells({ racers }) {
    this.#takeState(racers.map(({ cell }, racer) => [racer, cell]));
  }
}

/** @param {Game} game */
function headline({ results, parMs, ranking }) {
  const leaders = leadersOf(ranking);
  const words = together(leaders.map(({ badge }) => badge));
  const timeMs = leaders[0]?.standing.time_ms;

  if (leaders[0]?.standing.status === "finished" && timeMs !== undefined) {
    const verdict = parMs === undefined ? "" : againstPar(timeMs, parMs);
    const detail = [duration(timeMs), verdict].filter(Boolean).join(" · ");
    if (ranking.length === 1) return { label: "Finished", words, detail };
    const label = leaders.length > 1 ? "Dead heat" : results ? "Winner" : "First home";
    return { label, words, detail };
  }
  if (results) return { label: "Over", words: ["Nobody found the exit"] };
  if (leaders.length === 0) return { label: "In the fog", words: ["Nobody knows who is ahead"] };
  const label = ranking.length === 1 ? "Running" : leaders.length > 1 ? "Level" : "Leader";
  return { label, words, detail: `${count(leaders[0].stepsLeft ?? 0, "step")} from the exit` };
}

/** @param {import("../game/wire.js").Review} [review] */
function lossWords(review) {
  if (!review) return [];
  /** @type {(words: string, ms: number) => string} */
  const costing = (words, ms) => (ms ? `${words} ${gap(ms)}` : words);
  return [
    costing(count(review.wrong_turns, "wrong turn"), review.wrong_turns_ms),
    costing(count(review.hesitations, "hesitation"), review.hesitations_ms),
    ...(review.late_ms ? [costing("network lag", review.late_ms)] : []),
  ];
}

/** @type {Mode} */
export const RACE = {
  title: "Race",
  allowsFog: true,
  layout: "race",
  startMessage: "go",
  Game: RaceGame,
  Panel: Standings,
  goal: { icon: "exit", colour: "exit", hint: "The standings tell where each racer is." },
  hidden: [
    "The maze is hidden until the end",
    "They race in fog, and any of them could be watching. Times appear as they finish.",
  ],
  legends: {
    live: [],
    replay: [
      [{ icon: "band", colour: "route" }, "Shortest route"],
      [{ icon: "path", colour: "path" }, "Path taken"],
      [{ icon: "path", colour: "wrong" }, "Wrong turn"],
      [{ icon: "cross", colour: "wrong" }, "Turned back"],
    ],
  },
  mostWalkers: Infinity,
  hasShortestRoute: true,
  trail: { tailCells: Infinity, replayWidth: 0.16, replayOpacity: 1 },
  headline,
  summarise: ({ playback: { players, route, tracks }, racers }, racer) => ({
    who: [chip(racers[racer]), nameOf(racers[racer].name)],
    effort: [
      `${count(players[racer].steps, "step")} against the shortest's ${(route.length - 1).toLocaleString("en")}`,
      ...lossWords(tracks[racer].review),
    ],
  }),
};
