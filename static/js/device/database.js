// The device's IndexedDB, in the form that idb-keyval takes. Safari freezes a page that is left,
// and a transaction frozen with it would hold up every later page. So none outlives its page.

import { promisifyRequest } from "../../vendor/idb-keyval/idb-keyval.js";

const [NAME, STORE] = ["freecell", "players"];

/** @type {Promise<IDBDatabase> | undefined} */
let opening;
/** @type {Set<IDBTransaction>} */
const underWay = new Set();
/** @type {Promise<unknown> | undefined} While the page is left: settles when it is shown again. */
let returning;

addEventListener("pagehide", ({ persisted }) => {
  if (!persisted) return;
  returning = new Promise((resolve) => addEventListener("pageshow", resolve, { once: true }));
  returning.then(() => (returning = undefined));
  for (const transaction of underWay) {
    try {
      transaction.abort();
      underWay.delete(transaction);
    } catch {} // It is committing already.
  }
});

function open() {
  const request = indexedDB.open(NAME);
  request.onupgradeneeded = () => request.result.createObjectStore(STORE);
  const forget = () => (opening = undefined);
  const opened = promisifyRequest(request);
  opened.then((connection) => connection.addEventListener("close", forget), forget);
  return opened;
}

/** @type {import("../../vendor/idb-keyval/idb-keyval.js").UseStore} */
export async function database(mode, use) {
  opening ??= open();
  const connection = await opening;
  if (returning) await returning;
  const transaction = connection.transaction(STORE, mode);
  underWay.add(transaction);
  try {
    return await use(transaction.objectStore(STORE));
  } catch (error) {
    if (underWay.has(transaction)) throw error;
    return database(mode, use); // It was cut short above.
  } finally {
    underWay.delete(transaction);
  }
}
