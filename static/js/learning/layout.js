// A board that is being laid out, and where its next card goes. Each change makes a new layout.

import { CELLS, COLUMNS } from "../board/position.js";

/** @import {Card} from "../board/position.js" */

/**
 * @typedef {object} Layout
 * @property {(Card | null)[]} cells
 * @property {(Card | null)[][]} columns A null is the gap where a card was taken out of a row.
 * @property {string} pile The chosen column, or "cells".
 * @property {Card | null} behind The card of that column whose place the next card takes.
 * @property {number} dealAt The index of the column that dealing in rows has reached.
 */

const GAP = "_";
const WIDTH = COLUMNS.length;

/**
 * Whatever of the deck's cards a one-line board holds, each once.
 * @type {(text: string, deck: Card[]) => Layout}
 */
export function layoutOf(text, deck) {
  const unused = new Set(deck);
  const [held, ...piles] = text.split("|").map((pile) => pile.trim().split(" "));
  const cells = CELLS.map((_, index) => (unused.delete(held[index]) ? held[index] : null));
  const columns = COLUMNS.map((_, index) =>
    (piles[index] ?? [])
      .filter((card) => card === GAP || unused.delete(card))
      .map((card) => (card === GAP ? null : card)),
  );
  const dealAt = isInRows(columns) ? columns.flat().length % WIDTH : 0;
  return { cells, columns, pile: COLUMNS[0], behind: null, dealAt };
}

/** @type {(layout: Layout) => URLSearchParams} */
export function stateOf({ cells, columns, pile, behind, dealAt }) {
  const piles = [cells.map((card) => card ?? "-"), ...columns.map((c) => c.map((x) => x ?? GAP))];
  const board = piles.map((cards) => cards.join(" ") || "-").join(" | ");
  return new URLSearchParams({ board, pile, behind: behind ?? "", deal: COLUMNS[dealAt] });
}

/** @type {(state: URLSearchParams, deck: Card[]) => Layout} */
export function layoutIn(state, deck) {
  const layout = layoutOf(state.get("board") ?? "", deck);
  const dealAt = COLUMNS.indexOf(state.get("deal") ?? "");
  const pile = [...COLUMNS, "cells"].find((name) => name === state.get("pile")) ?? layout.pile;
  return choose(dealAt < 0 ? layout : { ...layout, dealAt }, pile, state.get("behind"));
}

/** @type {(layout: Layout) => (Card | null)[]} */
export const chosenColumn = ({ columns, pile }) => columns[COLUMNS.indexOf(pile)] ?? [];

/** @type {(layout: Layout, pile: string, behind?: Card | null) => Layout} */
export function choose(layout, pile, behind = null) {
  const chosen = { ...layout, pile };
  return { ...chosen, behind: chosenColumn(chosen).includes(behind) ? behind : null };
}

/**
 * Whether a card that is put in or closed up moves all the later ones along the rows.
 * @type {(layout: Layout, inRows: boolean) => boolean}
 */
export const shiftsRows = ({ columns }, inRows) => inRows && isInRows(columns);

/**
 * Null if the card is for a free cell, and all are full.
 * @type {(layout: Layout, card: Card, inRows: boolean) => Layout | null}
 */
export function add(layout, card, inRows) {
  const next = { ...structuredClone(layout), behind: null };
  if (layout.pile === "cells") {
    if (!next.cells.includes(null)) return null;
    next.cells[next.cells.indexOf(null)] = card;
    return next;
  }
  const x = COLUMNS.indexOf(layout.pile);
  const column = next.columns[x];
  if (layout.behind) {
    splice(next, { x, y: column.indexOf(layout.behind) }, 0, [card], inRows);
  } else if (column.includes(null)) {
    column[column.indexOf(null)] = card;
  } else {
    column.push(card);
    next.dealAt = (x + 1) % WIDTH;
  }
  return inRows ? dealOn(next) : next;
}

/**
 * In rows, the card leaves a gap for the right one, so that the others keep their places.
 * @type {(layout: Layout, card: Card, inRows: boolean) => Layout}
 */
export function takeOff(layout, card, inRows) {
  const next = { ...structuredClone(layout), behind: null };
  next.cells = next.cells.map((held) => (held === card ? null : held));
  const column = next.columns.find((cards) => cards.includes(card));
  if (!column) return next;
  column.splice(column.indexOf(card), 1, ...(inRows ? [null] : []));
  // The chosen spot stays, so that two taps move a card to it.
  return inRows ? dealOn(next) : choose(next, layout.pile, layout.behind);
}

/**
 * Close the first gap, which a card that did not belong has left.
 * @type {(layout: Layout, inRows: boolean) => Layout}
 */
export function closeGap(layout, inRows) {
  const next = { ...structuredClone(layout), behind: null };
  const gap = firstGap(next);
  if (gap) splice(next, gap, 1, [], inRows);
  return inRows ? dealOn(next) : next;
}

/** @type {(layout: Layout) => {x: number, y: number} | undefined} */
export function firstGap({ columns }) {
  const gaps = columns.map((column, x) => ({ x, y: column.indexOf(null) }));
  return gaps.filter(({ y }) => y >= 0).sort((one, other) => one.y - other.y)[0];
}

/**
 * Choose the first gap, or else the column that dealing has reached.
 * @param {Layout} draft
 */
function dealOn(draft) {
  const last = () => (draft.dealAt + WIDTH - 1) % WIDTH;
  // A gap that nothing was dealt after is simply where dealing goes on.
  while (draft.columns[last()].at(-1) === null) {
    draft.columns[last()].pop();
    draft.dealAt = last();
  }
  return { ...draft, pile: COLUMNS[firstGap(draft)?.x ?? draft.dealAt] };
}

/**
 * @param {Layout} draft
 * @param {{x: number, y: number}} spot
 * @param {number} removed
 * @param {Card[]} cards
 * @param {boolean} inRows
 */
function splice(draft, { x, y }, removed, cards, inRows) {
  if (!shiftsRows(draft, inRows)) {
    draft.columns[x].splice(y, removed, ...cards);
    return;
  }
  const { columns } = draft;
  const dealt = columns.flat().map((_, turn) => columns[turn % WIDTH][Math.floor(turn / WIDTH)]);
  dealt.splice(y * WIDTH + x, removed, ...cards);
  draft.columns = COLUMNS.map((_, index) => dealt.filter((_, turn) => turn % WIDTH === index));
  draft.dealAt = dealt.length % WIDTH;
}

/**
 * Whether the columns are as long as dealing from the left makes them.
 * @param {Layout["columns"]} columns
 */
function isInRows(columns) {
  const total = columns.flat().length;
  return columns.every((column, x) => column.length === Math.ceil((total - x) / WIDTH));
}
