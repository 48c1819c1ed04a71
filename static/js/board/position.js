// Cards and positions, in the same text forms as games.engine.

import { fill, pgettext } from "../site/words.js";

/** @typedef {string} Card A rank and a suit, such as "TD". */
/** @typedef {{card: Card, place: string}} Move */
/** @typedef {{code: string} & Record<string, Card | number>} Refusal */
/** @typedef {{cells: (Card | null)[], columns: Card[][], home: number[]}} Position */

export const SUITS = [..."CDHS"];
export const COLUMNS = [..."12345678"];
export const CELLS = [..."abcd"];
export const HOME = "h";
export const KING = 13;
export const PLACES = [...COLUMNS, ...CELLS, HOME];

const RANKS = "A23456789TJQK";
const SYMBOLS = "♣♦♥♠";
// From games/card_words.py.
const data = globalThis.document?.getElementById("card-words")?.textContent;
const { courts = "JQK", ranks, suits, refusals } = JSON.parse(data ?? "{}");
const LETTERS = [..."A23456789", "10", ...courts];

/** Captures a card's label, such as "J♦". */
export const LABEL = new RegExp(`((?:${LETTERS.join("|")})[${SYMBOLS}])`);

/** @param {Card} card */
export const rankOf = (card) => RANKS.indexOf(card[0]) + 1;

/** @param {Card} card */
export const suitOf = (card) => SUITS.indexOf(card[1]);

/** @param {Card} card */
export const isRed = (card) => card[1] === "D" || card[1] === "H";

/** @type {(rank: number, suit: number) => Card} */
export const cardOf = (rank, suit) => RANKS[rank - 1] + SUITS[suit];

/** @param {Card} card */
export const labelOf = (card) => LETTERS[rankOf(card) - 1] + SYMBOLS[suitOf(card)];

/** @param {Card} card */
export const nameOf = (card) =>
  fill(suits[suitOf(card)], { rank: ranks[rankOf(card)] ?? rankOf(card) });

/** @param {Refusal} refusal */
export function refusalInWords({ code, ...values }) {
  for (const [name, value] of Object.entries(values)) {
    if (typeof value === "string") values[name] = labelOf(value);
  }
  return fill(refusals[code], values);
}

/** @param {string} place Its name stands alone, as in a list. */
export function placeName(place) {
  if (place === HOME) return pgettext("place in a list", "the foundation");
  return CELLS.includes(place)
    ? pgettext("place in a list", "free cell %(number)s", { number: CELLS.indexOf(place) + 1 })
    : pgettext("place in a list", "column %(number)s", { number: place });
}

/**
 * Spell out the card labels in a sentence: screen readers stumble over "J♦".
 * @param {string} text
 */
export function spoken(text) {
  return text.replace(new RegExp(LABEL, "g"), (label) =>
    nameOf(cardOf(LETTERS.indexOf(label.slice(0, -1)) + 1, SYMBOLS.indexOf(label.slice(-1)))),
  );
}

/**
 * @param {string} text A board on one line.
 * @returns {Position}
 */
export function parsePosition(text) {
  const [held, ...piles] = text.split("|").map((pile) => pile.trim().split(" "));
  const cells = held.map((code) => (code === "-" ? null : code));
  const columns = piles.map((pile) => pile.filter((code) => code !== "-"));
  const home = SUITS.map(() => KING);
  for (const card of [...cells, ...columns.flat()]) {
    if (card) home[suitOf(card)] = Math.min(home[suitOf(card)], rankOf(card) - 1);
  }
  return { cells, columns, home };
}

/** @param {Position} position */
export function formatPosition({ cells, columns }) {
  const held = cells.map((card) => card ?? "-").join(" ");
  return [held, ...columns.map((column) => column.join(" ") || "-")].join(" | ");
}

/** @type {(position: Position, card: Card) => string} */
export function placeOf({ cells, columns }, card) {
  const column = columns.findIndex((pile) => pile.includes(card));
  return COLUMNS[column] ?? CELLS[cells.indexOf(card)] ?? HOME;
}

/**
 * The card and those that lie on it in its column.
 * @type {(position: Position, card: Card) => Card[]}
 */
export function cardsFrom({ columns }, card) {
  const column = columns.find((pile) => pile.includes(card));
  return column ? column.slice(column.indexOf(card)) : [card];
}

/**
 * Each pile's name in the page, with its cards from buried to exposed.
 * @param {Position} position
 * @returns {Map<string, Card[]>}
 */
export function pilesOf({ cells, columns, home }) {
  const piles = new Map();
  for (const [index, card] of cells.entries()) piles.set(CELLS[index], card ? [card] : []);
  home.forEach((length, suit) => {
    const cards = Array.from({ length }, (_, index) => cardOf(index + 1, suit));
    piles.set(`home-${SUITS[suit]}`, cards);
  });
  for (const [index, column] of columns.entries()) piles.set(COLUMNS[index], column);
  return piles;
}

/** @param {string} pile */
export const placeOfPile = (pile) => (pile.startsWith("home-") ? HOME : pile);

/** @param {Move} move */
export const pileOfMove = ({ card, place }) => (place === HOME ? `home-${card[1]}` : place);
