// sandtable-offline.js, which keeps a hosted page for when its host cannot be reached. Its scope is that page's address.

// TypeScript cannot have a worker's types beside a page's.
interface WorkerEvent {
  request: Request;
  waitUntil(work: Promise<unknown>): void;
  respondWith(response: Promise<Response>): void;
}
declare const self: {
  registration: { scope: string };
  skipWaiting(): Promise<void>;
  addEventListener(name: "install" | "fetch", listener: (event: WorkerEvent) => void): void;
};

const page = self.registration.scope;
const cacheName = "sandtable";
/** In milliseconds. A host that is slower has its version shown at the next visit. */
const mostWait = 3000;

/** Throws unless the host gives the page, which is then kept. */
async function refresh(): Promise<Response> {
  const response = await fetch(page, { cache: "no-cache", redirect: "error" });
  if (!response.ok) throw new Error(`the host answers ${response.status}`);
  await (await caches.open(cacheName)).put(page, response.clone());
  return response;
}

async function newestWithinReach(fresh: Promise<Response>, request: Request): Promise<Response> {
  const kept = await caches.match(page, { cacheName });
  if (!kept) return fresh.catch(() => fetch(request));
  return Promise.race([
    fresh.catch(() => kept),
    new Promise<Response>((resolve) => {
      setTimeout(resolve, mostWait, kept);
    }),
  ]);
}

self.addEventListener("install", (event) => event.waitUntil(refresh().then(() => self.skipWaiting())));

self.addEventListener("fetch", (event) => {
  // The scope also covers the host's other pages below this one.
  if (event.request.mode !== "navigate" || event.request.url.replace(/[?#].*/, "") !== page) return;
  const fresh = refresh();
  event.waitUntil(Promise.allSettled([fresh]));
  event.respondWith(newestWithinReach(fresh, event.request));
});

export {};
