// Plays one lesson on the table. Nothing is sent, and the address keeps the place.

import { Arrow } from "../board/arrow.js";
import { Board } from "../board/board.js";
import { takeInput } from "../board/input.js";
import { shake } from "../board/motion.js";
import { cardsFrom, labelOf, placeName, placeOf } from "../board/position.js";
import { isWon } from "../board/prediction.js";
import { gettext } from "../site/words.js";
import { byId } from "../table/page.js";
import { seat } from "../table/seat.js";
import { sound, soundOfHome } from "../table/sound.js";
import { noteLessonsAreKnown } from "../table/welcome.js";
import { Attempt, REWIND } from "./attempt.js";
import { say, showWords } from "./coach.js";
import { listenToControls } from "./controls.js";

/** @import {Move} from "../board/position.js" */

/** @type {import("./attempt.js").Script} */
const script = JSON.parse(byId("script").textContent ?? "");
const board = new Board(byId("board"));
const arrow = new Arrow(board);
const opening = board.text;
let attempt = attemptInAddress();
noteLessonsAreKnown();

const input = takeInput(board, {
  onMove,
  onRefusal: correct,
  onHold(words) {
    say("cards", words);
    sound("lift");
  },
  secondTap: () => Boolean(seat.settings.second_tap),
  oneTap: () => Boolean(seat.settings.one_tap),
  isLocked: () => !attempt.step,
});

function attemptInAddress() {
  const done = new URLSearchParams(location.hash.slice(1)).get("done") ?? "";
  return new Attempt(script, opening, done.split("-"));
}

/** @param {Move} move */
function onMove(move) {
  const correction = attempt.correction(move);
  if (correction === undefined) return advance(move.place);
  shake(cardsFrom(board.position, move.card).map((card) => board.card(card)));
  correct(correction);
}

/** @param {string} reason */
function correct(reason) {
  const task = attempt.step?.task ?? "";
  showWords("correction", reason, task);
  say("lesson", reason, task);
  arrow.point(attempt.rightMove);
  sound("refuse");
}

/** @param {string} answer */
function advance(answer) {
  const sentHome = attempt.advance(answer);
  show(sentHome);
  announce();
  sound(answer === REWIND ? "rewind" : isWon(attempt.position) ? "win" : "place");
  soundOfHome(sentHome.length);
  // Deferred, because the board takes the focus back after each key.
  if (!attempt.step) queueMicrotask(() => byId("onward").focus());
}

/** @param {string[]} sentHome */
function show(sentHome = []) {
  const { step, answers } = attempt;
  const focused = document.activeElement;
  board.show(attempt.position, sentHome);
  arrow.point(step?.starts_with_arrow ? attempt.rightMove : null);
  showWords(step ? "teaching" : "ending", step?.teaching ?? script.ending, step?.task ?? "");
  const light = document.querySelector(`[data-light-at="${answers.length}"]`);
  if (light instanceof HTMLTemplateElement) {
    byId("status").replaceChildren(light.content.cloneNode(true));
  }
  byId("progress").setAttribute("value", String(answers.length));
  byId("ask-hint").ariaDisabled = step ? null : "true";
  const place = answers.length ? `#done=${answers.join("-")}` : location.pathname;
  history.replaceState(null, "", place);
  // Rewind and the link onward go away.
  if (focused !== document.body && !focused?.getClientRects().length) input.cursor.focus();
}

function announce() {
  const { step } = attempt;
  const verdict = document.querySelector(".verdict")?.textContent?.replace(/\s+/g, " ").trim();
  // Translators: The light's words, made into a sentence to be read aloud.
  const light = verdict ? gettext("%(verdict)s.", { verdict }) : "";
  say("lesson", light, step?.teaching ?? script.ending, step?.task ?? "");
}

function hint() {
  const { step, rightMove, position } = attempt;
  if (!step) return;
  showWords("hint", step.hint, step.task);
  arrow.point(rightMove);
  if (!rightMove) return say("lesson", step.hint);
  // What the arrow shows.
  const { card, place } = rightMove;
  const [from, to] = [placeOf(position, card), place].map(placeName);
  const move = { card: labelOf(card), from, to };
  // Translators: Read aloud. The places are names that stand alone, such as "column 3".
  say("lesson", step.hint, gettext("Move the %(card)s. From: %(from)s. To: %(to)s.", move));
}

function rewind() {
  if (attempt.rightAnswers.includes(REWIND)) advance(REWIND);
}

/** @param {Attempt} another */
function changeTo(another) {
  attempt = another;
  show();
  announce();
}

listenToControls({ hint, rewind, restart: () => changeTo(new Attempt(script, opening)) }, input);
addEventListener("hashchange", () => changeTo(attemptInAddress()));
show();
