import { apiURL, get } from "./api.js";
import { h, pause } from "./dom.js";

/** @type {(() => void)[]} */
const listeners = [];

/** @param {() => void} listener */
export function onChange(listener) {
  listeners.push(listener);
}

/** Says that the library has changed. After a change made here, this is quicker than the server's event. */
export function announceChange() {
  for (const listener of listeners) listener();
}

/**
 * Runs `work` once more after any number of calls, and rests between runs so that an import keeps most of the machine.
 * @param {() => Promise<unknown>} work
 */
export function coalesced(work) {
  let [isRunning, isWanted] = [false, false];
  return async () => {
    isWanted = true;
    if (isRunning) return;
    isRunning = true;
    try {
      while (isWanted) {
        isWanted = false;
        const start = performance.now();
        await work();
        await pause(Math.min(5000, 150 + 2 * (performance.now() - start)));
      }
    } finally {
      isRunning = false;
    }
  };
}

/** Follows the server's events, of which the first comes at once. */
export function watchLibrary() {
  const banner = h("div", { class: "offline", role: "status" }, "The gallery does not answer. Trying again…");
  /** @type {EventSource | undefined} */
  let events;
  let retry = 0;

  function connect() {
    events?.close();
    clearTimeout(retry);
    // A browser has six connections to a host, for all its tabs together.
    if (document.hidden && events) return;
    events = new EventSource(apiURL("events"));
    events.onmessage = () => {
      banner.remove();
      announceChange();
      if (document.hidden) events?.close();
    };
    events.onerror = () => {
      events?.close();
      // A stream does not tell why it failed. This leads to the sign-in page if the sign-in has ended.
      if (!banner.isConnected) get("account").catch(() => {});
      retry = setTimeout(() => {
        document.body.append(banner);
        connect();
      }, 2000);
    };
  }
  document.addEventListener("visibilitychange", connect);
  connect();
}
