// One player's copies, in IndexedDB, shared by all their tabs. A change shows in memory at once.

import { get, update } from "../../vendor/idb-keyval/idb-keyval.js";
import { act, answerQuestion, tell } from "./changes.js";
import { nothingKept } from "./copies.js";
import { database } from "./database.js";
import { player } from "./player.js";
import { noteUnwritten, takeUnwritten } from "./unwritten.js";

/** @import {Kept} from "./copies.js" */
/** @typedef {{change: (kept: Kept, input: any) => void, input?: unknown}} Pending */

/** @type {Record<string, Pending["change"]>} */
const PLAYERS_OWN = { act, answerQuestion, tell };

/** Fires "change", whichever tab made it. */
class Store extends EventTarget {
  /** With this tab's latest changes. */
  kept = nothingKept();
  /** As last read or written, without this tab's pending changes. */
  settled = nothingKept();
  /** False once storage has proved full or forbidden. This tab then uses memory alone. */
  isDurable = true;
  /** @type {Pending[]} */
  #pending = takeUnwritten().map(({ name, input }) => ({ change: PLAYERS_OWN[name], input }));
  #work = Promise.resolve();
  #isAnnouncing = false;
  #otherTabs = new BroadcastChannel(`freecell-${player}`);

  constructor() {
    super();
    this.#otherTabs.addEventListener("message", () => this.settle());
    this.ready = this.settle();
  }

  /**
   * @template Input
   * @param {(kept: Kept, input: Input) => void} change
   * @param {Input} [input]
   */
  change(change, input) {
    this.#pending.push({ change, input });
    apply(this.kept, [{ change, input }]);
    this.#noteUnwritten();
    this.#announce();
    return this.settle();
  }

  /** Write this tab's changes, and read the others'. */
  settle() {
    this.#work = this.#work.then(() => this.#exchange());
    return this.#work;
  }

  async #exchange() {
    const batch = [...this.#pending];
    /** @type {Kept | undefined} */
    let next;
    const merge = (/** @type {Kept | undefined} */ stored) => {
      next = apply(stored ?? nothingKept(), batch);
      return next;
    };
    try {
      if (this.isDurable && batch.length) await update(player, merge, database);
      else if (this.isDurable) merge(await get(player, database));
    } catch {
      this.isDurable = false;
    }
    this.settled = next ?? merge(structuredClone(this.settled));
    this.#pending.splice(0, batch.length);
    this.kept = apply(structuredClone(this.settled), this.#pending);
    if (batch.length) this.#noteUnwritten();
    if (batch.length && this.isDurable) this.#otherTabs.postMessage(null);
    this.#announce();
  }

  #noteUnwritten() {
    const own = this.#pending.filter(({ change }) => PLAYERS_OWN[change.name] === change);
    noteUnwritten(own.map(({ change, input }) => ({ name: change.name, input })));
  }

  /** Deferred, so that a listener may make changes of its own. */
  #announce() {
    if (this.#isAnnouncing) return;
    this.#isAnnouncing = true;
    queueMicrotask(() => {
      this.#isAnnouncing = false;
      this.dispatchEvent(new Event("change"));
    });
  }
}

/** @type {(kept: Kept, changes: Pending[]) => Kept} */
function apply(kept, changes) {
  for (const { change, input } of changes) change(kept, structuredClone(input));
  return kept;
}

export const store = new Store();
