// Animation frames, only while something moves and the tab can be seen.

const REDUCED_MOTION = matchMedia("(prefers-reduced-motion: reduce)");
const FIRST_FRAME_MS = 16;

export function prefersReducedMotion() {
  return REDUCED_MOTION.matches;
}

/**
 * @param {(elapsedMs: number) => boolean} draw returns whether it needs another frame
 * @param {AbortSignal} signal
 * @returns {() => void} asks for a frame
 */
export function framesFor(draw, signal) {
  let isAsked = false;
  /** When the last frame was drawn, or null after a pause. @type {number | null} */
  let drawnAt = null;

  function ask() {
    if (isAsked || document.hidden) return;
    isAsked = true;
    requestAnimationFrame((now) => {
      isAsked = false;
      if (signal.aborted) return;
      const goesOn = draw(drawnAt === null ? FIRST_FRAME_MS : now - drawnAt);
      drawnAt = goesOn ? now : null;
      if (goesOn) ask();
    });
  }

  const restart = () => {
    drawnAt = null;
    ask();
  };
  document.addEventListener("visibilitychange", restart, { signal });
  return ask;
}
