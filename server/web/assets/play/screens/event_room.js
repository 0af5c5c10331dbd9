// An event's room before its game. It is apart so that other rooms need not load the formats.
import { FORMATS } from "../../event/formats.js";
import { countdown } from "../../parts/countdown.js";
import { roomScreen } from "./room.js";

const WAITS = {
  maze: "The attempt counts from go.",
  heat: "Stay here: the heat starts by itself.",
  match: "The game starts when you are both here. A no-show loses the match.",
};

/** @type {import("./room.js").Explain} */
function waitingWords({ event }) {
  if (!event) return "";
  const { stageKind } = FORMATS[event.format];
  const label = stageKind === "heat" ? " It starts in " : " The deadline is in ";
  return [WAITS[stageKind], ...(event.due ? [label, countdown(event.due), "."] : [])];
}

/** @type {import("../screens.js").Open} */
export const open = (signal) => roomScreen(signal, waitingWords);
