// The fight's seats, and who is in them, as the GM's page knows them.

import { get, pause } from "../../api.js";
import { api } from "../session.js";
import { seats, update } from "../state.js";

const GLANCE_MS = 2500;
const GLANCES_WHEN_ALL_HERE = 3;

let asked = 0;

export async function refreshSeats() {
  const number = ++asked;
  const fresh = (await get(`${api}/seats`)).seats;
  if (number !== asked || JSON.stringify(fresh) === JSON.stringify(seats)) return;
  update({ seats: fresh });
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
