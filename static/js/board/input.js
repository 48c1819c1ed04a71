import { Cursor } from "./cursor.js";
import { Hand } from "./hand.js";
import { stopPeeking } from "./peek.js";
import { listenToPointer } from "./pointer.js";
import { listenToRightButton } from "./right_button.js";

/** @import {Board} from "./board.js" */
/** @import {Listener} from "./hand.js" */

/**
 * Let the player move the cards of a playable board by tap, drag and key.
 * @param {Board} board
 * @param {Listener} listener
 */
export function takeInput(board, listener) {
  const hand = new Hand(board, listener);
  listenToPointer(hand);
  listenToRightButton(hand);
  for (const name of ["pointerup", "pointercancel", "blur"]) {
    addEventListener(name, () => stopPeeking(board));
  }
  return { hand, cursor: new Cursor(hand) };
}
