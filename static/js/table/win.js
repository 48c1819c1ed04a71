// The cards bounce off the foundations, and then the summary opens.

import { bodyOf, FLYING_LAYER, holdLayer, isCalm } from "../board/motion.js";
import { KING, rankOf, suitOf } from "../board/position.js";
import { byId } from "./page.js";
import { sound } from "./sound.js";
import { openSummary } from "./summary.js";

/** @import {Board} from "../board/board.js" */

const BEFORE_SUMMARY_MS = 1900;
const NEXT_CARD_MS = 55;
const RETURN_MS = 400;
const FRAME_SECONDS = 1 / 30;
const LONGEST_FLIGHT_FRAMES = 120;
const BOUNCINESS = 0.74;

/** @param {Board} board */
export async function celebrate(board) {
  const animations = () => board.element.getAnimations({ subtree: true });
  const show = new AbortController();
  const stop = () => {
    for (const animation of animations()) animation.cancel();
  };
  const end = () => {
    if (!show.signal.aborted) openSummary();
    show.abort();
  };
  const skip = (/** @type {Event} */ event) => {
    // Buttons, links and dialogs work as usual, and do not skip.
    if (event.target instanceof Element && event.target.closest("button, a, dialog")) return;
    if (event instanceof KeyboardEvent && (event.ctrlKey || event.metaKey || event.altKey)) return;
    event.preventDefault();
    stop();
    end();
  };
  addEventListener("pointerdown", skip, { signal: show.signal });
  addEventListener("keydown", skip, { signal: show.signal });
  // Captured on the parent, because the server's summary may replace the device's.
  byId("ending").addEventListener("close", stop, { capture: true, once: true });

  await Promise.allSettled(animations().map((animation) => animation.finished));
  sound("win");
  if (show.signal.aborted || isCalm()) return end();
  setTimeout(end, BEFORE_SUMMARY_MS);
  bounce(board.cards);
}

/** @param {HTMLElement[]} cards */
function bounce(cards) {
  const throws = cards.map((card) => {
    const code = card.dataset.card ?? "";
    const frames = flight(card.getBoundingClientRect());
    const delay = ((KING - rankOf(code)) * 4 + suitOf(code)) * NEXT_CARD_MS;
    return { body: bodyOf(card), frames, delay, duration: frames.length * FRAME_SECONDS * 1000 };
  });
  const end = Math.max(...throws.map(({ delay, duration }) => delay + duration));
  for (const { body, frames, delay, duration } of throws) {
    const transform = frames.map(
      ({ x, y, tilt, turn }) =>
        `translate(${x}px, ${y}px) rotate(${tilt}deg) scaleX(${Math.abs(Math.cos(turn))})`,
    );
    const backShows = frames.map(({ turn }) => (Math.cos(turn) < 0 ? 1 : 0));
    body.animate({ transform }, { delay, duration });
    body.lastElementChild?.animate({ opacity: backShows }, { delay, duration });
    holdLayer(body, FLYING_LAYER, { delay, duration });
    // Out of sight until the last card has flown, and then all fade in at home.
    const landed = delay + duration;
    body.animate({ opacity: [0, 0] }, { delay: landed, duration: end - landed });
    body.animate({ opacity: [0, 1] }, { delay: end, duration: RETURN_MS });
  }
}

/**
 * A throw that bounces along the bottom of the window until it is out of sight.
 * @param {DOMRect} from
 */
function flight(from) {
  const towardsMiddle = from.x > innerWidth / 2 ? -1 : 1;
  const direction = Math.random() < 0.8 ? towardsMiddle : -towardsMiddle;
  const across = direction * (0.32 + Math.random() * 0.3) * innerWidth * FRAME_SECONDS;
  const gravity = 3 * innerHeight * FRAME_SECONDS ** 2;
  const spin = Math.random() * 6 - 3;
  const floor = innerHeight - from.bottom;
  const frames = [];
  let [x, y, fall] = [0, 0, -Math.random() * 7 * gravity];
  while (from.right + x > -from.width && from.left + x < innerWidth + from.width) {
    frames.push({ x, y, tilt: frames.length * spin, turn: frames.length * 0.13 });
    if (frames.length === LONGEST_FLIGHT_FRAMES) break;
    fall += gravity;
    x += across;
    y = Math.min(y + fall, floor);
    if (y === floor) fall *= -BOUNCINESS;
  }
  return frames;
}
