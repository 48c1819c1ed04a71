// Sends the copies' actions and clock signals to the server, in order, from whichever page is open.

import { acknowledge, miss } from "./changes.js";
import { ask, isPassing, isUnanswered, postmark } from "./connection.js";
import { copyOf, hasNews, reportOf, unsentIn } from "./copies.js";
import { sendEarlierOutbox } from "./earlier_outbox.js";
import { player } from "./player.js";
import { store } from "./store.js";

/** @import {Reply} from "./connection.js" */
/** @import {Copy} from "./copies.js" */
/** @typedef {{sent: Copy, replying: Promise<Reply>}} Posted */

// As in games/play/uploads.py.
const MOST_ACTIONS = 250;
const FIRST_RETRY_MS = 250;
const SLOWEST_RETRY_MS = 3000;
// A phone can suspend a tab that holds the lock. Sending the same twice only wastes a request.
const LOCK_PATIENCE_MS = 10_000;

/** Fires "reply" with `{sent, reply}` as its detail, answered or not. */
export const courier = new EventTarget();

let rounds = Promise.resolve();
let roundsToEnd = 0;
let isRoundWaiting = false;
let retryMs = FIRST_RETRY_MS;
let retryTimer = 0;

/** Resolves after one try at sending all there is. What is left is tried again by itself. */
export function deliver() {
  if (!isRoundWaiting) {
    isRoundWaiting = true;
    const early = roundsToEnd++ ? undefined : sendEarly();
    rounds = rounds.then(async () => {
      isRoundWaiting = false;
      await oneTabAtATime(() => makeRound(early));
      roundsToEnd -= 1;
    });
  }
  return rounds;
}

addEventListener("online", deliver);

/** The usual move, with nothing else to send, need not wait for storage and the lock. */
function sendEarly() {
  const [copy, another] = store.kept.copies.filter(hasNews);
  if (another || copy?.actions.length !== 1 || copy.wasSilent || !copy.game.isStored) return;
  const before = copyOf(store.settled, copy.game.id);
  if (before?.game.version === copy.game.version && !hasNews(before)) return post(copy);
}

/** @param {() => Promise<void>} work */
async function oneTabAtATime(work) {
  let wasLocked = false;
  const signal = AbortSignal.timeout(LOCK_PATIENCE_MS);
  await navigator.locks
    ?.request(`freecell-${player}`, { signal }, () => {
      wasLocked = true;
      return work();
    })
    .catch((error) => wasLocked && reportError(error));
  if (!wasLocked) await work();
}

/** @param {Posted} [early] */
async function makeRound(early) {
  clearTimeout(retryTimer);
  await store.settle();
  if (await sendEarlierOutbox()) courier.dispatchEvent(new Event("earlier"));
  /** @type {Map<string, Reply>} */
  const failures = new Map();
  for (;;) {
    const copy = store.settled.copies.find((each) => hasNews(each) && !failures.has(each.game.id));
    const posted = early ?? (copy && post(copy));
    if (!posted) break;
    early = undefined;
    const reply = await takeReply(posted);
    if (isSettledBy(reply)) continue;
    failures.set(posted.sent.game.id, reply);
    // A game that the server keeps failing on must not hold up the others for good.
    if (reply.status !== 500) break;
  }
  const replies = [...failures.values()];
  // No retry for a signed-out player's moves: the first page after sign-in sends them.
  if (replies.some(({ answer }) => !answer.otherPlayer)) {
    const asked = replies.map((reply) => (isUnanswered(reply) ? 0 : reply.retryAfterMs));
    retryTimer = setTimeout(deliver, Math.max(retryMs, ...asked));
  }
  retryMs = replies.length ? Math.min(retryMs * 2, SLOWEST_RETRY_MS) : FIRST_RETRY_MS;
}

/**
 * Whether this reply is final, so needs no retry. A 200 alone may be a Wi-Fi sign-in page.
 * @param {Reply} reply
 */
const isSettledBy = (reply) =>
  !isPassing(reply) && (reply.answer.game || [400, 404, 409].includes(reply.status));

/** @type {(copy: Copy) => Posted} */
function post(copy) {
  const sent = structuredClone({ ...copy, actions: copy.actions.slice(0, MOST_ACTIONS) });
  const path = `/games/${sent.game.id}/${sent.actions.length ? "upload" : "report"}/`;
  const values = { ...reportOf(sent), ...uploadOf(sent), ...postmark() };
  return { sent, replying: ask("POST", path, values) };
}

/** @param {Posted} posted */
async function takeReply({ sent, replying }) {
  const reply = await replying;
  const { status, answer } = reply;
  const written = isSettledBy(reply)
    ? store.change(acknowledge, { sent, status, answer: { ...answer, ...wordOn(sent, reply) } })
    : store.change(miss);
  courier.dispatchEvent(new CustomEvent("reply", { detail: { sent, reply } }));
  await written;
  return reply;
}

/** @param {Copy} copy */
function uploadOf({ game, actions, begunOffline, abandon }) {
  if (!actions.length) return {};
  const upload = {
    version: game.version,
    actions: JSON.stringify(actions.map(({ fields }) => fields)),
    stop_auto_play: actions.some(({ stopsAutoPlay }) => stopsAutoPlay),
  };
  if (game.isStored) return upload;
  const beginning = { deal: game.deal, begun_offline: begunOffline };
  return { ...upload, ...beginning, abandon: abandon?.id, abandon_version: abandon?.version };
}

/**
 * A stored message about refused moves, since no table may be open to show a notice.
 * @type {(sent: Copy, reply: Reply) => {word?: string}}
 */
function wordOn(sent, { status, answer, text }) {
  if (!unsentIn(sent) || status === 200 || (answer.game && !sent.wasSilent) || answer.onward) {
    return {};
  }
  const cause =
    status === 404
      ? "The server no longer has that game."
      : (answer.cause ?? answer.notice ?? text);
  return { word: `Some of your moves could not be saved. ${cause}` };
}
