// What the address asks for: a name, a room or an event. The address then follows the player.
import { withQuery } from "../lib/api.js";
import { session } from "./session.js";
import { recall } from "./storage.js";

export const goal = {
  /** The code of the room that the player is trying to enter. */
  room: "",
  watches: false,
  /** Why that room said no. @type {import("../game/wire.js").Notice | null} */
  refusal: null,
  /** The ID of the event to which the player returns between games. */
  event: "",
};

/** The game that last brought the player back from another page. */
let summonedBy = "";

/** The address at which a reload finds the player's place again. */
export function ownAddress() {
  const { info } = session.room;
  const code = goal.room || (info && !info.event && info.code);
  const watch = goal.room ? goal.watches : !session.seat;
  return code ? withQuery(`#/join/${code}`, { watch }) : withQuery("#/play", { event: goal.event });
}

/** @param {string} [password] */
export function knock(password) {
  goal.refusal = null;
  session.send("join", { code: goal.room, spectate: goal.watches, password });
}

/** @param {string} [seatedIn] the code of the player's present room */
function pursue(seatedIn) {
  if (goal.room === seatedIn) goal.room = "";
  if (!goal.room) return;
  if (seatedIn) session.send("leave");
  knock();
}

function updateAddress() {
  // Until the welcome, the address may hold a name and an invitation that a reload still needs.
  const isOnShow = /^#\/(play|join)\b/.test(location.hash);
  if (isOnShow && session.connection.status === "online" && location.hash !== ownAddress())
    history.replaceState(history.state, "", ownAddress());
}

/** @param {import("../lib/types.js").Route} route */
export function arrive({ parts, query }) {
  const { connection, room } = session;
  const event = query.get("event")?.toLowerCase() ?? "";
  if (event && room.info && !room.info.event?.id.startsWith(event)) session.send("leave");
  goal.event = event || (room.info?.event?.id ?? "");
  goal.room = parts[1]?.toUpperCase() ?? "";
  goal.watches = query.has("watch");
  goal.refusal = null;

  // The tab's own name comes first, so that two tabs can be two players.
  const name = query.get("name") || (recall("login", "sessionStorage") ?? recall("name"));
  const invitation = query.get("invitation") ?? undefined;
  const isNew = invitation || (query.get("name") && name !== connection.login.name);
  if (name !== undefined && (connection.status === "idle" || isNew))
    connection.open({ name: name || undefined, invitation });
  else if (connection.status === "online") pursue(room.info?.code);
  updateAddress();
}

/** @param {import("../game/wire.js").RoomInfo} info */
function enter({ code, round, phase, event }) {
  if (code === goal.room) goal.room = "";
  if (event) goal.event = event.id;
  const isOn = phase !== "lobby" && phase !== "results";
  if (!isOn || !session.seat || summonedBy === `${code} ${round}`) return;
  summonedBy = `${code} ${round}`;
  if (goal.refusal) goal.room = "";
  if (document.body.dataset.page !== "play") location.hash = ownAddress();
}

session.listen(([type, fields]) => {
  if (type === "welcome") pursue(fields.room);
  else if (type === "room") enter(fields);
  else if (type === "error" && fields.about === "join") goal.refusal = fields;
  if (type === "room" || type === "left" || (type === "welcome" && !fields.room)) updateAddress();
});
