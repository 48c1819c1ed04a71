// The buttons, and the keys that do the same.

import { connection } from "../device/connection.js";
import { gettext } from "../site/words.js";
import { askForNumber, dealAtRandom, openNewDeal } from "./dealing.js";
import { showUntilNextMove } from "./notes.js";
import { byId, dialogById, isDialogOpen } from "./page.js";
import { seat } from "./seat.js";

/** @import {Cursor} from "../board/cursor.js" */
/** @import {Hand} from "../board/hand.js" */
/** @import {Game} from "./game.js" */

/** @type {Record<string, string>} */
const LETTERS = { h: "hint", u: "undo", r: "rewind", n: "newDeal" };
/** @type {Record<string, () => void>} As in Windows. */
const FUNCTION_KEYS = { F2: dealAtRandom, F3: askForNumber };

/**
 * Returns a function that shows which controls can be used now.
 * @type {(game: Game, input: {hand: Hand, cursor: Cursor}) => () => void}
 */
export function listenToControls(game, { hand, cursor }) {
  function rewind() {
    const { count, afterwards } = document.getElementById("rewind")?.dataset ?? {};
    if (count) game.rewind(Number(count), afterwards ?? "");
    else if (connection.isDown)
      showUntilNextMove(gettext("Rewind needs a connection. Undo works without one."));
    else showUntilNextMove(gettext("Rewind is offered when the light is red or amber."));
  }

  const hasHelp = () => game.isOn && !seat.game.match;

  /** @type {Record<string, {can: () => boolean, run: () => void}>} */
  const commands = {
    undo: { can: () => game.canUndo, run: () => game.undo() },
    redo: { can: () => game.canRedo, run: () => game.redo() },
    restart: { can: () => game.canRestart, run: () => game.restart() },
    finish: { can: () => game.canFinish, run: () => game.finish() },
    rewind: { can: hasHelp, run: rewind },
    hint: { can: hasHelp, run: () => game.hint() },
    stopAutoPlay: { can: () => game.isOn, run: () => game.hint(true) },
    pause: { can: hasHelp, run: () => dialogById("pause").showModal() },
    newDeal: { can: () => true, run: openNewDeal },
  };

  /** @param {string} name */
  function run(name) {
    if (!commands[name].can()) return;
    const focused = document.activeElement;
    hand.putDown();
    commands[name].run();
    // Rewind and Finish go away when pressed.
    if (focused !== document.body && !focused?.getClientRects().length && !isDialogOpen())
      cursor.focus();
  }

  function showWhatCanBeDone() {
    for (const button of byId("table").querySelectorAll(".controls [data-command]")) {
      button.ariaDisabled = commands[button.getAttribute("data-command") ?? ""].can()
        ? null
        : "true";
    }
    byId("restarted").hidden = !game.isJustRestarted;
    document.querySelector("[data-command=finish]")?.toggleAttribute("hidden", !game.canFinish);
  }

  document.addEventListener("click", ({ target }) => {
    const button = target instanceof Element && target.closest("[data-command]");
    if (button) run(button.getAttribute("data-command") ?? "");
  });

  document.addEventListener("keydown", (event) => {
    const isPlain = !(event.ctrlKey || event.metaKey || event.altKey || event.shiftKey);
    const isBusy = document.querySelector("dialog[open]:not(#summary, #new-deal)");
    if (!FUNCTION_KEYS[event.key] || !isPlain || isBusy) return;
    event.preventDefault();
    if (!event.repeat) FUNCTION_KEYS[event.key]();
  });

  document.addEventListener("keydown", (event) => {
    const isTyping =
      event.target instanceof Element && event.target.closest("input, textarea, select");
    if (event.defaultPrevented || isTyping || isDialogOpen() || event.altKey) return;
    const name = commandFor(event);
    if (name) {
      event.preventDefault();
      if (!event.repeat || name === "undo" || name === "redo") run(name);
    } else if (event.key === "Escape") {
      hand.putDown();
    } else if (event.key.startsWith("Arrow") && !event.ctrlKey && !event.metaKey) {
      event.preventDefault();
      cursor.focus();
    }
  });

  return showWhatCanBeDone;
}

/** @param {KeyboardEvent} event */
function commandFor({ key, ctrlKey, metaKey, shiftKey }) {
  const letter = key.toLowerCase();
  if (!ctrlKey && !metaKey) return seat.settings.letter_keys ? LETTERS[letter] : undefined;
  if (letter === "z") return shiftKey ? "redo" : "undo";
  return letter === "y" && ctrlKey && !shiftKey ? "redo" : undefined;
}
