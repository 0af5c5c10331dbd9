// A player's connection: it logs in, notices silence, follows redirects, and comes back to the same seat.
import { deltaDecoder } from "../lib/deltas.js";
import { Decoder, encode } from "../lib/msgpack.js";
import { RESTARTING } from "../watch/refusals.js";
import { tokenFor, tokenKey } from "./identity.js";
import { Outbox } from "./outbox.js";
import { Route } from "./route.js";
import { keep, recall } from "./storage.js";

const EDITION = 2;
const PING_EVERY_MS = 2000;
const ANSWER_WITHIN_MS = 5000;
const FIRST_RETRY_MS = 100;
const LONGEST_RETRY_MS = 1000;
/** A frozen server still accepts connections, so in a cluster the first tries are short. */
const SHORT_TRY_MS = 2500;
const HURRY_MS = 15000;
const MOVE_WITHIN_MS = 30000;
/** A redirect this long after a login is not one more in a row. */
const SETTLED_MS = 10000;
const SENT_IN_CIRCLES = {
  code: "elsewhere",
  message: "the servers keep sending you on to each other: try again in a minute",
};
/** Trying again can get past these. Any other fatal error ends the connection for good. */
const PASSING = ["shutdown", "server_full", "too_many_connections", "no_hello", "lease_lost"];

/** @import { Message, Notice } from "../game/wire.js" */

/**
 * @typedef {{name?: string, invitation?: string, token?: string, server?: string}} Login with no
 *   name, the server gives one. A `token` is sent only to its `server`, and kept once accepted.
 * @typedef {{player: number, name: string, guest?: boolean, why_guest?: string, room?: string,
 *   session: string, date: number, join_address?: string, join_fingerprint?: string,
 *   ssh_port?: number, ssh_host?: string}} Welcome
 */

/** @param {string} [server] which of a cluster's. A proxy can route by the URL, and save a relay. */
function openSocket(server) {
  const url = new URL("play", document.baseURI);
  if (server) url.searchParams.set("server", server);
  url.protocol = url.protocol === "https:" ? "wss:" : "ws:";
  const socket = new WebSocket(url);
  socket.binaryType = "arraybuffer";
  socket.onopen = () => {
    if (server) socket.send(new Uint8Array(encode(["via", { server }])));
    socket.send(new Uint8Array(encode(["knock"])));
  };
  return socket;
}

/**
 * Asks which server this is, without logging in.
 * @returns {Promise<Connection["challenge"] | null>} null if it does not say
 */
export function askChallenge() {
  const socket = openSocket();
  return new Promise((resolve) => {
    socket.onclose = () => resolve(null);
    socket.onmessage = ({ data }) => {
      const [[type, fields]] = /** @type {Message[]} */ (new Decoder().feed(new Uint8Array(data)));
      resolve(type === "challenge" ? fields : null);
      socket.close();
    };
  });
}

/**
 * Sends one request on a connection of its own, which leaves the tab's seat alone.
 * @param {Message} request
 * @param {string} answerType
 * @returns {Promise<Message | null>} that answer or an error, or null if neither came
 */
export function askAsGuest(request, answerType) {
  const socket = openSocket();
  const decoder = new Decoder();
  /** @param {Message} message */
  const send = (message) => socket.send(new Uint8Array(encode(message)));
  return new Promise((resolve) => {
    socket.onclose = () => resolve(null);
    socket.onmessage = ({ data }) => {
      for (const message of /** @type {Message[]} */ (decoder.feed(new Uint8Array(data)))) {
        if (message[0] === "challenge") send(["hello", { version: 1, edition: EDITION }]);
        if (message[0] === "welcome") send(request);
        if (message[0] !== answerType && message[0] !== "error") continue;
        resolve(message);
        socket.close();
      }
    };
  });
}

export class Connection {
  /** @type {"idle" | "connecting" | "online" | "lost" | "ended"} */
  status = "idle";
  /** Why it was lost or has ended. @type {Notice | null} */
  reason = null;
  /** @type {Welcome | null} */
  welcome = null;
  /** `takes_names` says that the connection is protected. @type {{server?: string, takes_names?: boolean}} */
  challenge = {};
  /** @type {number | undefined} */
  pingMs;
  /** @type {Login} */
  login = {};
  /** What proves the name, if anything does. @type {string | undefined} */
  token;

  /** @type {WebSocket | null} */
  #socket = null;
  #onMessage;
  #keepsSteps;
  #timer = 0;
  #failures = 0;
  #pingedAt = 0;
  #route = new Route();
  #outbox = new Outbox();
  /** It takes a request to another server, and holds any more until it is in. */
  #isMoving = false;
  #welcomedAt = 0;
  #triesBeganAt = 0;

  /**
   * @param {(message: Message) => void} onMessage also gets ["connection"] when `status` changes.
   *   After a redirected request, whose answer is still to come, it gets ["moved"] for `welcome`.
   * @param {() => boolean} keepsSteps whether the page still has its game, as a reloaded one has not
   */
  constructor(onMessage, keepsSteps) {
    this.#onMessage = onMessage;
    this.#keepsSteps = keepsSteps;
    // A phone drops its sockets while it is locked, and may not say so.
    const wake = () => (this.status === "lost" ? this.#dial() : this.#ping());
    document.addEventListener("visibilitychange", () => document.hidden || wake());
    addEventListener("online", wake);
  }

  /**
   * A reloaded page resumes its tab's session, unless it now asks for another name.
   * @param {Login} login
   */
  open(login) {
    if (this.status === "online") this.send("bye");
    if (this.status !== "idle" || recall("login", "sessionStorage") !== (login.name ?? ""))
      keep("session", "", "sessionStorage");
    keep("login", login.name ?? "", "sessionStorage");
    this.login = login;
    this.welcome = null;
    this.#isMoving = false;
    this.#route.endRedirects();
    this.#triesBeganAt = performance.now();
    this.#setStatus("connecting", null);
    this.#dial();
  }

  /**
   * @param {Message} message
   * @returns {boolean} false if there is no connection just now
   */
  send(...message) {
    if (this.status !== "online" || (this.#isMoving && this.#outbox.isFull)) return false;
    const bytes = new Uint8Array(encode(message));
    if (message[0] !== "move") this.#outbox.add(bytes);
    if (!this.#isMoving) this.#socket?.send(bytes);
    return true;
  }

  get #isLoggedIn() {
    return this.status === "online" && !this.#isMoving;
  }

  /** Connects again at once, which brings a snapshot of the room. */
  resume() {
    if (!this.#isLoggedIn) return;
    this.#triesBeganAt = performance.now();
    this.#setStatus("lost", null);
    this.#dial();
  }

  /** @param {Message} message */
  #write(message) {
    this.#socket?.send(new Uint8Array(encode(message)));
  }

  /**
   * @param {Connection["status"]} status
   * @param {Notice | null} reason
   */
  #setStatus(status, reason) {
    this.status = status;
    this.reason = reason;
    this.#onMessage(["connection"]);
  }

  /**
   * @param {number} ms
   * @param {() => void} then
   */
  #after(ms, then) {
    clearTimeout(this.#timer);
    this.#timer = setTimeout(then, ms);
  }

  #hangUp() {
    clearTimeout(this.#timer);
    this.#pingedAt = 0;
    if (!this.#socket) return;
    this.#socket.onopen = this.#socket.onmessage = this.#socket.onclose = null;
    this.#socket.close();
    this.#socket = null;
  }

  #dial() {
    this.#hangUp();
    const socket = (this.#socket = openSocket(this.#route.current));
    const decoder = deltaDecoder();
    socket.onclose = () => this.#lose(null);
    socket.onmessage = ({ data }) => {
      for (const message of decoder.feed(new Uint8Array(data)))
        if (socket === this.#socket) this.#take(/** @type {Message} */ (message));
    };
    this.#after(this.#hurries ? SHORT_TRY_MS : 2 * ANSWER_WITHIN_MS, () => this.#lose(null));
  }

  get #hurries() {
    return this.#route.isInCluster && performance.now() < this.#triesBeganAt + HURRY_MS;
  }

  /** @param {Notice} reason */
  #end(reason) {
    this.#hangUp();
    this.#setStatus("ended", reason);
  }

  /**
   * @param {Notice | null} reason
   * @param {boolean} [triesOthersFirst]
   */
  #lose(reason, triesOthersFirst = false) {
    this.#hangUp();
    if (this.#isLoggedIn) {
      this.#triesBeganAt = performance.now();
      this.#failures = 0;
      this.#route.noteLoss(triesOthersFirst);
    } else {
      this.#route.noteFailure();
    }
    // A request that is this old would surprise the player, so the next login is an ordinary one.
    if (performance.now() > this.#triesBeganAt + MOVE_WITHIN_MS) this.#isMoving = false;
    const longest = Math.min(FIRST_RETRY_MS * 2 ** this.#failures++, LONGEST_RETRY_MS);
    this.#after(longest * (0.6 + 0.4 * Math.random()), () => this.#dial());
    this.#setStatus("lost", reason ?? this.reason);
  }

  #ping() {
    if (this.#pingedAt || !this.#isLoggedIn) return;
    this.#write(["ping", {}]);
    this.#pingedAt = performance.now();
    this.#after(ANSWER_WITHIN_MS, () => this.#lose(null, true));
  }

  /** @param {{server: {address: string}, request?: Uint8Array}} redirect */
  #follow({ server, request }) {
    const now = performance.now();
    if (request) {
      const isRepeat = this.#outbox.rewind(request);
      if (!isRepeat || now > this.#welcomedAt + SETTLED_MS) this.#route.endRedirects();
      if (this.#route.redirects === 0) this.#triesBeganAt = now;
      this.#isMoving = true;
    } else if (this.#isLoggedIn) {
      this.#setStatus("lost", null);
    }
    if (this.#route.follow(server.address)) this.#dial();
    else this.#end(SENT_IN_CIRCLES);
  }

  /** The token is shown only on a connection that keeps it secret. */
  #sayHello() {
    const guestName = this.#isMoving && this.welcome?.guest ? this.welcome.name : undefined;
    const { name, invitation } = guestName ? {} : this.login;
    const { server, takes_names } = this.challenge;
    const given = this.login.server === server ? this.login.token : undefined;
    const token = name && server && takes_names ? (given ?? tokenFor(server, name)) : undefined;
    this.token = token;
    const session = this.welcome?.session ?? (recall("session", "sessionStorage") || undefined);
    this.#write(["hello", { version: 1, edition: EDITION, name: guestName ?? name, token,
      any_name: !token, session: this.#isMoving ? undefined : session,
      invitation: token && invitation, keeps_steps: this.#keepsSteps() || undefined,
      takes_deltas: true, follows_redirects: true, was_redirected: this.#isMoving || undefined }]);
  }

  /** @param {Message} message */
  #take(message) {
    const [type, fields] = message;
    if (type === "challenge") {
      this.challenge = fields;
      if (this.#hurries) this.#after(ANSWER_WITHIN_MS, () => this.#lose(null));
      this.#sayHello();
    } else if (type === "servers") {
      this.#route.learn(fields.servers ?? []);
    } else if (type === "redirect") {
      this.#follow(fields);
    } else if (type === "welcome") {
      this.#takeWelcome(fields);
    } else if (type === "ping") {
      this.#write(["pong", fields]);
    } else if (type === "pong") {
      this.pingMs = Math.round(performance.now() - this.#pingedAt);
      this.#pingedAt = 0;
      this.#after(PING_EVERY_MS, () => this.#ping());
    } else if (type === "restarting") {
      this.#lose(RESTARTING, true);
    } else if (type === "error" && fields.fatal && PASSING.includes(fields.code)) {
      this.#lose(fields);
    } else if (type === "error" && (fields.fatal || fields.about === "hello")) {
      this.#end(fields);
    } else {
      if (type === "room" || type === "queued") this.#route.endRedirects();
      if (type === "renamed") this.#takeNewName(fields.name);
      this.#onMessage(message);
    }
  }

  /** @param {string} name that a moderator has given. This tab's login goes on working. */
  #takeNewName(name) {
    if (this.welcome) this.welcome.name = name;
    if (this.token) keep(tokenKey(this.challenge.server ?? "", name), this.token);
    keep("name", name);
  }

  /** @param {Welcome} welcome */
  #takeWelcome(welcome) {
    const hasMoved = this.#isMoving;
    this.#isMoving = false;
    this.welcome = welcome;
    this.#welcomedAt = performance.now();
    this.#route.noteArrival();
    if (hasMoved) {
      for (const request of this.#outbox.requests) this.#socket?.send(request);
    } else {
      this.#outbox = new Outbox();
      this.#route.endRedirects();
    }
    keep("session", welcome.session, "sessionStorage");
    if (this.login.name) keep("name", this.login.name);
    // The server may have tidied the name, and the player will next type what they were shown.
    if (this.token && !welcome.guest)
      keep(tokenKey(this.challenge.server ?? "", welcome.name), this.token);
    this.login.invitation = undefined;
    if (this.status !== "online") this.#setStatus("online", null);
    this.#ping();
    this.#onMessage(hasMoved ? ["moved"] : ["welcome", welcome]);
  }
}
