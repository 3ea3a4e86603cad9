const storageName = "photokit-key";

/** The token of the link that this page shows, if it is a guests' page. */
const linkToken = location.pathname.match(/^\/s\/([\w-]+)/)?.[1];

export const isGuest = linkToken !== undefined;

/**
 * Takes the key out of the address that the printed link or a sign-in led to, or else gives the one kept from then.
 * It is in this origin's storage because cookies are shared among all the ports of a host.
 * @returns {string}
 */
function loadKey() {
  if (linkToken) return linkToken.slice(linkToken.length >> 1);
  const given = new URLSearchParams(location.hash.slice(1)).get("key");
  if (given) history.replaceState(history.state, "", location.pathname + location.search);
  try {
    if (given) localStorage.setItem(storageName, given);
    return localStorage.getItem(storageName) ?? "";
  } catch {
    // A browser that forbids storage needs the link at each visit.
    return given ?? "";
  }
}

/** The half of the token that is not in the cookie. Every request to the API carries it. */
export const key = loadKey();
