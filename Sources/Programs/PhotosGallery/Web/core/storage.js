// What the page remembers for convenience. A browser that forbids storage only forgets it.

/** @param {string} name */
export function recall(name) {
  try {
    return localStorage.getItem(`photokit-${name}`);
  } catch {
    return null;
  }
}

/**
 * @param {string} name
 * @param {string | null} value With null, it is forgotten.
 */
export function store(name, value) {
  try {
    if (value === null) localStorage.removeItem(`photokit-${name}`);
    else localStorage.setItem(`photokit-${name}`, value);
  } catch {
    // See above.
  }
}
