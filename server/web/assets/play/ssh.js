// The commands that reach this server by ssh: for a room, and to link a key to the player's name.
import { el } from "../lib/dom.js";
import { span } from "../lib/format.js";
import { command } from "../parts/command.js";
import { session } from "./session.js";

/**
 * Gives null if the server has no gateway.
 * @param {string} code
 * @param {string} name without one, ssh takes the login name
 */
export function sshCommand(code, name = "") {
  const { ssh_port: port, ssh_host } = session.connection.welcome ?? {};
  if (!port) return null;
  const host = ssh_host ?? location.hostname.replace(/[[\]]/g, "");
  const user = /^\w[\w.-]*$/.test(name) ? `${name}@` : `-l '${name.replaceAll("'", "'\\''")}' `;
  return command(`ssh -t -p ${port} ${name && user}${host} ${code}`, "the ssh command");
}

/** @param {AbortSignal} signal */
export function linkKeyForm(signal) {
  const { welcome } = session.connection;
  if (!welcome?.ssh_port || welcome.guest) return null;
  const answer = el("div.stack", { role: "status" });
  session.listen(([type, { code, lasts_s }]) => {
    if (type !== "link_code") return;
    const warning = `It works once, within ${span(lasts_s)}. Whoever uses it can play as you.`;
    answer.replaceChildren(sshCommand(code, welcome.name) ?? "", el("p.muted", warning));
  }, signal);
  return el(
    "details.fold",
    el("summary", "Play under this name over ssh"),
    el("p.muted", "Get a command, and run it in a terminal that has your ssh key."),
    el("button.button", { onclick: () => session.send("get_link_code") }, "Get a command"),
    answer,
  );
}
