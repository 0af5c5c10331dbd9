// What a player must see on every page: toasts, a lost connection, the queue and a seat that waits.
import { outageWords } from "../game/words.js";
import { el, nodesOf, setText } from "../lib/dom.js";
import { sentence, span } from "../lib/format.js";
import { patch } from "../lib/patch.js";
import { explainLoss, RESTARTING } from "../watch/refusals.js";
import { ownAddress } from "./goal.js";
import { queuePlace } from "./queue.js";
import { session } from "./session.js";

const TOAST_MS = 6000;
const ANNOUNCEMENT_MS = 20000;
const MOST_TOASTS = 3;
/** The player asked for these, or sees at once what came of them. */
const EXPECTED = ["left", "moved", "game_over"];
/** A screen explains the refusal of these messages itself. */
const EXPLAINED = ["move", "join", "get_event", "get_targets", "get_link"];

const banner = el("p.connection-banner", { role: "alert" });
const toasts = el("div.toasts", { role: "status" });
const strip = el("div.play-strip");
document.getElementById("main")?.before(strip, el("div.notices", banner, toasts));

/**
 * @param {string} text
 * @param {number} [ms]
 */
export function toast(text, ms = TOAST_MS) {
  const shown = el("p.toast", text);
  for (const old of [...toasts.children]) if (old.textContent === text) old.remove();
  toasts.append(shown);
  if (toasts.children.length > MOST_TOASTS) toasts.firstElementChild?.remove();
  setTimeout(() => shown.remove(), ms);
}

function showStrip() {
  const place = queuePlace();
  const { info } = session.room;
  const isAway = document.body.dataset.page !== "play" && session.connection.status !== "ended";
  const leave = { "aria-label": "Cancel the wait", onclick: () => session.send("unqueue") };
  const parts = [
    place &&
      el(
        "p.queue-wait",
        el("span", "Rated queue: ", el("b.time", span(place.waited_ms / 1000))),
        el("button.button", leave, "Cancel"),
      ),
    isAway &&
      info &&
      el(
        "p.seat-kept",
        `You are still in room ${info.code}.`,
        info.phase === "racing" && " The clock is running!",
        el("a.button", { href: ownAddress() }, "Go back"),
      ),
  ];
  patch(strip, nodesOf(parts));
}

/** A racer's is short, so as not to cover the maze on a phone. */
function lossWords() {
  const { connection, room, you } = session;
  if (room.game?.standings[you]?.status !== "racing" || room.game.mode.team)
    return explainLoss(connection.reason ?? { code: "", message: "" });
  const cause = connection.reason === RESTARTING ? "The server is restarting" : "Reconnecting";
  return `${cause}. Keep going: your steps count.`;
}

function showConnection() {
  const { status, reason, welcome } = session.connection;
  const isLost = status === "lost" && welcome;
  setText(banner, isLost ? lossWords() : "");
  if (status === "ended" && reason && document.body.dataset.page !== "play")
    toast(sentence(reason.message));
}

/** Every snapshot of a game repeats its outage. @type {{game?: object, outageMs?: number}} */
let told = {};

function showOutage() {
  const { game } = session.room;
  if (!game || (game === told.game && game.outageMs === told.outageMs)) return;
  told = { game, outageMs: game.outageMs };
  const who = session.you < 0 ? "the racers" : "you";
  toast(sentence(`${outageWords(game.outageMs)}, which costs ${who} nothing`));
}

session.listen(([type, fields]) => {
  const isNews =
    (type === "error" && !EXPLAINED.includes(fields.about)) ||
    (type === "notice" && !(fields.code === "settings_changed" && session.isHost)) ||
    ((type === "left" || type === "unqueued") && !EXPECTED.includes(fields.code));
  if (isNews) toast(sentence(fields.message));
  else if (type === "announcement") toast(`From the host: ${fields.text}`, ANNOUNCEMENT_MS);
  else if (type === "outage") showOutage();
  else if (type === "connection") showConnection();
  if (["queued", "unqueued", "left", "connection"].includes(type)) showStrip();
});
addEventListener("hashchange", showStrip);
setInterval(showStrip, 1000);
