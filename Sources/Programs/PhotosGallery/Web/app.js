import { coalesced, onChange, watchLibrary } from "./core/changes.js";
import { h, isTyping } from "./core/dom.js";
import { showError } from "./core/overlays.js";
import { onRoute } from "./core/router.js";
import { AnalysisPage } from "./finding/analysis.js";
import { PeoplePage } from "./finding/people-page.js";
import { matchesPerStep } from "./finding/ranking-bar.js";
import { showShortcuts } from "./library/shortcuts.js";
import { Sidebar } from "./library/sidebar.js";
import { askToUndo } from "./library/undo.js";
import { acceptDroppedFiles } from "./library/upload.js";
import { AccountPage } from "./pages/account.js";
import { AlbumsPage } from "./pages/albums.js";
import { DevicesPage } from "./pages/devices.js";
import { DuplicatesPage } from "./pages/duplicates.js";
import { PeriodsPage } from "./pages/periods.js";
import { SharingPage } from "./pages/sharing.js";
import { TimelinePage } from "./pages/timeline.js";
import { placesPageFor } from "./map/routes.js";
import { receiveSharedFiles } from "./phone/installing.js";
import { TabBar } from "./phone/tab-bar.js";

/** @typedef {import("./pages/page.js").Page} Page */

const sidebar = new Sidebar();
const tabBar = new TabBar(() => sidebar.focusSearch());
const main = h("main");
document.body.append(h("div", { id: "app" }, sidebar.element, sidebar.backdrop, main, tabBar.element));

/** @type {Page | undefined} */
let page;
let pageKey = "";

/** @param {URL} url */
function pageFor(url) {
  const [, kind, id = ""] = url.pathname.split("/");
  if (kind === "folders" || (kind === "albums" && !id)) return new AlbumsPage({ folder: id });
  if (kind === "duplicates") return new DuplicatesPage();
  if (kind === "analysis") return new AnalysisPage();
  if (kind === "people" && (!id || id === "hidden")) return new PeoplePage(id === "hidden");
  if (kind === "sharing") return new SharingPage();
  if (kind === "devices") return new DevicesPage();
  if (kind === "account") return new AccountPage();
  if (kind === "groups") return new AlbumsPage({ group: id });
  /** @type {import("./core/api.js").Query} */
  let query = { album: id || "library" };
  if (kind === "bursts") query = { burst: new URLSearchParams(`id=${id}`).get("id") ?? "" };
  if (kind === "people") query = { person: id };
  if (kind === "places") query = { place: url.searchParams.get("in") ?? "" };
  const [order, best] = ["order", "best"].map((name) => url.searchParams.get(name) ?? undefined);
  if (kind === "search") query = { search: url.searchParams.get("q") ?? "", order, best };
  if (kind === "like") query = { like: id, order, best: best ?? String(matchesPerStep) };
  const view = url.searchParams.get("view");
  return view === "years" || view === "months" ? new PeriodsPage(query, view) : new TimelinePage(query);
}

/**
 * @param {URL} url
 * @param {boolean} startsOver The view that is open was asked for again.
 */
async function route(url, startsOver = false) {
  // The viewer lies over a page, which stays as it is.
  const parameters = ["q", "in", "view", "date", "order", "best"].map((name) => url.searchParams.get(name));
  const key = JSON.stringify([url.pathname, ...parameters]);
  sidebar.mark(url);
  tabBar.mark(url);
  if (page && key === pageKey && !startsOver) return page.follow(url);
  page?.dispose();
  [page, pageKey] = [placesPageFor(url) ?? pageFor(url), key];
  main.replaceChildren(page.element);
  await page.start(url);
  if (page.parent?.kind === "folder") sidebar.reveal(page.parent.id).catch(showError);
}

document.addEventListener("keydown", (event) => {
  if (event.defaultPrevented || isTyping(event) || document.querySelector("dialog[open]")) return;
  if (event.key === "?") showShortcuts();
  else if (event.key === "z" && (event.ctrlKey || event.metaKey)) askToUndo();
  else if (event.key === "/" && !document.querySelector(".viewer")) sidebar.focusSearch();
  else if (!page?.handleKey(event)) return;
  event.preventDefault();
});

onRoute(route, () => page?.rememberPosition());
acceptDroppedFiles(() => page?.uploadAlbum);

// The photos come first. The rest grows with the library, and can wait for them.
route(new URL(location.href)).finally(() => {
  onChange(coalesced(async () => page?.refresh()));
  onChange(coalesced(() => sidebar.refresh()));
  watchLibrary();
  receiveSharedFiles().catch(showError);
});
