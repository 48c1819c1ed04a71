// What the player can do. Each action shows at once, and waits in the device's copy to be sent.

import { CELLS, formatPosition, HOME, nameOf } from "../board/position.js";
import { canFinish, finish, play } from "../board/prediction.js";
import { act } from "../device/changes.js";
import { connection } from "../device/connection.js";
import { deliver } from "../device/courier.js";
import { newId } from "../device/player.js";
import { store } from "../device/store.js";
import { gettext, listed, ngettext, sentences } from "../site/words.js";
import { dealAgain } from "./dealing.js";
import { lookAhead, withBoardAt } from "./far_boards.js";
import { clearNotes, say, showUntilNextMove } from "./notes.js";
import { seat } from "./seat.js";
import { sound, soundOfHome } from "./sound.js";

/** @import {Board} from "../board/board.js" */
/** @import {Card, Move} from "../board/position.js" */
/** @import {Action, Line} from "../device/copies.js" */
/** @import {Clock} from "./clock.js" */

export const HINT_NEEDS_THE_SERVER = gettext(
  "Hint needs a connection. You can play on without it.",
);

/** Fires "action" after each. */
export class Game extends EventTarget {
  /** @param {Board} board @param {Clock} clock */
  constructor(board, clock) {
    super();
    this.board = board;
    this.clock = clock;
  }

  get isOn() {
    return seat.game.status === "playing";
  }

  get canUndo() {
    return this.isOn && (seat.game.moves > 0 || this.isJustRestarted);
  }

  get isJustRestarted() {
    return this.isOn && Boolean(seat.game.beforeRestart);
  }

  get canRedo() {
    const { moves, line } = seat.game;
    return this.isOn && moves + 1 < line.length;
  }

  get canRestart() {
    return seat.game.moves > 0 || this.canRedo || !this.isOn;
  }

  get canFinish() {
    return this.isOn && canFinish(this.board.position);
  }

  /** @param {Move} move */
  move(move) {
    const autoPlay = Boolean(seat.settings.auto_play);
    const { position, sentHome } = play(this.board.position, move, autoPlay);
    const fields = { move: `${move.card}>${move.place}`, auto_play: autoPlay };
    this.#give("move", formatPosition(position), seat.game.moves + 1, fields);
    this.board.show(position, sentHome);
    sound("place");
    soundOfHome(sentHome.length);
    say("cards", sentences(moved(move), wentHome(sentHome)));
  }

  undo() {
    const { moves, beforeRestart } = seat.game;
    if (moves || !beforeRestart) this.#stepTo(moves - 1, "undo", gettext("Took back one move."));
    else
      this.#goTo(
        beforeRestart.moves,
        "undo",
        gettext("Took the restart back."),
        beforeRestart.line,
      );
  }

  redo() {
    this.#stepTo(seat.game.moves + 1, "redo", gettext("Made the move again."));
  }

  restart() {
    if (this.isOn)
      this.#goTo(0, "restart", gettext("Back at the deal. Undo takes the restart back."));
    else dealAgain();
  }

  /**
   * @param {number} count
   * @param {string} afterwards What to say of the move that lost the game.
   */
  rewind(count, afterwards) {
    const depth = seat.game.moves - count;
    withBoardAt(depth, () => {
      const passed = seat.game.line.slice(depth, depth + count).filter((each) => each !== null);
      this.#give("rewind", passed[0], depth, { rewind_moves: count });
      this.board.showThrough(passed.reverse());
      sound("rewind");
      say("cards", ngettext("Took back %(count)s move.", "Took back %(count)s moves.", count));
      showUntilNextMove(afterwards);
    });
  }

  finish() {
    const { position, sentHome } = finish(this.board.position);
    this.#give("finish", formatPosition(position), seat.game.moves);
    this.board.show(position, sentHome);
    soundOfHome(sentHome.length);
  }

  hint(stopsAutoPlay = false) {
    const offlineHint = this.canFinish ? gettext("Press Finish to win.") : HINT_NEEDS_THE_SERVER;
    if (connection.isDown) showUntilNextMove(offlineHint);
    else this.#give("hint", this.board.text, seat.game.moves, {}, stopsAutoPlay);
  }

  /** @type {(moves: number, action: string, words: string) => void} */
  #stepTo(moves, action, words) {
    withBoardAt(moves, () => this.#goTo(moves, action, words));
  }

  /** @type {(moves: number, action: string, words: string, line?: Line) => void} */
  #goTo(moves, action, words, line = seat.game.line) {
    const board = /** @type {string} */ (line[moves]);
    this.#give(action, board, moves);
    this.board.show(board);
    sound("place");
    say("cards", words);
  }

  /**
   * @param {string} name
   * @param {string} board Afterwards.
   * @param {number} moves Afterwards.
   * @param {Partial<Action["fields"]>} more
   */
  #give(name, board, moves, more = {}, stopsAutoPlay = false) {
    const { id, version } = seat.game;
    const fields = { request_id: newId(), action: name, milliseconds: this.clock.milliseconds };
    const wasLit = seat.isLit;
    const action = { fields: { ...fields, ...more }, board, moves, wasLit, stopsAutoPlay };
    const madeOn = { id, version, board: this.board.text };
    store.change(act, { ...madeOn, action, at: Date.now(), isOffline: connection.isDown });
    this.clock.noteAction();
    deliver();
    clearNotes();
    lookAhead();
    this.dispatchEvent(new CustomEvent("action", { detail: name }));
  }
}

/** @param {Move} move */
function moved({ card, place }) {
  const values = { card: nameOf(card), number: CELLS.indexOf(place) + 1 || place };
  // Translators: Spoken after a move.
  if (place === HOME) return gettext("%(card)s to the foundation.", values);
  if (CELLS.includes(place)) return gettext("%(card)s to free cell %(number)s.", values);
  return gettext("%(card)s to column %(number)s.", values);
}

/** @param {Card[]} sent */
function wentHome(sent) {
  const count = sent.length;
  if (count > 3) return ngettext("%(count)s card went home.", "%(count)s cards went home.", count);
  const cards = listed(sent.map(nameOf));
  // Translators: 1 to 3 card names.
  return cards && ngettext("%(cards)s went home.", "%(cards)s went home.", count, { cards });
}
