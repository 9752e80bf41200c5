// @ts-check
// Whether a fighter's player is there, as the GM's page says it.

import { h, icon } from "../../dom.js";
import { seatsOf } from "./seats.js";

/**
 * Nothing, for a fighter with no player.
 * @param {string} name
 * @param {string} present
 * @param {string} absent
 */
function presence(name, present, absent) {
  const here = seatsOf(name).some((seat) => seat.connected);
  return (
    seatsOf(name).length > 0 &&
    h(
      "p.presence",
      { class: here ? "" : "away" },
      icon(here ? "phone" : "phone-off"),
      here ? present : absent,
    )
  );
}

/** @param {string} name */
export const playerMark = (name) => presence(name, "Player connected", "Player away");

/**
 * @param {string} name
 * @param {string} verb What the GM may do in the player's place.
 */
export const awaited = (name, verb) =>
  presence(
    name,
    `Waiting for ${name}’s player, or ${verb} for them.`,
    `${name}’s player is not connected. You can ${verb} for them.`,
  );
