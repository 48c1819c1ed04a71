// A puzzle takes one move, and sends it to be judged.

import { Board } from "../board/board.js";
import { takeInput } from "../board/input.js";
import { play } from "../board/prediction.js";
import { find } from "./page.js";

/** @import {Position} from "../board/position.js" */

const TIME_TO_SEE_MS = 350;

const form = find("#puzzle", HTMLFormElement);
const answer = find("#puzzle [name=move]", HTMLInputElement);
const board = new Board(find("#board", HTMLElement));
const question = board.text;
let answered = false;

/**
 * The same for positions that differ only in the order of their cells and columns.
 * @param {Position} position
 */
const keyOf = ({ cells, columns }) => JSON.stringify([[...cells].sort(), [...columns].sort()]);

/** @param {string} reason */
const refuse = (reason) => find("[data-refusal]", HTMLElement).replaceChildren(reason);

takeInput(board, {
  onMove(move) {
    const { position, sentHome } = play(board.position, move, "autoPlay" in form.dataset);
    if (keyOf(position) === keyOf(board.position)) {
      refuse(form.dataset.changesNothing ?? "");
      return;
    }
    refuse("");
    answered = true;
    answer.value = `${move.card}>${move.place}`;
    board.show(position, sentHome);
    setTimeout(() => form.submit(), TIME_TO_SEE_MS);
  },
  onRefusal: refuse,
  onHold: (words) => find("[data-spoken]", HTMLElement).replaceChildren(words),
  secondTap: () => "secondTap" in form.dataset,
  isLocked: () => answered,
});

// The Back button can bring the page back just as it was left.
window.addEventListener("pageshow", ({ persisted }) => {
  if (!persisted) return;
  answered = false;
  board.show(question);
});
