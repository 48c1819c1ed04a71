/**
 * Opens the table and the help pages when the server does not answer. These offline pages hold no
 * player's data, which is in IndexedDB. /service-worker.js lists them, then imports this.
 */

/** @type {any} */
const worker = globalThis;
/**
 * @type {{cache: string, headers: Record<string, string>, table: string, noConnection: string,
 *   pages: string[], files: string[]}}
 */
const { cache, headers, table, noConnection, pages, files } = worker.offline;

const LEADS_TO_THE_TABLE = /^\/(deal\/([^/]+\/)?|daily\/([\d-]+\/)?|games\/[\da-f-]{36}\/)?$/;
// In a tunnel a request neither fails nor arrives.
const PATIENCE_MS = 5000;

/** Windows that show an offline page. Their files come from the cache too, to match it. */
const keptWindows = new Set();

worker.addEventListener("install", (/** @type {any} */ event) => {
  // Where the browser allows it, a move never waits for this worker to wake.
  const condition = { requestMode: "cors", urlPattern: "/games/*" };
  event.addRoutes?.({ condition, source: "network" });
  const requests = [table, noConnection, ...pages, ...files].map(
    (path) => new Request(path, { credentials: "omit", headers }),
  );
  event.waitUntil(caches.open(cache).then((store) => store.addAll(requests)));
  worker.skipWaiting();
});

worker.addEventListener("activate", (/** @type {any} */ event) => {
  event.waitUntil(forgetOlderPages());
});

worker.addEventListener("fetch", (/** @type {any} */ event) => {
  const { request } = event;
  const path = new URL(request.url).pathname;
  if (request.mode !== "navigate") {
    if (files.includes(path)) event.respondWith(file(request, path, event.clientId));
  } else if (request.method === "GET") {
    event.respondWith(page(request, path, event.resultingClientId));
  } else if (request.cache === "only-if-cached") {
    // Back, to a refused form. If the browser has not kept that page, it gets a fresh one.
    event.respondWith(fetch(request).catch(() => Response.redirect(request.url, 303)));
  } else {
    event.respondWith(fetch(request).catch(() => stayOnTheForm(request)));
  }
});

async function forgetOlderPages() {
  // After another change of language, the next worker may be filling its cache already.
  if (worker.registration.installing) return;
  const older = (await caches.keys()).filter(
    (name) => name.startsWith("offline-") && name !== cache,
  );
  await Promise.all(older.map((name) => caches.delete(name)));
}

/** @param {string} path */
const kept = (path) => caches.match(path, { cacheName: cache, ignoreVary: true });

/** @type {(request: Request, path: string, windowId: string) => Promise<Response>} */
async function page(request, path, windowId) {
  const standIn = LEADS_TO_THE_TABLE.test(path) ? table : pages.find((each) => each === path);
  // The redirect from a refused form keeps its cache mode.
  const mode = request.cache === "only-if-cached" ? { cache: "no-cache" } : undefined;
  const fetching = fetch(request, /** @type {RequestInit} */ (mode)).catch(() => null);
  const tooLate = new Promise((resolve) => setTimeout(resolve, PATIENCE_MS));
  let response = await Promise.race([fetching, tooLate]);
  // Some pages are only slow, such as the export of a long history.
  if (response === undefined && !standIn) {
    response = await Promise.race([fetching, isServerThere().then((is) => (is ? fetching : null))]);
  }
  // From 502 on, a proxy has no server behind it, or the server has no database.
  if (response && (response.status < 502 || !standIn)) return response;
  keptWindows.add(windowId);
  return (await kept(standIn ?? noConnection)) ?? (await fetching) ?? Response.error();
}

const isServerThere = () =>
  fetch(noConnection, { cache: "no-store", signal: AbortSignal.timeout(PATIENCE_MS) }).then(
    () => true,
    () => false,
  );

/**
 * A browser that gets "No Content" stays where it is, so nothing that was typed is lost.
 * @param {Request} request
 */
async function stayOnTheForm({ referrer }) {
  /** @type {{url: string, postMessage: (message: string) => void}[]} */
  const windows = await worker.clients.matchAll({ includeUncontrolled: true });
  const senders = windows.filter(({ url }) => url.split("#")[0] === referrer);
  for (const sender of senders) sender.postMessage("form not sent");
  if (senders.length) return new Response(null, { status: 204 });
  return (await kept(noConnection)) ?? Response.error();
}

/** @type {(request: Request, path: string, windowId: string) => Promise<Response>} */
async function file(request, path, windowId) {
  const response = keptWindows.has(windowId) ? null : await fetch(request).catch(() => null);
  return response?.ok ? response : ((await kept(path)) ?? response ?? fetch(request));
}
