// A replay's clock, and its controls: play, the scrubber, the speed, and their keys.
import { el, icon } from "../lib/dom.js";
import { duration } from "../lib/format.js";

const SPEEDS = [0.25, 0.5, 1, 2, 4, 8, 16, 64];
const ARROW_MS = 1000;
const PLAY = "M6 3.5v13l11-6.5z";
const PAUSE = "M5 4h3v12H5zM12 4h3v12h-3z";

export class Controls {
  ms = 0;
  isPlaying = false;

  #lengthMs;
  #stepMs;
  #onChange;
  #icon = icon(PLAY);
  #button = el(
    "button.button.primary.icon-button",
    { type: "button", "aria-label": "Play", onclick: () => this.toggle() },
    this.#icon,
  );
  #scrubber;
  #speed = el(
    "select.button",
    { "aria-label": "Speed" },
    SPEEDS.map((speed) => el("option", { value: speed, selected: speed === 1 }, `${speed}×`)),
  );

  /**
   * @param {import("../game/recording.js").Recording} recording
   * @param {() => void} onChange called for everything but the passing of time
   * @param {AbortSignal} signal
   */
  constructor({ lengthMs, playback }, onChange, signal) {
    this.#lengthMs = lengthMs;
    this.#stepMs = playback.rules.step_ms;
    this.#onChange = onChange;
    this.#scrubber = el("input", { type: "range", max: lengthMs, "aria-label": "Time" });
    this.#scrubber.addEventListener("input", () => this.seek(this.#scrubber.valueAsNumber));
    this.element = el(
      "div.controls.panel",
      this.#button,
      this.#scrubber,
      el("span.time.muted", duration(lengthMs)),
      this.#speed,
    );
    document.addEventListener("keydown", (event) => this.#press(event), { signal });
    // A button that kept the focus after a click would take Space for itself.
    document.addEventListener(
      "click",
      ({ detail, target }) =>
        detail && target instanceof Element && target.closest("button")?.blur(),
      { signal },
    );
    this.#moveTo(0);
  }

  toggle() {
    if (this.ms >= this.#lengthMs) this.#moveTo(0);
    this.#setPlaying(!this.isPlaying);
    this.#onChange();
  }

  /**
   * Seeking also pauses, so that the visitor can look at that moment.
   * @param {number} ms
   */
  seek(ms) {
    this.#setPlaying(false);
    this.#moveTo(Math.round(ms));
    this.#onChange();
  }

  /** @param {number} elapsedMs */
  advance(elapsedMs) {
    if (!this.isPlaying) return;
    this.#moveTo(this.ms + elapsedMs * Number(this.#speed.value));
    if (this.ms >= this.#lengthMs) this.#setPlaying(false);
  }

  /** @param {number} ms */
  #moveTo(ms) {
    this.ms = Math.min(Math.max(ms, 0), this.#lengthMs);
    this.#scrubber.valueAsNumber = Math.floor(this.ms);
    // While it plays, a screen reader would read out a new time at every frame.
    if (!this.isPlaying) this.#scrubber.setAttribute("aria-valuetext", duration(this.ms));
  }

  /** @param {boolean} isPlaying */
  #setPlaying(isPlaying) {
    this.isPlaying = isPlaying;
    this.#icon.firstElementChild?.setAttribute("d", isPlaying ? PAUSE : PLAY);
    this.#button.setAttribute("aria-label", isPlaying ? "Pause" : "Play");
    this.#scrubber.setAttribute("aria-valuetext", isPlaying ? "playing" : duration(this.ms));
  }

  /** @param {KeyboardEvent} event */
  #press(event) {
    const { key, target } = event;
    if (event.ctrlKey || event.metaKey || event.altKey) return;
    if (target === this.#speed && key !== " ") return;
    const isOnButton = target instanceof Element && target.matches("button");
    const stride = event.shiftKey ? this.#stepMs : ARROW_MS;
    // Elsewhere, up and down scroll the page.
    const onScrubber = target === this.#scrubber;
    if (key === " " && !isOnButton) this.toggle();
    else if (key === "ArrowLeft" || (onScrubber && key === "ArrowDown"))
      this.seek(this.ms - stride);
    else if (key === "ArrowRight" || (onScrubber && key === "ArrowUp")) this.seek(this.ms + stride);
    else if (key === "Home") this.seek(0);
    else if (key === "End") this.seek(this.#lengthMs);
    else return;
    event.preventDefault();
  }
}
