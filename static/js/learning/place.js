// The place that a playback has reached, kept in the address.

import { recall, remember } from "./address.js";

/** @import {Playback} from "./playback.js" */

/**
 * A frame's number from the address. Anything else there means the first.
 * @param {string | null} text
 */
export const frameIn = (text) => (/^\d+$/.test(text ?? "") ? Number(text) : 0);

/**
 * @param {Playback} playback
 * @param {() => Record<string, string | number>} placeNow
 * @param {(place: URLSearchParams) => unknown} goTo
 */
export async function keepPlace(playback, placeNow, goTo) {
  const write = () => {
    const parts = Object.entries(placeNow()).filter(([, value]) => value);
    remember(new URLSearchParams(parts.map(([name, value]) => [name, String(value)])));
  };
  const read = async () => {
    // Not every address is a place: the skip link has one too.
    if (location.hash.includes("=")) await goTo(recall());
    write();
  };
  addEventListener("hashchange", read);
  await read();
  playback.addEventListener("change", write);
}
