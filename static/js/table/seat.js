// Which of the device's games is on this table, and under which settings.

import { sit } from "../device/changes.js";
import { copyOf, viewOf } from "../device/copies.js";
import { store } from "../device/store.js";
import { matchBrowserBars } from "../site/browser-bars.js";
import { byId } from "./page.js";

/** @import {Copy, Kept, Snapshot} from "../device/copies.js" */
/** @typedef {NonNullable<Kept["settings"]>} Settings */

/**
 * What the server rendered, or null on the offline table.
 * @type {{game: Snapshot, settings: Settings, isMember: boolean} | null}
 */
export const rendered = JSON.parse(byId("seat").textContent ?? "null");

/** @type {Copy} */
let latest;

export const seat = {
  /** @type {Settings} */
  settings: rendered?.settings ?? {},
  isMember: rendered?.isMember ?? false,

  /** False if another tab has deleted the copy. `copy` is then its last known state. */
  get isKept() {
    return copyOf(store.kept, latest.game.id) !== undefined;
  },

  get copy() {
    latest = copyOf(store.kept, latest.game.id) ?? latest;
    return latest;
  },

  /** As the player sees it, unsent actions included. */
  get game() {
    return viewOf(store.kept, this.copy);
  },

  get isTimed() {
    const { status, isStarted, kind, match } = this.game;
    return status === "playing" && (isStarted || kind === "daily" || Boolean(match));
  },

  /** Whether the clock stops, and the cards are hidden, while the player is away. */
  get mayPause() {
    return !this.copy.game.match;
  },

  get isLit() {
    return this.copy.game.match?.isLit ?? Boolean(this.settings.light);
  },

  /**
   * Put a game on the table: one of the copies, or one that becomes a copy now.
   * @param {Snapshot} game
   * @param {Partial<Kept>} aboutThePlayer
   */
  take(game, aboutThePlayer = {}) {
    const known = store.kept.copies.find((copy) => copy.game.id === game.id);
    store.change(sit, { ...aboutThePlayer, isMember: this.isMember, game: known?.game ?? game });
    latest = /** @type {Copy} */ (copyOf(store.kept, game.id));
  },
};

/** Apply the player's stored settings to the offline table. */
export function applyKeptSettings() {
  const settings = /** @type {Settings} */ (store.kept.settings);
  Object.assign(seat, { settings, isMember: store.kept.isMember });
  const flags = ["four_colour", "large_print", "left_handed"].filter((name) => settings[name]);
  const appearance = `appearance-${settings.appearance ?? "device"}`;
  const looks = [`table-${settings.table}`, `back-${settings.card_back}`, appearance, ...flags];
  // The court letters are the page's own, like its language.
  if (document.querySelector(".english-courts")) looks.push("english-courts");
  document.documentElement.className = looks.join(" ").replaceAll("_", "-");
  matchBrowserBars();
  for (const [name, isShown] of [
    ["time", settings.show_timer],
    ["score", settings.show_score],
  ]) {
    if (!isShown) document.querySelector(`[data-stat="${name}"]`)?.parentElement?.remove();
  }
  /** @type {HTMLInputElement} */ (byId("switch-light")).checked = Boolean(settings.light);
}

/**
 * Where a game can be opened, whether or not the server has heard of it.
 * @param {Snapshot} game
 */
export const addressOf = ({ id, isStored, deal }) =>
  isStored ? `/games/${id}/` : `/deal/${deal}/`;
