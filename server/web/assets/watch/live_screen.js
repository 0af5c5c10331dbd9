// The screen of the live page and the overlay: puts the parts together, and keeps them fresh.
import { chip } from "../canvas/badges.js";
import { framesFor, prefersReducedMotion } from "../canvas/frames.js";
import { legend } from "../canvas/legend.js";
import { MazeView } from "../canvas/maze_view.js";
import { arenaBar, arenaStage, sidePanel } from "../game/arena.js";
import { tenths } from "../game/words.js";
import { el, nameOf, setText, setTitle } from "../lib/dom.js";
import { duration } from "../lib/format.js";
import { patch } from "../lib/patch.js";
import { Feed } from "./feed.js";
import { headline, replayOffer } from "./headline.js";
import { banner, heading, tags, titleOf, wayToPlay } from "./live_bar.js";
import { pictureOf } from "./live_picture.js";
import { deadlineWords } from "./match.js";
import { placeholder } from "./placeholder.js";

const CLOCK_TICK_MS = 100;
/** Standings that changed at every step could not be read. */
const TEXT_TICK_MS = 300;
/** These come many times a second, so their text waits for the next tick. */
const FREQUENT = ["state", "journey", "scene", "ping"];

/** @typedef {import("../game/game.js").Game} Game */

export class LiveScreen {
  /** Where the live page adds its buttons. */
  tools = el("div.arena-tools");
  /** Whether to show a button that leads to playing. */
  offersPlay = false;

  #heading = el("div.arena-heading");
  #clock = el("div.clock-time.time", { role: "timer" });
  #par = el("div.clock-par");
  #tags = el("div.arena-tags");
  #banner = el("p.arena-banner", { role: "status" });
  #verdict = el("p.visually-hidden", { role: "status" });
  #placeholder = el("div.placeholder");
  #headline = el("div.headline");
  #offer = el("div.replay-offer");
  #sideTitle = el("h2.panel-title");
  #splits = el("ol.race-splits", { "aria-label": "Splits" });
  #chat = el("div.race-chat", { role: "log", "aria-label": "Chat", tabindex: 0 });
  #side = el("section.arena-field.panel");
  #legend = el("div.legend-slot");
  /** @type {import("../game/mode.js").Mode | null} */
  #legendMode = null;
  /** @type {import("../game/mode.js").Panel | null} */
  #panel = null;
  #signal;
  #view;
  #feed;
  #askForFrame;

  /** The game that the panel was made for. @type {Game | null} */
  #game = null;
  /** @type {import("./room.js").ChatLine[] | null} */
  #chatShown = null;
  #timer = 0;
  #textAt = -Infinity;

  /**
   * @param {URLSearchParams} target
   * @param {AbortSignal} signal
   * @param {import("../canvas/zoom.js").Purpose} [purpose]
   */
  constructor(target, signal, purpose) {
    this.#signal = signal;
    this.#askForFrame = framesFor((elapsedMs) => this.#drawFrame(elapsedMs), signal);
    this.#view = new MazeView(this.#askForFrame, signal, purpose);
    this.tools.append(this.#tags);
    this.element = el(
      "div.arena",
      arenaBar({ heading: this.#heading, clock: this.#clock, par: this.#par, tools: this.tools }),
      arenaStage(
        [this.#view.element, this.#placeholder, this.#legend],
        [this.#headline, this.#offer],
      ),
      el("div.arena-side", this.#side, sidePanel("arena-chat", "Chat", this.#chat)),
      this.#banner,
      this.#verdict,
    );

    this.#feed = new Feed(target, (type) => this.#notice(type), signal);
    document.addEventListener("visibilitychange", () => this.#tick(true), { signal });
    signal.addEventListener("abort", () => clearTimeout(this.#timer));
    this.#tick(true);
  }

  /** @param {string} type */
  #notice(type) {
    if (type !== "ping") this.#askForFrame();
    if (!FREQUENT.includes(type) || this.#game !== this.#feed.room.game) {
      // The update waits for a timer, so that a burst of messages is shown once.
      clearTimeout(this.#timer);
      this.#timer = setTimeout(() => this.#tick(true));
    }
  }

  /** @param {number} elapsedMs */
  #drawFrame(elapsedMs) {
    const { game } = this.#feed.room;
    if (!game?.maze) return false;
    for (const glider of game.gliders)
      glider.advance(prefersReducedMotion() ? Infinity : elapsedMs);
    const isSettling = this.#view.draw(pictureOf(game, game.maze), elapsedMs);
    return isSettling || game.gliders.some(({ isMoving }) => isMoving);
  }

  /** @param {boolean} hasNews */
  #tick(hasNews) {
    clearTimeout(this.#timer);
    if (document.hidden) return;
    const now = performance.now();
    const { state, room, lostAt } = this.#feed;
    const { game, info } = room;
    const isRunning = game ? !game.results || info?.match?.continues : info?.phase === "countdown";

    const clockMs = game?.clockMs(state === "lost" ? lostAt : now) ?? 0;
    setText(this.#clock, game?.results ? duration(clockMs) : tenths(clockMs));
    if (hasNews || !game || now - this.#textAt >= TEXT_TICK_MS) {
      this.#textAt = now;
      this.#showText(now);
    }
    if (state !== "ended")
      this.#timer = setTimeout(() => this.#tick(false), isRunning ? CLOCK_TICK_MS : 1000);
  }

  /** @param {number} now */
  #showText(now) {
    const feed = this.#feed;
    const { game, info, chat } = feed.room;
    const shownAt = feed.state === "lost" ? feed.lostAt : now;
    const cover = placeholder(feed, shownAt);
    const deadline = feed.state === "ended" ? "" : deadlineWords(feed.room, shownAt);
    const crowd = game?.racers.length ?? 0;
    if (game && game !== this.#game) this.#setUp(game);
    this.#game = game;

    Object.assign(this.element.dataset, {
      game: game?.mode.layout ?? "none",
      over: Boolean(game?.results),
      covered: cover !== null,
      connection: feed.state,
      crowd: crowd > 40 ? "huge" : crowd > 16 ? "large" : "small",
      chat: chat.length > 0,
      deadline: deadline !== "",
    });
    setTitle(titleOf(feed));
    patch(this.#heading, heading(feed));
    patch(this.#tags, [...tags(feed), ...(this.offersPlay ? [wayToPlay(feed)] : [])]);
    patch(this.#placeholder, cover ? [cover] : []);
    patch(this.#offer, replayOffer(feed));
    setText(this.#banner, banner(feed, now));
    const par = game?.parMs === undefined ? "" : `Par ${duration(game.parMs)}`;
    setText(this.#par, deadline || par);
    if (game && info) this.#showGame(game, info);
    setText(this.#verdict, game?.results ? this.#headline.innerText : "");

    if (chat === this.#chatShown) return;
    this.#chatShown = chat;
    const lines = chat.map(({ name, text, badge }) =>
      name
        ? el("p", badge && chip(badge), el("b", nameOf(name)), " ", nameOf(text))
        : el("p.muted", nameOf(text)),
    );
    patch(this.#chat, [el("div", lines)]);
  }

  /** @param {Game} game */
  #setUp({ mode, racers }) {
    this.#panel = new mode.Panel(racers);
    this.#side.replaceChildren(this.#sideTitle, this.#panel.element, this.#splits);
    if (mode === this.#legendMode) return;
    this.#legendMode = mode;
    this.#legend.replaceChildren(legend(mode.legends.live, this.#signal));
  }

  /**
   * @param {Game} game
   * @param {import("../game/wire.js").RoomInfo} info
   */
  #showGame(game, info) {
    patch(this.#headline, headline(game));
    setText(this.#sideTitle, game.results ? "Results" : (this.#panel?.title ?? ""));
    const splits = game.splits
      .filter(Boolean)
      .map(({ index, of, time_ms }) =>
        el("li", `Split ${index + 1} of ${of}`, el("span.time", duration(time_ms))),
      );
    patch(this.#splits, splits);
    this.#panel?.showLive(game, info);
  }
}
