// The lobby: what there is to play, the rooms, and who is here.
import { goTo } from "../../lib/address.js";
import { el, icon, nameOf, setTitle } from "../../lib/dom.js";
import { count, span } from "../../lib/format.js";
import { eventCards } from "../../parts/events.js";
import { empty, section, tag } from "../../parts/layout.js";
import { roomCards } from "../../parts/rooms.js";
import { chatBox } from "../chat.js";
import { exportForm, importForm, nameForm } from "../names.js";
import { guestNote, oneField, poll, redrawn } from "../parts.js";
import { queuePlace } from "../queue.js";
import { session } from "../session.js";
import { linkKeyForm } from "../ssh.js";

/** @import { Message } from "../../game/wire.js" */
/** @import { EventSummary, RoomSummary } from "../../lib/types.js" */

const ROOMS_EVERY_MS = 2000;
const EVENTS_EVERY_MS = 10000;

/** @type {[title: string, about: string, icon: string, request: Message][]} */
const GAMES = [
  [
    "Quick race",
    "Race whoever comes next, or ghosts and bots.",
    "M11 2 4 11h5l-1 7 8-10h-5z",
    ["quick", { rivals: true }],
  ],
  [
    "New room",
    "Invite friends, add bots, choose the maze.",
    "M10 3v14M3 10h14",
    ["create", { first_to: 3, auto_window: true }],
  ],
  ["Rated race", "Meet players of your level, and climb.", "M4 17v-5M10 17V8M16 17V3", ["queue"]],
  [
    "Co-op",
    "The ruins, with a friend: one walks, one has the map.",
    "M2 5l5-2 6 2 5-2v12l-5 2-6-2-5 2zM7 3v12M13 5v12",
    ["create", { mode: "ruins" }],
  ],
  [
    "Time trial",
    "Alone against the clock, with splits and ghosts.",
    "M10 5a6.5 6.5 0 1 0 .01 0M10 8v4M8 2h4",
    ["create", { mode: "solo" }],
  ],
  [
    "Average of five",
    "Five fresh mazes. The best and worst are dropped.",
    "M4 4v12M8 4v12M12 4v12M16 4v12M2 14l16-8",
    ["create", { mode: "solo", average: true }],
  ],
  [
    "Daily maze",
    "The same for everyone. Your first attempt counts.",
    "M3 4h14v13H3zM3 8h14M7 2v3M13 2v3",
    ["create", { daily: true, private: true }],
  ],
];

function games() {
  const tiles = GAMES.map(([title, about, path, request], at) =>
    el(
      "button.game-tile",
      { onclick: () => session.send(...request), autofocus: at === 0 },
      icon(path),
      el("b", title),
      el("span", about),
    ),
  );
  return el("div.game-tiles", tiles);
}

function startTrial() {
  session.send("create", { mode: "solo" });
  session.send("ready", { ready: true });
}

function queueCard() {
  const place = queuePlace();
  if (!place) return [];
  const { waiting, rating, tier, provisional, penalty_ms } = place;
  return [
    el("h2", "Looking for rivals…"),
    el(
      "p",
      waiting > 1 ? `${waiting} are waiting, counting you. ` : "Only you are waiting so far. ",
      `Your rating is ${rating} (${tier}${provisional ? ", provisional" : ""}). `,
      penalty_ms > 0 && `You left before go, so you sit out about ${span(penalty_ms / 1000)}.`,
    ),
    el("button.button.primary", { onclick: startTrial }, "Time trials meanwhile"),
  ];
}

/** @param {string} text a room's code, or its whole link */
function joinByCode(text) {
  goTo(`#/join/${/join\/(\w+)/.exec(text)?.[1] ?? text.trim()}`);
}

/** @type {import("../screens.js").Open} */
export function open(signal) {
  /** @type {{total: number, rooms?: RoomSummary[], online_version?: number}} */
  let listed = { total: 0 };
  /** @type {{total: number, players?: {name: string, bot?: boolean, in_room?: boolean}[]}} */
  let online = { total: 0 };
  /** @type {EventSummary[]} */
  let events = [];
  session.listen(([type, fields]) => {
    if (type === "rooms" && fields.online_version !== listed.online_version)
      session.send("get_online");
    if (type === "rooms") listed = fields;
    else if (type === "welcome" || type === "moved") listed.online_version = undefined;
    else if (type === "online") online = fields;
    else if (type === "events") events = fields.events ?? [];
    else if (type === "queued") scrollTo(0, 0);
  }, signal);
  poll(signal, ROOMS_EVERY_MS, () => session.send("list"));
  if (session.connection.challenge.server)
    poll(signal, EVENTS_EVERY_MS, () => session.send("get_events"));

  const drawRooms = () => [
    listed.rooms?.length
      ? roomCards(listed.rooms, true, (code) => `#/join/${code}?watch=true`)
      : empty("No room is open", "Yours can be the first."),
    listed.total > (listed.rooms?.length ?? 0) &&
      el("a", { href: "#/" }, `All ${count(listed.total, "room")}`),
  ];
  const drawEvents = () => {
    const current = events.filter(({ state }) => state !== "closed");
    const cards = eventCards(current, (id) => `#/play?event=${id}`);
    return [current.length > 0 && section({ id: "events", title: "Events" }, cards)];
  };
  const drawOnline = () => [
    el("h2", `Online: ${online.total}`),
    el(
      "ul.online",
      { tabindex: 0, "aria-label": "Who is online" },
      online.players?.map(({ name, bot, in_room }) =>
        el("li", nameOf(name), bot && tag("bot"), in_room && el("small.muted", "in a room")),
      ),
    ),
  ];
  const drawGreeting = () => [
    el("h1", "Hello, ", nameOf(session.connection.welcome?.name ?? "")),
    guestNote(),
  ];
  const code = { name: "code", pattern: "\\s*\\w+\\s*|.*join/.*", autocapitalize: "characters" };

  setTitle("Lobby");
  return el(
    "div.menu.lobby",
    redrawn(signal, ["welcome", "moved"], el("header.stack"), drawGreeting),
    redrawn(signal, ["queued", "unqueued", "rooms"], el("div.card.queue-card"), queueCard),
    games(),
    el(
      "div.columns.with-sidebar",
      el(
        "div",
        redrawn(signal, ["events"], el("div"), drawEvents),
        section(
          { id: "rooms", title: "Rooms" },
          redrawn(signal, ["rooms"], el("div.stack"), drawRooms),
          oneField({ label: "Join by code", button: "Join" }, code, joinByCode),
        ),
      ),
      el(
        "aside.section",
        redrawn(signal, ["online"], el("div.stack"), drawOnline),
        chatBox(signal),
      ),
    ),
    section(
      { id: "name", title: "Your name" },
      el(
        "div",
        el("details.fold", el("summary", "Play under another name"), nameForm("Change", false)),
        exportForm(),
        linkKeyForm(signal),
        importForm(),
      ),
    ),
  );
}
