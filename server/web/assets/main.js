// The router: shows the page that the address names after its "#".
import { currentRoute } from "./lib/address.js";
import { ApiError, get } from "./lib/api.js";
import { setTitle } from "./lib/dom.js";
import { showTrouble, waitToRetry } from "./lib/refresh.js";
import { problem } from "./parts/problem.js";

/** @import { Route, Show } from "./lib/types.js" */

/** @type {[RegExp, string][]} */
const ROUTES = [
  [/^$/, "home"],
  [/^(play|join\/\w+)$/, "play"],
  [/^boards$/, "boards"],
  [/^board$/, "board"],
  [/^ratings$/, "ratings"],
  [/^player$/, "player"],
  [/^events$/, "events"],
  [/^season$/, "season"],
  [/^event\/\w+$/, "event"],
  [/^(room\/\w+|event\/\w+\/watch|follow)$/, "live"],
  [/^((room|event)\/\w+|follow)\/overlay$/, "overlay"],
  [/^run\/\w+$/, "replay"],
];

const main = /** @type {HTMLElement} */ (document.getElementById("main"));
let visit = new AbortController();

/** The `data-focus` of the link that was just followed: the ID to focus on the next page. */
let focusWanted = "";

/** @param {string} name */
function resetShell(name) {
  document.body.dataset.page = name;
  for (const link of document.querySelectorAll("[data-pages]")) {
    const isCurrent = link.getAttribute("data-pages")?.split(" ").includes(name);
    link.setAttribute("aria-current", String(isCurrent));
  }
  setTitle("");
  showTrouble(null);
}

/**
 * A browser remembers that a module failed to load, and only a reload makes it try again.
 * @param {string} name
 * @param {AbortSignal} signal
 * @returns {Promise<{show: Show}>}
 */
async function loadPage(name, signal) {
  try {
    return await import(`./pages/${name}.js`);
  } catch (error) {
    await get("api/server", signal);
    if (history.state?.reloaded) throw error;
    history.replaceState({ reloaded: true }, "");
    location.reload();
    return { async show() {} };
  }
}

/**
 * Tries again for as long as the error is temporary.
 * @param {string} name
 * @param {Route} route
 * @param {AbortSignal} signal
 */
async function showPage(name, route, signal) {
  for (let failures = 1; !signal.aborted; failures++) {
    try {
      const page = await loadPage(name, signal);
      signal.throwIfAborted();
      main.replaceChildren();
      await page.show(main, route, signal);
      return;
    } catch (error) {
      if (signal.aborted) return;
      if (!(error instanceof ApiError && error.isTemporary)) {
        if (!(error instanceof ApiError)) console.error(error);
        main.replaceChildren(problem(error));
        return;
      }
      showTrouble(error);
      await waitToRetry(error, failures, signal);
    }
  }
}

/** @param {string} id */
function moveFocus(id) {
  const wanted = document.getElementById(id);
  const target = wanted ?? main.querySelector("h1") ?? main;
  if (target.tabIndex < 0) target.tabIndex = -1;
  target.focus({ preventScroll: true });
  wanted?.scrollIntoView({ block: "nearest" });
}

/** @param {boolean} isFirst */
async function navigate(isFirst) {
  visit.abort();
  visit = new AbortController();
  const { signal } = visit;
  const route = currentRoute();
  const name = ROUTES.find(([pattern]) => pattern.test(route.parts.join("/")))?.[1];
  const focusId = focusWanted;
  const scroll = focusId ? scrollY : (history.state?.scroll ?? 0);
  focusWanted = "";

  resetShell(name ?? "missing");
  main.replaceChildren();
  if (!isFirst) main.focus({ preventScroll: true });
  if (name) await showPage(name, route, signal);
  else main.append(problem(new ApiError("no_such_page", "no page has this address", 404)));
  if (signal.aborted) return;

  showTrouble(null);
  scrollTo(0, scroll);
  if (!isFirst && document.activeElement === main) moveFocus(focusId);
  if (!scroll) main.querySelector("tr[aria-current]")?.scrollIntoView({ block: "center" });
}

document.addEventListener("click", (event) => {
  const link = event.target instanceof Element ? event.target.closest("a") : null;
  if (link?.id === "skip") {
    event.preventDefault(); // Its "#main" is no route.
    main.focus();
  } else if (link?.hash && link.hash !== location.hash) {
    focusWanted = link.dataset.focus ?? "";
    history.replaceState({ scroll: scrollY }, "");
  }
});

history.scrollRestoration = "manual";
addEventListener("hashchange", () => navigate(false));
navigate(true);
