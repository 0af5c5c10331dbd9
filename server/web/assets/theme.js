// Light or dark, as <html data-theme>: the system's, unless the visitor chose the other. A classic
// script, so that it runs before the first paint.
"use strict";

(() => {
  const KEY = "mazerace-theme";
  const prefersDark = matchMedia("(prefers-color-scheme: dark)");
  const systemTheme = () => (prefersDark.matches ? "dark" : "light");

  /** @type {string | null} */
  let chosen = null;
  try {
    chosen = localStorage.getItem(KEY);
  } catch {
    // Storage is blocked, so nothing was remembered.
  }

  function apply() {
    const theme = chosen ?? systemTheme();
    document.documentElement.dataset.theme = theme;
    document.getElementById("theme")?.setAttribute("aria-pressed", String(theme === "dark"));
    dispatchEvent(new Event("themechange")); // An overlay may then force its own theme.
  }

  // Going back to the system's theme forgets the choice, so the page follows the system again.
  function toggle() {
    const other = document.documentElement.dataset.theme === "dark" ? "light" : "dark";
    chosen = other === systemTheme() ? null : other;
    apply();
    try {
      if (chosen) localStorage.setItem(KEY, chosen);
      else localStorage.removeItem(KEY);
    } catch {
      // The choice then lasts for this visit.
    }
  }

  apply();
  prefersDark.addEventListener("change", apply);
  addEventListener("DOMContentLoaded", () => {
    document.getElementById("theme")?.addEventListener("click", toggle);
    apply();
  });
})();
