// A room between games: who is here, who is ready, and what they will play.
import { nameplate } from "../../canvas/badges.js";
import { tally } from "../../game/words.js";
import { el, nameOf, setTitle } from "../../lib/dom.js";
import { capitalised, count } from "../../lib/format.js";
import { section, tag } from "../../parts/layout.js";
import { matchWords } from "../../watch/match.js";
import { chatBox } from "../chat.js";
import { invitePanel } from "../invite.js";
import { guestNote, redrawn, sender } from "../parts.js";
import { ROLES } from "../quest/briefing.js";
import { session } from "../session.js";
import { gameOf, GAMES, settingsPanel } from "../settings.js";

/** @import { RoomInfo } from "../../game/wire.js" */
/** @import { Child } from "../../lib/dom.js" */
/** @typedef {(info: RoomInfo) => Child} Explain says what the room is waiting for */

const SKILLS = ["easy", "medium", "hard", "expert"];

/** @param {RoomInfo} info */
function titleOf({ event, code, settings }) {
  return event?.name ?? (settings.mode === "solo" ? GAMES[gameOf(settings)].title : `Room ${code}`);
}

/** @param {RoomInfo} info */
function head(info) {
  const { event, settings, rated } = info;
  const game = rated ? "Rated race" : GAMES[gameOf(settings)]?.title;
  const kicker = event?.title ?? (settings.mode === "solo" ? `Room ${info.code}` : game);
  const labels = [matchWords(info) || kicker, info.locked && "locked"];
  setTitle(titleOf(info));
  return [
    el("div", el("p.kicker", labels.filter(Boolean).join(" · ")), el("h1", nameOf(titleOf(info)))),
    sender("Leave", ["leave"]),
  ];
}

/** @type {Explain} */
function waitingWords({ seats, settings, match, rated }) {
  const { seat } = session;
  const missing = (settings.players || 2) - seats.length;
  if (!seat) return "You are watching.";
  if (rated) return "A rated room is for one race.";
  if (match?.continues) return "The next race starts by itself in a moment.";
  if (settings.daily) return "Only your first attempt today is ranked, even if you give it up.";
  if (settings.mode === "solo") return "The countdown starts when you are ready.";
  if (seat.role && missing > 0)
    return "Send the link to a friend. In a browser, co-op needs a person as your partner.";
  if (seat.ready && seat.wants_rivals && missing > 0)
    return "Waiting a few seconds for people. Then ghosts or bots step in.";
  if (missing > 0) return `Waiting for ${missing} more to join.`;
  return seat.ready ? "You are ready. Waiting for the others." : "Press Ready when you are.";
}

/**
 * @param {RoomInfo} info
 * @param {Explain} explain
 */
function actions(info, explain) {
  const { seat, isHost, room } = session;
  const isAlone = info.settings.mode === "solo";
  const isOpen = !info.event && !info.rated;
  const ready = {
    autofocus: true,
    "aria-pressed": String(Boolean(seat?.ready)),
    onclick: () => session.send("ready", { ready: !session.seat?.ready }),
  };
  const results = { "data-key": "results", onclick: () => session.tell("open_results") };
  return [
    isOpen && seat && el("button.button.primary.ready", ready, "Ready"),
    el("p.waiting", { role: "status" }, explain(info)),
    el(
      "p.actions",
      isOpen && isHost && info.seats.length > 1 && sender("Start now", ["start"]),
      isOpen &&
        !isAlone &&
        sender(seat ? "Just watch" : "Take a seat", ["role", { spectate: !!seat }]),
      room.game?.results && el("button.button", results, "Last results"),
    ),
  ];
}

/** @param {RoomInfo} info */
function warnings({ seed_chosen, settings, ranked, event, seats }) {
  const hasSameRoles = seats.length === 2 && seats[0].role && seats[0].role === seats[1].role;
  const lines = [
    hasSameRoles && `You are both ${seats[0].role}s. One of you must take the other role.`,
    seed_chosen && settings.mode !== "solo" && "The host chose the seed, and may know this maze.",
    !ranked && !event && "With these settings, the game is not ranked.",
  ];
  return lines.map((line) => line && el("p.note", line));
}

/**
 * @param {RoomInfo} info
 * @param {RoomInfo["seats"][number]} seat
 */
function seatRow({ host, match, round, settings, event }, seat) {
  const { player, name, away, ready } = seat;
  const isOwn = seat === session.seat;
  const kick = () =>
    (seat.bot || confirm(`Remove ${name} from the room?`)) && session.send("kick", { player });
  return el(
    "li",
    { "data-key": player, "aria-current": isOwn && "true" },
    nameplate(seat),
    el(
      "span.seat-labels",
      isOwn && tag("you", "now"),
      player === host && tag("host"),
      seat.role && tag(seat.role),
      match?.race ? tally(seat.wins ?? 0, settings.first_to ?? 0) : null,
      !match && round > 0 && !event && el("small.muted", count(seat.score ?? 0, "point")),
    ),
    away ? tag("away", "bad") : !event && tag(ready ? "✓ ready" : "not ready", ready ? "good" : ""),
    session.isHost &&
      !isOwn &&
      el(
        "button.button.kick",
        { onclick: kick, "aria-label": `Remove ${name}`, title: "Remove" },
        "×",
      ),
  );
}

/** @param {RoomInfo} info */
function seating(info) {
  const { seats, spectators, settings } = info;
  const role = session.seat?.role;
  const roles = Object.keys(ROLES).map((name) =>
    sender(capitalised(name), ["role", { role: name }], { "aria-pressed": String(name === role) }),
  );
  const bots = SKILLS.map((skill) =>
    sender(capitalised(skill), ["add_bot", { strategy: "explorer", skill }], {
      "aria-label": `Add a bot: ${skill}`,
    }),
  );
  return [
    section(
      {
        id: "seats",
        title: `Players: ${seats.length}`,
        aside: spectators ? `${spectators} watching` : "",
      },
      el(
        "ul.seats",
        seats.map((seat) => seatRow(info, seat)),
      ),
      role && el("div.choices", el("span", "Your role"), roles),
      role && el("p.muted", ROLES[role]),
      session.isHost &&
        settings.mode === "race" &&
        el("div.choices", el("span", "Add a bot"), bots),
    ),
  ];
}

/**
 * @param {AbortSignal} signal
 * @param {Explain} explain
 */
export function roomScreen(signal, explain) {
  /** @type {(element: HTMLElement, draw: (info: RoomInfo) => Child[]) => HTMLElement} */
  const part = (element, draw) =>
    redrawn(signal, ["room"], element, () => (session.room.info ? draw(session.room.info) : []));
  const { event, rated, settings } = /** @type {RoomInfo} */ (session.room.info);
  const rules = el(
    "div.pane-settings",
    section({ id: "settings", title: "Settings" }, settingsPanel(signal)),
  );
  const isAlone = settings.mode === "solo";
  const invites = !event && !rated && !settings.daily;
  return el(
    "div.menu.room",
    part(el("header.room-head"), head),
    part(el("div.card.room-actions"), (info) => actions(info, explain)),
    part(el("div.stack"), (info) => [guestNote(), warnings(info)]),
    el(
      "div.room-panes",
      isAlone && rules,
      part(el("div.pane-seats"), seating),
      invites &&
        el(
          "div.pane-invite",
          section({ id: "invite", title: "Invite friends" }, invitePanel(signal)),
        ),
      !settings.daily &&
        el("div.pane-chat", section({ id: "chat", title: "Chat" }, chatBox(signal))),
      !isAlone && rules,
    ),
  );
}

/** @type {import("../screens.js").Open} */
export const open = (signal) => roomScreen(signal, waitingWords);
