// Tells a held key from taps by its rhythm, as client/core/key_repeat.c does.

/** A held key waits this long before it first repeats. */
const SHORTEST_REPEAT_DELAY_MS = 150;
const LONGEST_REPEAT_DELAY_MS = 750;
/** No finger taps one key faster, or keeps a faster steady rhythm. */
const FASTEST_TAP_MS = 60;
const FASTEST_STEADY_TAP_MS = 110;
const SLOWEST_REPEAT_MS = 210;
const REPEAT_JITTER_MS = 12;
/** Closer presses were typed earlier, and delivered together. */
const SHORTEST_REPEAT_MS = 4;
const SURE_BEATS = 3;

/** The timing of the consecutive presses of the latest key. */
export class KeyRepeat {
  key = 0;
  pressedMs = 0;
  /** How many presses in a row have had the rhythm of a held key. */
  beats = 0;
  heldSinceMs = 0;
  /** Between the last two presses. */
  #gapMs = 0;
  /** Between the first two, which for a held key is the longest gap. */
  #delayMs = 0;
  #presses = 0;

  /**
   * @param {number} key
   * @param {number} clockMs
   */
  note(key, clockMs) {
    const gap = clockMs - this.pressedMs;
    if (key !== this.key || gap > LONGEST_REPEAT_DELAY_MS) {
      [this.key, this.pressedMs, this.#presses] = [key, clockMs, 1];
      this.beats = this.heldSinceMs = this.#gapMs = this.#delayMs = 0;
      return;
    }
    if (gap < SHORTEST_REPEAT_MS) return;

    const isSteady = gap <= SLOWEST_REPEAT_MS && Math.abs(gap - this.#gapMs) <= REPEAT_JITTER_MS;
    this.pressedMs = clockMs;
    this.#gapMs = gap;
    if (++this.#presses === 2) {
      this.#delayMs = gap;
      return;
    }
    if (this.beats === 0) this.heldSinceMs = clockMs;
    const isInRhythm =
      gap < FASTEST_TAP_MS || (isSteady && (gap <= FASTEST_STEADY_TAP_MS || this.#beganLikeAHold));
    this.beats = isInRhythm ? this.beats + 1 : 0;
  }

  /** A held key pauses, and then repeats faster. Even tapping has no such pause. */
  get #beganLikeAHold() {
    return (
      this.#delayMs >= SHORTEST_REPEAT_DELAY_MS &&
      this.#gapMs + 2 * REPEAT_JITTER_MS < this.#delayMs
    );
  }

  /** The first two repeats come before there is a rhythm that shows the key to be held. */
  get mayBeStarting() {
    if (this.#presses === 2) return this.#delayMs >= SHORTEST_REPEAT_DELAY_MS;
    return this.#presses === 3 && this.#gapMs <= SLOWEST_REPEAT_MS && this.#beganLikeAHold;
  }

  get isTooFastForTaps() {
    const heldMs = this.pressedMs - this.heldSinceMs;
    return this.beats >= SURE_BEATS && heldMs < (this.beats - 1) * FASTEST_TAP_MS;
  }

  /** Whether the key paused, as a held one does, and has repeated steadily for a while since. */
  get isSettled() {
    return this.beats >= SURE_BEATS && this.#beganLikeAHold;
  }

  /**
   * Whether the repeats come at least every other step, and faster than steady tapping.
   * @param {number} stepMs
   */
  nearlyKeepsPace(stepMs) {
    return this.#gapMs > stepMs && this.#gapMs <= Math.min(2 * stepMs, FASTEST_STEADY_TAP_MS);
  }

  /**
   * A held key counts until its next repeat is overdue, so slow repeats are as good as fast ones.
   * @param {number} clockMs
   */
  isDown(clockMs) {
    return this.beats > 0 && clockMs <= this.pressedMs + this.#gapMs + REPEAT_JITTER_MS;
  }
}
