// The game's sounds. They are a few soft notes each, made on the spot, so there are no files.
import { el, icon } from "../lib/dom.js";
import { session } from "./session.js";
import { keep, recall } from "./storage.js";

const VOLUME = 0.08;
const NOTE_S = 0.09;
const RING_S = 0.35;
const COUNTED_FROM_S = 3;
const SPEAKER = "M2 7.5v5h3l4.5 4v-13l-4.5 4z";
const WAVES = "M12.5 7.5q2 2.5 0 5M15 4.5q4.5 5.5 0 11";
const CROSS = "M13 7.5l5 5M18 7.5l-5 5";

/** Semitones above the A of 440 Hz. */
const TUNES = {
  count: [0],
  go: [12],
  finish: [3, 10],
  win: [3, 7, 10, 15, 19],
  strike: [-9, -15],
  found: [7, 12, 7, 12],
};

let isOn = recall("sound") !== "off";
/** @type {AudioContext | undefined} */
let audio;

/** A browser lets a page make sound only once a key or a touch has asked for something. */
function wake() {
  if (isOn && audio?.state !== "running") (audio ??= new AudioContext()).resume();
}

/** @param {keyof typeof TUNES} name */
function play(name) {
  if (!isOn || audio?.state !== "running") return;
  for (const [i, semitones] of TUNES[name].entries()) {
    const at = audio.currentTime + i * NOTE_S;
    const note = new OscillatorNode(audio, { type: "triangle", detune: 100 * semitones });
    const loudness = new GainNode(audio, { gain: 0 });
    loudness.gain.setValueAtTime(0, at).linearRampToValueAtTime(VOLUME, at + 0.01);
    loudness.gain.exponentialRampToValueAtTime(VOLUME / 100, at + RING_S);
    note.connect(loudness).connect(audio.destination);
    note.start(at);
    note.stop(at + RING_S);
  }
}

/** @param {Element} button */
function showSetting(button) {
  button.setAttribute("title", isOn ? "Sound is on" : "Sound is off");
  button.setAttribute("aria-pressed", String(isOn));
  button.querySelector("path")?.setAttribute("d", SPEAKER + (isOn ? WAVES : CROSS));
}

function toggle() {
  isOn = !isOn;
  keep("sound", isOn ? "on" : "off");
  wake();
  audio?.resume().then(() => play("finish"));
  // A game's screen has a switch of its own, beside the masthead's.
  document.querySelectorAll(".sound-switch").forEach(showSetting);
}

/** The switch, whose setting the browser remembers. */
export function soundSwitch() {
  const attributes = { type: "button", "aria-label": "Sound", onclick: toggle };
  const button = el("button.button.icon-button.sound-switch", attributes, icon(""));
  showSetting(button);
  return button;
}

/**
 * Follows the session, and sounds what happens in it.
 * @param {AbortSignal} signal
 */
export function playSounds(signal) {
  for (const type of ["click", "keydown", "touchend"]) addEventListener(type, wake, { signal });
  // Opening the sound device takes several frames, which a race's first key cannot spare.
  if (isOn) audio ??= new AudioContext();
  let timer = 0;
  /** What has been sounded in this game, since a reconnection tells it all again. */
  let heard = { game: session.room.game, hasFinished: true, strikes: Infinity };

  function count() {
    clearTimeout(timer);
    const leftMs = session.room.phaseEndsAt - performance.now();
    if (session.room.info?.phase !== "countdown") return;
    const second = Math.min(Math.floor((leftMs + 50) / 1000), COUNTED_FROM_S);
    if (second < 1) return;
    timer = setTimeout(() => {
      play("count");
      timer = setTimeout(count, 200);
    }, leftMs - second * 1000);
  }

  session.listen(([type, fields]) => {
    const { game } = session.room;
    const own = game?.standings[session.you];
    if (type === "room" || type === "left") count();
    if (type === "unqueued" && fields.code === "moved") play("found");
    if (game && game !== heard.game) {
      heard = { game, hasFinished: own?.status === "finished", strikes: Infinity };
      if (!fields.elapsed_ms) play("go");
    }
    if (type === "journey") {
      // In the classic quest, a monster adds a penalty and no strike.
      const strikes = (fields.strikes ?? 0) + fields.penalty_ms;
      if (strikes > heard.strikes) play("strike");
      heard.strikes = strikes;
    }
    if (own?.status !== "finished" || heard.hasFinished) return;
    heard.hasFinished = true;
    const isBest = game?.results?.racers[session.you].personal_best;
    play(isBest || (own.place === 1 && game?.racers.length !== 1) ? "win" : "finish");
  }, signal);
  signal.addEventListener("abort", () => clearTimeout(timer));
}
