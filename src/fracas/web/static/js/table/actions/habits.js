// Sparing the GM the questions of fighters that nobody else plays.

import { complain, h } from "../../dom.js";
import { seatsOf } from "../seats/seats.js";
import { cardOf, quote, send, view } from "../session.js";

export const setPrompts = (habit, names) => `prompts ${habit} ${names.map(quote).join(" ")}`;

/** For a choice that is the GM's own to make: take its default, and its side's from now on. */
export function stopAsking() {
  const { who, dice } = view.pending;
  const side = cardOf(who)?.side;
  if (dice || !side || seatsOf(who).length) return null;
  const stop = async () => {
    const asked = (name) => cardOf(name).prompts === "ask" && !seatsOf(name).length;
    const names = view.sides[side].filter(asked);
    while (names.includes(view.pending?.who) && !view.pending.dice) {
      const { version } = view;
      await send(`answer ${quote(view.pending.default)}`);
      if (view.version === version) return; // out of touch
    }
    // No setting can be changed while a prompt waits.
    if (view.pending) throw new Error(`${side} will ask once more: another prompt is waiting.`);
    if (names.length) await send(setPrompts("never", names));
  };
  return h(
    "button.quiet.stop-asking",
    {
      onclick: () => stop().catch(complain),
      title: "They take each default from now on. The Table menu has them asked again.",
    },
    `Stop asking ${side}`,
  );
}
