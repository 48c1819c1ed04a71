// The figures between the server's answers. A test holds them to games.engine.scoring.

/**
 * @param {{moves: number, undos: number, hints: number, status: string, par: number | null,
 *   isDark: boolean}} game
 * @param {number} seconds
 */
export function scoreOf({ moves, undos, hints, status, par, isDark }, seconds) {
  const bonuses = status === "won" ? Number(par !== null && moves <= par) + Number(isDark) : 0;
  const costs = 2 * moves + 5 * undos + 20 * hints + Math.floor(seconds / 5);
  return Math.max(0, 1000 - costs + 100 * bonuses);
}

/** @param {number} seconds */
export function formatTime(seconds) {
  const padded = (/** @type {number} */ part) => String(Math.floor(part) % 60).padStart(2, "0");
  const hours = Math.floor(seconds / 3600);
  const head = hours ? `${hours}:${padded(seconds / 60)}` : Math.floor(seconds / 60);
  return `${head}:${padded(seconds)}`;
}
