// Choosing the game for this table when the server cannot.

import { deal, readDealNumber } from "../board/deals.js";
import { ask, connection, isUnanswered } from "../device/connection.js";
import { copyOf, inProgress, unsentIn, unsentOf, viewById, viewOf } from "../device/copies.js";
import { newId } from "../device/player.js";
import { store } from "../device/store.js";
import { SERVER_IS_BUSY } from "../site/messages.js";
import { gettext } from "../site/words.js";
import { rememberChoice } from "./difficulty.js";
import { titleOf } from "./figures.js";
import { clearNotes, showNotice } from "./notes.js";
import { byId, dialogById, spare } from "./page.js";
import { addressOf, seat } from "./seat.js";

/** @import {Snapshot} from "../device/copies.js" */

const MOST_GAMES_WAITING = 100;
// Marks the history entries made by this script, where Back and Forward load no page.
const DEALT_HERE = "dealt here";

/** Put the game that the address leads to on the offline table, or else the last one played. */
export function dealByAddress() {
  const problem = followTheAddress();
  if (problem === "") return;
  const opened = viewById(store.kept, store.kept.lastOpened);
  const left = inProgress(store.kept)[0] ?? (opened?.status === "playing" ? opened : null);
  if (left) sitAt(left);
  else if (dealHere(new URLSearchParams())) sitAt(opened ?? unplayed(1));
  showNotice(problem ?? "");
}

/** Returns "" if the game was opened, else why not, or null for the front page. */
function followTheAddress() {
  const [, section, detail] = location.pathname.split("/");
  /** @type {(game: Snapshot | undefined, otherwise: string) => string} */
  const sitOr = (game, otherwise) => {
    if (game) sitAt(game);
    return game ? "" : otherwise;
  };
  if (section === "games") {
    return sitOr(
      viewById(store.kept, detail),
      gettext("That game is not on this device. It needs a connection."),
    );
  }
  if (section === "daily") {
    const unsent = store.kept.copies.filter(unsentIn).map((copy) => viewOf(store.kept, copy));
    const daily = [...inProgress(store.kept), ...unsent].find(({ link }) =>
      link.startsWith(`/daily/${detail}`),
    );
    return sitOr(
      daily,
      gettext("The daily deal needs a connection, unless you have already started it."),
    );
  }
  // A reload keeps the summary of a win that has no address of its own yet.
  const opened = viewById(store.kept, store.kept.lastOpened);
  const isUnsentWin = opened?.status === "won" && unsentOf(store.kept) > 0;
  if (isUnsentWin && (!section || detail === String(opened.deal))) return sitOr(opened, "");
  const asked = new URLSearchParams(detail ? `number=${detail}` : location.search);
  return section ? dealHere(asked) : null;
}

/** On the front page, a game played here offline is newer than any that the server knows of. */
export function preferWhatIsUnsent() {
  const [latest] = inProgress(store.kept);
  const copy = latest && copyOf(store.kept, latest.id);
  if (location.pathname === "/" && copy && copy !== seat.copy && unsentIn(copy)) sitAt(latest);
}

export function listenToNewDeal() {
  addEventListener("popstate", ({ state }) => {
    if (state !== DEALT_HERE) return;
    if (connection.isDown) dealByAddress();
    else location.reload();
  });
  const dialog = dialogById("new-deal");
  dialog.addEventListener("submit", (event) => {
    event.preventDefault();
    const form = /** @type {HTMLFormElement} */ (event.target);
    choose(new URLSearchParams(/** @type {any} */ (new FormData(form, event.submitter))));
  });
  dialog.addEventListener("close", () => {
    // The event comes late: F3 may have opened the dialog again.
    if (!dialog.open) forgetWhatWasTyped();
  });
  // Back must not bring the page back with the dialog still open.
  addEventListener("pageshow", ({ persisted }) => persisted && dialog.close());
}

/** @param {string} [difficulty] */
export const dealAtRandom = (difficulty) =>
  choose(new URLSearchParams(difficulty ? { difficulty } : {}));

export function askForNumber() {
  openNewDeal();
  byId("deal-number").focus();
}

export function openNewDeal() {
  if (dialogById("new-deal").open) return;
  forgetWhatWasTyped();
  dialogById("new-deal").showModal();
}

function forgetWhatWasTyped() {
  /** @type {HTMLInputElement} */ (byId("deal-number")).value = "";
  byId("number-problem").replaceChildren();
}

/** @param {URLSearchParams} asked */
async function choose(asked) {
  const reply = connection.isDown ? null : await ask("GET", "/deal/", Object.fromEntries(asked));
  if (reply?.redirect) return location.assign(reply.redirect);
  // The server refused: the device can work out by itself what is wrong with a number.
  const problem = reply && !isUnanswered(reply) ? problemWith(asked) : dealNext(asked);
  if (!problem) return dialogById("new-deal").close();
  openNewDeal();
  const note = Object.assign(document.createElement("p"), { className: "errorlist" });
  note.textContent = problem;
  byId("number-problem").replaceChildren(note);
}

/** Restart, for a game that is over. */
export async function dealAgain() {
  const { id, deal: number, isStored } = seat.game;
  const canAsk = isStored && !connection.isDown && !seat.copy.actions.length;
  const { redirect } = canAsk ? await ask("POST", `/games/${id}/again/`) : { redirect: null };
  if (redirect) location.assign(redirect);
  else if (number) showNotice(dealNext(new URLSearchParams({ number: String(number) })));
  else showNotice(gettext("Playing a pasted board again needs a connection."));
}

/** @param {URLSearchParams} asked */
const problemWith = (asked) => readDealNumber(asked.get("number") ?? "1").problem ?? SERVER_IS_BUSY;

/**
 * `dealHere`, with a history entry so that Back returns to the previous game.
 * @param {URLSearchParams} asked
 */
function dealNext(asked) {
  const before = addressOf(seat.game);
  const problem = dealHere(asked);
  if (!problem) {
    history.replaceState(DEALT_HERE, "", before);
    history.pushState(DEALT_HERE, "", addressOf(seat.game));
  }
  return problem;
}

/**
 * Put a deal on the table, by `number`, by `difficulty` or at random. Returns why not, if not.
 * @param {URLSearchParams} asked
 */
function dealHere(asked) {
  const { stock, copies } = store.kept;
  if (copies.filter(unsentIn).length >= MOST_GAMES_WAITING) {
    return gettext("This device can keep %(most)s games to send. Please go online first.", {
      most: MOST_GAMES_WAITING,
    });
  }
  const difficulty = asked.get("difficulty");
  const drawn = stock.find((each) => !difficulty || each.difficulty === difficulty);
  const read = asked.has("number") ? readDealNumber(asked.get("number") ?? "") : null;
  if (read?.problem !== undefined) return read.problem;
  const number = read?.number ?? drawn?.deal;
  if (!number)
    return gettext("This device has no more such deals in stock. You can still type a number.");
  // A deal's own address is no choice: it is what a reload asks for.
  if (!read || dialogById("new-deal").open) rememberChoice(number, difficulty);
  const game = inProgress(store.kept).find((each) => each.deal === number) ?? unplayed(number);
  sitAt(game);
  history.replaceState(history.state, "", addressOf(game));
  return "";
}

/** @param {Snapshot} game */
function sitAt(game) {
  seat.take(game);
  clearNotes();
  const other = inProgress(store.kept).find(({ id }) => id !== game.id);
  if (!other || game.status === "won") return;
  const note = spare("spare-elsewhere", { name: titleOf(other) });
  note.dataset.game = other.id;
  note.querySelector("a")?.setAttribute("href", addressOf(other));
  byId("hint").before(note);
}

/** @type {(number: number) => Snapshot} */
function unplayed(number) {
  const board = deal(number);
  const known = [...store.kept.stock, ...store.kept.copies.map(({ game }) => game)];
  return {
    ...{ id: newId(), isStored: false, kind: "ordinary", status: "playing", counts: true },
    ...{ name: `Deal ${number}`, day: null, deal: number, link: `/deal/${number}/` },
    ...{ board, line: [board], positionText: "", version: 0, moves: 0, undos: 0, hints: 0 },
    ...{ isDark: true, isStarted: false, isPaused: false, counted: 0, milliseconds: 0 },
    par: known.find((each) => each.deal === number)?.par ?? null,
  };
}
