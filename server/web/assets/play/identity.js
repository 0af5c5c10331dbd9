// The token behind a name. It has the terminal's form, so a name can be carried between the two.
import { keep, recall } from "./storage.js";

const ALPHABET = "0123456789abcdefghjkmnpqrstvwxyz";
const TOKEN_LENGTH = 26;

/**
 * The server takes names that differ only by case or Unicode form as one.
 * @param {string} server its ID
 * @param {string} name
 */
export function tokenKey(server, name) {
  return `token ${server} ${name.trim().normalize("NFKC").toLowerCase()}`;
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
