// One WebSocket to the server: it passes on messages, and reports a close or a long silence.
import { deltaDecoder } from "../lib/deltas.js";

/** The server pings every 3 s. */
const SILENCE_MS = 8000;

/**
 * @param {URLSearchParams} query what to watch
 * @param {(message: import("../game/wire.js").Message) => void} onMessage
 * @param {(why: "closed" | "silent" | "garbled") => void} onEnd
 * @returns {() => void} disconnects, after which neither callback is called
 */
export function openSocket(query, onMessage, onEnd) {
  const url = new URL(`live?${query}&deltas=1`, document.baseURI);
  url.protocol = url.protocol === "https:" ? "wss:" : "ws:";
  const socket = new WebSocket(url);
  const decoder = deltaDecoder();
  let isOpen = true;
  let silence = setTimeout(end, SILENCE_MS, "silent");

  function disconnect() {
    isOpen = false;
    clearTimeout(silence);
    socket.onmessage = socket.onclose = null;
    socket.close();
  }

  /** @param {"closed" | "silent" | "garbled"} why */
  function end(why) {
    disconnect();
    onEnd(why);
  }

  socket.binaryType = "arraybuffer";
  socket.onclose = () => end("closed");
  socket.onmessage = ({ data }) => {
    clearTimeout(silence);
    silence = setTimeout(end, SILENCE_MS, "silent");
    let messages;
    try {
      messages = decoder.feed(new Uint8Array(data));
    } catch {
      end("garbled");
      return;
    }
    for (const message of messages) {
      if (isOpen && Array.isArray(message)) onMessage(/** @type {[string]} */ (message));
    }
  };
  return disconnect;
}
