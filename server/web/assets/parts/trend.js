// A small line chart of how a number has changed.
import { el, svg } from "../lib/dom.js";

/**
 * The axis runs from the least value to the greatest.
 * @param {string} caption says what the values are
 * @param {number[]} values at least one, the oldest first
 * @param {(value: number) => string} words writes a value
 */
export function trendChart(caption, values, words) {
  const [least, most] = [Math.min(...values), Math.max(...values)];
  const points = values.map((value, at) => ({
    x: values.length > 1 ? (100 * at) / (values.length - 1) : 50,
    y: most > least ? (100 * (most - value)) / (most - least) : 100,
  }));
  const line = svg("polyline", { points: points.map(({ x, y }) => `${x},${y}`).join(" ") });
  const r = values.length > 30 ? 2 : 3.5;
  const dots = points.map(({ x, y }, at) =>
    svg("circle", { cx: `${x}%`, cy: `${y}%`, r }, svg("title", words(values[at]))),
  );
  const summary = `From ${words(values[0])} to ${words(values[values.length - 1])}`;
  return el(
    "figure.trend",
    el("div", el("span", most > least && words(most)), el("span", words(least))),
    svg(
      "svg",
      { role: "img", "aria-label": summary },
      svg("svg", { viewBox: "0 0 100 100", preserveAspectRatio: "none" }, line),
      dots,
    ),
    el("figcaption", caption),
  );
}
