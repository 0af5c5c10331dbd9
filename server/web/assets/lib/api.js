// Asks the server's JSON routes. Paths are relative, so the site works under any prefix.

const TIMEOUT_MS = 20000;

export class ApiError extends Error {
  /**
   * @param {string} code the server's, or "unreachable"
   * @param {string} message
   * @param {number} status HTTP's, or 0 with no answer
   * @param {number} [retryAfterMs]
   */
  constructor(code, message, status, retryAfterMs = 0) {
    super(message);
    this.code = code;
    this.status = status;
    this.retryAfterMs = retryAfterMs;
  }

  get isTemporary() {
    return this.code === "unreachable" || this.status === 429 || this.status >= 500;
  }
}

/**
 * @param {string} path
 * @param {AbortSignal} signal
 * @returns {Promise<{body: any, headers: Headers}>}
 */
async function ask(path, signal) {
  signal.throwIfAborted();
  const request = new AbortController();
  const giveUp = () => request.abort();
  const timer = setTimeout(giveUp, TIMEOUT_MS);
  signal.addEventListener("abort", giveUp);
  let response, body;
  try {
    response = await fetch(path, {
      signal: request.signal,
      cache: "no-store",
    });
    clearTimeout(timer); // A long replay may take its time on a slow line.
    body = await response.json();
  } catch {
    signal.throwIfAborted();
    // An answer that is not JSON comes from a proxy that could not reach the server.
    throw new ApiError("unreachable", "the server cannot be reached", response?.status ?? 0);
  } finally {
    clearTimeout(timer);
    signal.removeEventListener("abort", giveUp);
  }
  signal.throwIfAborted();
  if (response.ok) return { body, headers: response.headers };
  const retryAfterMs = 1000 * (Number(response.headers.get("Retry-After")) || 0);
  throw new ApiError(body.code, body.message, response.status, retryAfterMs);
}

/**
 * The parsed answer. Throws an ApiError, or the signal's reason.
 * @param {string} path as "api/runs/RUN"
 * @param {AbortSignal} signal
 * @returns {Promise<any>}
 */
export async function get(path, signal) {
  return (await ask(path, signal)).body;
}

/**
 * One page of a list.
 * @param {string} path
 * @param {AbortSignal} signal
 * @returns {Promise<import("./types.js").List<any>>}
 */
export async function getList(path, signal) {
  const { body, headers } = await ask(path, signal);
  const total = headers.get("X-Total-Count");
  return {
    items: body,
    total: total === null ? undefined : Number(total),
    hasMore: /rel="next"/.test(headers.get("Link") ?? ""),
  };
}

/**
 * A route's or a page's address with a query. Fields with no value are left out.
 * @param {string} path
 * @param {Record<string, string | number | boolean | null | undefined>} fields
 */
export function withQuery(path, fields) {
  const query = new URLSearchParams();
  for (const [name, value] of Object.entries(fields))
    if (value || value === 0) query.set(name, String(value));
  return String(query) ? `${path}?${query}` : path;
}
