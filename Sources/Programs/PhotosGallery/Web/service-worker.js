// Takes the files that another app shares with the installed gallery. It caches nothing else, and has no token: the
// page asks the person, and then uploads them.

/**
 * Keeps a form's files for the page, in place of any earlier ones, and opens the page.
 * @param {Request} request
 */
async function keepSharedFiles(request) {
  const files = (await request.formData()).getAll("files").filter((part) => part instanceof File);
  await caches.delete("shared-files");
  const cache = await caches.open("shared-files");
  for (const [number, file] of /** @type {File[]} */ (files).entries()) {
    const details = new URLSearchParams({ name: file.name, modified: String(file.lastModified) });
    await cache.put(`/received/${number}?${details}`, new Response(file));
  }
  return Response.redirect("/", 303);
}

self.addEventListener("fetch", (/** @type {any} */ event) => {
  const { method, url } = event.request;
  if (method === "POST" && new URL(url).pathname === "/receive") event.respondWith(keepSharedFiles(event.request));
});

self.addEventListener("install", (/** @type {any} */ event) => {
  // Where the browser allows it, the gallery's other requests do not wait for this worker.
  const routes = { condition: { requestMethod: "GET" }, source: "network" };
  event.waitUntil(Promise.all([event.addRoutes?.(routes), /** @type {any} */ (self).skipWaiting()]));
});
