import { h } from "../core/dom.js";
import { counted } from "../core/format.js";
import { ask } from "../core/overlays.js";
import { uploadFiles } from "../library/upload.js";

const workerURL = "/static/service-worker.js";

/** Lets other apps share files with the installed gallery. Browsers allow that only with TLS, or on this computer. */
export async function receiveSharedFiles() {
  if (!("serviceWorker" in navigator)) return;
  // The page's policy lets no text become a script's address, except through this.
  const rules = { createScriptURL: () => workerURL };
  const policy = /** @type {any} */ (window).trustedTypes?.createPolicy("service-worker", rules) ?? rules;
  // A browser refuses this under a certificate that it only tolerates, and the gallery works without it.
  navigator.serviceWorker.register(policy.createScriptURL(""), { scope: "/" }).catch(() => {});
  if (await caches.has("shared-files")) await offerSharedFiles();
}

/** Another site can send files to the service worker too, so nothing is added unasked. */
async function offerSharedFiles() {
  const cache = await caches.open("shared-files");
  const files = await Promise.all(
    (await cache.keys()).map(async (request) => {
      const details = new URL(request.url).searchParams;
      const content = (await (await cache.match(request))?.blob()) ?? "";
      return new File([content], details.get("name") || "shared", { lastModified: Number(details.get("modified")) });
    }),
  );
  const forget = () => caches.delete("shared-files");
  if (files.length === 0) return forget();
  const names = h("p", { class: "note" }, files.slice(0, 5).map(({ name }) => name).join(", "));
  const title = `Add ${counted(files.length, "file")} to your library?`;
  ask({ title, confirm: "Add", submit: () => uploadFiles(files) }, names).addEventListener("close", forget);
  return undefined;
}
