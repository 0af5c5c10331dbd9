// Between a room's link and the room: asks for its password, or says why there is no way in.
import { el, setTitle } from "../../lib/dom.js";
import { sentence } from "../../lib/format.js";
import { goal, knock } from "../goal.js";
import { oneField } from "../parts.js";

/** @type {Record<string, string>} */
const CAUSES = {
  no_such_room: "There is no such room. It may have closed, or the code is mistyped.",
  password_needed: "This room is locked. Ask its host for the password.",
  wrong_password: "That is not the password. Try again.",
};
const CAN_WATCH = ["room_full", "rated_room"];

/** @type {import("../screens.js").Open} */
export function open() {
  const { room, refusal, watches } = goal;
  const title = el("h1", `Room ${room}`);
  setTitle(`Room ${room}`);
  if (!refusal) return el("div.menu.gate", title, el("p.lead", "Joining…"));
  const isLocked = refusal.code.includes("password");
  const canWatch = !watches && CAN_WATCH.includes(refusal.code);
  const password = { type: "password", autofocus: true };
  return el(
    "div.menu.gate",
    title,
    el("p.note", { role: "alert" }, CAUSES[refusal.code] ?? sentence(refusal.message)),
    isLocked && oneField({ label: "Password", button: "Join", isPrimary: true }, password, knock),
    el(
      "p.actions",
      canWatch && el("a.button.primary", { href: `#/join/${room}?watch=true` }, "Watch instead"),
      el("a.button", { href: "#/play", autofocus: !isLocked }, "Go to the lobby"),
    ),
  );
}
