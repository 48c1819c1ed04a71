// What the table has to ask or tell before moves can be sent.

import { answerQuestion, putQuestion } from "../device/changes.js";
import { connection } from "../device/connection.js";
import { inProgress, viewById } from "../device/copies.js";
import { deliver } from "../device/courier.js";
import { hasPlayerChanged } from "../device/player.js";
import { store } from "../device/store.js";
import { askInDialog } from "../site/dialogs.js";
import { byId, reloadForAnotherPlayer, spare } from "./page.js";
import { addressOf, seat } from "./seat.js";
import { warningOfLeaving } from "./stakes.js";

/** @import {Named} from "../device/copies.js" */

export let isSignedOut = false;
let hasChosenToLeave = false;

// `isLeaving` is deleted with the player's record after sign-out, so remember it here.
store.addEventListener("change", () => {
  hasChosenToLeave ||= Boolean(store.kept.isLeaving);
});

/** Whether the browser has a new player. A member signed out from elsewhere has not left. */
export const hasPlayerLeft = () => hasPlayerChanged() && (!seat.isMember || hasChosenToLeave);

/** Ask before a first move abandons another game. Offline, the copies say which. */
export function askIfAtStake() {
  const { game, actions, question, abandon } = seat.copy;
  const dialog = document.getElementById("abandon");
  if (!question && dialog instanceof HTMLDialogElement) dialog.remove();
  if (question && !dialog) ask(game.id, question);
  if (question || abandon || game.isStored || !actions.length || !connection.isDown) return;
  const other = inProgress(store.kept).find(
    ({ id, kind }) => kind === "ordinary" && id !== game.id,
  );
  if (!other) return;
  if (other.isStarted && other.counts) {
    store.change(putQuestion, {
      id: game.id,
      question: { id: other.id, name: other.name, deal: other.deal },
    });
  } else {
    store.change(answerQuestion, {
      id: game.id,
      abandon: { id: other.id, version: other.version },
    });
  }
}

/** @type {(id: string, atStake: Named) => Promise<void>} */
async function ask(id, atStake) {
  const known = viewById(store.kept, atStake.id);
  const dialog = /** @type {HTMLDialogElement} */ (
    warningOfLeaving("spare-abandon", known ?? atStake)
  );
  dialog
    .querySelector("a")
    ?.setAttribute("href", known ? addressOf(known) : `/games/${atStake.id}/`);
  byId("table").append(dialog);
  const agrees = await askInDialog(dialog);
  const abandon = agrees ? { id: atStake.id, version: known?.version ?? null } : undefined;
  store.change(answerQuestion, { id, abandon });
  deliver();
}

/** @param {"guest" | "member"} other Whom the server now takes this browser for. */
export function meetOtherPlayer(other) {
  if (!seat.isMember || other === "member" || hasChosenToLeave) return reloadForAnotherPlayer();
  if (isSignedOut) return;
  isSignedOut = true;
  const dialog = /** @type {HTMLDialogElement} */ (spare("spare-signed-out"));
  byId("table").append(dialog);
  dialog.showModal();
}
