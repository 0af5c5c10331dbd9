// The token behind a name. It has the terminal's form, so a name can be carried between the two.
import { keep, recall } from "./storage.js";

const ALPHABET = "0123456789abcdefghjkmnpqrstvwxyz";
const TOKEN_LENGTH = 26;

/**
 * The server takes names that differ only by case, spacing or Unicode form as one.
 * @param {string} server its ID
 * @param {string} name
 */
export function tokenKey(server, name) {
  return `token ${server} ${name.normalize("NFKC").trim().replace(/\s+/g, " ").toLowerCase()}`;
}

/**
 * Makes the token on first use. One that could not be kept would lose the name for ever.
 * @param {string} server its ID
 * @param {string} name
 * @returns {string | undefined}
 */
export function tokenFor(server, name) {
  const random = crypto.getRandomValues(new Uint8Array(TOKEN_LENGTH));
  const key = tokenKey(server, name);
  const token = recall(key) ?? Array.from(random, (byte) => ALPHABET[byte % 32]).join("");
  return recall(key) || keep(key, token) ? token : undefined;
}

/**
 * Writes the line that `mazerace identity export` would.
 * @param {string} server
 * @param {string} token
 * @param {string} address
 * @param {string} name
 */
export function identityLine(server, token, address, name) {
  return `mazerace-identity 1 ${server} ${token} ${address} ${name}`;
}

/**
 * Finds each such line in a text. A field joins the lines that are pasted into it.
 * @param {string} text
 */
export function readIdentities(text) {
  const word = `([${ALPHABET}]{${TOKEN_LENGTH}})`;
  const form = new RegExp(`^\\s+1\\s+${word}\\s+${word}\\s+\\S+\\s+(\\S[^\\t\\n]*)`, "i");
  const lines = text.split(/mazerace-identity/i).slice(1);
  return lines.flatMap((line) => {
    const [, server, token, name] = form.exec(line) ?? [];
    return name
      ? { server: server.toLowerCase(), token: token.toLowerCase(), name: name.trim() }
      : [];
  });
}
