// What a device keeps for one player, and what can be read from it. Later versions must still
// read this format: add fields that may be missing, and change none.

/** @typedef {(string | null)[]} Line Boards by depth. Only a long line has gaps: see lines.js. */

/**
 * @typedef {object} Snapshot A game as the server last described it: games/table/snapshots.py.
 * @property {string} id
 * @property {boolean} isStored False while the server has not heard of the game.
 * @property {string} kind
 * @property {{isLit: boolean} | null} [match] Only on a match game, whose clock never stops.
 * @property {string} name Only for earlier releases' pages, like `day`: see `titleOf`.
 * @property {string | null} day A daily's date, in short.
 * @property {number | null} deal
 * @property {string} link
 * @property {number | null} par
 * @property {boolean} counts
 * @property {number} version
 * @property {string} status
 * @property {string} board
 * @property {string} positionText
 * @property {Line} line The boards played through, and after `moves` those that Redo leads to.
 * @property {number} moves
 * @property {{line: Line, moves: number} | null} [beforeRestart] What Undo brings back, straight
 *   after a restart.
 * @property {number} undos
 * @property {number} hints
 * @property {boolean} isDark
 * @property {boolean} isStarted
 * @property {boolean} isPaused
 * @property {number} counted Milliseconds on the clock when the server last heard from the player.
 * @property {number} milliseconds The same, plus the server's guess at the time since.
 */

/**
 * @typedef {object} Action
 * @property {{request_id: string, action: string, milliseconds: number, auto_play?: boolean,
 *   move?: string, rewind_moves?: number}} fields What the server is told.
 * @property {string} board Afterwards.
 * @property {number} moves Afterwards.
 * @property {boolean} wasLit
 * @property {boolean} [stopsAutoPlay]
 */

/** @typedef {"here" | "resume" | "away" | "pause"} Signal */
/** @typedef {{id: string, name: string, deal?: number | null}} Named */

/**
 * @typedef {object} Copy
 * @property {Snapshot} game
 * @property {Action[]} actions Made since `game`, and not yet acknowledged.
 * @property {{milliseconds: number, signal: Signal, owed: string | null}} clock `owed` is an id
 *   for the latest signal, and null once the server has that.
 * @property {number} playedAt
 * @property {boolean} [wasSilent] Some of this was played while the server was out of reach.
 * @property {boolean} [begunOffline]
 * @property {Named} [question] The game that the first move would abandon. Nothing is sent until
 *   the player agrees.
 * @property {{id: string, version: number | null}} [abandon] The game they agreed to abandon.
 * @property {string} [formerId] Its id before the server put the actions in a branch.
 */

/**
 * @typedef {object} Kept js/table/today.js adds `today`, the daily's state.
 * @property {Copy[]} copies In the order in which their actions must arrive.
 * @property {string | null} lastOpened
 * @property {Record<string, string | boolean> | null} settings
 * @property {{deal: number, par: number, difficulty: string}[]} stock
 * @property {string[]} words Messages in English, shown translated until dismissed.
 * @property {boolean} isMember
 * @property {boolean} [hasWinStreak] As the server last said.
 * @property {boolean} [isLeaving] The player chose to sign out.
 * @property {boolean} [wasToldOf] The next guest here has been told of these unsent moves.
 */

/** @returns {Kept} */
export const nothingKept = () => ({
  copies: [],
  lastOpened: null,
  settings: null,
  stock: [],
  words: [],
  isMember: false,
});

/** @type {(kept: Kept, id: string | null) => Copy | undefined} */
export const copyOf = ({ copies }, id) =>
  copies.find(({ game }) => game.id === id) ?? copies.find(({ formerId }) => formerId === id);

/** @param {Action} action */
export const isHint = ({ fields }) => fields.action === "hint";

/**
 * The game after these actions.
 * @type {(before: Snapshot, actions: Action[]) => Snapshot}
 */
export function played(before, actions) {
  const game = { ...before, line: [...before.line] };
  for (const { fields, board, moves, wasLit } of actions.filter((each) => !isHint(each))) {
    const left = game.beforeRestart;
    if (left && !game.moves && fields.action === "undo") {
      Object.assign(game, { line: [...left.line], undos: game.undos - left.moves });
    }
    const isRestart = fields.action === "restart";
    game.beforeRestart = isRestart ? { line: game.line, moves: game.moves } : null;
    if (isRestart) game.line = game.line.slice(0, 1);
    if (fields.move && game.line[moves] !== board) game.line.splice(moves, Infinity, board);
    game.undos += Math.max(0, game.moves - moves);
    game.isDark &&= !wasLit;
    game.version += 1;
    // A board names only the cards that are not yet home.
    const status = /[CDHS]/.test(board) ? game.status : "won";
    Object.assign(game, { board, moves, status, isStarted: true });
  }
  return game;
}

/**
 * The game as the player sees it, unsent actions included.
 * @type {(kept: Kept, copy: Copy) => Snapshot}
 */
export function viewOf({ copies }, copy) {
  const game = played(copy.game, copy.actions);
  const isLeft = game.status === "playing" && copies.some(({ abandon }) => abandon?.id === game.id);
  return isLeft ? { ...game, status: "abandoned" } : game;
}

/** @type {(kept: Kept, id: string | null) => Snapshot | undefined} */
export function viewById(kept, id) {
  const copy = copyOf(kept, id);
  return copy && viewOf(kept, copy);
}

/** @param {Copy} copy */
export const unsentIn = ({ actions, question }) =>
  question ? 0 : actions.filter((each) => !isHint(each)).length;

/** @param {Kept} kept */
export const unsentOf = ({ copies }) => copies.reduce((sum, copy) => sum + unsentIn(copy), 0);

/** @param {Copy} copy */
export const hasNews = ({ game, actions, clock, question }) =>
  !question && (actions.length > 0 || (game.isStored && clock.owed !== null));

/**
 * The games that have been begun and have not ended, the last played first.
 * @param {Kept} kept
 */
export const inProgress = (kept) =>
  kept.copies
    .filter((copy) => copy.game.isStored || unsentIn(copy))
    .sort((one, other) => other.playedAt - one.playedAt)
    .map((copy) => viewOf(kept, copy))
    .filter(({ status }) => status === "playing");

/**
 * What the server needs to set the clock.
 * @param {Pick<Copy, "clock" | "wasSilent">} copy
 */
export const reportOf = ({ clock, wasSilent }) => ({
  signal: clock.signal,
  milliseconds: clock.milliseconds,
  after_silence: wasSilent,
});
