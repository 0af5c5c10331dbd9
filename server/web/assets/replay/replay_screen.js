// The replay screen: puts the parts together, and shows them at the controls' time.
import { el, nameOf, setText } from "../lib/dom.js";
import { againstPar, count, dateTime, duration, modeWords, statusWords } from "../lib/format.js";
import { patch } from "../lib/patch.js";
import { tag } from "../parts/layout.js";
import { arenaBar, arenaStage } from "../game/arena.js";
import { chip } from "../canvas/badges.js";
import { DistanceChart } from "./distance_chart.js";
import { framesFor, prefersReducedMotion } from "../canvas/frames.js";
import { fullScreenButton } from "../game/full_screen.js";
import { legend } from "../canvas/legend.js";
import { MazeView } from "../canvas/maze_view.js";
import { QUEST_LEGEND } from "../modes/quest_map.js";
import { countUpTo } from "./recording.js";
import { REPLAY_LEGEND, ReplayPicture } from "./replay_picture.js";
import { Standings } from "../game/standings.js";
import { SCENES_SHOWN, Story } from "../modes/story.js";
import { Controls } from "./controls.js";
import { courseWords, tenths, together } from "../game/words.js";

const TEXT_TICK_MS = 300;

export class ReplayScreen {
  #recording;
  #picture;
  #view;
  #chart;
  #controls;
  #clock = el("div", { class: "clock-time time", role: "timer" });
  #headline = el("div", { class: "headline" });
  #standings = new Standings((racer) => this.#choose(racer));
  #story = new Story();
  #askForFrame;
  #sinceTextMs = Infinity;

  /**
   * @param {import("./recording.js").Recording} recording
   * @param {AbortSignal} signal
   */
  constructor(recording, signal) {
    const { playback, isCoop, racers } = recording;
    this.#recording = recording;
    this.#picture = new ReplayPicture(recording);
    this.#askForFrame = framesFor((elapsedMs) => this.#drawFrame(elapsedMs), signal);
    this.#view = new MazeView(this.#askForFrame, signal);
    this.#controls = new Controls(
      recording.lengthMs,
      playback.rules.step_ms,
      this.#askForFrame,
      signal,
    );
    this.#chart = new DistanceChart(
      recording,
      (ms) => this.#controls.seek(ms),
      this.#askForFrame,
      signal,
    );

    const tools = el("div", { class: "arena-tools" }, tag("Replay"));
    const sideTitle = isCoop
      ? "The journey"
      : ["Standings", racers.length > 1 && el("small", null, "Choose a racer to see their path")];
    this.element = el(
      "div",
      {
        class: "arena recorded",
        "data-game": isCoop ? "coop" : "race",
        "data-crowd": racers.length > 16 ? "large" : "small",
      },
      arenaBar(
        el(
          "div",
          { class: "arena-heading" },
          el("h1", null, `${modeWords(playback.mode)} replay`),
          el(
            "p",
            { class: "muted" },
            `${dateTime(playback.date)} · ${courseWords(playback, playback.rules)}`,
          ),
        ),
        this.#clock,
        el("div", { class: "clock-par" }, `Par ${duration(playback.par_ms)}`),
        tools,
      ),
      arenaStage(
        [this.#view.element, legend(isCoop ? QUEST_LEGEND : REPLAY_LEGEND, signal)],
        [this.#headline],
      ),
      this.#controls.element,
      el(
        "div",
        { class: "arena-side" },
        el(
          "section",
          { class: "arena-field panel" },
          el("h2", { class: "panel-title" }, sideTitle),
          this.#standings.element,
          this.#story.element,
        ),
        el(
          "section",
          { class: "arena-chart panel" },
          el("h2", { class: "panel-title" }, `Distance to the ${isCoop ? "treasure" : "exit"}`),
          this.#chart.element,
        ),
      ),
    );
    tools.append(fullScreenButton(this.element, signal) ?? "");

    this.#standings.seat(racers.slice(0, recording.tracks.length));
    this.#standings.markChosen(this.#picture.chosen);
    if (!prefersReducedMotion()) this.#controls.toggle();
  }

  /** @param {number} racer */
  #choose(racer) {
    this.#picture.choose(racer);
    this.#standings.markChosen(racer);
    this.#sinceTextMs = Infinity;
    this.#askForFrame();
  }

  /** @param {number} elapsedMs */
  #drawFrame(elapsedMs) {
    const recording = this.#recording;
    this.#controls.advance(elapsedMs);
    const { ms, isPlaying } = this.#controls;
    const ranking = recording.rankingAt(ms);
    const told = countUpTo(recording.storyTimes, ms);
    const moment = recording.story[told - 1];

    const picture = this.#picture.at(ms, ranking, moment, isPlaying && !prefersReducedMotion());
    const isSettling = this.#view.draw(picture, elapsedMs);
    this.#chart.draw(ms, this.#picture.chosen);
    setText(this.#clock, isPlaying ? tenths(ms) : duration(ms));

    this.#sinceTextMs += elapsedMs;
    if (!isPlaying || this.#sinceTextMs >= TEXT_TICK_MS) {
      this.#sinceTextMs = 0;
      patch(this.#headline, this.#summary());
      if (moment) {
        this.#story.showJourney(recording.racers, moment, moment.keys ?? 0);
        this.#story.showScenes(recording.story.slice(Math.max(0, told - SCENES_SHOWN), told));
      } else {
        this.#standings.show(ranking, recording.maze);
      }
    }
    return isPlaying || isSettling;
  }

  /** The chosen racer's whole run. */
  #summary() {
    const { playback, racers, isCoop } = this.#recording;
    const { chosen, analysis } = this.#picture;
    const { status, time_ms, steps } = playback.players[chosen];
    const outcome =
      time_ms === undefined
        ? statusWords(status)
        : `${duration(time_ms)}, ${againstPar(time_ms, playback.par_ms)}`;
    const effort = isCoop
      ? [count(steps, "turn")]
      : [
          `${count(steps, "step")} against the shortest's ${(playback.route.length - 1).toLocaleString("en")}`,
          count(analysis.wrongTurns.length, "wrong turn"),
        ];
    return [
      el(
        "strong",
        { class: "headline-words" },
        isCoop ? together(racers) : [chip(racers[chosen]), nameOf(racers[chosen].name)],
      ),
      el("span", { class: "headline-detail" }, [outcome, ...effort].join(" · ")),
    ];
  }
}
