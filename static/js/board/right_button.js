// The mouse's right button sends an exposed card to its best spot, and shows a buried one.

import { peekAt } from "./peek.js";
import { pileAndCard } from "./pointer.js";
import { cardsFrom, HOME, placeOfPile } from "./position.js";

/** @import {Hand} from "./hand.js" */

const RIGHT = 2;

/** @param {Hand} hand */
export function listenToRightButton(hand) {
  const { board } = hand;
  let wasPressedOnPile = false;

  addEventListener("pointerdown", ({ target, button }) => {
    const { pile, card } = pileAndCard(target);
    const isOnBoard = target instanceof Node && board.element.contains(target);
    wasPressedOnPile = button === RIGHT && isOnBoard && pile !== undefined;
    if (!wasPressedOnPile || !pile || !card || hand.isLocked || placeOfPile(pile) === HOME) return;
    if (cardsFrom(board.position, card).length > 1) peekAt(board, card);
    else hand.send(card);
  });
  // On the window: Windows asks for the menu on release, when a dialog may cover the board.
  addEventListener("contextmenu", (event) => {
    if (wasPressedOnPile) event.preventDefault();
    wasPressedOnPile = false;
  });
}
