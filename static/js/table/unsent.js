// Says what has not reached the server, and whether the device can keep it.

import { connection } from "../device/connection.js";
import { unsentIn, unsentOf } from "../device/copies.js";
import { store } from "../device/store.js";
import { gettext, ngettext, sentences } from "../site/words.js";
import { byId } from "./page.js";
import { isSignedOut } from "./questions.js";

const CANNOT_BE_KEPT = gettext(
  "Moves made offline cannot be kept in this browser, so leave this page open.",
);
const SIGNED_OUT = gettext("You were signed out.");

export function showUnsent() {
  const count = unsentOf(store.kept);
  byId("table").dataset.unsent = String(count);
  const text = sentences(...news(count));
  if (byId("connection").textContent !== text) byId("connection").textContent = text;
  document.getElementById("no-storage")?.toggleAttribute("hidden", store.isDurable || text !== "");
}

/** A move that is merely in flight needs no message. */
const areMovesHeldUp = () =>
  store.kept.copies.some((copy) => unsentIn(copy) && (copy.wasSilent || connection.isDown));

/** @param {number} count */
function news(count) {
  if (!areMovesHeldUp()) {
    if (isSignedOut) return [SIGNED_OUT, gettext("Sign in from the menu to save your moves.")];
    if (!connection.isDown) return [];
    return [
      gettext("No connection."),
      store.isDurable ? gettext("You can play on.") : CANNOT_BE_KEPT,
    ];
  }
  if (!navigator.cookieEnabled)
    return [gettext("Your moves cannot be saved while cookies are switched off.")];
  const unsent = ngettext(
    "%(count)s move is not yet sent.",
    "%(count)s moves are not yet sent.",
    count,
  );
  const fate = store.isDurable ? gettext("Your game is kept on this device.") : CANNOT_BE_KEPT;
  return isSignedOut ? [SIGNED_OUT, unsent, fate] : [unsent, fate];
}

byId("no-storage")
  .querySelector("button")
  ?.addEventListener("click", () => byId("no-storage").remove());

addEventListener("beforeunload", (event) => {
  if (!store.isDurable && areMovesHeldUp()) event.preventDefault();
});
