// Keeping a page's state after the # in its address, where it survives a reload and Back.

const TRY_AGAIN_MS = 1000;
let timer = 0;

export const recall = () => new URLSearchParams(location.hash.slice(1));

/** @param {URLSearchParams} state */
export function remember(state) {
  clearTimeout(timer);
  const hash = String(state) && `#${state}`;
  if (hash === location.hash) return;
  try {
    history.replaceState(null, "", location.pathname + location.search + hash);
  } catch {
    // Safari throws at too many changes in a row, as from a slider. Others ignore them.
  }
  if (hash !== location.hash) timer = window.setTimeout(() => remember(state), TRY_AGAIN_MS);
}
