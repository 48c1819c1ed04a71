// Whose page this is. The offline pages name no player, so they read a cookie.

/** @param {string} name */
export const cookie = (name) => document.cookie.match(`(?:^|; )${name}=([^;]*)`)?.[1] ?? "";

/** Empty if nobody is known to play here. */
export const player = document.body.dataset.player || cookie("player");

/** Whether somebody has signed in or out since this page was opened. */
export const hasPlayerChanged = () => ![player, ""].includes(cookie("player"));

/** randomUUID is missing on plain HTTP, as when a phone plays over the home network. */
export function newId() {
  const bytes = [...crypto.getRandomValues(new Uint8Array(16))];
  const digits = bytes.map((byte) => byte.toString(16).padStart(2, "0")).join("");
  return digits.replace(/(.{8})(.{4})(.{4})(.{4})/, "$1-$2-$3-$4-");
}
