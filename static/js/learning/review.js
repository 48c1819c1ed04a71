// The review: the game's playback, tied to its chart and to the lines that branch from it.

import { isCalm } from "../board/motion.js";
import { gettext } from "../site/words.js";
import { find, findAll } from "./page.js";
import { frameIn, keepPlace } from "./place.js";
import { Playback } from "./playback.js";
import { notify, offerTools } from "./tools.js";

const playback = new Playback();
const game = playback.frames;
const plot = find(".chart-plot", SVGSVGElement);
const cursor = find(".chart-cursor", SVGLineElement);
const backButton = find("[data-back-to-game]", HTMLElement);
let gameIndex = 0;
let lineName = "";
// A line that arrives after something else was asked for is dropped.
let turns = 0;

/** @param {number} index */
function showGame(index) {
  turns += 1;
  playback.load(game, "", index);
}

function follow() {
  backButton.hidden = playback.frames === game;
  if (playback.frames === game) gameIndex = playback.index;
  const x = `${(100 * (gameIndex + 0.5)) / game.length}%`;
  for (const end of ["x1", "x2"]) cursor.setAttribute(end, x);
}

function turnToBoard() {
  playback.element.focus({ preventScroll: true });
  playback.element.scrollIntoView({ block: "nearest", behavior: isCalm() ? "auto" : "smooth" });
}

/**
 * Show the line that a button leads to. Returns whether it is now on show.
 * @param {HTMLElement} button
 * @param {number} from The frame of the game to go back to.
 */
async function showLine({ dataset: { line = "", name = "", title = "" } }, from, index = 0) {
  const turn = ++turns;
  const reply = await fetch(line)
    .then((response) => (response.ok ? response.json() : null))
    .catch(() => null);
  if (turn !== turns) return false;
  if (!reply) {
    notify(gettext("Those moves could not be loaded. Please try again."));
    return false;
  }
  gameIndex = from;
  lineName = name;
  playback.load(reply.frames, title, index);
  return true;
}

/** @param {HTMLElement} button */
async function open(button) {
  const frame = Number(button.dataset.frame ?? gameIndex);
  if (!button.dataset.line) showGame(frame);
  else if (!(await showLine(button, frame))) return;
  turnToBoard();
}

function placeNow() {
  const isInGame = playback.frames === game;
  return { at: gameIndex, line: isInGame ? "" : lineName, step: isInGame ? 0 : playback.index };
}

/** @param {URLSearchParams} place */
async function goTo(place) {
  showGame(frameIn(place.get("at")));
  const button = findAll("[data-line]").find(({ dataset }) => dataset.name === place.get("line"));
  if (button) await showLine(button, gameIndex, frameIn(place.get("step")));
}

/** @param {MouseEvent} event */
function scrub({ clientX }) {
  const { x, width } = plot.getBoundingClientRect();
  showGame(Math.floor(((clientX - x) / width) * game.length));
}

for (const button of findAll("[data-frame], [data-line]")) {
  button.addEventListener("click", () => open(button));
}
backButton.addEventListener("click", () => {
  showGame(gameIndex);
  turnToBoard();
});
plot.addEventListener("click", scrub);
plot.addEventListener("pointermove", (event) => event.buttons && scrub(event));
playback.addEventListener("change", follow);
follow();
offerTools(playback);
keepPlace(playback, placeNow, goTo);
