// Reloads a table whose language or court letters were changed somewhere else.

import { store } from "../device/store.js";
import { withStorage } from "../device/unwritten.js";
import { isDialogOpen } from "./page.js";

const KEY = "freecell-reloaded";
const { lang, classList } = document.documentElement;
const own = `${lang.toLowerCase()} ${classList.contains("english-courts")}`;

// A reload can bring the same page, from the offline copy. Then another would not help.
let mayReload = withStorage((storage) => {
  const before = storage.getItem(KEY);
  storage.removeItem(KEY);
  return before !== own;
}, "sessionStorage");

/** @param {any} answer The server's, just now, about the game on the table. */
export function followLanguage({ language, settings, game, notice }) {
  if (!mayReload || !language || own === `${language} ${settings.english_courts}`) return;
  const isBusy = notice || isDialogOpen() || store.kept.copies.some((copy) => copy.actions.length);
  if (isBusy || game.status !== "playing") return;
  mayReload = false;
  withStorage((storage) => {
    storage.setItem(KEY, own);
    location.reload();
  }, "sessionStorage");
}
