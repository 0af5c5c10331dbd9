// The player's place in the rated queue, which lasts through time trials and reconnections.
import { session } from "./session.js";
import { keep, recall } from "./storage.js";

/**
 * @typedef {{rating: number, tier: string, provisional?: boolean, waiting: number,
 *   waited_ms: number, penalty_ms?: number}} Queued
 */

/** @type {(Queued & {at: number}) | null} */
let place = null;

/** Null outside the queue. Its times are brought up to the present. */
export function queuePlace() {
  if (!place) return null;
  const sinceMs = performance.now() - place.at;
  const penalty_ms = Math.max(0, (place.penalty_ms ?? 0) - sinceMs);
  return { ...place, waited_ms: place.waited_ms + sinceMs, penalty_ms };
}

session.listen(([type, fields], now) => {
  const hasEnded = type === "connection" && session.connection.status === "ended";
  if (type === "queued") place = { ...fields, at: now };
  else if (type === "unqueued" || hasEnded || (type === "room" && fields.rated && session.seat))
    place = null;
  else if (type === "welcome") {
    if (!fields.room && (place || recall("queued", "sessionStorage"))) session.send("queue");
    place = null;
  } else return;
  keep("queued", place ? "yes" : "", "sessionStorage");
});
