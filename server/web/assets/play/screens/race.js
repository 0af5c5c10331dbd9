// A race or a time trial under way, for a racer or a spectator.
import { framesFor, prefersReducedMotion } from "../../canvas/frames.js";
import { MazeView } from "../../canvas/maze_view.js";
import { Standings } from "../../game/standings.js";
import { tenths } from "../../game/words.js";
import { el, setText, setTitle } from "../../lib/dom.js";
import { duration, ordinal, span, statusWords } from "../../lib/format.js";
import { pictureOf } from "../../watch/live_picture.js";
import { deadlineWords, matchWords } from "../../watch/match.js";
import { chatBox } from "../chat.js";
import { listenToKeys, listenToSwipes, pad } from "../controls.js";
import { actions } from "../race/actions.js";
import { controlsButton, controlsHint } from "../race/choice.js";
import { drawBeacon, drawTurn } from "../race/marks.js";
import { ownRacer } from "../race/own_racer.js";
import { session } from "../session.js";
import { soundSwitch } from "../sound.js";
import { Trial } from "../trial/trial.js";

const CLOCK_TICK_MS = 100;
const STANDINGS_TICK_MS = 250;
const LIMIT_SHOWN_FROM_MS = 60000;
const BEACON_MS = 700;

/** @import { Game } from "../../game/game.js" */

/**
 * @param {Game} game
 * @param {number} you -1 for one who watches
 */
function statusOf(game, you) {
  const own = game.standings[you];
  if (!own) return session.seat ? "Watching. You are in the next race." : "Watching";
  if (own.status === "racing") return game.showsProgress ? "Finished!" : controlsHint();
  if (own.status !== "finished") return `You are out: ${statusWords(own.status)}.`;
  return `Finished${own.place ? ` ${ordinal(own.place)}` : ""}! Waiting for the others.`;
}

/**
 * What stands beside the clock: the time that is left when it is short, and else par or the fog.
 * @param {Game} game
 * @param {number} now
 */
function clockNote(game, now) {
  const leftMs = game.rules.time_limit_ms - game.clockMs(now);
  const limit = leftMs < LIMIT_SHOWN_FROM_MS && `Ends in ${span(Math.ceil(leftMs / 1000))}`;
  const par = game.parMs === undefined ? `Fog ${game.rules.fog}` : `Par ${duration(game.parMs)}`;
  return deadlineWords(session.room, now) || limit || par;
}

/** @type {import("../screens.js").Open} */
export function open(signal) {
  const game = /** @type {Game} */ (session.room.game);
  const { info } = session.room;
  const own = ownRacer();
  const you = own?.you ?? -1;
  const openedAt = performance.now();
  const askForFrame = framesFor(drawFrame, signal);
  const view = new MazeView(askForFrame, signal, own ? "play" : "watch");
  const trial = own && info?.settings.mode === "solo" ? new Trial(game, askForFrame, signal) : null;
  const standings = new Standings(game.racers);
  const clock = el("div.clock-time.time", { role: "timer" });
  const note = el("div.clock-par");
  const status = el("p.race-status", { role: "status" });
  const title =
    info?.event?.title ?? (info?.rated ? "Rated race" : matchWords(info) || game.mode.title);

  /** @param {number} elapsedMs */
  function drawFrame(elapsedMs) {
    if (!game.maze) return false;
    const now = performance.now();
    const isCalm = prefersReducedMotion();
    for (const glider of game.gliders) glider.advance(isCalm ? Infinity : elapsedMs);
    const picture = pictureOf(game, game.maze);
    const token = picture.tokens.find(({ racer }) => racer === you);
    const beacon = token && !isCalm ? 1 - (now - openedAt) / BEACON_MS : 0;
    if (token) token.isOwn = true;
    if (!game.showsProgress) picture.follow = you;
    picture.overlay = (surface, grid) => {
      trial?.ghostsAt(game.clockMs(now))(surface, grid);
      for (const turn of own?.steering.turns ?? []) drawTurn(surface, grid, turn);
      if (token && beacon > 0) drawBeacon(surface, grid.place(token.pose), beacon);
    };
    const isBusy = view.draw(picture, elapsedMs) || trial?.hasRunningGhost(game.clockMs(now));
    return isBusy || beacon > 0 || game.gliders.some(({ isMoving }) => isMoving);
  }

  function showClock() {
    const now = performance.now();
    const finished = game.standings[you]?.time_ms;
    setText(clock, finished ? duration(finished) : tenths(game.clockMs(now)));
    setText(note, clockNote(game, now));
  }

  function showStandings() {
    if (session.room.info) standings.showLive(game, session.room.info);
    setText(status, statusOf(game, you));
    screen.dataset.running = String(!game.showsProgress);
  }

  /** @type {import("../controls.js").OnPress} */
  function press(direction, at) {
    own?.press(direction, at);
    askForFrame();
  }
  listenToKeys(press, signal);
  const [hidden, why] = game.mode.hidden;
  const cover = el("div.placeholder-card", el("h2", hidden), el("p.placeholder-detail", why));
  const stage = el("div.race-stage.panel", game.maze ? view.element : cover);
  listenToSwipes(stage, press);

  const screen = el(
    "div.race-screen",
    el("header.race-bar", el("h1", title), clock, note, soundSwitch()),
    stage,
    el("div.race-field", trial?.element ?? standings.element),
    status,
    el("div.racer-chat", !(info?.event && !session.seat) && chatBox(signal)),
    el("div.race-actions", own && controlsButton(showStandings), actions(signal)),
    pad(press, signal),
  );
  standings.element.querySelectorAll("li")[you]?.setAttribute("aria-current", "true");

  const timers = [
    setInterval(showClock, CLOCK_TICK_MS),
    setInterval(showStandings, STANDINGS_TICK_MS),
  ];
  signal.addEventListener("abort", () => timers.forEach(clearInterval));
  session.listen(([type]) => {
    askForFrame();
    if (type === "standings") showStandings();
    if (type === "outage") showClock();
  }, signal);
  setTitle(title);
  showClock();
  showStandings();
  return screen;
}
