// A button, and the F key, that give an element the whole screen.
import { el, icon } from "../lib/dom.js";

/**
 * @param {HTMLElement} element
 * @param {AbortSignal} signal
 * @returns {HTMLElement | null} null where the browser cannot, as on an iPhone
 */
export function fullScreenButton(element, signal) {
  if (!document.fullscreenEnabled) return null;
  const toggle = () => {
    const change = document.fullscreenElement
      ? document.exitFullscreen()
      : element.requestFullscreen();
    change.catch(() => {}); // A browser that refuses leaves the page as it was.
  };
  const button = el(
    "button.button.icon-button",
    {
      type: "button",
      "aria-label": "Full screen",
      "aria-keyshortcuts": "f",
      title: "Full screen (F)",
      onclick: toggle,
    },
    icon("M3 8V3h5M12 3h5v5M17 12v5h-5M8 17H3v-5"),
  );
  document.addEventListener(
    "keydown",
    ({ key, ctrlKey, metaKey, altKey, repeat }) => {
      if (key.toLowerCase() === "f" && !(ctrlKey || metaKey || altKey || repeat)) toggle();
    },
    { signal },
  );
  return button;
}
