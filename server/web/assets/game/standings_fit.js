// Chooses the standings' columns and size of type, so that whole names can be read at any size.

const SMALLEST_PX = 11;
const MOST_COLUMNS = 4;
/** These are in em. The rest of a row is its place, letter and time, and the gaps between them. */
const REST_OF_ROW = 10.2;
const WINS = 2.7;
const BOT_TAG = 3;
const GHOST_TAG = 4;
const LONGEST_NAME = 14;
const ROW = { least: 1.35, scrolling: 2.2, most: 3.4 };

/**
 * @param {import("./wire.js").Badge[]} racers
 * @param {string} family
 */
function widestName(racers, family) {
  const ruler = /** @type {CanvasRenderingContext2D} */ (
    document.createElement("canvas").getContext("2d")
  );
  ruler.font = `650 100px ${family}`;
  const widths = racers.map(({ name }) => ruler.measureText(name).width / 100);
  return Math.min(Math.max(...widths), LONGEST_NAME);
}

/**
 * Takes the columns that give the largest type. If even that is too small, the list scrolls.
 * @param {HTMLElement} box
 * @param {import("./wire.js").Badge[]} racers
 */
function fit(box, racers) {
  const { width, height } = box.getBoundingClientRect();
  const { fontSize, fontFamily } = getComputedStyle(box);
  const rowEm = REST_OF_ROW + (box.dataset.match ? WINS : 0) + widestName(racers, fontFamily);
  /** Only a single column has the bots' tags. @param {number} columns */
  const pxAcross = (columns) => {
    const widestTag = racers.some(({ ghost }) => ghost) ? GHOST_TAG : BOT_TAG;
    const tagEm = columns === 1 && racers.some(({ bot }) => bot) ? widestTag : 0;
    return Math.min(parseFloat(fontSize), width / columns / (rowEm + tagEm));
  };
  /** @param {number} columns */
  const rowsIn = (columns) => Math.ceil(racers.length / columns);

  let [columns, px] = [1, 0];
  for (let tried = 1; tried <= MOST_COLUMNS; tried++) {
    const size = Math.min(pxAcross(tried), height / rowsIn(tried) / ROW.least);
    if (size > px) [columns, px] = [tried, size];
  }
  let rowPx = Math.min(height / rowsIn(columns), px * ROW.most);
  const scrolls = px < SMALLEST_PX;
  if (scrolls) {
    columns = Math.max(1, Math.floor(width / (rowEm * SMALLEST_PX)));
    px = Math.max(pxAcross(columns) * 0.95, SMALLEST_PX); // The scroll bar takes some of the width.
    rowPx = px * ROW.scrolling;
  }
  Object.assign(box.dataset, { columns, scrolls });
  const properties = { columns, rows: rowsIn(columns), row: `${rowPx}px`, type: `${px}px` };
  for (const [name, value] of Object.entries(properties))
    box.style.setProperty(`--${name}`, String(value));
}

/**
 * @param {HTMLElement} box whose size must not depend on what it holds
 * @param {import("./wire.js").Badge[]} racers
 */
export function keepFitted(box, racers) {
  box.style.setProperty("--racers", String(racers.length));
  new ResizeObserver(() => fit(box, racers)).observe(box, { box: "border-box" });
}
