// A win's summary: the server's, or until that comes, what the device can say by itself.

import { connection } from "../device/connection.js";
import { dealAtRandom, openNewDeal } from "./dealing.js";
import { difficultyChosenFor } from "./difficulty.js";
import { titleOf } from "./figures.js";
import { byId, dialogById, isDialogOpen, morph, spare } from "./page.js";
import { formatTime, scoreOf } from "./score.js";
import { addressOf, seat } from "./seat.js";

const summary = () => /** @type {HTMLDialogElement | null} */ (document.getElementById("summary"));

export const hasSummary = () => summary() !== null;

/** @param {string} parts From the server, for a game that is won. */
export function showEnding(parts) {
  const before = summary();
  // The server's summary polls for its own updates.
  if (before && !("spare" in before.dataset)) return;
  const wasOpen = before?.open;
  before?.remove();
  morph(parts, ["ending"]);
  history.replaceState(history.state, "", addressOf(seat.game));
  if (wasOpen) dialogById("summary").showModal();
}

/** @param {number} seconds */
export function standInForTheSummary(seconds) {
  const { game, copy } = seat;
  if (game.status !== "won") return summary()?.remove();
  // The server's light brings its own button.
  if (hasSummary() && !byId("light").querySelector("button")) {
    byId("light").append(spare("spare-summary-button"));
  }
  if (hasSummary() || !(connection.isDown || copy.wasSilent)) return;
  const figures = { moves: game.moves, time: formatTime(seconds), score: scoreOf(game, seconds) };
  const dialog = spare(game.match ? "spare-match-summary" : "spare-summary", {
    name: titleOf(game),
    ...figures,
  });
  dialog.querySelector(copy.actions.length ? "[data-if-sent]" : "[data-if-unsent]")?.remove();
  if (game.par !== null || !game.counts) dialog.querySelector("[data-if-no-par]")?.remove();
  dialog.querySelector("[data-next]")?.addEventListener("click", () => {
    const difficulty = difficultyChosenFor(game.deal);
    dialogById("summary").close();
    if (difficulty) dealAtRandom(difficulty);
    else openNewDeal();
  });
  byId("ending").append(dialog);
}

// The fold is at the bottom, where on a small screen it would open out of sight.
document.addEventListener(
  "toggle",
  ({ target }) => {
    if (target instanceof HTMLDetailsElement && target.open && summary()?.contains(target)) {
      target.scrollIntoView({ block: "nearest" });
    }
  },
  { capture: true },
);

export function openSummary() {
  if (!isDialogOpen()) summary()?.showModal();
}
