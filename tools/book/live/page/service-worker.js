// Serves the copies that offline.js has kept. The network comes first, so a new edition still arrives.

const SITE = new URL(".", location);
const CACHE = `nim-course ${SITE.pathname}`;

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
  const kept = await caches.match(address, { cacheName: CACHE, ignoreVary: true }).catch(() => undefined);
  if (kept && request.url.startsWith(`${SITE}_static/live/`)) return kept; // these never change
  return fetch(request, isPage ? { cache: "no-cache" } : undefined).catch(() => kept ?? Response.error());
}
