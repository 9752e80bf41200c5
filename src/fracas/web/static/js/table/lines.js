// @ts-check
// A browser has six connections to one host, for all its windows together, and a stream keeps one.
// So the windows queue for a few of them, and the rest ask again and again.

const PREFIX = "fracas.line.";
const STREAMS = 3;
const LEASE_MS = 4000;
const own = `${PREFIX}${Date.now()}.${Math.random()}`;

/** Renew this window's place in the queue, and say whether it may keep a stream open. */
export function mayStream() {
  try {
    if (document.hidden) return leave();
    localStorage.setItem(own, String(Date.now()));
    const keys = Object.keys(localStorage).filter((key) => key.startsWith(PREFIX));
    const lapsed = keys.filter((key) => Date.now() - Number(localStorage.getItem(key)) > LEASE_MS);
    for (const key of lapsed) localStorage.removeItem(key);
    return keys.filter((key) => key < own && !lapsed.includes(key)).length < STREAMS;
  } catch {
    return !document.hidden; // storage is switched off, as on some televisions
  }
}

function leave() {
  localStorage.removeItem(own);
  return false;
}

addEventListener("pagehide", leave);
