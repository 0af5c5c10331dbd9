// What the browser keeps for a player. A browser may refuse, and the player is then a guest.

/** @typedef {"localStorage" | "sessionStorage"} Area */

/**
 * @param {string} key
 * @param {Area} [area]
 */
export function recall(key, area = "localStorage") {
  try {
    return window[area].getItem(`mazerace ${key}`) ?? undefined;
  } catch {
    return undefined;
  }
}

/**
 * @param {string} key
 * @param {string} value
 * @param {Area} [area]
 * @returns {boolean} whether it was kept
 */
export function keep(key, value, area = "localStorage") {
  try {
    window[area].setItem(`mazerace ${key}`, value);
    return true;
  } catch {
    return false;
  }
}
