// Each racer's distance from the exit over time, with par and a playhead that can be dragged.
import { colourOf } from "../canvas/badges.js";
import { Surface } from "../canvas/surface.js";
import { el } from "../lib/dom.js";
import { duration } from "../lib/format.js";

const TIME_STEPS_MS = [
  100, 200, 500, 1e3, 2e3, 5e3, 1e4, 15e3, 3e4, 6e4, 12e4, 3e5, 6e5, 18e5, 36e5, 72e5, 216e5,
];

/** Rounds up to one of 1, 2, 5, 10, 20… @param {number} least */
function roundStep(least) {
  const power = 10 ** Math.floor(Math.log10(Math.max(least, 1)));
  return power * ([1, 2, 5].find((factor) => power * factor >= least) ?? 10);
}

export class DistanceChart {
  #recording;
  #surface;
  #playhead = el("div.chart-playhead");
  /** In device pixels. */
  #plot = { left: 0, top: 0, width: 1, height: 1 };
  #lastMs;
  #farthest = 1;
  /** The axes and everyone's line, without the chosen one's. @type {HTMLCanvasElement | null} */
  #backdrop = null;
  #chosen = -1;

  /**
   * @param {import("../game/recording.js").Recording} recording
   * @param {(ms: number) => void} seek
   * @param {() => void} askForFrame
   * @param {AbortSignal} signal
   */
  constructor(recording, seek, askForFrame, signal) {
    this.#recording = recording;
    this.#lastMs = Math.max(recording.lengthMs, recording.playback.par_ms, 1);
    for (const { cells } of recording.tracks) {
      for (const cell of cells) this.#farthest = Math.max(this.#farthest, recording.toExit[cell]);
    }
    this.#surface = new Surface(askForFrame, signal);
    const { canvas } = this.#surface;
    canvas.setAttribute("role", "img");
    canvas.setAttribute(
      "aria-label",
      "A chart of each racer's steps from the exit over time. The standings have the same figures for each moment.",
    );

    /** @param {PointerEvent} event */
    const seekTo = ({ offsetX }) =>
      seek(((offsetX * this.#surface.ratio - this.#plot.left) / this.#plot.width) * this.#lastMs);
    canvas.addEventListener("pointerdown", (event) => {
      if (event.button !== 0) return;
      canvas.setPointerCapture(event.pointerId);
      seekTo(event);
    });
    canvas.addEventListener(
      "pointermove",
      (event) => canvas.hasPointerCapture(event.pointerId) && seekTo(event),
    );
    this.element = el("div.distance-chart", canvas, this.#playhead);
  }

  /**
   * @param {number} ms
   * @param {number} chosen
   */
  draw(ms, chosen) {
    const surface = this.#surface;
    if (!surface.isVisible) return;
    if (surface.refresh() || !this.#backdrop) {
      this.#backdrop = this.#drawBackdrop();
      this.#chosen = -1;
    }
    if (chosen !== this.#chosen) {
      this.#chosen = chosen;
      surface.context.clearRect(0, 0, surface.canvas.width, surface.canvas.height);
      surface.context.drawImage(this.#backdrop, 0, 0);
      this.#drawLine(surface.context, chosen, surface.em * 0.42, "surface");
      this.#drawLine(surface.context, chosen, surface.em * 0.22);
    }
    const { style } = this.#playhead;
    const { ratio } = surface;
    style.transform = `translate(${this.#x(ms) / ratio}px, ${this.#plot.top / ratio}px)`;
    style.height = `${this.#plot.height / ratio}px`;
  }

  /** @param {number} ms */
  #x(ms) {
    return this.#plot.left + (ms / this.#lastMs) * this.#plot.width;
  }

  /** @param {number} steps */
  #y(steps) {
    return this.#plot.top + (1 - steps / this.#farthest) * this.#plot.height;
  }

  #drawBackdrop() {
    const surface = this.#surface;
    const { canvas, em, ratio } = surface;
    const { tracks, playback, toExit } = this.#recording;
    const context = surface.newLayer();
    context.font = surface.font(em, 500);
    const left = em * 2.2 + context.measureText(String(this.#farthest)).width;
    this.#plot = {
      left,
      top: em * 0.8,
      width: canvas.width - left - em * 1.6,
      height: canvas.height - em * 3.9,
    };
    this.#drawAxes(context);

    context.globalAlpha = tracks.length > 16 ? 0.4 : 0.75;
    tracks.forEach((_, racer) =>
      this.#drawLine(context, racer, tracks.length > 16 ? ratio : em * 0.11),
    );
    context.globalAlpha = 1;

    const [parX, exitY] = [this.#x(playback.par_ms), this.#y(0)];
    context.strokeStyle = context.fillStyle = surface.colour("text");
    context.lineWidth = 1.5 * ratio;
    context.setLineDash([em * 0.3, em * 0.35]);
    context.beginPath();
    if (!this.#recording.mode.hasShortestRoute) context.moveTo(parX, this.#plot.top);
    else context.moveTo(this.#x(0), this.#y(toExit[playback.start ?? 0]));
    context.lineTo(parX, exitY);
    context.stroke();
    const hasRoomBefore = parX - left > em * 5;
    context.font = surface.font(em);
    context.textAlign = hasRoomBefore ? "right" : "left";
    context.fillText("par", parX + (hasRoomBefore ? -1.8 : 0.5) * em, exitY - em * 0.6);
    return context.canvas;
  }

  /** @param {CanvasRenderingContext2D} context */
  #drawAxes(context) {
    const surface = this.#surface;
    const { em, ratio } = surface;
    const { left, top, width, height } = this.#plot;
    const hairline = Math.max(1, Math.round(ratio));
    /** @type {(text: string, x: number, y: number, align: CanvasTextAlign) => void} */
    const label = (text, x, y, align) => {
      context.fillStyle = surface.colour("muted");
      context.textAlign = align;
      context.fillText(text, x, y);
      context.fillStyle = surface.colour("line");
    };
    context.textBaseline = "middle";

    const stepsApart = roundStep((this.#farthest * em * 2.2) / Math.max(height, 1));
    for (let steps = 0; steps <= this.#farthest; steps += stepsApart) {
      label(String(steps), left - em * 0.5, this.#y(steps), "right");
      context.fillRect(left, Math.round(this.#y(steps)), width, hairline);
    }
    const msApart =
      TIME_STEPS_MS.find((ms) => (ms / this.#lastMs) * width >= em * 5) ?? this.#lastMs;
    for (let ms = 0; ms <= this.#lastMs; ms += msApart) {
      const text = duration(ms).slice(0, msApart < 1000 ? -2 : -4);
      label(text, this.#x(ms), top + height + em * 1.1, "center");
      context.fillRect(Math.round(this.#x(ms)), top, hairline, height + em * 0.3);
    }
    label("Time", left + width / 2, top + height + em * 2.4, "center");
    context.save();
    context.rotate(-Math.PI / 2);
    label("Steps to go", -(top + height / 2), em * 0.7, "center");
    context.restore();
  }

  /**
   * Of the steps that fall in one column of pixels, only the extremes are drawn.
   * @param {CanvasRenderingContext2D} context
   * @param {number} racer
   * @param {number} width
   * @param {string} [colour]
   */
  #drawLine(context, racer, width, colour = colourOf(this.#recording.racers[racer])) {
    const { tracks, toExit, playback } = this.#recording;
    const { cells, at_ms, ended_ms = 0 } = tracks[racer];
    const columnMs = this.#lastMs / Math.max(this.#plot.width, 1);
    let last = toExit[cells[0]];
    context.beginPath();
    context.moveTo(this.#x(0), this.#y(last));
    for (let step = 1; step < cells.length;) {
      const ms = at_ms[step];
      const stoodUntil = ms - playback.rules.step_ms;
      if (stoodUntil - at_ms[step - 1] > columnMs)
        context.lineTo(this.#x(stoodUntil), this.#y(last));
      let [least, most] = [Infinity, 0];
      for (; step < cells.length && at_ms[step] <= ms + columnMs; step++) {
        last = toExit[cells[step]];
        least = Math.min(least, last);
        most = Math.max(most, last);
      }
      for (const steps of new Set([least, most]))
        if (steps !== last) context.lineTo(this.#x(ms), this.#y(steps));
      context.lineTo(this.#x(ms), this.#y(last));
    }
    const endMs = Math.min(Math.max(ended_ms, at_ms[at_ms.length - 1]), this.#lastMs);
    if (last > 0) context.lineTo(this.#x(endMs), this.#y(last));
    context.strokeStyle = this.#surface.colour(colour);
    context.lineWidth = width;
    context.lineJoin = "bevel";
    context.stroke();
  }
}
