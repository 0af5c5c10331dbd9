// A page that is drawn from the server's records.
import { keepFresh } from "../lib/refresh.js";
import { serverInfo } from "../lib/server.js";
import { noRecords } from "./problem.js";

/** @import { Drawing } from "../lib/refresh.js" */
/** @import { ServerInfo } from "../lib/types.js" */

/**
 * As keepFresh, but a server that keeps no records is not asked for any.
 * @param {HTMLElement} root
 * @param {AbortSignal} signal
 * @param {(server: ServerInfo) => Promise<Drawing>} draw
 */
export function showRecords(root, signal, draw) {
  return keepFresh(root, signal, async () => {
    const server = await serverInfo(signal);
    return server.records ? draw(server) : { content: [noRecords()] };
  });
}
