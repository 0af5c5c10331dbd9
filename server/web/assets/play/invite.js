// A room's link and QR code, and the address of an overlay that follows the player.
import { withQuery } from "../lib/api.js";
import { el, svg } from "../lib/dom.js";
import { serverInfo } from "../lib/server.js";
import { command } from "../parts/command.js";
import { redrawn } from "./parts.js";
import { session } from "./session.js";
import { sshCommand } from "./ssh.js";

/** @typedef {{url: string, qr_side: number, qr: Uint8Array}} Link */

/** A camera needs this many light squares around the code. */
const QUIET_ZONE = 4;

/** @param {Link} link */
function qrCode({ qr, qr_side: side }) {
  const squares = Array.from(qr, (isDark, at) =>
    isDark ? `M${(at % side) + QUIET_ZONE} ${Math.floor(at / side) + QUIET_ZONE}h1v1h-1z` : "",
  );
  const whole = side + 2 * QUIET_ZONE;
  return svg(
    "svg",
    {
      class: "qr",
      viewBox: `0 0 ${whole} ${whole}`,
      role: "img",
      "aria-label": "The link’s QR code",
    },
    svg("path", { d: squares.join("") }),
  );
}

/** @param {AbortSignal} signal */
export function invitePanel(signal) {
  /** @type {Link | null} */
  let link = null;
  const page = location.origin + location.pathname;
  const isLoopback = /^(localhost|127(\.\d+){3}|\[::1\])$/.test(location.hostname);
  const ask = () => session.send("get_link", { reached: isLoopback ? undefined : page });
  session.listen(([type, fields]) => {
    if (type === "link" && fields.url) link = fields;
    else if (type === "welcome") ask();
  }, signal);
  ask();

  const code = session.room.info?.code ?? "";
  const forTerminals = el(
    "details.fold",
    el("summary", "For a friend in a terminal"),
    sshCommand(code),
  );
  serverInfo(signal).then(
    ({ join }) => forTerminals.append(command(`${join} --room ${code}`, "the line to join")),
    () => forTerminals.remove(),
  );

  const ways = redrawn(signal, ["link", "room"], el("div.stack"), () => {
    const { info } = session.room;
    const url = link?.url ?? `${page}#/join/${code}`;
    const name = session.connection.welcome?.name;
    const share = { onclick: () => navigator.share({ url: link?.url ?? url }).catch(() => {}) };
    return [
      link && qrCode(link),
      command(url, "the room’s link"),
      "share" in navigator && el("button.button", share, "Share the link"),
      el(
        "p.muted",
        info?.settings.private || info?.locked
          ? "A stream’s overlay can show only a public room with no password."
          : [
              "Streaming? ",
              el(
                "a",
                { href: withQuery("#/follow/overlay", { name }), target: "_blank" },
                "This overlay",
              ),
              " follows you from room to room.",
            ],
      ),
    ];
  });
  return el("div.invite", ways, forTerminals);
}
