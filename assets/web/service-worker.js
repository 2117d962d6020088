// Keeps a copy of the site, so that it opens with no network.

// The build fills in these two.
const EDITION = "";
const FILES = ["./"];

const worker = /** @type {ServiceWorkerGlobalScope} */ (/** @type {unknown} */ (self));
// One host may hold several copies of the site, and other people's caches too.
const FAMILY = `fingerspell ${worker.registration.scope} `;
const CACHE = FAMILY + EDITION;

// A new edition waits until the old one's tabs are closed, so that no page gets files of both.
worker.addEventListener("install", (event) => {
  const requests = FILES.map((file) => new Request(file, { cache: "no-cache" }));
  event.waitUntil(caches.open(CACHE).then((cache) => cache.addAll(requests)));
});

worker.addEventListener("activate", (event) => event.waitUntil(takeOver()));

worker.addEventListener("fetch", (event) => {
  const address = event.request.url.replace(/[?#].*/, "").replace(/\/index\.html$/, "/");
  if (event.request.method === "GET" && FILES.some((file) => new URL(file, worker.location.href).href === address)) {
    event.respondWith(caches.match(address, { cacheName: CACHE }).then((kept) => kept ?? fetch(event.request)));
  }
});

async function takeOver() {
  const outdated = (await caches.keys()).filter((name) => name.startsWith(FAMILY) && name !== CACHE);
  await Promise.all(outdated.map((name) => caches.delete(name)));
  await worker.clients.claim();
}
