// A card's element is always in its true place, where it takes taps. Only its body, which takes
// none, travels. So no animation can get in the way of the next move.

const GLIDE_MS = 210;
const EASING = "cubic-bezier(0.2, 0.7, 0.2, 1)";
const FIRST_HOME_MS = 130;
const NEXT_HOME_MS = 85;
const LONGEST_SWEEP_MS = 1200;
const RETRACE_STEP_MS = 260;
const MOST_RETRACED = 10;
const WAITING_LAYER = 10;
export const FLYING_LAYER = 100;

const reducedMotion = matchMedia("(prefers-reduced-motion: reduce)");

export const isCalm = () => reducedMotion.matches;

/** @param {Element} card */
export const bodyOf = (card) => /** @type {HTMLElement} */ (card.firstElementChild);

/** @param {Element} card */
export function halt(card) {
  for (const animation of bodyOf(card).getAnimations()) animation.cancel();
}

/** @param {Element} card */
const depthOf = (card) => [...(card.parentElement?.children ?? [])].indexOf(card);

/**
 * How long a card waits for its turn when several go home.
 * @type {(turn: number, count: number) => number}
 */
export const homeDelay = (turn, count) =>
  FIRST_HOME_MS + turn * Math.min(NEXT_HOME_MS, LONGEST_SWEEP_MS / count);

/**
 * Run `change`, then glide each card from where it was seen to where it now belongs.
 * @param {HTMLElement[]} cards
 * @param {() => void} change
 * @param {HTMLElement[]} inTurn Those that leave one after another.
 */
export function glide(cards, change, inTurn = []) {
  const before = cards.map((card) => ({
    card,
    pile: card.parentElement,
    depth: depthOf(card),
    place: card.getBoundingClientRect(),
    seen: bodyOf(card).getBoundingClientRect(),
    dragged: Boolean(bodyOf(card).style.translate),
  }));
  for (const card of cards) bodyOf(card).removeAttribute("style");
  change();
  const after = cards.map((card) => card.getBoundingClientRect());
  before.forEach(({ card, pile, depth, place, seen, dragged }, index) => {
    const { x, y } = after[index];
    const travels = dragged || pile !== card.parentElement;
    if (!travels && Math.hypot(place.x - x, place.y - y) < 0.5) return;
    const body = bodyOf(card);
    halt(card);
    if (isCalm()) return;
    const turn = inTurn.indexOf(card);
    const delay = turn < 0 ? 0 : homeDelay(turn, inTurn.length);
    const transform = [`translate(${seen.x - x}px, ${seen.y - y}px)`, "none"];
    body.animate({ transform }, { duration: GLIDE_MS, delay, easing: EASING, fill: "backwards" });
    if (!travels) return;
    // A separate animation, so that the compositor can run the glide by itself.
    holdLayer(body, WAITING_LAYER + depth, { duration: delay });
    holdLayer(body, FLYING_LAYER + depthOf(card), { duration: GLIDE_MS, delay });
  });
}

/**
 * Run each of `changes`, then send every card that moved through all the places that it held.
 * @param {HTMLElement[]} cards
 * @param {(() => void)[]} changes
 */
export function retrace(cards, changes) {
  const stride = Math.ceil(changes.length / MOST_RETRACED);
  const shown = changes.filter((_, index) => (changes.length - 1 - index) % stride === 0);
  const look = () =>
    cards.map((card) => ({ box: card.getBoundingClientRect(), depth: depthOf(card) }));
  const frames = [look()];
  for (const change of shown) {
    change();
    frames.push(look());
  }
  if (isCalm()) return;
  const duration = Math.min(shown.length * RETRACE_STEP_MS, LONGEST_SWEEP_MS);
  cards.forEach((card, index) => {
    const stops = frames.map((frame) => frame[index]);
    const { x, y } = stops[shown.length].box;
    if (stops.every(({ box }) => box.x === x && box.y === y)) return;
    const body = bodyOf(card);
    halt(card);
    const keyframes = stops.map(({ box, depth }) => ({
      transform: `translate(${box.x - x}px, ${box.y - y}px)`,
      zIndex: FLYING_LAYER + depth,
      easing: "ease-in-out",
    }));
    body.animate(keyframes, duration);
  });
}

/** @type {(body: HTMLElement, layer: number, timing: KeyframeAnimationOptions) => Animation} */
export const holdLayer = (body, layer, timing) => body.animate({ zIndex: [layer, layer] }, timing);

/**
 * Shake cards, to refuse a move.
 * @param {HTMLElement[]} cards
 */
export function shake(cards) {
  if (isCalm()) return;
  const transform = [0, -4, 4, -2, 0].map((x) => `translateX(${x}px)`);
  for (const card of cards)
    bodyOf(card).animate({ transform }, { duration: 240, composite: "add" });
}
