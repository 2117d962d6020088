// Keeps a copy of the site, so that it opens with no network.

// The build fills in these three.
const EDITION = "";
const FILES = ["./"];
/** The second module, the alphabets and the like. Each is kept only once it is used. */
const LATER = ["./"];
/** The folders whose files work only together, and so are kept together. */
const WHOLE = /^\.\/(exports|sqlite|tracker)\//;

const worker = /** @type {ServiceWorkerGlobalScope} */ (/** @type {unknown} */ (self));
// One host may hold several copies of the site, and other people's caches too.
const FAMILY = `fingerspell ${worker.registration.scope} `;
const CACHE = FAMILY + EDITION;

// A new edition waits until the old one's tabs are closed, so that no page gets files of both.
worker.addEventListener("install", (event) => event.waitUntil(install()));

worker.addEventListener("activate", (event) => event.waitUntil(takeOver()));

worker.addEventListener("fetch", (event) => {
  const address = event.request.url.replace(/[?#].*/, "").replace(/\/index\.html$/, "/");
  const isAmong = (/** @type {string[]} */ files) =>
    event.request.method === "GET" && files.some((file) => new URL(file, worker.location.href).href === address);
  const kept = () => caches.match(address, { cacheName: CACHE });
  const isBeside = (/** @type {string} */ file) => {
    const own = new URL(file, worker.location.href);
    return WHOLE.test(file) ? address.startsWith(new URL(".", own).href) : address === own.href;
  };
  const keptLater = async () => (await kept()) ?? keep(LATER.filter(isBeside)).then(kept, kept);
  if (isAmong(FILES) || isAmong(LATER)) {
    event.respondWith((isAmong(LATER) ? keptLater() : kept()).then((found) => found ?? fetch(event.request)));
  }
});

/** An alphabet that has been used goes on working offline in a new edition. */
async function install() {
  const single = LATER.filter((file) => !WHOLE.test(file));
  const earlier = await Promise.all(single.map((file) => caches.match(file)));
  await keep([...FILES, ...single.filter((_, index) => earlier[index])]);
}

/**
 * All or none, so that a module's files are of one edition.
 * @param {string[]} files
 */
async function keep(files) {
  await (await caches.open(CACHE)).addAll(files.map((file) => new Request(file, { cache: "no-cache" })));
}

async function takeOver() {
  const outdated = (await caches.keys()).filter((name) => name.startsWith(FAMILY) && name !== CACHE);
  await Promise.all(outdated.map((name) => caches.delete(name)));
  await worker.clients.claim();
}
