// The forms that choose a name, and that carry one between a browser and a terminal.
import { el, setText } from "../lib/dom.js";
import { command } from "../parts/command.js";
import { askChallenge } from "./connection.js";
import { identityLine, readIdentities } from "./identity.js";
import { oneField } from "./parts.js";
import { session } from "./session.js";

/**
 * @param {string} button
 * @param {boolean} isMain whether it is what the screen is for
 */
export function nameForm(button, isMain) {
  const { connection } = session;
  const field = { name: "name", value: connection.login.name, pattern: ".*\\S.*", maxlength: 80 };
  return oneField(
    { label: "Your name", button, isPrimary: isMain },
    { ...field, autocomplete: "nickname", autocapitalize: "words", autofocus: isMain },
    (name) => connection.open({ name: name.trim() }),
  );
}

/**
 * @param {string} text
 * @returns {Promise<string>} what is wrong, or "" if the login is under way
 */
async function importName(text) {
  const all = readIdentities(text);
  if (all.length === 0)
    return "That is no identity. Copy the whole line, which starts with “mazerace-identity 1”.";
  const challenge = await askChallenge();
  if (!challenge) return "The server cannot be reached. Try again in a moment.";
  if (!challenge.takes_names)
    return "This page is not on HTTPS, so others could read the secret. It was not sent.";
  const ours = all.filter(({ server }) => server === challenge.server);
  if (ours.length === 0)
    return "That name was claimed on another server. Paste this server’s line.";
  if (ours.length > 1) return "That holds several names. Paste the line of only one.";
  session.connection.open(ours[0]);
  return "";
}

export function importForm() {
  const fault = el("p.fault", { role: "alert" });
  return el(
    "details.fold",
    el("summary", "Bring a name from a terminal or another browser"),
    el("p.muted", "In a terminal, ", el("code", "mazerace identity export"), " prints its line."),
    oneField({ label: "The name’s line", button: "Use it" }, { name: "identity" }, async (text) =>
      setText(fault, await importName(text)),
    ),
    fault,
  );
}

export function exportForm() {
  const { welcome, challenge, token } = session.connection;
  if (!welcome || welcome.guest || !challenge.server || !token) return null;
  const address = welcome.join_address ?? location.host;
  return el(
    "details.fold",
    el("summary", "Take this name to a terminal or another browser"),
    el(
      "p.muted",
      "Keep this line as you would a password. In a terminal, run ",
      el("code", "mazerace identity import -"),
      ", paste it, and press Enter and Ctrl-D.",
    ),
    command(identityLine(challenge.server, token, address, welcome.name), "the name’s line"),
  );
}
