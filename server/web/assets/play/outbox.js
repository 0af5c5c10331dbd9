// The latest requests, encoded. A server reads nothing after the one that it redirects, so those
// that followed it must be sent again too.

const MOST_REQUESTS = 64;

export class Outbox {
  /** @type {Uint8Array[]} */
  requests = [];
  #redirected = "";

  get isFull() {
    return this.requests.length >= MOST_REQUESTS;
  }

  /** @param {Uint8Array} request pushes out the oldest, if it must */
  add(request) {
    if (this.isFull) this.requests.shift();
    this.requests.push(request);
  }

  /**
   * Keeps only this request and those after it. Of two that are the same it takes the later, so
   * that nothing is carried out twice.
   * @param {Uint8Array} request
   * @returns {boolean} whether it is also the one that was last redirected
   */
  rewind(request) {
    const before = this.#redirected;
    this.#redirected = request.join();
    const at = this.requests.map((sent) => sent.join()).lastIndexOf(this.#redirected);
    this.requests = [request, ...(at < 0 ? [] : this.requests.slice(at + 1))];
    return before === this.#redirected;
  }
}
