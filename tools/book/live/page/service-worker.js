// Serves the copies that offline.js has kept. The network comes first, so a new edition still arrives.

const SITE = new URL(".", location);
const CACHE = `nim-course ${SITE.pathname}`;
const PATIENCE = 1000; // milliseconds

addEventListener("install", () => skipWaiting());
addEventListener("activate", (event) => event.waitUntil(clients.claim()));

addEventListener("fetch", (event) => {
  const { method, url } = event.request;
  const isOurs = url.startsWith(SITE) && !url.startsWith(`${SITE}lite/`); // JupyterLite has a worker of its own
  if (method === "GET" && isOurs) event.respondWith(answer(event.request));
});

async function answer(request) {
  const isPage = request.mode === "navigate";
  const address = isPage ? new URL(request.url).pathname.replace(/\/$/, "/index.html") : request.url;
  const kept = () => caches.match(address, { cacheName: CACHE, ignoreVary: true }).catch(() => undefined);
  // These never change. But the cache may be busy, and nobody who is online should wait for it.
  if (request.url.startsWith(`${SITE}_static/live/`)) {
    const found = await Promise.race([kept(), new Promise((resolve) => setTimeout(resolve, PATIENCE))]);
    if (found) return found;
  }
  const fresh = fetch(request, isPage ? { cache: "no-cache" } : undefined);
  return fresh.catch(async () => (await kept()) ?? Response.error());
}
