// Fetches the boards of a long line that the device's copy lacks.

import { learnBoards } from "../device/changes.js";
import { ask, connection } from "../device/connection.js";
import { deliver } from "../device/courier.js";
import { store } from "../device/store.js";
import { SERVER_IS_BUSY } from "../site/messages.js";
import { gettext } from "../site/words.js";
import { showUntilNextMove } from "./notes.js";
import { seat } from "./seat.js";

const MOVES_TO_LOOK_AHEAD = 25;
const OUT_OF_REACH = gettext(
  "This device has only part of this long game. Going further needs a connection.",
);

/** @type {Promise<void> | null} */
let fetching = null;

/**
 * Act on the board at a depth: at once if the copy has it, and else once it has come.
 * @type {(depth: number, act: () => void) => Promise<void>}
 */
export async function withBoardAt(depth, act) {
  const { id, version, line } = seat.game;
  if (line[depth]) return act();
  await fetching;
  if (!connection.isDown && !seat.game.line[depth]) await fetchAround(depth);
  const { game } = seat;
  if (game.id !== id || game.version !== version || game.status !== "playing") return;
  if (game.line[depth]) act();
  else showUntilNextMove(connection.isDown ? OUT_OF_REACH : SERVER_IS_BUSY);
}

/** So that Undo and Redo seldom wait, and a move can tell whether it is the one that Redo makes. */
export function lookAhead() {
  const { line, moves } = seat.game;
  const near = line.slice(Math.max(0, moves - MOVES_TO_LOOK_AHEAD), moves + MOVES_TO_LOOK_AHEAD);
  if (near.includes(null) && !connection.isDown) fetchAround(moves);
}

/** @param {number} depth */
function fetchAround(depth) {
  fetching ??= (async () => {
    await deliver(); // The server's line is the copy's only once it has every action.
    const { id } = seat.game;
    const { answer } = await ask("GET", `/games/${id}/boards/`, { depth });
    if (answer.stretch || answer.line) store.change(learnBoards, { id, ...answer });
    fetching = null;
  })();
  return fetching;
}
