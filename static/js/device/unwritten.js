// IndexedDB drops a write whose page closes first, and localStorage drops the last seconds if the
// browser is killed. So a move is noted in localStorage until IndexedDB has it.

import { newId, player } from "./player.js";

/** @typedef {{name: string, input: unknown}} Unwritten */

const PREFIX = "freecell-unwritten-";
const OWN_KEY = `${PREFIX}${player}-${newId()}`;

/** @param {Unwritten[]} changes */
export function noteUnwritten(changes) {
  withStorage((storage) =>
    changes.length
      ? storage.setItem(OWN_KEY, JSON.stringify(changes))
      : storage.removeItem(OWN_KEY),
  );
}

/**
 * Take over what a player's other pages noted. Making such a change twice does no harm.
 * @returns {Unwritten[]}
 */
export function takeUnwritten(whose = player) {
  const taken = withStorage((storage) =>
    Object.entries(storage)
      .filter(([key]) => key.startsWith(`${PREFIX}${whose}-`))
      .flatMap(([key, changes]) => {
        storage.removeItem(key);
        return JSON.parse(changes);
      }),
  );
  return taken ?? [];
}

/**
 * Storage can be full or forbidden, and play goes on without it.
 * @template T
 * @param {(storage: Storage) => T} use
 * @param {"localStorage" | "sessionStorage"} name
 */
export function withStorage(use, name = "localStorage") {
  try {
    return use(window[name]);
  } catch {
    return undefined;
  }
}
