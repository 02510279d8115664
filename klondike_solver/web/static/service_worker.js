// Written by klondike-solver
// Serves a static site from the copy that downloads.js has kept. Only the page itself is asked of
// the host first. It names each other file by its content, so two exports are never mixed.

/** @typedef {Event & {request: Request, respondWith(response: Promise<Response>): void}} FetchEvent */

const PATIENCE_MS = 2500;
const HOME = new URL(".", location.href).href;
const KEPT = { cacheName: `klondike ${HOME}` };

/** @param {Request} request */
async function latestPage(request) {
  const kept = await caches.match(HOME, KEPT);
  if (!kept) return fetch(request);
  const stopper = new AbortController();
  const timer = setTimeout(() => stopper.abort(), PATIENCE_MS);
  try {
    const response = await fetch(request, { cache: "no-cache", signal: stopper.signal });
    await response.clone().blob(); // which fails if it is cut short
    return response.status < 500 ? response : kept;
  } catch {
    return kept;
  } finally {
    clearTimeout(timer);
  }
}

/** @param {Request} request */
const keptFile = async (request) => (await caches.match(request, KEPT)) ?? fetch(request);

addEventListener("fetch", (event) => {
  const fetching = /** @type {FetchEvent} */ (event);
  const { request } = fetching;
  const path = request.url.replace(HOME, "").replace(/[?#].*/, "");
  if (request.mode === "navigate" && ["", "index.html"].includes(path)) fetching.respondWith(latestPage(request));
  else if (/^app-[0-9a-f]+\//.test(path)) fetching.respondWith(keptFile(request));
});
