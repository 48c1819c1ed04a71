// Taps and drags, with mouse, touch and pen.

import { isSecondTap } from "../site/double_taps.js";
import { bodyOf, FLYING_LAYER, halt } from "./motion.js";
import { lightWanted, stopPeeking } from "./peek.js";
import { HOME, placeOf, placeOfPile } from "./position.js";
import { liftRefusal } from "./prediction.js";

/** @import {Hand} from "./hand.js" */

// Fingers wobble: a press that travels less than this is still a tap.
const SLOP = { mouse: 5, other: 10 };
// A dropped card takes a legal place that it covers by this much, even if the pointer missed it.
const ENOUGH_OVERLAP = 0.25;
// A drag that ends nearer than this to its start was a hurried tap.
const SLIP = 16;
const CLICK_FOLLOWS_MS = 700;
// A press that lasts this long is a hold, and not a tap.
const HOLD_MS = 450;

/**
 * @typedef {object} Press
 * @property {PointerEvent} start
 * @property {string} pile
 * @property {string | undefined} card
 * @property {string | null} heldBefore
 * @property {boolean} dragging
 */

/** @param {EventTarget | null} target */
export function pileAndCard(target) {
  const within = (/** @type {string} */ name) =>
    (target instanceof Element && target.closest(`[${name}]`)?.getAttribute(name)) || undefined;
  return { pile: within("data-pile"), card: within("data-card") };
}

/** @param {Hand} hand */
export function listenToPointer(hand) {
  const { board } = hand;
  /** @type {Press | null} */
  let press = null;
  let releasedAt = -Infinity;
  let lastTapMoved = false;
  /** @type {PointerEvent | null} The release that last sent a card with one tap. */
  let lastOneTap = null;
  let holdTimer = 0;

  function letGo() {
    clearTimeout(holdTimer);
    const wasDragging = press?.dragging;
    press = null;
    if (!wasDragging) return;
    hand.putDown();
    board.rearrange(() => {});
  }

  /** @type {(held: Press, event: PointerEvent) => void} */
  function follow(held, event) {
    const [x, y] = [event.clientX - held.start.clientX, event.clientY - held.start.clientY];
    if (!held.dragging) {
      const slop = event.pointerType === "mouse" ? SLOP.mouse : SLOP.other;
      if (!held.card || Math.hypot(x, y) < slop || liftRefusal(board.position, held.card)) return;
      held.dragging = true;
      clearTimeout(holdTimer);
      stopPeeking(board);
      hand.pickUp(held.card, true);
      board.element.setPointerCapture(event.pointerId);
      hand.run.forEach(halt);
    }
    if (hand.card !== held.card) return letGo();
    hand.run.forEach((card, depth) => {
      const zIndex = 2 * FLYING_LAYER + depth;
      Object.assign(bodyOf(card).style, { translate: `${x}px ${y}px`, zIndex });
    });
  }

  /** @param {PointerEvent} event */
  function drop(event) {
    const [lead] = hand.run;
    const pile = hand.card && dropTarget(board.element, lead, event);
    if (hand.card && pile && placeOfPile(pile) !== placeOf(board.position, hand.card)) {
      hand.place(pile);
    }
    letGo();
  }

  board.element.addEventListener("pointerdown", (event) => {
    // A second finger means a pinch.
    letGo();
    if (!event.isPrimary || event.button !== 0 || hand.isLocked) return;
    const { pile, card } = pileAndCard(event.target);
    if (!pile) return hand.putDown();
    // A double tap from habit must not send the next card too.
    if (lastOneTap && isSecondTap(lastOneTap, event)) return;
    press = { start: event, pile, card, heldBefore: hand.card, dragging: false };
    if (hand.card || placeOfPile(pile) !== HOME) return;
    holdTimer = setTimeout(() => {
      const words = lightWanted(board, pile);
      hand.listener.onHold?.(words);
    }, HOLD_MS);
  });
  addEventListener("pointermove", (event) => {
    if (press?.start.pointerId === event.pointerId) follow(press, event);
  });
  addEventListener("pointerup", (event) => {
    releasedAt = event.timeStamp;
    if (press?.start.pointerId !== event.pointerId) return;
    const { start, pile, card, heldBefore, dragging } = press;
    const distance = Math.hypot(event.clientX - start.clientX, event.clientY - start.clientY);
    if (dragging && distance >= SLIP) return drop(event);
    letGo();
    if (dragging && heldBefore) hand.pickUp(heldBefore);
    const before = board.text;
    const isHeld = !dragging && event.timeStamp - start.timeStamp >= HOLD_MS;
    const isOnFoundation = placeOfPile(pile) === HOME;
    const sends = card && !hand.card && !isHeld && !isOnFoundation && hand.listener.oneTap?.();
    if (sends && !hand.isLocked) hand.send(card);
    else if (hand.card || !isHeld || !isOnFoundation) hand.tap(pile, card);
    lastTapMoved = board.text !== before;
    lastOneTap = lastTapMoved && hand.listener.oneTap?.() ? event : null;
  });
  // When the first half of a double click has made the move, the second must not start another.
  board.element.addEventListener("mousedown", (event) => {
    if (event.detail === 2 && event.button === 0 && lastTapMoved) letGo();
  });
  addEventListener("pointercancel", letGo);
  addEventListener("blur", letGo);

  // Screen readers and voice control click without pressing.
  board.element.addEventListener("click", (event) => {
    if (event.detail > 0 && event.timeStamp - releasedAt < CLICK_FOLLOWS_MS) return;
    const { pile, card } = pileAndCard(event.target);
    if (pile) hand.tap(pile, card);
  });
  board.element.addEventListener("contextmenu", (event) => {
    if (press) event.preventDefault();
  });
}

/** @type {(board: HTMLElement, card: HTMLElement, event: PointerEvent) => string | undefined} */
function dropTarget(board, card, { clientX, clientY }) {
  const pointedAt = document.elementFromPoint(clientX, clientY)?.closest("[data-pile]") ?? null;
  if (pointedAt?.hasAttribute("data-legal")) return pileAndCard(pointedAt).pile;
  const box = bodyOf(card).getBoundingClientRect();
  const [best] = [...board.querySelectorAll("[data-legal]")]
    .map((pile) => ({ pile, share: overlap(box, pile.getBoundingClientRect()) }))
    .filter(({ share }) => share >= ENOUGH_OVERLAP)
    .sort((one, other) => other.share - one.share);
  const broughtBack = pointedAt === card.parentElement;
  return pileAndCard(best && !broughtBack ? best.pile : pointedAt).pile;
}

/**
 * The share of `box` that lies over `other`.
 * @type {(box: DOMRect, other: DOMRect) => number}
 */
function overlap(box, other) {
  const width = Math.min(box.right, other.right) - Math.max(box.left, other.left);
  const height = Math.min(box.bottom, other.bottom) - Math.max(box.top, other.top);
  return (Math.max(width, 0) * Math.max(height, 0)) / (box.width * box.height);
}
