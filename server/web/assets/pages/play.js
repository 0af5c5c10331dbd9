// Playing: shows the screen that fits the session, and follows it from one to the next.
import { el } from "../lib/dom.js";
import { serverInfo } from "../lib/server.js";
import { modeOf } from "../modes/table.js";
import { pageHead } from "../parts/layout.js";
import { arrive } from "../play/goal.js";
import "../play/notices.js";
import { chooseControls } from "../play/race/choice.js";
import { currentScreen, screensOf } from "../play/screens.js";
import { session } from "../play/session.js";
import { playSounds, soundSwitch } from "../play/sound.js";

/** @type {Map<string, import("../play/screens.js").Open>} */
const loaded = new Map();

/** @param {string} name */
async function load(name) {
  loaded.set(name, (await import(`../play/screens/${name}.js`)).open);
}

/** A browser remembers that a module failed to load. A reload tries again, and keeps the seat. */
function reloadOnce() {
  if (session.connection.status !== "online" || history.state?.reloaded) return;
  history.replaceState({ reloaded: true }, "");
  location.reload();
}

function noPlay() {
  return pageHead(
    { title: "This server is played from terminals", seed: "no play" },
    el(
      "p.lead",
      "Its host can let browsers in by starting it with ",
      el("code", "--web-play"),
      ".",
    ),
    el("p", el("a.button", { href: "#/" }, "See how to join, or watch")),
  );
}

/** @type {import("../lib/types.js").Show} */
export async function show(root, route, signal) {
  if (session.connection.status === "idle" && !(await serverInfo(signal)).play) {
    root.append(noPlay());
    return;
  }
  chooseControls(route.query.get("controls"));
  arrive(route);

  /** @type {ReturnType<typeof currentScreen>} */
  let shown = { name: "" };
  let visit = new AbortController();

  // A screen that is loaded opens at once, so that a race is on show in the frame of its go.
  function update() {
    const wanted = currentScreen();
    const open = loaded.get(wanted.name);
    if (signal.aborted || (wanted.name === shown.name && wanted.subject === shown.subject)) return;
    if (!open) {
      load(wanted.name).then(update, reloadOnce);
      return;
    }
    shown = wanted;
    visit.abort();
    visit = new AbortController();
    document.body.dataset.screen = wanted.name;
    root.replaceChildren(open(visit.signal, route));
    scrollTo(0, 0);
    /** @type {HTMLElement | null} */ (root.querySelector("[autofocus]"))?.focus();
  }

  session.listen(([type, fields]) => {
    const coming = type === "room" ? ["countdown", ...screensOf(modeOf(fields.settings.mode))] : [];
    for (const name of coming) if (!loaded.has(name)) load(name).catch(() => {});
    update();
  }, signal);
  playSounds(signal);
  const sound = soundSwitch();
  document.getElementById("theme")?.before(sound);
  signal.addEventListener("abort", () => {
    sound.remove();
    visit.abort();
    delete document.body.dataset.screen;
  });
  update();
}
