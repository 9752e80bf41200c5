// The fight's seats, and who is in them, as the GM's page knows them.

import { get, pause } from "../../api.js";
import { fill, h, icon } from "../../dom.js";
import { api } from "../session.js";

const GLANCE_MS = 2500;
const GLANCES_WHEN_ALL_HERE = 3;

export let seats = [];
export const seatWatchers = new Set();
/** How to redraw each element that tells of a player, without redrawing what is around it. */
const notes = new WeakMap();
let asked = 0;

export async function refreshSeats() {
  const number = ++asked;
  const fresh = (await get(`${api}/seats`)).seats;
  if (number !== asked || JSON.stringify(fresh) === JSON.stringify(seats)) return;
  seats = fresh;
  for (const element of document.querySelectorAll(".presence, [data-seated]"))
    notes.get(element)();
  for (const draw of seatWatchers) draw();
}

export async function followSeats() {
  for (let [known, glance] = [false, 0]; ; glance++, await pause(GLANCE_MS)) {
    const settled = seats.every((seat) => seat.connected) && glance % GLANCES_WHEN_ALL_HERE;
    if (document.hidden || (known && (settled || !seats.length))) continue;
    // The fight's own stream says when the table is out of touch.
    await refreshSeats().then(() => (known = true), Boolean);
  }
}

export const seatsOf = (name) => seats.filter((seat) => seat.fighters.includes(name));

/** `content` is told whether the fighter's player is connected. With no player it stays empty. */
function presence(selector, name, content) {
  const element = h(`${selector}.presence`);
  const draw = () => {
    const here = seatsOf(name).some((seat) => seat.connected);
    element.hidden = !seatsOf(name).length;
    element.classList.toggle("away", !here);
    fill(element, !element.hidden && [icon(here ? "phone" : "phone-off"), content(here)]);
  };
  notes.set(element, draw);
  draw();
  return element;
}

/** The element, hidden for as long as the fighter has a player. */
export function unlessSeated(name, element) {
  const draw = () => (element.hidden = seatsOf(name).length > 0);
  element.dataset.seated = "";
  notes.set(element, draw);
  draw();
  return element;
}

export const playerMark = (name) =>
  presence("p", name, (here) => (here ? "Player connected" : "Player away"));

export const awaited = (name, verb) =>
  presence("p", name, (here) =>
    here
      ? `Waiting for ${name}’s player, or ${verb} for them.`
      : `${name}’s player is not connected. You can ${verb} for them.`,
  );
