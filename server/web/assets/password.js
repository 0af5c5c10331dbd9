// Trades the server's password for a cookie, and then loads the page that was asked for.
const form = /** @type {HTMLFormElement} */ (document.querySelector("form"));
const input = /** @type {HTMLInputElement} */ (form.querySelector("input"));
const fault = /** @type {HTMLElement} */ (document.querySelector(".fault"));

/** @type {Record<number, string>} */
const FAULTS = {
  401: "That is not the password.",
  429: "Too many wrong passwords have come from your network. Wait a minute.",
};

/** @returns {Promise<string>} what is wrong, or "" */
async function enter() {
  // A header is made of bytes, which the server reads as UTF-8.
  const bytes = String.fromCharCode(...new TextEncoder().encode(input.value.trim()));
  const { ok, status } = await fetch("enter", { headers: { Authorization: `Bearer ${bytes}` } });
  if (!ok) return FAULTS[status] ?? `The server answered with the status ${status}.`;
  return (await fetch("enter")).ok ? "" : "That is right, but this browser blocks the cookie.";
}

form.addEventListener("submit", async (event) => {
  event.preventDefault();
  fault.textContent = await enter().catch(() => "The server cannot be reached.");
  if (fault.textContent) input.select();
  else location.reload();
});
