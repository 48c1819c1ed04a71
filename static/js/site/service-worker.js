/**
 * Opens the table and the help pages when the server does not answer. What it keeps is nobody's:
 * the games are in IndexedDB. /service-worker.js imports this, after saying what to keep.
 */

/** @type {any} */
const worker = globalThis;
/** @type {{cache: string, table: string, noConnection: string, pages: string[], files: string[]}} */
const { cache, table, noConnection, pages, files } = worker.offline;

const LEADS_TO_THE_TABLE = /^\/(deal\/([^/]+\/)?|daily\/([\d-]+\/)?|games\/[\da-f-]{36}\/)?$/;
// In a tunnel a request neither fails nor arrives.
const PATIENCE_MS = 5000;

/** The windows that show a kept page. Their files must be of the same version, and not wait. */
const keptWindows = new Set();

worker.addEventListener("install", (/** @type {any} */ event) => {
  // Where the browser allows it, a move never waits for this worker to wake.
  const condition = { requestMode: "cors", urlPattern: "/games/*" };
  event.addRoutes?.({ condition, source: "network" });
  const requests = [table, noConnection, ...pages, ...files].map(
    (path) => new Request(path, { credentials: "omit" }),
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
  if (request.method !== "GET") return;
  if (request.mode === "navigate") event.respondWith(page(request, path, event.resultingClientId));
  else if (files.includes(path)) event.respondWith(file(request, path, event.clientId));
});

async function forgetOlderPages() {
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
  const fetching = fetch(request).catch(() => null);
  const tooLate = new Promise((resolve) => standIn && setTimeout(resolve, PATIENCE_MS, null));
  const response = await Promise.race([fetching, tooLate]);
  // From 502 on, a proxy has no server behind it, or the server has no database.
  if (response && (response.status < 502 || !standIn)) return response;
  keptWindows.add(windowId);
  return (await kept(standIn ?? noConnection)) ?? (await fetching) ?? Response.error();
}

/** @type {(request: Request, path: string, windowId: string) => Promise<Response>} */
async function file(request, path, windowId) {
  const response = keptWindows.has(windowId) ? null : await fetch(request).catch(() => null);
  return response?.ok ? response : ((await kept(path)) ?? response ?? fetch(request));
}
