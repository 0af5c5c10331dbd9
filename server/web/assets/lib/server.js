// What the server says of itself, and its clock, which the visitor's need not agree with.
import { get } from "./api.js";

/** @import { ServerInfo } from "./types.js" */

const KEEP_MS = 60000;

/** @type {{info: ServerInfo, at: number} | null} */
let known = null;
let aheadSeconds = 0;

/**
 * @param {AbortSignal} signal
 * @returns {Promise<ServerInfo>}
 */
export async function serverInfo(signal) {
  if (!known || Date.now() - known.at > KEEP_MS) {
    known = { info: await get("api/server", signal), at: Date.now() };
    aheadSeconds = known.info.date - known.at / 1000;
    document.getElementById("play")?.toggleAttribute("hidden", !known.info.play);
  }
  return known.info;
}

/** A server that was away may come back with other settings. */
export function forgetServer() {
  known = null;
}

/** Returns the server's time, in seconds since 1970. */
export function serverNow() {
  return Date.now() / 1000 + aheadSeconds;
}
