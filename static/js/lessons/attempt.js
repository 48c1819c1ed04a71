// How far the player has come in a lesson, and whether a move is the one asked for.

import { CELLS, COLUMNS, HOME, PLACES, parsePosition } from "../board/position.js";
import { play, refusal } from "../board/prediction.js";

/** @import {Card, Move, Position} from "../board/position.js" */

/**
 * As in games/lessons/steps.py.
 * @typedef {object} Step
 * @property {string} teaching
 * @property {string} task
 * @property {string} hint
 * @property {string} goal
 * @property {Card} card
 * @property {string} wrong_card
 * @property {string} wrong_place
 * @property {boolean} starts_with_arrow
 */
/** @typedef {{steps: Step[], ending: string, auto_play: boolean}} Script */

export const REWIND = "rewind";

export class Attempt {
  /**
   * What was done at each step: the place that its card went to, or `REWIND`.
   * @type {string[]}
   */
  answers = [];
  /** @type {Position[]} */
  #line;

  /**
   * @param {Script} script
   * @param {string} opening
   * @param {string[]} answers Given earlier. They are kept as far as they are right.
   */
  constructor(script, opening, answers = []) {
    this.script = script;
    this.#line = [parsePosition(opening)];
    for (const answer of answers) {
      if (!this.rightAnswers.includes(answer)) break;
      this.advance(answer);
    }
  }

  /** Undefined once the lesson is done. */
  get step() {
    return this.script.steps.at(this.answers.length);
  }

  get position() {
    return this.#line[this.#line.length - 1];
  }

  get rightAnswers() {
    const { step, position } = this;
    if (!step) return [];
    if (step.goal === REWIND) return [REWIND];
    return PLACES.filter(
      (place) =>
        kindOf(position, place) === step.goal && !refusal(position, { card: step.card, place }),
    );
  }

  /** A move that does what is asked, if a move is asked for. */
  get rightMove() {
    return this.step?.card ? { card: this.step.card, place: this.rightAnswers[0] } : null;
  }

  /**
   * Why a legal move is not the one asked for. Undefined if it is.
   * @param {Move} move
   */
  correction({ card, place }) {
    if (card !== this.step?.card) return this.step?.wrong_card;
    return this.rightAnswers.includes(place) ? undefined : this.step.wrong_place;
  }

  /**
   * Go on to the next step. Returns the cards that went home by themselves.
   * @param {string} answer One of `rightAnswers`.
   * @returns {Card[]}
   */
  advance(answer) {
    const card = this.step?.card ?? "";
    this.answers.push(answer);
    if (answer === REWIND) {
      this.#line.pop();
      return [];
    }
    const played = play(this.position, { card, place: answer }, this.script.auto_play);
    this.#line.push(played.position);
    return played.sentHome;
  }
}

/** @type {(position: Position, place: string) => string} */
function kindOf({ columns }, place) {
  if (place === HOME) return "home";
  if (CELLS.includes(place)) return "cell";
  return columns[COLUMNS.indexOf(place)].length ? "card" : "empty column";
}
