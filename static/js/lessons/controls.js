// A lesson's buttons, and the table's keys for them.

import { byId, isDialogOpen } from "../table/page.js";
import { seat } from "../table/seat.js";

/** @import {Cursor} from "../board/cursor.js" */
/** @import {Hand} from "../board/hand.js" */

/** @type {Record<string, string>} */
const LETTERS = { h: "hint", r: "rewind" };

/** @type {(commands: Record<string, () => void>, input: {hand: Hand, cursor: Cursor}) => void} */
export function listenToControls(commands, { hand, cursor }) {
  /** @param {string} name */
  function run(name) {
    hand.putDown();
    commands[name]();
  }

  document.addEventListener("click", ({ target }) => {
    const button = target instanceof Element ? target.closest("button") : null;
    if (button?.dataset.leadsTo) location.assign(button.dataset.leadsTo);
    else if (button?.dataset.command) run(button.dataset.command);
  });

  document.addEventListener("keydown", (event) => {
    const isShortcut = event.ctrlKey || event.metaKey || event.altKey;
    if (event.defaultPrevented || isShortcut || isDialogOpen()) return;
    const name = seat.settings.letter_keys && LETTERS[event.key.toLowerCase()];
    if (name && !event.repeat) {
      run(name);
    } else if (event.key === "Escape") {
      hand.putDown();
    } else if (event.key.startsWith("Arrow")) {
      event.preventDefault();
      cursor.focus();
    }
  });

  // The Enter that made the last move may still be held when this link takes the focus.
  byId("onward").addEventListener("keydown", (event) => {
    if (event.repeat && event.key === "Enter") event.preventDefault();
  });
}
