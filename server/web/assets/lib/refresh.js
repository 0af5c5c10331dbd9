// Keeps a page up to date while it is in view, and says so when the server does not answer.
import { noRecords, problem } from "../parts/problem.js";
import { ApiError } from "./api.js";
import { nodesOf, setText } from "./dom.js";
import { patch } from "./patch.js";
import { forgetServer, serverInfo } from "./server.js";

/** @import { Child } from "./dom.js" */
/** @typedef {{content: Child[], freshForMs?: number}} Drawing */

const USUALLY_FRESH_FOR_MS = 15000;
const FIRST_RETRY_MS = 1000;
const LONGEST_RETRY_MS = 30000;

/** @param {ApiError | null} error null once all is well */
export function showTrouble(error) {
  const banner = /** @type {HTMLElement} */ (document.getElementById("trouble"));
  const cause = error?.code === "unreachable" ? "cannot be reached" : "cannot answer just now";
  setText(banner, error ? `The server ${cause}. This page will catch up by itself.` : "");
}

/**
 * Ends after about `ms` if the tab is in view, on coming back to the tab, or on leaving the page.
 * @param {number} ms
 * @param {AbortSignal} signal
 * @returns {Promise<void>}
 */
function pause(ms, signal) {
  return new Promise((resolve) => {
    const listening = new AbortController();
    const end = () => {
      if (document.hidden && !signal.aborted) return;
      clearTimeout(timer);
      listening.abort();
      resolve();
    };
    // The delay varies, so that a crowd does not return to a restarted server all at once.
    const timer = ms === Infinity ? 0 : setTimeout(end, ms * (1 + Math.random() / 5));
    document.addEventListener("visibilitychange", end, { signal: listening.signal });
    signal.addEventListener("abort", end, { signal: listening.signal });
    if (signal.aborted) end();
  });
}

/**
 * @param {ApiError} error
 * @param {number} failures in a row, from 1
 * @param {AbortSignal} signal
 */
export function waitToRetry(error, failures, signal) {
  forgetServer();
  const backedOff = Math.min(FIRST_RETRY_MS * 2 ** (failures - 1), LONGEST_RETRY_MS);
  return pause(Math.max(backedOff, error.retryAfterMs), signal);
}

/**
 * Draws the page, and again every so often until it is left. Only the first drawing is waited for,
 * and only its failure is thrown.
 * @param {HTMLElement} root
 * @param {AbortSignal} signal
 * @param {() => Promise<Drawing>} draw
 */
export async function keepFresh(root, signal, draw) {
  async function redraw() {
    const { content, freshForMs = USUALLY_FRESH_FOR_MS } = await draw();
    signal.throwIfAborted();
    patch(root, nodesOf(content));
    showTrouble(null);
    return freshForMs;
  }

  /** @param {number} firstMs */
  async function follow(firstMs) {
    await pause(firstMs, signal);
    for (let failures = 0; !signal.aborted;) {
      try {
        await pause(await redraw(), signal);
        failures = 0;
      } catch (error) {
        if (signal.aborted) return;
        if (!(error instanceof ApiError)) throw error;
        showTrouble(error.isTemporary ? error : null);
        if (!error.isTemporary) patch(root, [problem(error)]);
        await waitToRetry(error, ++failures, signal);
      }
    }
  }

  follow(await redraw());
}

/**
 * Works like keepFresh, but shows a notice instead if the server keeps no records.
 * @param {HTMLElement} root
 * @param {AbortSignal} signal
 * @param {(server: import("./types.js").ServerInfo) => Promise<Drawing>} draw
 */
export function showRecords(root, signal, draw) {
  return keepFresh(root, signal, async () => {
    const server = await serverInfo(signal);
    return server.records ? draw(server) : { content: [noRecords()] };
  });
}
