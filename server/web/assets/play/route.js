// Which server of a cluster to ask for next. Whichever gets the connection relays it to that one.
import { keep, recall } from "./storage.js";

const MOST_REDIRECTS = 10;

export class Route {
  /** Its address, or "" for whichever answers. A reloaded tab asks for the one that it had. */
  current = recall("server", "sessionStorage") ?? "";
  /** How many have come in a row. */
  redirects = 0;
  /** Our own is the first. @type {string[]} */
  #known = [];
  #turn = 0;
  /** Who named `current`, until that lets us in. @type {string | null} */
  #sender = null;
  #unreached = 0;

  get isInCluster() {
    return this.#known.length > 0 || this.current !== "" || this.redirects > 0;
  }

  /** @param {{address: string}[]} servers */
  learn(servers) {
    this.#known = servers.map(({ address }) => address);
    this.#turn = 0;
    keep("server", this.#known[0] ?? "", "sessionStorage");
  }

  /**
   * @param {string} address
   * @returns {boolean} false after too many in a row
   */
  follow(address) {
    this.#sender = this.current;
    this.current = address;
    return ++this.redirects - this.#unreached <= MOST_REDIRECTS;
  }

  endRedirects() {
    this.redirects = this.#unreached = 0;
  }

  noteArrival() {
    this.#sender = null;
    keep("server", this.current, "sessionStorage");
  }

  /** @param {boolean} triesOthersFirst */
  noteLoss(triesOthersFirst) {
    this.endRedirects();
    this.#takeTurn(triesOthersFirst ? 1 : 0);
  }

  /** A dead server is named until the others notice. The one that named it is known to be alive. */
  noteFailure() {
    if (this.#sender !== null) this.#unreached++;
    if (this.#sender !== null && this.#sender !== this.current) this.current = this.#sender;
    else this.#takeTurn(this.#turn + 1);
    this.#sender = null;
  }

  /** @param {number} turn */
  #takeTurn(turn) {
    this.#turn = turn % (this.#known.length + 1);
    this.current = this.#known[this.#turn] ?? "";
  }
}
