// Keeps a copy of this page, and of each file that it fetches, for service-worker.js to use offline.

import { idle } from "./dom.js";
import { SITE, addressOf, sharedNames } from "./files.js";

const CACHE = `nim-course ${SITE.pathname}`;
const NEEDS = "?needs"; // after a page's address, for the list of the files that it may use

const page = new URL(location.pathname.replace(/\/$/, "/index.html"), location).href;
const isOurs = (address) => address.startsWith(`${SITE}_`); // in _static or _images

export async function keepForOffline() {
  if (!navigator.serviceWorker || !location.protocol.startsWith("http")) return;
  await idle();
  // An insecure page or a private window may refuse. The site then works as any other does.
  const worker = await navigator.serviceWorker.register(new URL("service-worker.js", SITE)).catch(() => null);
  if (!worker) return;
  const wanted = new Set();
  function want(addresses) {
    const added = addresses.filter((address) => isOurs(address) && !wanted.has(address));
    for (const address of added) wanted.add(address);
    // Without the lock, one tab could clear away the files that another is still adding.
    if (added.length) navigator.locks.request(CACHE, () => keep([...wanted])).catch(console.warn);
  }
  const fetched = (entries) => entries.map((entry) => entry.name);
  want([...fetched(performance.getEntriesByType("resource")), ...[...document.images].map((image) => image.src)]);
  new PerformanceObserver((list) => want(fetched(list.getEntries()))).observe({ type: "resource" });
}

// The page goes in last, so that an interruption leaves the earlier copy whole.
async function keep(addresses) {
  const cache = await caches.open(CACHE);
  async function add(address, from = address) {
    const response = await fetch(from, { cache: "force-cache" });
    if (response.ok) await cache.put(address, response);
  }
  await Promise.all(addresses.map(async (address) => (await cache.match(address)) || add(address)));
  await add(page, location.href);
  const needs = [page, ...addresses, ...sharedNames().map(addressOf)];
  await cache.put(page + NEEDS, new Response(JSON.stringify(needs)));
  await clearUnneeded(cache);
}

async function clearUnneeded(cache) {
  const addresses = (await cache.keys()).map((request) => request.url);
  const lists = addresses.filter((address) => address.endsWith(NEEDS));
  const needs = await Promise.all(lists.map(async (list) => (await cache.match(list)).json()));
  const needed = new Set([...lists, ...needs.flat()]);
  await Promise.all(addresses.filter((address) => !needed.has(address)).map((address) => cache.delete(address)));
}
