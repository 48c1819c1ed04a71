// Offers the lessons to a newcomer, once.

import { withStorage } from "../device/unwritten.js";

const WELCOMED_KEY = "freecell-welcomed";

/** Note that this browser knows of the lessons, and say whether it did before. */
export function noteLessonsAreKnown() {
  const wereKnown = Boolean(withStorage((storage) => storage.getItem(WELCOMED_KEY)));
  withStorage((storage) => storage.setItem(WELCOMED_KEY, "yes"));
  return wereKnown;
}

export function welcome() {
  const offer = document.getElementById("welcome");
  if (!offer) return;
  offer.hidden = noteLessonsAreKnown();
  offer.querySelector("button")?.addEventListener("click", () => offer.remove());
}
