// The fight on this page: its latest view, and the one way to change it.

import { get, post } from "../api.js";
import { $, sideClass, toast } from "../dom.js";

const ENTRIES = 40;
const RETRY_MS = 1000;

export const fightId = $("table").dataset.fight;
export const api = `/api/v1/fights/${fightId}`;
export const game = await get(`/ui/games/${$("table").dataset.game}`);
export let view;

const watchers = new Set();
let entries = ENTRIES;
let sending = false;

/** Call `draw` on each new view, until the function that this gives is called. */
export function watch(draw) {
  watchers.add(draw);
  return () => watchers.delete(draw);
}

export async function refresh() {
  const fresh = await get(`/ui/fights/${fightId}`, { entries });
  const same = fresh.version === view?.version && fresh.log.length <= view.log.length;
  if (same || fresh.version < view?.version) return;
  view = fresh;
  for (const draw of watchers) draw();
}

export function showOlder() {
  entries += 2 * ENTRIES;
  return refresh();
}

/** Send a command on the version in view. A tap while one is on its way is turned down. */
export async function send(command) {
  if (sending) throw new Error("The last command is still on its way.");
  sending = true;
  try {
    await post(`${api}/commands`, { command, version: view.version });
    await refresh().catch(() => {}); // the command is stored, and the stream will catch up
  } catch (error) {
    if (error.status !== 409) throw error;
    await refresh();
    throw new Error("The fight changed just before this, so nothing was done. Look again.");
  } finally {
    sending = false;
  }
}

/** The same for a button on the page itself: a double tap acts once, and a refusal is a toast. */
export async function say(command) {
  if (!sending) await send(command).catch((error) => toast(error.message));
}

export const quote = (text) => `"${String(text).replace(/[\\"]/g, "\\$&")}"`;
export const cardOf = (name) => view.cards.find((card) => card.name === name);
export const sides = () => Object.keys(view.sides);
export const colourOf = (name) => cardOf(name) && sideClass(sides().indexOf(cardOf(name).side));

/** Follow the fight while the tab is in sight: a browser has only six connections to share. */
export function follow() {
  let stream, timer;
  const connect = () => {
    clearTimeout(timer);
    stream?.close();
    if (document.hidden) return;
    stream = new EventSource(`${api}/events`);
    stream.onmessage = ({ lastEventId }) => {
      $("offline").hidden = true;
      if (Number(lastEventId) > view.version) refresh().catch(retry);
    };
    stream.onerror = () => refresh().then(retry, retry);
  };
  const retry = (error) => {
    stream.close();
    $("offline").hidden = !error;
    $("offline").textContent = error?.status
      ? error.message
      : "Out of touch with the table. Reconnecting…";
    clearTimeout(timer);
    timer = setTimeout(connect, RETRY_MS);
  };
  document.addEventListener("visibilitychange", connect);
  connect();
}
