// Times, dates and counts in words, as the terminal prints them.

/** @type {[string, number][]} */
const UNITS = [
  ["d", 86400],
  ["h", 3600],
  ["m", 60],
  ["s", 1],
];

/** @type {Record<string, string>} */
const STATUS_WORDS = {
  forfeited: "gave up",
  lost: "three strikes",
  timed_out: "time up",
  partner_left: "partner left",
};

/**
 * 0:59.995, or 1:02:03.004
 * @param {number} ms
 */
export function duration(ms) {
  const whole = Math.max(0, Math.floor(ms));
  /** @type {(value: number, digits: number) => string} */
  const padded = (value, digits) => String(value).padStart(digits, "0");
  const hours = Math.floor(whole / 3600000);
  const minutes = Math.floor(whole / 60000) % 60;
  const seconds = `${padded(Math.floor(whole / 1000) % 60, 2)}.${padded(whole % 1000, 3)}`;
  return hours ? `${hours}:${padded(minutes, 2)}:${seconds}` : `${minutes}:${seconds}`;
}

/**
 * How far one time is behind another: +0.240, or +1:02.500
 * @param {number} ms
 */
export function gap(ms) {
  return `+${duration(ms).replace(/^0:0?/, "")}`;
}

/**
 * @param {number} timeMs
 * @param {number} parMs
 */
export function againstPar(timeMs, parMs) {
  return timeMs <= parMs ? "on par" : `par ${gap(timeMs - parMs)}`;
}

/**
 * Writes a length of time in its two largest units: 2h 5m
 * @param {number} seconds
 */
export function span(seconds) {
  const whole = Math.max(0, Math.round(seconds));
  const at = UNITS.findIndex(([, size]) => whole >= size || size === 1);
  const [unit, size] = UNITS[at];
  const smaller = UNITS[at + 1];
  const rest = smaller ? Math.floor((whole % size) / smaller[1]) : 0;
  return `${Math.floor(whole / size)}${unit}${rest ? ` ${rest}${smaller[0]}` : ""}`;
}

const DATE_TIME = new Intl.DateTimeFormat(undefined, { dateStyle: "medium", timeStyle: "short" });

/**
 * Writes a date in the visitor's own time zone and style.
 * @param {number} seconds since 1970
 */
export function dateTime(seconds) {
  return DATE_TIME.format(seconds * 1000);
}

/**
 * The day in UTC, as the daily maze is named: 2027-03-05
 * @param {number} seconds since 1970
 */
export function dayOf(seconds) {
  return new Date(seconds * 1000).toISOString().slice(0, 10);
}

/** @param {string} status a racer's or a run's */
export function statusWords(status) {
  return STATUS_WORDS[status] ?? status;
}

/**
 * @param {number} number
 * @param {string} one
 * @param {string} [many]
 */
export function count(number, one, many = `${one}s`) {
  return `${number.toLocaleString("en")} ${number === 1 ? one : many}`;
}

/** @param {number} place */
export function ordinal(place) {
  const isTeen = Math.floor(place / 10) % 10 === 1;
  return `${place}${(!isTeen && ["th", "st", "nd", "rd"][place % 10]) || "th"}`;
}

/** @param {string} text */
export function capitalised(text) {
  return text.charAt(0).toUpperCase() + text.slice(1);
}

/**
 * Makes a sentence of one of the server's messages, which have no capital or full stop.
 * @param {string} clause
 */
export function sentence(clause) {
  return capitalised(clause).replace(/[^.!?]$/, "$&.");
}
