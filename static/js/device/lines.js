// A long line comes from the server a stretch at a time: games/table/stretches.py. In a copy each
// board stands at its depth, with null for those that the device does not have.

/** @import {Line, Snapshot} from "./copies.js" */

/**
 * @typedef {object} Sent One of the two.
 * @property {Line} [line]
 * @property {{start: number, boards: string[], length: number, opening: string}} [stretch]
 */

/**
 * @param {Sent} sent
 * @param {Line} [known] What the device has of the same line.
 * @returns {Line}
 */
export function lineIn({ line, stretch }, known = []) {
  if (!stretch) return line ?? known;
  const { start, boards, length, opening } = stretch;
  const kept = known.length === length ? known : [];
  return Array.from({ length }, (_, depth) =>
    depth ? (boards[depth - start] ?? kept[depth] ?? null) : opening,
  );
}

/**
 * The server's snapshot as a copy keeps it. Boards that `held` has of the same lines are not lost.
 * @type {(sent: Snapshot & Sent, held: Snapshot) => Snapshot}
 */
export function unfolded(sent, held) {
  const { stretch, beforeRestart: left, ...game } = sent;
  const same = held.version === game.version && held.board === game.board ? held : undefined;
  return {
    ...game,
    line: lineIn(sent, stretch ? same?.line : held.line),
    beforeRestart: left && { line: lineIn(left, same?.beforeRestart?.line), moves: left.moves },
  };
}
