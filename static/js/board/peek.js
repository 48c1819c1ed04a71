// Showing a card that others cover, for as long as a press lasts.

import { cardOf, KING, nameOf, placeName, placeOf, SUITS } from "./position.js";

/** @import {Board} from "./board.js" */
/** @import {Card} from "./position.js" */

/** @type {(board: Board, card: Card) => void} */
export function peekAt(board, card) {
  board.card(card).toggleAttribute("data-peeked", true);
}

/**
 * Light the card that a foundation needs next, and give the same in words.
 * @type {(board: Board, foundation: string) => string}
 */
export function lightWanted(board, foundation) {
  const { position } = board;
  const suit = SUITS.indexOf(foundation.slice(-1));
  if (position.home[suit] === KING) return "This foundation is complete.";
  const card = cardOf(position.home[suit] + 1, suit);
  board.card(card).toggleAttribute("data-wanted", true);
  return `The ${nameOf(card)} is needed next. It is in ${placeName(placeOf(position, card))}.`;
}

/** @param {Board} board */
export function stopPeeking({ element }) {
  for (const name of ["data-peeked", "data-wanted"]) {
    element.querySelector(`[${name}]`)?.removeAttribute(name);
  }
}
