// One WebSocket to the server: its messages, and word of its end, even when that is only silence.
import { Decoder } from "./msgpack.js";

/** The server pings every 3 s. */
const SILENCE_MS = 8000;

/**
 * @param {URLSearchParams} query what to watch
 * @param {(message: import("./wire.js").Message) => void} onMessage
 * @param {(why: "closed" | "silent" | "garbled") => void} onEnd
 * @returns {() => void} hangs up, after which neither is called
 */
export function openLine(query, onMessage, onEnd) {
  const url = new URL(`live?${query}`, document.baseURI);
  url.protocol = url.protocol === "https:" ? "wss:" : "ws:";
  const socket = new WebSocket(url);
  const decoder = new Decoder();
  let isOpen = true;
  let silence = setTimeout(end, SILENCE_MS, "silent");

  function hangUp() {
    isOpen = false;
    clearTimeout(silence);
    socket.onmessage = socket.onclose = null;
    socket.close();
  }

  /** @param {"closed" | "silent" | "garbled"} why */
  function end(why) {
    hangUp();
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
  return hangUp;
}
