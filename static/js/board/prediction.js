// What the server is going to say, so that a move shows at once. This decides nothing: the
// server's board always wins, and a test holds every answer here to games.engine.rules.

import {
  CELLS,
  COLUMNS,
  cardOf,
  cardsFrom,
  HOME,
  isRed,
  KING,
  PLACES,
  placeOf,
  rankOf,
  suitOf,
} from "./position.js";

/** @import {Card, Move, Position, Refusal} from "./position.js" */
/** @typedef {{position: Position, sentHome: Card[]}} Played */

/** @type {(card: Card, other: Card) => boolean} */
const buildsOn = (card, other) =>
  rankOf(card) + 1 === rankOf(other) && isRed(card) !== isRed(other);

/** @type {(position: Position, place: string) => Card[]} */
const columnAt = (position, place) => position.columns[COLUMNS.indexOf(place)];

/**
 * Why the card cannot be picked up, or null if it can.
 * @type {(position: Position, card: Card) => Refusal | null}
 */
export function liftRefusal(position, card) {
  if (rankOf(card) < position.home[suitOf(card)]) return { code: "buried_at_home" };
  const run = cardsFrom(position, card);
  if (run.slice(1).every((upper, index) => buildsOn(upper, run[index]))) return null;
  return { code: "not_a_run", card };
}

/**
 * Why the move is illegal, or null if it is legal.
 * @type {(position: Position, move: Move) => Refusal | null}
 */
export function refusal(position, { card, place }) {
  const source = placeOf(position, card);
  if (source === place) return { code: "already_there", card };
  const stuck = liftRefusal(position, card);
  if (stuck) return stuck;
  if (source === HOME && CELLS.includes(place)) return { code: "home_to_cell" };
  const run = cardsFrom(position, card);
  if (place === HOME) return homeRefusal(position, run);
  if (CELLS.includes(place)) return cellRefusal(position.cells[CELLS.indexOf(place)], run);
  return columnRefusal(position, columnAt(position, place).at(-1), run);
}

/** @type {(position: Position, run: Card[]) => Refusal | null} */
function homeRefusal({ home }, [card, ...rest]) {
  if (rest.length) return { code: "run_to_home" };
  const wanted = cardOf(home[suitOf(card)] + 1, suitOf(card));
  return card === wanted ? null : { code: "out_of_turn", wanted, card };
}

/** @type {(occupant: Card | null, run: Card[]) => Refusal | null} */
function cellRefusal(occupant, run) {
  if (occupant) return { code: "cell_taken", card: occupant };
  return run.length > 1 ? { code: "run_to_cell" } : null;
}

/** @type {(position: Position, onto: Card | undefined, run: Card[]) => Refusal | null} */
function columnRefusal(position, onto, [card, ...rest]) {
  if (onto && !buildsOn(card, onto)) return { code: "misfit", card, onto };
  const [length, limit] = [rest.length + 1, longestRun(position, !onto)];
  if (length <= limit) return null;
  return limit === 1 ? { code: "room_for_one", length } : { code: "too_long", length, limit };
}

/**
 * How many cards can move as one. An empty column cannot help a run into itself.
 * @type {(position: Position, intoEmptyColumn?: boolean) => number}
 */
export function longestRun({ cells, columns }, intoEmptyColumn = false) {
  const spareColumns = columns.filter((column) => !column.length).length - Number(intoEmptyColumn);
  return (cells.filter((card) => !card).length + 1) << spareColumns;
}

/** @type {(position: Position, card: Card) => string[]} */
export const legalPlaces = (position, card) =>
  PLACES.filter((place) => !refusal(position, { card, place }));

/**
 * What a tap on a column's last card and then on `place` means: the card of its run that builds on
 * the column there. Otherwise, the card itself.
 * @type {(position: Position, move: Move) => Card}
 */
export function cardThatFits(position, { card, place }) {
  const column = position.columns.find((each) => each.at(-1) === card);
  const exposed = COLUMNS.includes(place) && columnAt(position, place).at(-1);
  if (!column || !exposed) return card;
  return column.find((each) => buildsOn(each, exposed) && !liftRefusal(position, each)) ?? card;
}

/**
 * A column that the card builds on, whether or not there is room to move its run.
 * @type {(position: Position, card: Card) => string | undefined}
 */
export const columnToBuildOn = ({ columns }, card) =>
  COLUMNS[columns.findIndex((column) => column.slice(-1).some((top) => buildsOn(card, top)))];

/** @param {Position} position */
export function hasLegalMove(position) {
  const { cells, columns, home } = position;
  const homeTops = home.map((rank, suit) => (rank ? cardOf(rank, suit) : null));
  const cards = [...cells, ...columns.flat(), ...homeTops];
  return cards.some((card) => card && legalPlaces(position, card).length > 0);
}

/**
 * Where a second tap sends the card: home, onto a card, to an empty column, or to a cell.
 * @type {(position: Position, card: Card) => string | null}
 */
export function bestPlace(position, card) {
  const source = placeOf(position, card);
  const places = legalPlaces(position, card);
  const columns = places.filter((place) => COLUMNS.includes(place));
  const headsColumn = position.columns.some((column) => column[0] === card);
  const choices = [
    ...places.filter((place) => place === HOME),
    ...columns.filter((place) => columnAt(position, place).length),
    ...(headsColumn ? [] : columns),
    ...(CELLS.includes(source) ? [] : places.filter((place) => CELLS.includes(place))),
  ];
  return choices[0] ?? null;
}

/**
 * The position after a legal move and the auto-play that follows it.
 * @type {(position: Position, move: Move, autoPlay: boolean) => Played}
 */
export function play(position, move, autoPlay) {
  const next = moved(position, move);
  if (!autoPlay || placeOf(position, move.card) === HOME) return { position: next, sentHome: [] };
  return sendHome(next, isSafe);
}

/** @param {Position} position */
export const isWon = ({ home }) => home.every((rank) => rank === KING);

/** @param {Position} position */
export const canFinish = (position) =>
  !isWon(position) &&
  position.columns.every((column) =>
    column.slice(1).every((upper, index) => rankOf(upper) <= rankOf(column[index])),
  );

/** @type {(position: Position) => Played} */
export const finish = (position) => sendHome(position, () => true);

/** @type {(position: Position, move: Move) => Position} */
function moved(position, { card, place }) {
  const run = cardsFrom(position, card);
  const cells = position.cells.map((held) => (held === card ? null : held));
  const columns = position.columns.map((column) => column.filter((each) => !run.includes(each)));
  const home = [...position.home];
  if (placeOf(position, card) === HOME) home[suitOf(card)] -= 1;
  if (place === HOME) home[suitOf(card)] += 1;
  else if (CELLS.includes(place)) cells[CELLS.indexOf(place)] = card;
  else columns[COLUMNS.indexOf(place)].push(...run);
  return { cells, columns, home };
}

/** @type {(position: Position, mayGo: typeof isSafe) => Played} */
function sendHome(start, mayGo) {
  const sentHome = [];
  let position = start;
  for (;;) {
    const { cells, columns, home } = position;
    const exposed = [...cells, ...columns.map((column) => column.at(-1))];
    const [card] = home
      .map((rank, suit) => cardOf(rank + 1, suit))
      .filter((wanted) => exposed.includes(wanted) && mayGo(home, wanted))
      .sort((one, other) => rankOf(one) - rankOf(other));
    if (!card) return { position, sentHome };
    sentHome.push(card);
    position = moved(position, { card, place: HOME });
  }
}

/** @type {(home: number[], card: Card) => boolean} */
function isSafe([clubs, diamonds, hearts, spades], card) {
  const opposite = isRed(card) ? Math.min(clubs, spades) : Math.min(diamonds, hearts);
  return rankOf(card) <= Math.max(2, opposite + 1);
}
