// Reading the table as the server rendered it, and morphing in its later parts.

/** @param {string} id */
export const byId = (id) => /** @type {HTMLElement} */ (document.getElementById(id));

/** @param {string} id */
export const dialogById = (id) => /** @type {HTMLDialogElement} */ (byId(id));

export const isDialogOpen = () => document.querySelector("dialog[open]") !== null;

/**
 * A clone of one of templates/table/spares.html, with its `data-NAME` elements filled in.
 * @param {string} id
 * @param {Record<string, string | number>} texts
 */
export function spare(id, texts = {}) {
  const { content } = /** @type {HTMLTemplateElement} */ (byId(id));
  const element = /** @type {HTMLElement} */ (document.importNode(content.children[0], true));
  for (const [name, text] of Object.entries(texts)) {
    element.querySelector(`[data-${name}]`)?.replaceChildren(String(text));
  }
  return element;
}

/**
 * Bring the elements with these ids up to date from a reply.
 * @param {string} html
 * @param {string[]} ids
 */
export function morph(html, ids) {
  const selectOOB = ids.map((id) => `#${id}:morph`).join(",");
  htmx.swap("#table", html, { swapStyle: "none", swapDelay: 0, settleDelay: 0 }, { selectOOB });
}

// Several replies can report a change of player, and each would restart the reload.
let isReloading = false;
addEventListener("pageshow", ({ persisted }) => {
  if (persisted) isReloading = false;
});

/** Reload the table. A game's own address is closed to another player, so go to the front page. */
export function reloadForAnotherPlayer() {
  if (isReloading) return;
  isReloading = true;
  if (location.pathname.startsWith("/games/")) location.assign("/");
  else location.reload();
}
