// The way in: asks for a name, and says why the server turned the player away.
import { el, setTitle } from "../../lib/dom.js";
import { sentence } from "../../lib/format.js";
import { mazeArt } from "../../parts/maze_art.js";
import { goal } from "../goal.js";
import { importForm, nameForm } from "../names.js";
import { redrawn } from "../parts.js";
import { session } from "../session.js";

/** @type {Record<string, string>} */
const REMEDIES = {
  name_taken: "Choose another, or bring yours over if it is you.",
  name_reserved: "Open the link in your invitation, or choose another name.",
  banned: "Only the server’s host can lift a ban.",
  kicked: "You may come back in.",
};

function state() {
  const { status, reason } = session.connection;
  const cause = sentence(reason?.message ?? "");
  if (status === "connecting") return [el("p.muted", "Connecting…")];
  if (status === "lost")
    return [el("p.fault", cause || "The server cannot be reached.", " Trying again…")];
  if (reason?.code === "replaced")
    return [
      el("p.fault", "You went on playing in another tab."),
      el("button.button", { onclick: () => location.reload() }, "Play here instead"),
    ];
  return [reason && el("p.fault", cause, " ", REMEDIES[reason.code])];
}

/** @type {import("../screens.js").Open} */
export function open(signal) {
  const title = goal.room ? `Join room ${goal.room}` : goal.event ? "Enter the event" : "Play";
  setTitle(title);
  return el(
    "div.menu.gate",
    mazeArt(goal.room || "Ariadne", 16, 5, "hero-maze"),
    el("h1", title),
    el("p.lead", "Everyone gets the same maze. The first one out wins."),
    nameForm(goal.room ? "Join" : "Play", true),
    redrawn(signal, ["connection"], el("div.stack", { role: "status" }), state),
    importForm(),
  );
}
