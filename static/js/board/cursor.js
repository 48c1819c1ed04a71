// The keyboard's place on the board: one tab stop, which the arrow keys move.

import { listed, pgettext } from "../site/words.js";
import { pileAndCard } from "./pointer.js";
import { CELLS, COLUMNS, nameOf, pileOfMove, pilesOf, placeOf, SUITS } from "./position.js";
import { liftRefusal } from "./prediction.js";

/** @import {Hand} from "./hand.js" */

const TOP_ROW = [...CELLS, ...SUITS.map((suit) => `home-${suit}`)];

export class Cursor {
  pile = COLUMNS[0];
  /** How many cards up the run, from the exposed one. */
  height = 0;

  /** @param {Hand} hand */
  constructor(hand) {
    this.hand = hand;
    this.board = hand.board;
    this.board.element.addEventListener("keydown", (event) => this.#press(event));
    this.board.element.addEventListener("focusin", (event) => this.#follow(event.target));
    this.board.addEventListener("change", (event) => {
      this.height = 0;
      this.#mark(/** @type {CustomEvent} */ (event).detail.hadFocus);
    });
    this.#mark(false);
  }

  focus() {
    this.#mark(true);
  }

  get #cards() {
    return pilesOf(this.board.position).get(this.pile) ?? [];
  }

  get #card() {
    return this.#cards.at(-1 - this.height);
  }

  /** The top row as it is seen, which the left-handed layout changes. */
  get #topRow() {
    const left = (/** @type {string} */ pile) => this.board.pile(pile).getBoundingClientRect().x;
    const cellsFirst = left(TOP_ROW[0]) < left(TOP_ROW[CELLS.length]);
    return cellsFirst ? TOP_ROW : [...TOP_ROW.slice(CELLS.length), ...CELLS];
  }

  /** @param {KeyboardEvent} event */
  #press(event) {
    if (event.ctrlKey || event.metaKey || event.altKey) return;
    /** @type {Record<string, () => void>} */
    const actions = {
      ArrowLeft: () => this.#step(-1),
      ArrowRight: () => this.#step(1),
      ArrowUp: () => this.#up(),
      ArrowDown: () => this.#down(),
      Enter: () => this.#tap(event),
      " ": () => this.#tap(event),
      Escape: () => this.hand.putDown(),
    };
    if (!actions[event.key]) return;
    event.preventDefault();
    actions[event.key]();
    if (!document.querySelector("dialog:modal")) this.focus();
  }

  /** @param {KeyboardEvent} event */
  #tap(event) {
    // A key held down would empty a column into the cells.
    if (!event.repeat) this.hand.tap(this.pile, this.#card);
  }

  /** @param {number} direction */
  #step(direction) {
    const piles = [...this.#topRow, ...COLUMNS];
    this.#goTo(piles[(piles.indexOf(this.pile) + direction + piles.length) % piles.length]);
  }

  #up() {
    if (!COLUMNS.includes(this.pile)) return;
    const next = this.#cards.at(-2 - this.height);
    if (next && !this.hand.card && !liftRefusal(this.board.position, next)) this.height += 1;
    else this.#goTo(this.#topRow[COLUMNS.indexOf(this.pile)]);
  }

  #down() {
    if (COLUMNS.includes(this.pile)) this.height = Math.max(this.height - 1, 0);
    else this.#goTo(COLUMNS[this.#topRow.indexOf(this.pile)]);
  }

  /** @param {string} pile */
  #goTo(pile) {
    const { card } = this.hand;
    this.pile = pile;
    const isBack = card && pile === pileOfMove({ card, place: placeOf(this.board.position, card) });
    this.height = isBack ? this.hand.run.length - 1 : 0;
  }

  /** @param {EventTarget | null} target */
  #follow(target) {
    const { pile, card } = pileAndCard(target);
    if (!pile) return;
    this.pile = pile;
    this.height = card ? this.#cards.reverse().indexOf(card) : 0;
  }

  /** @param {boolean} takeFocus */
  #mark(takeFocus) {
    const card = this.#card;
    const target = card ? this.board.card(card) : this.board.top(this.pile);
    const beneath = COLUMNS.includes(this.pile) ? this.#cards.slice(0, -1 - this.height) : [];
    target.tabIndex = 0;
    const cards = listed(beneath.reverse().map(nameOf));
    target.ariaDescription = cards
      ? pgettext("what a card lies on", "on %(cards)s", { cards })
      : null;
    if (takeFocus) target.focus({ preventScroll: true });
    for (const other of this.board.element.querySelectorAll("[tabindex]")) {
      if (other === target) continue;
      other.removeAttribute("tabindex");
      other.removeAttribute("aria-description");
    }
  }
}
