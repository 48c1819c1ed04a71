// Showing a card that others cover, for as long as a press lasts.

import { gettext } from "../site/words.js";
import { CELLS, cardOf, KING, nameOf, placeOf, SUITS } from "./position.js";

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
  if (position.home[suit] === KING) return gettext("This foundation is complete.");
  const card = cardOf(position.home[suit] + 1, suit);
  board.card(card).toggleAttribute("data-wanted", true);
  const place = placeOf(position, card);
  const cell = CELLS.indexOf(place) + 1;
  const values = { card: nameOf(card), number: cell || place };
  return cell
    ? gettext("The %(card)s is needed next. It is in free cell %(number)s.", values)
    : gettext("The %(card)s is needed next. It is in column %(number)s.", values);
}

/** @param {Board} board */
export function stopPeeking({ element }) {
  for (const name of ["data-peeked", "data-wanted"]) {
    element.querySelector(`[${name}]`)?.removeAttribute(name);
  }
}
