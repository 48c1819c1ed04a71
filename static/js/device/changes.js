// Every change to what the device keeps. Each runs twice, in memory and then on the stored record,
// which another tab may have changed. So each checks that it still applies and uses only its input.

import { copyOf, hasNews, isHint, played, unsentIn, viewOf } from "./copies.js";
import { lineIn, unfolded } from "./lines.js";

/** @import {Action, Copy, Kept, Named, Signal, Snapshot} from "./copies.js" */
/** @import {Sent} from "./lines.js" */

/** @type {(kept: Kept, seat: {game: Snapshot} & Partial<Kept>) => void} */
export function sit(kept, { game, ...aboutThePlayer }) {
  learn(kept, { game });
  Object.assign(kept, aboutThePlayer, { lastOpened: game.id });
  kept.stock = kept.stock.filter(({ deal }) => deal !== game.deal);
}

/**
 * Update a copy from the server's snapshot, unless the copy is newer or has actions to send.
 * A copy still at `askedAt`, its version when the request left, takes even a lower version.
 * @type {(kept: Kept, news: {game: Snapshot, askedAt?: number, playedAt?: number}) => void}
 */
export function learn(kept, { game, askedAt, playedAt = 0 }) {
  let copy = kept.copies.find((each) => each.game.id === game.id);
  if (!copy) {
    copy = { game, actions: [], clock: { milliseconds: 0, signal: "here", owed: null }, playedAt };
    kept.copies.push(copy);
  }
  copy.playedAt = Math.max(copy.playedAt, playedAt);
  const isCurrent = game.version >= copy.game.version || copy.game.version === askedAt;
  if (!isCurrent || copy.actions.length || game.isStored < copy.game.isStored) return;
  // A later clock report may have been answered first: keep the time that it counted.
  const { counted } = copy.game;
  adopt(copy, game.counted < counted ? { ...game, counted, milliseconds: counted } : game);
}

/** @type {(kept: Kept, sent: Sent & {id: string, version: number}) => void} */
export function learnBoards(kept, sent) {
  const game = copyOf(kept, sent.id)?.game;
  if (game?.version === sent.version) game.line = lineIn(sent, game.line);
}

/** @type {(kept: Kept, figures: {id: string, hints: number, par: number | null}) => void} */
export function learnFigures(kept, { id, hints, par }) {
  const game = copyOf(kept, id)?.game;
  if (game) Object.assign(game, { hints: Math.max(hints, game.hints), par });
}

/**
 * Queue an action, unless another tab has moved since the board that it was made on.
 * @param {Kept} kept
 * @param {{id: string, version: number, board: string, action: Action, at: number,
 *   isOffline: boolean}} given
 */
export function act(kept, { id, version, board, action, at, isOffline }) {
  const copy = copyOf(kept, id);
  const game = copy && viewOf(kept, copy);
  if (!copy || game?.status !== "playing" || game.version !== version || game.board !== board) {
    return;
  }
  if (!game.isStored && !copy.actions.length) {
    copy.begunOffline = isOffline;
    kept.copies = [...kept.copies.filter((each) => each !== copy), copy];
  }
  const { clock } = copy;
  clock.milliseconds = Math.max(clock.milliseconds, action.fields.milliseconds);
  if (clock.signal !== "resume" || !clock.owed) clock.signal = "here";
  action.fields.milliseconds = clock.milliseconds;
  // Drop an unsent hint: it would be charged for a board that is no longer shown.
  copy.actions = [...copy.actions.filter((each) => !isHint(each)), action];
  copy.playedAt = at;
  copy.wasSilent ||= isOffline;
}

/**
 * @param {Kept} kept
 * @param {{id: string, signal: Signal, milliseconds: number, owed: string}} report
 */
export function tell(kept, { id, signal, milliseconds, owed }) {
  const copy = copyOf(kept, id);
  if (!copy || (copy.clock.signal === "pause" && signal !== "resume")) return;
  const { clock } = copy;
  // Only "resume" ends a pause, so "here" must not replace one that is still unsent.
  const mustResume = signal === "here" && clock.signal === "resume" && clock.owed;
  copy.clock = {
    signal: mustResume ? "resume" : signal,
    milliseconds: Math.max(clock.milliseconds, milliseconds),
    owed,
  };
}

/**
 * Mark unsent actions as made offline, and drop hints: after a failed request, or on a new page.
 * @param {Kept} kept
 */
export function miss(kept) {
  for (const copy of kept.copies.filter(hasNews)) {
    copy.wasSilent = true;
    copy.actions = copy.actions.filter((each) => !isHint(each));
  }
}

/**
 * Apply the server's answer to `sent`, the copy as it was when the request left.
 * @type {(kept: Kept, exchange: {sent: Copy, status: number, answer: any}) => void}
 */
export function acknowledge(kept, { sent, status, answer }) {
  const copy = copyOf(kept, sent.game.id);
  const ids = sent.actions.map(({ fields }) => fields.request_id);
  /** @type {(some: string[]) => Action[]} */
  const among = (some) =>
    copy?.actions.filter((each) => some.includes(each.fields.request_id)) ?? [];
  if (!copy || (unsentIn(sent) && !among(ids).length)) return; // Another tab was answered first.
  if (answer.word) leaveWord(kept, answer.word);
  kept.hasWinStreak = answer.hasWinStreak ?? kept.hasWinStreak;
  if (answer.atStake) return putQuestion(kept, { id: copy.game.id, question: answer.atStake });
  // Refused as stale online moves, but since marked as offline ones: keep them, to send as such.
  if (status === 409 && copy.wasSilent && !sent.wasSilent) return;

  const taken = among(ids.slice(0, answer.taken ?? 0));
  copy.game = played(copy.game, taken);
  copy.actions = status === 200 ? copy.actions.filter((each) => !taken.includes(each)) : [];
  if (copy.clock.owed === sent.clock.owed) copy.clock.owed = null;
  if (sent.wasSilent && !copy.actions.length) copy.wasSilent = false;
  if (answer.taken) noteStored(kept, copy, answer.game.id);
  else if (status !== 200) copy.abandon = undefined;
  if (status === 404) kept.copies = kept.copies.filter((each) => each !== copy);
  if (answer.game?.id !== copy.game.id || copy.actions.length) return;

  const isForeseen = answer.game.version === copy.game.version;
  if (answer.game.line || answer.game.stretch || isForeseen) adopt(copy, answer.game);
  const isPausedElsewhere = answer.game.isPaused && copy.clock.signal !== "pause";
  if (answer.isDoubted) copy.clock.milliseconds = answer.game.counted;
  if (isPausedElsewhere && !copy.clock.owed) {
    copy.clock = { signal: "pause", milliseconds: answer.game.counted, owed: null };
  }
}

/** @type {(kept: Kept, asking: {id: string, question: Named}) => void} */
export function putQuestion(kept, { id, question }) {
  const copy = copyOf(kept, id);
  if (copy && !copy.game.isStored) copy.question = question;
}

/**
 * Agree to abandon a game for this one, or with no `abandon`, take this one's moves back.
 * @type {(kept: Kept, answer: {id: string, abandon?: Copy["abandon"]}) => void}
 */
export function answerQuestion(kept, { id, abandon }) {
  const copy = copyOf(kept, id);
  if (!copy || copy.game.isStored) return;
  Object.assign(copy, { question: undefined, abandon });
  if (abandon) return;
  Object.assign(copy, { actions: [], wasSilent: false });
  copy.clock = { signal: "here", milliseconds: 0, owed: null };
}

/** @type {(kept: Kept, word: string) => void} */
export function leaveWord(kept, word) {
  if (!kept.words.includes(word)) kept.words.push(word);
}

/** @type {(kept: Kept, word: string) => void} */
export function dismissWord(kept, word) {
  kept.words = kept.words.filter((each) => each !== word);
}

/** @type {(kept: Kept, fields: Partial<Kept>) => void} */
export function assign(kept, fields) {
  Object.assign(kept, fields);
}

/** @type {(copy: Copy, game: Snapshot) => void} */
function adopt(copy, game) {
  // Ignore the server's guess at unreported time while this device has a reading to send.
  const knowsBetter = copy.wasSilent || copy.clock.owed;
  const milliseconds = knowsBetter ? game.counted : game.milliseconds;
  copy.game = { ...unfolded(game, copy.game), milliseconds };
  copy.clock.milliseconds = Math.max(copy.clock.milliseconds, copy.game.milliseconds);
}

/** @type {(kept: Kept, copy: Copy, id: string) => void} */
function noteStored(kept, copy, id) {
  const left = copy.abandon && copyOf(kept, copy.abandon.id);
  if (left?.game.status === "playing") left.game.status = "abandoned";
  copy.abandon = undefined;
  if (id !== copy.game.id) {
    kept.copies = kept.copies.filter(({ game }) => game.id !== id);
    for (const { abandon } of kept.copies) if (abandon?.id === copy.game.id) abandon.id = id;
    copy.formerId = copy.game.id;
  }
  Object.assign(copy.game, { id, isStored: true });
}
