// Fetches the games, settings and deals for offline play, and deletes other players' records.

import { del, entries, set } from "../../vendor/idb-keyval/idb-keyval.js";
import { learn, leaveWord } from "./changes.js";
import { ask } from "./connection.js";
import { hasNews, unsentIn, unsentOf } from "./copies.js";
import { deliver } from "./courier.js";
import { database } from "./database.js";
import { player } from "./player.js";
import { store } from "./store.js";
import { takeUnwritten } from "./unwritten.js";

/** @import {Copy, Kept, Snapshot} from "./copies.js" */

const MOVES_ARE_WAITING =
  "You were signed out. Moves that were not yet sent are waiting on this device, " +
  "and will be sent when you sign in again.";

export async function takeOnProvisions() {
  const known = Object.fromEntries(store.kept.copies.map(({ game }) => [game.id, markOf(game)]));
  const { status, answer } = await ask("GET", "/games/provisions/");
  if (status !== 200 || !answer.games) return;
  await store.change(provide, { ...answer, known });
  if (store.isDurable) await clearOfOthers(answer.formerPlayer);
}

/** @param {Snapshot} game */
const markOf = ({ version, isStored }) => `${version} ${isStored}`;

/**
 * `known` has each copy's `markOf` when the request left. One that has changed since is kept.
 * @param {Kept} kept
 * @param {Pick<Kept, "settings" | "stock" | "isMember" | "hasWinStreak">
 *   & {games: {game: Snapshot, playedAt: number}[], known: Record<string, string>}} provisions
 */
function provide(kept, { settings, stock, isMember, hasWinStreak, games, known }) {
  Object.assign(kept, { settings, stock, isMember, hasWinStreak });
  Object.assign(kept, { isLeaving: false, wasToldOf: false });
  kept.copies = kept.copies.filter((copy) => {
    const { game } = copy;
    const hasEndedElsewhere = game.isStored && game.status === "playing";
    return (
      hasNews(copy) ||
      known[game.id] !== markOf(game) ||
      games.some((each) => each.game.id === game.id) ||
      (game.id === kept.lastOpened && !hasEndedElsewhere)
    );
  });
  for (const news of games) learn(kept, news);
}

/**
 * Delete other players' records, except a member's with unsent moves who did not sign out here.
 * @param {string | null} formerPlayer The guest who became this member.
 */
async function clearOfOthers(formerPlayer) {
  for (const [key, theirs] of /** @type {[string, Kept][]} */ (await entries(database))) {
    if (key === player) continue;
    if (key === formerPlayer && unsentOf(theirs)) {
      await store.change(inherit, theirs.copies.filter(unsentIn));
      deliver();
    }
    if (!theirs.isMember || theirs.isLeaving || !unsentOf(theirs)) {
      takeUnwritten(key);
      await del(key, database);
    } else if (!theirs.wasToldOf && !store.kept.isMember) {
      await store.change(leaveWord, MOVES_ARE_WAITING);
      await set(key, { ...theirs, wasToldOf: true }, database);
    }
  }
}

/** @type {(kept: Kept, copies: Copy[]) => void} */
function inherit(kept, copies) {
  const ids = copies.map(({ game }) => game.id);
  const own = kept.copies.filter(({ game }) => !ids.includes(game.id));
  kept.copies = [...copies.map((copy) => ({ ...copy, wasSilent: true })), ...own];
}
