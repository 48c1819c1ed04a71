// Says which game a move in another deal would abandon, before the player has studied that deal.

import { inProgress, unsentIn, viewOf } from "../device/copies.js";
import { store } from "../device/store.js";
import { titleOf } from "./figures.js";
import { byId, spare } from "./page.js";
import { addressOf, seat } from "./seat.js";

/** @import {Snapshot} from "../device/copies.js" */

/** What the warnings were last written for, so that a link keeps its focus. */
let shown = "";

/** The server's word, brought up to date with what it has yet to hear. */
function hasWinStreak() {
  const { kept } = store;
  let has = Boolean(kept.hasWinStreak);
  for (const copy of kept.copies.filter(unsentIn)) {
    const { status, counts } = viewOf(kept, copy);
    if (copy.abandon) has = false;
    if (status === "won" && counts) has = true;
  }
  return has;
}

/**
 * A `spare` about leaving a game. It mentions a win streak only if there is one.
 * @type {(id: string, game: Partial<Snapshot>) => HTMLElement}
 */
export function warningOfLeaving(id, game) {
  const warning = spare(id, { name: titleOf(game) });
  if (!hasWinStreak()) warning.querySelector("[data-if-streak]")?.remove();
  return warning;
}

/** Take down the note of another game in progress, once that has ended. */
function checkOnTheOtherGame() {
  const note = document.getElementById("elsewhere");
  if (!note) return;
  // The device may not have heard of the game yet, so only one that it knew of can have gone.
  if (inProgress(store.kept).some(({ id }) => id === note.dataset.game)) note.dataset.known = "";
  else if ("known" in note.dataset) note.remove();
}

export function showStakes() {
  checkOnTheOtherGame();
  const { game } = seat;
  const atStake = inProgress(store.kept).find(
    ({ kind, isStarted, counts }) => kind === "ordinary" && isStarted && counts,
  );
  const isLooking = !game.isStored && !seat.copy.actions.length;
  const facts = JSON.stringify([
    atStake?.id,
    atStake?.isStored,
    game.id,
    isLooking,
    hasWinStreak(),
  ]);
  const isNoteMissing = atStake && isLooking && !document.getElementById("stake");
  if (facts === shown && !isNoteMissing) return;
  shown = facts;
  byId("at-stake").replaceChildren(
    ...(atStake ? [warningOfLeaving("spare-stake-in-dialog", atStake)] : []),
  );
  document.getElementById("stake")?.remove();
  if (atStake && isLooking) warnOnTheTable(atStake);
}

/** @param {Snapshot} atStake */
function warnOnTheTable(atStake) {
  const note = warningOfLeaving("spare-stake-on-table", atStake);
  note.querySelector("a")?.setAttribute("href", addressOf(atStake));
  document.getElementById("elsewhere")?.remove();
  byId("hint").before(note);
}
