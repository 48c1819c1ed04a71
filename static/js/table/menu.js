// The table's part of the menu: the light's switch, the buttons that copy, and Sign in.

import { ask, isUnanswered } from "../device/connection.js";
import { unsentIn } from "../device/copies.js";
import { deliver } from "../device/courier.js";
import { copyText, offerByHand } from "../site/clipboard.js";
import { NEEDS_A_CONNECTION } from "../site/messages.js";
import { gettext } from "../site/words.js";
import { byId } from "./page.js";
import { addressOf, seat } from "./seat.js";

/** The server keeps the text back. The message says why, and until when. */
class Withheld extends Error {}

/** @type {Record<string, () => Promise<string>>} */
const TEXTS = {
  link: async () => new URL(seat.game.link, location.href).href,
  async position() {
    await sendAll();
    return seat.game.positionText || fetchText("position.txt");
  },
  async moves() {
    await sendAll();
    return fetchText("game.txt");
  },
};

/** @type {Record<string, string>} */
const COPIED = {
  link: gettext("Copied the link."),
  position: gettext("Copied the position."),
  moves: gettext("Copied the moves."),
};

/** @param {string} name */
async function fetchText(name) {
  const { status, text } = await ask("GET", `/games/${seat.game.id}/${name}`);
  if (status === 403) throw new Withheld(text);
  if (status !== 200) throw new Error(`The server answered ${status}.`);
  return text;
}

/** The server writes both texts, from the moves that it has. */
async function sendAll() {
  if (unsentIn(seat.copy)) await deliver();
  if (unsentIn(seat.copy)) throw new Error("Some moves are not yet sent.");
}

/** Offer only what there is to copy, and clear the last status message. */
export function offerCopies() {
  const { link, moves, kind, match, status } = seat.game;
  const isSecret = (kind === "daily" || Boolean(match)) && status === "playing";
  byId("copies-withheld").hidden = !isSecret;
  byId("copy-link").hidden = !link;
  byId("copy-position").hidden = isSecret;
  byId("copy-moves").hidden = isSecret || !moves;
  byId("menu-status").textContent = "";
  byId("to-copy").hidden = true;
}

/** Signing in leads back here, except in mid-game: the account may have its own game. */
export function offerWayBack() {
  const link = document.getElementById("menu-sign-in");
  if (!(link instanceof HTMLAnchorElement)) return;
  const goesHome = seat.isTimed || location.pathname === "/";
  link.search = goesHome ? "" : String(new URLSearchParams({ next: addressOf(seat.game) }));
}

export function listenToMenu() {
  for (const [name, textOf] of Object.entries(TEXTS)) {
    byId(`copy-${name}`).addEventListener("click", async () => {
      byId("menu-status").textContent = await copy(textOf(), name);
    });
  }
  byId("switch-light").addEventListener("change", switchLight);
}

async function switchLight() {
  const input = /** @type {HTMLInputElement} */ (byId("switch-light"));
  // Moves are logged under the setting that the server has when they arrive.
  await deliver();
  const reply = await ask("POST", input.dataset.url ?? "", { on: input.checked });
  if (reply.status === 200) return location.reload();
  input.checked = Boolean(seat.settings.light);
  byId("menu-status").textContent = isUnanswered(reply)
    ? gettext("The light was not switched: that needs a connection.")
    : gettext("The light was not switched. Please try again.");
}

/** @type {(text: Promise<string>, name: string) => Promise<string>} */
async function copy(text, name) {
  if (await copyText(text)) return COPIED[name];
  try {
    offerByHand(/** @type {HTMLTextAreaElement} */ (byId("to-copy")), await text);
    return gettext("This browser keeps its clipboard closed. Copy the text from here:");
  } catch (error) {
    return error instanceof Withheld ? error.message : NEEDS_A_CONNECTION;
  }
}
