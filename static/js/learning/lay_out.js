// Laying out a board by tapping cards from the deck. The server checks the result.

import { Board } from "../board/board.js";
import {
  CELLS,
  COLUMNS,
  cardOf,
  formatPosition,
  labelOf,
  rankOf,
  SUITS,
  suitOf,
} from "../board/position.js";
import { gettext, listed, ngettext, sentences } from "../site/words.js";
import { recall, remember } from "./address.js";
import {
  add,
  choose,
  chosenColumn,
  closeGap,
  firstGap,
  layoutIn,
  layoutOf,
  shiftsRows,
  stateOf,
  takeOff,
} from "./layout.js";
import { find, findAll } from "./page.js";

/** @import {Card} from "../board/position.js" */
/** @import {Layout} from "./layout.js" */

const MOST_CARDS_NAMED = 6;

const board = new Board(find("#board", HTMLElement));
const form = find("#lay-out", HTMLElement);
const field = find("#lay-out [name=board]", HTMLInputElement);
const work = find("#lay-out [name=work]", HTMLInputElement);
const inRows = find("[name=in_rows]", HTMLInputElement);
const spot = find("#spot", HTMLSelectElement);
const tally = find("[data-tally]", HTMLElement);
const closer = find("[data-close-gap]", HTMLElement);
const picks = findAll("[data-pick]");
const deck = picks.map((button) => button.dataset.pick ?? "");
const given = layoutOf(field.value, deck);
/** @type {Layout[]} */
const earlier = [];
let layout = given;

/** @param {Layout} laid */
const cardsOf = ({ cells, columns }) => ({
  cells,
  columns: columns.map((column) => column.filter((card) => card !== null)),
  home: [],
});
const laidCards = () =>
  deck.filter((card) => [layout.cells, ...layout.columns].flat().includes(card));

/** @param {Card} card */
function toggle(card) {
  const next = (laidCards().includes(card) ? takeOff : add)(layout, card, inRows.checked);
  if (next) change(next);
  else tally.textContent = gettext("All four free cells are full. Choose a column.");
}

/** @param {Layout} next */
function change(next) {
  earlier.push(layout);
  show(next);
}

/** @param {Layout} next */
function show(next) {
  layout = next;
  const laid = laidCards();
  const home = SUITS.map((_, suit) =>
    Math.min(13, ...laid.filter((card) => suitOf(card) === suit).map((card) => rankOf(card) - 1)),
  );
  const missing = deck.filter((card) => !laid.includes(card) && rankOf(card) > home[suitOf(card)]);
  const position = { ...cardsOf(layout), home };
  // Cards with no place yet wait on the foundations, which show only once the board adds up.
  for (const card of missing) board.pile(`home-${card[1]}`).append(board.card(card));
  form.toggleAttribute("data-complete", laid.length > 0 && !missing.length);
  markSpots();
  board.show(position);
  field.value = formatPosition(position);
  // An error is about the board that was sent.
  const isAsGiven = field.value === formatPosition(cardsOf(given));
  for (const error of findAll("#lay-out .errorlist")) error.hidden = !isAsGiven;
  picks.forEach((button, index) => {
    button.ariaPressed = String(laid.includes(deck[index]));
  });
  tally.textContent = sentences(summary(laid.length, missing, home), whereNext());
  find("[data-undo]", HTMLElement).ariaDisabled = String(!earlier.length);
  closer.hidden = !firstGap(layout);
  offerSpots();
  keepWork();
}

/** Show the gaps, and where the next card goes. */
function markSpots() {
  for (const marked of findAll("[data-legal], [data-after-gap]")) {
    for (const name of ["data-legal", "data-after-gap"]) marked.removeAttribute(name);
  }
  for (const column of layout.columns) {
    column.forEach((card, y) => {
      if (card && column[y - 1] === null) board.card(card).dataset.afterGap = "";
    });
  }
  const column = chosenColumn(layout);
  const afterGap = column.includes(null) && column.slice(column.indexOf(null)).find(Boolean);
  const inFront = layout.behind ?? afterGap;
  const pile = layout.pile === "cells" ? CELLS[layout.cells.indexOf(null)] : layout.pile;
  if (inFront) board.card(inFront).dataset.afterGap = "next";
  else if (pile) board.pile(pile).toggleAttribute("data-legal", true);
}

function offerSpots() {
  find(`[name=pile][value="${layout.pile}"]`, HTMLInputElement).checked = true;
  const column = chosenColumn(layout);
  const cards = column.filter((card) => card !== null);
  // Translators: A choice of where the next card goes.
  const usual = layout.pile === "cells" ? gettext("In a free cell") : gettext("At the end");
  spot.replaceChildren(
    // Translators: A choice of where the next card goes.
    new Option(column.includes(null) ? gettext("In the gap") : usual, ""),
    ...cards.map(
      // Translators: A choice of where the next card goes. The card is like Q♥.
      (card) => new Option(gettext("Behind the %(card)s", { card: labelOf(card) }), card),
    ),
  );
  spot.value = layout.behind ?? "";
}

/** The address keeps the work for a reload, and the form for a board that is refused. */
function keepWork() {
  const state = stateOf(layout);
  if (inRows.checked) state.set("rows", "on");
  work.value = String(state);
  remember(state);
}

function resumeWork() {
  const state = recall().has("board") ? recall() : new URLSearchParams(work.value);
  if (!state.has("board")) return show(layout);
  inRows.checked = state.has("rows");
  return show(layoutIn(state, deck));
}

/** @type {(laid: number, missing: Card[], home: number[]) => string} */
function summary(laid, missing, home) {
  const count = ngettext("%(count)s card laid out.", "%(count)s cards laid out.", laid);
  if (missing.length > MOST_CARDS_NAMED || !laid) return count;
  const tops = home.flatMap((rank, suit) => (rank ? [cardOf(rank, suit)] : []));
  const cards = listed((missing.length ? missing : tops).map(labelOf));
  if (missing.length) return sentences(count, gettext("Still to place: %(cards)s.", { cards }));
  // Translators: The cards are the top ones on the foundations.
  if (tops.length) return sentences(count, gettext("Home, up to: %(cards)s.", { cards }));
  return sentences(count, gettext("That is the whole deck."));
}

function whereNext() {
  const { behind, pile } = layout;
  if (!behind) {
    const hasGap = chosenColumn(layout).includes(null);
    return hasGap
      ? gettext("The next card fills the gap in column %(column)s.", { column: pile })
      : "";
  }
  const card = labelOf(behind);
  return shiftsRows(layout, inRows.checked)
    ? gettext("The next card takes the place of the %(card)s, and the later cards move along.", {
        card,
      })
    : gettext("The next card goes behind the %(card)s.", { card });
}

/** @type {(name: string, target: EventTarget | null) => void} */
function tapPile(name, target) {
  const card = target instanceof Element && target.closest("[data-card]");
  const tapped = card ? card.getAttribute("data-card") : null;
  // The first tap only chooses the column, wherever it lands.
  const behind = name === layout.pile && tapped !== layout.behind ? tapped : null;
  show(choose(layout, CELLS.includes(name) ? "cells" : name, behind));
}

picks.forEach((button, index) => {
  button.addEventListener("click", () => toggle(deck[index]));
});
for (const name of [...COLUMNS, ...CELLS]) {
  board.pile(name).addEventListener("click", ({ target }) => tapPile(name, target));
}
for (const radio of findAll("[name=pile]")) {
  radio.addEventListener("click", () => show(choose(layout, radio.getAttribute("value") ?? "")));
}
spot.addEventListener("change", () => show(choose(layout, layout.pile, spot.value)));
inRows.addEventListener("change", () => show(layout));
closer.addEventListener("click", () => {
  change(closeGap(layout, inRows.checked));
  if (closer.hidden) spot.focus({ preventScroll: true });
});
find("[data-clear]", HTMLElement).addEventListener("click", () => change(layoutOf("", deck)));
find("[data-undo]", HTMLElement).addEventListener("click", () => {
  const last = earlier.pop();
  if (last) show(last);
});
// After Back, a browser resets the form's controls once the scripts have run.
addEventListener("pageshow", resumeWork);
resumeWork();
