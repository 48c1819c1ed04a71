// The numbered deals, for a table with no server. A test holds this to games.engine.deals.

import { gettext, sentences } from "../site/words.js";
import { cardOf, formatPosition } from "./position.js";

const LAST_DEAL = 1_000_000;
const RANGE = gettext("Deals are numbered from 1 to 1,000,000.");
const NAME =
  /(?:microsoft|windows|ms|free ?cell|game|deal|number|no\.?|nr\.?|spiel|nummer|partie|donne|num[ée]ro|n\.?[°º]|número|núm\.?|nro\.?|partida|reparto|juego|ゲーム|ディール|第)[\s:-]*|[#№]\s*/;
const NUMBER = /(\d{1,9}|\d{1,3}([,.'’\s])\d{3}(?:\2\d{3})?)/;
const TYPED = new RegExp(`^(?:${NAME.source}){0,5}${NUMBER.source}番?$`, "i");
const LINKED = /^\S*(?:\/deal\/|[?&]deal=)(\d{1,9})\/?(?:[?#&]\S*)?$/;

/**
 * A deal's opening board, on one line.
 * @param {number} number
 */
export function deal(number) {
  const deck = Array.from({ length: 52 }, (_, index) => cardOf((index >> 2) + 1, index % 4));
  /** @type {string[][]} */
  const columns = Array.from({ length: 8 }, () => []);
  let state = number;
  for (let left = 52; left > 0; left -= 1) {
    state = (state * 214013 + 2531011) % 2 ** 31;
    const index = (state >> 16) % left;
    columns[(52 - left) % 8].push(deck[index]);
    deck[index] = deck[left - 1];
  }
  return formatPosition({ cells: [null, null, null, null], columns, home: [0, 0, 0, 0] });
}

/**
 * Read a deal number as people type or paste it.
 * @param {string} typed
 * @returns {{number: number, problem?: undefined} | {problem: string}}
 */
export function readDealNumber(typed) {
  const text = typed.replace(/[！-～]/g, (wide) => wide.normalize("NFKC")).trim();
  const match = TYPED.exec(text) ?? LINKED.exec(text);
  if (!match) return { problem: sentences(gettext("That is not a deal number."), RANGE) };
  const number = Number(match[1].replace(/\D/g, ""));
  if (number >= 1 && number <= LAST_DEAL) return { number };
  return { problem: sentences(gettext("There is no deal %(number)s.", { number }), RANGE) };
}
