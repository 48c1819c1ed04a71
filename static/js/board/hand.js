// The card that the player is holding. Taps, drags and keys all end here.

import { gettext, listed, ngettext, sentences } from "../site/words.js";
import { shake } from "./motion.js";
import {
  cardsFrom,
  labelOf,
  nameOf,
  PLACES,
  pileOfMove,
  placeName,
  placeOf,
  placeOfPile,
  refusalInWords,
} from "./position.js";
import { bestPlace, cardThatFits, columnToBuildOn, liftRefusal, refusal } from "./prediction.js";

/** @import {Board} from "./board.js" */
/** @import {Card, Move} from "./position.js" */

/**
 * @typedef {object} Listener
 * @property {(move: Move) => void} onMove A legal move was asked for. Showing it is up to you.
 * @property {(reason: string) => void} onRefusal
 * @property {(words: string) => void} [onHold] What was picked up or put down, to be spoken.
 * @property {() => boolean} [secondTap] Whether a second tap sends the held card.
 * @property {() => boolean} [oneTap] Whether the first tap does.
 * @property {() => boolean} [isLocked] Whether the cards may not be touched just now.
 */

export class Hand {
  /** @type {Card | null} */
  card = null;
  /** A drag moves just the cards that follow the pointer. */
  #isDragged = false;

  /**
   * @param {Board} board
   * @param {Listener} listener
   */
  constructor(board, listener) {
    this.board = board;
    this.listener = listener;
    board.addEventListener("change", () => {
      const stillFree = this.card && !liftRefusal(board.position, this.card);
      this.#hold(stillFree ? this.card : null);
    });
  }

  get isLocked() {
    return this.listener.isLocked?.() ?? false;
  }

  /** The elements of the held card and the run on it. */
  get run() {
    return this.card ? this.#elementsFrom(this.card) : [];
  }

  /**
   * Answer a tap on a pile, or on a card in it.
   * @param {string} pile
   * @param {Card | undefined} card
   */
  tap(pile, card) {
    if (this.isLocked) return;
    const held = this.card;
    if (held && placeOf(this.board.position, held) !== placeOfPile(pile)) this.place(pile);
    else if (held && card === held && (this.listener.secondTap?.() ?? true)) this.send(held);
    else if (card && card !== held) this.pickUp(card);
    else this.putDown();
  }

  /** @param {Card} card */
  pickUp(card, isDragged = false) {
    const { position } = this.board;
    const reason = liftRefusal(position, card);
    if (reason) return this.#refuse(card, refusalInWords(reason));
    this.#isDragged = isDragged;
    this.#hold(card);
    const others = cardsFrom(position, card).length - 1;
    const values = { card: nameOf(card), places: listed(this.#legalPlaces(card).map(placeName)) };
    // Translators: Spoken. The card is a name such as Queen of hearts, and more cards lie on it.
    const andMore = ngettext(
      "Holding the %(card)s and %(count)s more.",
      "Holding the %(card)s and %(count)s more.",
      others,
      values,
    );
    const held = others ? andMore : gettext("Holding the %(card)s.", values);
    const where = values.places
      ? gettext("It can go to: %(places)s.", values)
      : gettext("It can go to: nowhere.");
    return this.listener.onHold?.(sentences(held, where));
  }

  putDown() {
    const card = this.card && nameOf(this.card);
    // Translators: A report, not an order.
    if (card) this.listener.onHold?.(gettext("Put the %(card)s down.", { card }));
    this.#hold(null);
  }

  /** @param {string} pile */
  place(pile) {
    if (this.card) this.#make(this.#moveOf(this.card, placeOfPile(pile)));
  }

  /**
   * Move a card to its best spot.
   * @param {Card} card
   */
  send(card) {
    const { position } = this.board;
    // A run that fits but is too long is refused for that reason.
    const place = bestPlace(position, card) ?? columnToBuildOn(position, card);
    const nowhere = gettext("The %(card)s has nowhere better to go just now.", {
      card: labelOf(card),
    });
    const stuck = liftRefusal(position, card);
    if (place && !stuck) this.#make({ card, place });
    else this.#refuse(card, stuck ? refusalInWords(stuck) : nowhere);
  }

  /** @param {Move} move */
  #make(move) {
    const reason = refusal(this.board.position, move);
    if (reason) {
      this.#refuse(move.card, refusalInWords(reason));
      return;
    }
    this.#hold(null);
    this.listener.onMove(move);
  }

  /** @type {(card: Card, place: string) => Move} */
  #moveOf(card, place) {
    const lead = this.#isDragged ? card : cardThatFits(this.board.position, { card, place });
    return { card: lead, place };
  }

  /** @param {Card} card */
  #legalPlaces(card) {
    const { position } = this.board;
    return PLACES.filter((place) => !refusal(position, this.#moveOf(card, place)));
  }

  /** @type {(card: Card, reason: string) => void} */
  #refuse(card, reason) {
    this.#hold(null);
    shake(this.#elementsFrom(card));
    this.listener.onRefusal(reason);
  }

  /** @param {Card} card */
  #elementsFrom(card) {
    return cardsFrom(this.board.position, card).map((each) => this.board.card(each));
  }

  /** @param {Card | null} card */
  #hold(card) {
    this.card = card;
    for (const name of ["data-held", "data-bared", "data-legal", "aria-pressed"]) {
      for (const each of this.board.element.querySelectorAll(`[${name}]`))
        each.removeAttribute(name);
    }
    if (!card) return;
    if (this.#isDragged)
      this.board.card(card).previousElementSibling?.toggleAttribute("data-bared");
    for (const element of this.run) element.toggleAttribute("data-held");
    this.board.card(card).ariaPressed = "true";
    for (const place of this.#legalPlaces(card)) {
      this.board.pile(pileOfMove({ card, place })).toggleAttribute("data-legal");
    }
  }
}
