// What every page does for the games on this device.

import { showMessage } from "../site/messages.js";
import { gettext, sentences } from "../site/words.js";
import { dismissWord, miss } from "./changes.js";
import { connection } from "./connection.js";
import { courier, deliver } from "./courier.js";
import { player } from "./player.js";
import { takeOnProvisions } from "./provisions.js";
import "./signing_out.js";
import { store } from "./store.js";

/** @type {Map<string, HTMLElement>} */
const shown = new Map();

/** @param {string} word One of js/kept_words.js, or a sentence of those and then another. */
function translated(word) {
  const [, first = word, rest = ""] = word.match(/(.*?\.) (.*)/s) ?? [];
  return gettext(word) === word ? sentences(gettext(first), gettext(rest)) : gettext(word);
}

function showWords() {
  for (const [word, message] of shown) {
    if (store.kept.words.includes(word)) continue;
    message.remove();
    shown.delete(word);
  }
  for (const word of store.kept.words.filter((each) => !shown.has(each))) {
    const message = showMessage(translated(word));
    message
      .querySelector("button")
      ?.addEventListener("click", () => store.change(dismissWord, word));
    shown.set(word, message);
  }
}

/** @param {any} event */
function hearReply({ detail: { reply } }) {
  const { choice, otherPlayer } = reply.answer;
  if (choice && choice !== location.pathname) {
    const link = Object.assign(document.createElement("a"), { href: choice });
    link.textContent = gettext("Choose which game to keep");
    showMessage(gettext("You played offline, and meanwhile you also played somewhere else."), link);
  }
  // The CSRF cookie is missing, and fetching provisions sets a new one.
  if (reply.status === 403 && !otherPlayer && navigator.cookieEnabled) takeOnProvisions();
}

async function bringUpToDate() {
  await deliver();
  await takeOnProvisions();
}

if (player) {
  store.addEventListener("change", showWords);
  courier.addEventListener("reply", hearReply);
  connection.addEventListener("change", () => connection.isDown || bringUpToDate());
  // First, so that only the actions left by earlier pages are marked as made offline.
  store.change(miss);
  bringUpToDate();
}
