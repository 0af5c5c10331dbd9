// What partners say with one key. The words are the terminal's, so that bots understand them.
import { EAST, NORTH, SOUTH, WEST } from "../../canvas/maze.js";

export const WAIT = 0;
export const MOST_TURNS = 64;
export const SIDES = [NORTH, SOUTH, EAST, WEST];
export const STONES = ["red", "blue", "green", "silver", "amber", "violet"];

/** @type {Record<number, string>} */
export const WAY_NAMES = {
  [WAIT]: "wait",
  [NORTH]: "north",
  [SOUTH]: "south",
  [EAST]: "east",
  [WEST]: "west",
};

const WAY_NAMED = new Map([WAIT, ...SIDES].map((way) => [WAY_NAMES[way], way]));
const TURN = String.raw`(wait|north|south|east|west)(?: (\d\d?))?`;
const ORDERS = new RegExp(String.raw`(?:^|[.!?] )(?:go )?(${TURN}(?:, ${TURN})*)\.?$`, "i");
const OBSTACLES = {
  rubble: /The way (\w+) has fallen in/g,
  hole: /The way (\w+) is a new hole/g,
  sleeper: /Something snores (\w+)/g,
};

/**
 * "Go north 2, wait, east."
 * @param {number[]} way
 */
export function orders(way) {
  const starts = [...way.keys()].filter((turn) => way[turn] !== way[turn - 1]);
  const runs = starts.map((start, i) => {
    const times = (starts[i + 1] ?? way.length) - start;
    return WAY_NAMES[way[start]] + (times > 1 ? ` ${times}` : "");
  });
  return `Go ${runs.join(", ")}.`.replace("Go wait", "Wait");
}

/**
 * @param {string} text
 * @returns {number[] | undefined} the way that the text ends with, if `orders` could have written it
 */
export function ordersIn(text) {
  return text
    .toLowerCase()
    .match(ORDERS)?.[1]
    .split(", ")
    .map((run) => run.split(" "))
    .flatMap(([name, times = 1]) => Array(Number(times)).fill(WAY_NAMED.get(name)));
}

/**
 * Reads an explorer's one-key report. People can read whatever else they say.
 * @param {string} text
 */
export function reportIn(text) {
  const [isReport, landmark] = text.match(/I am (?:at the ([a-z ]+)|in a plain room); exits/) ?? [];
  const obstacles = Object.entries(OBSTACLES).flatMap(([kind, words]) =>
    [...text.matchAll(words)].map(([, name]) => ({ kind, side: WAY_NAMED.get(name) ?? WAIT })),
  );
  if (!isReport) return undefined;
  return {
    text,
    landmark,
    obstacles: obstacles.filter(({ side }) => side),
    hasRunes: / runes?\./.test(text),
  };
}
