// The second half of a double tap must not land on whatever the first half uncovered.

import { withStorage } from "../device/unwritten.js";

const SOON_MS = 500;
const NEAR_PX = 24;
const LAST_TAP_KEY = "freecell-last-tap";

/** @typedef {{timeStamp: number, clientX: number, clientY: number}} Tap */

/** @type {(first: Tap, second: Tap) => boolean} */
export const isSecondTap = (first, second) =>
  Math.abs(second.timeStamp - first.timeStamp) < SOON_MS &&
  Math.hypot(second.clientX - first.clientX, second.clientY - first.clientY) < NEAR_PX;

const openDialogs = () => [...document.querySelectorAll("dialog[open]")].map(({ id }) => id).join();

/** Ignore a second tap if a dialog has opened or closed since the first. */
export function guardDialogsFromDoubleTaps() {
  /** @type {Tap & {dialogs: string} | null} `dialogs` are those that were open under it. */
  let last = tapOnThePageBefore();
  let isIgnored = false;

  /** @param {Event} event */
  function ignore(event) {
    event.preventDefault();
    event.stopImmediatePropagation();
  }

  /** @param {PointerEvent} event */
  function press(event) {
    const { timeStamp, clientX, clientY, target } = event;
    const dialogs = openDialogs();
    // Close may lie where the button that opened its dialog was, and pressing it loses nothing.
    const closes = target instanceof Element && target.closest("[data-close-dialog]");
    isIgnored = last !== null && last.dialogs !== dialogs && !closes && isSecondTap(last, event);
    if (isIgnored) ignore(event);
    else last = { timeStamp, clientX, clientY, dialogs };
  }

  /** @param {MouseEvent} event */
  function release(event) {
    // A click without a count comes from a key.
    if (isIgnored && (event.type !== "click" || event.detail > 0)) ignore(event);
    if (event.type === "click") isIgnored = false;
    else if (event.type === "pointerup" && last && !isIgnored) last.timeStamp = event.timeStamp;
  }

  addEventListener("pointerdown", press, true);
  for (const name of /** @type {const} */ (["mousedown", "pointerup", "click"])) {
    addEventListener(name, release, true);
  }
  addEventListener("pagehide", () => {
    if (!last?.dialogs) return;
    const tap = { ...last, timeStamp: performance.timeOrigin + last.timeStamp };
    withStorage((storage) => storage.setItem(LAST_TAP_KEY, JSON.stringify(tap)), "sessionStorage");
  });
}

/** A dialog's link can load the next page before the second tap. */
function tapOnThePageBefore() {
  const stored = withStorage((storage) => storage.getItem(LAST_TAP_KEY), "sessionStorage");
  const tap = JSON.parse(stored ?? "null");
  return tap && { ...tap, timeStamp: tap.timeStamp - performance.timeOrigin };
}
