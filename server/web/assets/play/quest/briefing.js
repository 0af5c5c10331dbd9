// What a quest asks of the player's role.
import { el } from "../../lib/dom.js";
import { presetWords } from "../../lib/levels.js";
import { session } from "../session.js";

/** @type {Record<string, string>} */
export const ROLES = {
  explorer: "You walk the maze, and tell your partner what you see.",
  navigator: "You have the map, and tell your partner where to go.",
};

/** Null for a racer or a spectator, who has no role. */
export function briefing() {
  const { role, briefing: ofLevel } = session.seat ?? {};
  if (!role) return null;
  const level = ofLevel && presetWords(session.room.info?.settings.maze?.preset);
  return el(
    "div.briefing",
    el("h2", `You are the ${role}`),
    level && el("p.muted", level),
    el("p", ofLevel ?? ROLES[role]),
  );
}
