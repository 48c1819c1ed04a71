// A table from version 1 kept its unsent moves in sessionStorage, in another format.

import { ask, isPassing } from "./connection.js";
import { withStorage } from "./unwritten.js";

const KEY = "freecell-outbox";

/** Send any such moves that this tab has, and say whether the server has now dealt with some. */
export async function sendEarlierOutbox() {
  const saved = withStorage((storage) => storage.getItem(KEY), "sessionStorage");
  if (!saved) return false;
  /** @type {{url: string, deal?: string, version: number, commands: any[]}} */
  const { url, deal, version, commands } = JSON.parse(saved);
  const actions = commands
    .filter(({ action }) => action !== "hint")
    .map(({ action, values }) => ({ action, ...values }));
  const upload = { deal, version, actions: JSON.stringify(actions) };
  const reply = await ask("POST", `${url}upload/`, {
    ...upload,
    signal: "away",
    after_silence: true,
  });
  if (isPassing(reply)) return false;
  sessionStorage.removeItem(KEY);
  return true;
}
