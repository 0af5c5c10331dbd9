// The replay screen: puts the parts together, and shows them at the controls' time.
import { framesFor, prefersReducedMotion } from "../canvas/frames.js";
import { legend } from "../canvas/legend.js";
import { MazeView } from "../canvas/maze_view.js";
import { arenaBar, arenaStage, sidePanel } from "../game/arena.js";
import { fullScreenButton } from "../game/full_screen.js";
import { courseWords, tenths } from "../game/words.js";
import { runHref, spellings } from "../lib/address.js";
import { el, setText } from "../lib/dom.js";
import { againstPar, dateTime, duration, statusWords } from "../lib/format.js";
import { patch } from "../lib/patch.js";
import { tag } from "../parts/layout.js";
import { Controls } from "./controls.js";
import { DistanceChart } from "./distance_chart.js";
import { pathOf, pictureAt } from "./replay_picture.js";
import { runNote } from "./run_facts.js";

const TEXT_TICK_MS = 300;

export class ReplayScreen {
  #recording;
  /** The path on show, which the address names. If it names nobody, it is the winner's. */
  #path;
  #view;
  #chart;
  #controls;
  #clock = el("div.clock-time.time", { role: "timer" });
  #headline = el("div.headline");
  #panel;
  #askForFrame;
  #sinceTextMs = Infinity;

  /**
   * @param {import("../game/recording.js").Recording} recording
   * @param {string | null} name of the racer to show first
   * @param {AbortSignal} signal
   */
  constructor(recording, name, signal) {
    const { playback, mode, racers } = recording;
    this.#recording = recording;
    const walkers = playback.players.slice(0, mode.mostWalkers);
    const named = spellings(name?.toLowerCase() ?? "").map((spelling) =>
      walkers.findIndex((player) => player.name.toLowerCase() === spelling),
    );
    const winner = walkers.findIndex(({ place }) => place === 1);
    this.#path = pathOf(recording, [...named, winner].find((racer) => racer >= 0) ?? 0);
    this.#askForFrame = framesFor((elapsedMs) => this.#drawFrame(elapsedMs), signal);
    this.#view = new MazeView(this.#askForFrame, signal, "watch");
    this.#controls = new Controls(recording, this.#askForFrame, signal);
    const seek = this.#controls.seek.bind(this.#controls);
    this.#chart = new DistanceChart(recording, seek, this.#askForFrame, signal);
    this.#panel = new mode.Panel(racers, (racer) => this.#choose(racer));

    const { title, hint } = this.#panel;
    const about = `${dateTime(playback.date)} · ${courseWords(playback, playback.rules)}`;
    const heading = el("div.arena-heading", el("h1", `${mode.title} replay`), el("p.muted", about));
    heading.append(runNote(playback));
    const par = el("div.clock-par", `Par ${duration(playback.par_ms)}`);
    const tools = el("div.arena-tools", tag("Replay"));
    this.element = el(
      "div.arena.recorded",
      { "data-game": mode.layout, "data-crowd": racers.length > 16 ? "large" : "small" },
      arenaBar({ heading, clock: this.#clock, par, tools }),
      arenaStage([this.#view.element, legend(mode.legends.replay, signal)], [this.#headline]),
      this.#controls.element,
      el(
        "div.arena-side",
        sidePanel("arena-field", [title, hint && el("small", hint)], this.#panel.element),
        sidePanel("arena-chart", `Distance to the ${mode.goal.icon}`, this.#chart.element),
      ),
    );
    tools.append(fullScreenButton(this.element, signal) ?? "");

    if (!prefersReducedMotion()) this.#controls.toggle();
  }

  /** @param {number} racer */
  #choose(racer) {
    const { run, players } = this.#recording.playback;
    history.replaceState(history.state, "", runHref(run, players[racer].name));
    this.#path = pathOf(this.#recording, racer);
    this.#sinceTextMs = Infinity;
    this.#askForFrame();
  }

  /** @param {number} elapsedMs */
  #drawFrame(elapsedMs) {
    const recording = this.#recording;
    this.#controls.advance(elapsedMs);
    const { ms, isPlaying } = this.#controls;
    const ranking = recording.rankingAt(ms);

    const glides = isPlaying && !prefersReducedMotion();
    const picture = pictureAt(recording, this.#path, ms, ranking, glides);
    const isSettling = this.#view.draw(picture, elapsedMs);
    this.#chart.draw(ms, this.#path.racer);
    setText(this.#clock, isPlaying ? tenths(ms) : duration(ms));

    this.#sinceTextMs += elapsedMs;
    if (!isPlaying || this.#sinceTextMs >= TEXT_TICK_MS) {
      this.#sinceTextMs = 0;
      patch(this.#headline, this.#summary());
      this.#panel.showReplay(recording, ms, ranking, this.#path.racer);
    }
    return isPlaying || isSettling;
  }

  /** The chosen racer's whole run. */
  #summary() {
    const { playback, mode } = this.#recording;
    const { racer } = this.#path;
    const { status, time_ms } = this.#recording.outcomes[racer];
    const outcome =
      time_ms === undefined
        ? statusWords(status)
        : `${duration(time_ms)}, ${againstPar(time_ms, playback.par_ms)}`;
    const { who, effort } = mode.summarise(this.#recording, racer);
    return [
      el("strong.headline-words", who),
      el("span.headline-detail", [outcome, ...effort].join(" · ")),
    ];
  }
}
