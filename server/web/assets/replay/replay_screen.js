// The replay screen: puts the parts together, and shows them at the controls' time.
import { framesFor, prefersReducedMotion } from "../canvas/frames.js";
import { legend } from "../canvas/legend.js";
import { MazeView } from "../canvas/maze_view.js";
import { arenaBar, arenaStage } from "../game/arena.js";
import { fullScreenButton } from "../game/full_screen.js";
import { courseWords, tenths } from "../game/words.js";
import { el, setText } from "../lib/dom.js";
import { againstPar, dateTime, duration, statusWords } from "../lib/format.js";
import { patch } from "../lib/patch.js";
import { tag } from "../parts/layout.js";
import { Controls } from "./controls.js";
import { DistanceChart } from "./distance_chart.js";
import { ReplayPicture } from "./replay_picture.js";

const TEXT_TICK_MS = 300;

export class ReplayScreen {
  #recording;
  #picture;
  #view;
  #chart;
  #controls;
  #clock = el("div", { class: "clock-time time", role: "timer" });
  #headline = el("div", { class: "headline" });
  #panel;
  #askForFrame;
  #sinceTextMs = Infinity;

  /**
   * @param {import("../game/recording.js").Recording} recording
   * @param {AbortSignal} signal
   */
  constructor(recording, signal) {
    const { playback, mode, racers } = recording;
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
    this.#panel = new mode.Panel(racers, (racer) => this.#choose(racer));
    const { title, hint } = this.#panel;
    this.element = el(
      "div",
      {
        class: "arena recorded",
        "data-game": mode.layout,
        "data-crowd": racers.length > 16 ? "large" : "small",
      },
      arenaBar(
        el(
          "div",
          { class: "arena-heading" },
          el("h1", null, `${mode.title} replay`),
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
        [this.#view.element, legend(mode.legends.replay, signal)],
        [this.#headline],
      ),
      this.#controls.element,
      el(
        "div",
        { class: "arena-side" },
        el(
          "section",
          { class: "arena-field panel" },
          el("h2", { class: "panel-title" }, title, hint ? el("small", null, hint) : null),
          this.#panel.element,
        ),
        el(
          "section",
          { class: "arena-chart panel" },
          el("h2", { class: "panel-title" }, `Distance to the ${mode.goal.icon}`),
          this.#chart.element,
        ),
      ),
    );
    tools.append(fullScreenButton(this.element, signal) ?? "");

    if (!prefersReducedMotion()) this.#controls.toggle();
  }

  /** @param {number} racer */
  #choose(racer) {
    this.#picture.choose(racer);
    this.#sinceTextMs = Infinity;
    this.#askForFrame();
  }

  /** @param {number} elapsedMs */
  #drawFrame(elapsedMs) {
    const recording = this.#recording;
    this.#controls.advance(elapsedMs);
    const { ms, isPlaying } = this.#controls;
    const ranking = recording.rankingAt(ms);

    const picture = this.#picture.at(ms, ranking, isPlaying && !prefersReducedMotion());
    const isSettling = this.#view.draw(picture, elapsedMs);
    this.#chart.draw(ms, this.#picture.chosen);
    setText(this.#clock, isPlaying ? tenths(ms) : duration(ms));

    this.#sinceTextMs += elapsedMs;
    if (!isPlaying || this.#sinceTextMs >= TEXT_TICK_MS) {
      this.#sinceTextMs = 0;
      patch(this.#headline, this.#summary());
      this.#panel.showReplay(recording, ms, ranking, this.#picture.chosen);
    }
    return isPlaying || isSettling;
  }

  /** The chosen racer's whole run. */
  #summary() {
    const { playback, mode } = this.#recording;
    const { chosen, analysis } = this.#picture;
    const { status, time_ms } = playback.players[chosen];
    const outcome =
      time_ms === undefined
        ? statusWords(status)
        : `${duration(time_ms)}, ${againstPar(time_ms, playback.par_ms)}`;
    const { who, effort } = mode.summarise(this.#recording, chosen, analysis.wrongTurns.length);
    return [
      el("strong", { class: "headline-words" }, who),
      el("span", { class: "headline-detail" }, [outcome, ...effort].join(" · ")),
    ];
  }
}
