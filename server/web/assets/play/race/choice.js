// The player's choice between run and step controls.
import { el } from "../../lib/dom.js";
import { keep, recall } from "../storage.js";

/** @typedef {import("./steering.js").Controls} Controls */

/** This counts even where storage is blocked. @type {string | null} */
let chosen = null;

/** @param {string | null} controls any other word is ignored */
export function chooseControls(controls) {
  if (controls === "run" || controls === "step") keep("controls", (chosen = controls));
}

/** @returns {Controls} */
export function chosenControls() {
  return (chosen ?? recall("controls")) === "step" ? "step" : "run";
}

export function controlsHint() {
  const isTouch = matchMedia("(pointer: coarse)").matches;
  const how = isTouch ? "Swipe, or use the pad. Each move" : "Arrows or WASD. Each key";
  return `${how} ${chosenControls() === "run" ? "runs to the next junction" : "is one step"}.`;
}

/** @param {() => void} onChange */
export function controlsButton(onChange) {
  const label = () => [el("span.wordy", "Controls: "), chosenControls() === "run" ? "Run" : "Step"];
  const onclick = () => {
    chooseControls(chosenControls() === "run" ? "step" : "run");
    button.replaceChildren(...label());
    onChange();
  };
  const title = "Switch between running to junctions and single steps";
  const button = el("button.button", { type: "button", title, onclick }, label());
  return button;
}
