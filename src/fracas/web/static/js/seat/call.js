// Getting a player's attention when the table is waiting for them.

import { $ } from "../dom.js";
import { mine, title, view } from "../table/session.js";

const BUZZ = { turn: [200, 100, 200], prompt: [120] };
let last = {};

/** What the table wants of this player: "turn", "prompt", or nothing. */
export function wanted() {
  if (view.pending) return mine(view.pending.who) && "prompt";
  return !view.over && !view.held && mine(view.turn) && "turn";
}

export function callPlayer() {
  const state = wanted();
  const { who, question, dice } = view.pending ?? {};
  const words = { turn: "Your turn", prompt: dice ? "Your roll" : "Your choice" }[state];
  document.title = `${words ? `▶ ${words} · ` : ""}${title()} · Fracas`;
  document.body.classList.toggle("wanted", Boolean(state));

  const turn = mine(view.turn) && `${view.round} ${view.turn}`;
  const prompt = state === "prompt" && `${who}: ${question}`;
  // Nobody needs calling back to the turn that they are in the middle of.
  const fresh = state === "turn" ? turn !== last.turn : prompt && prompt !== last.prompt;
  last = { turn: state === "turn" || turn === last.turn ? turn : false, prompt };
  if (!state) $("call").textContent = "";
  if (!fresh) return;
  $("call").textContent = prompt ? `${words}. ${prompt}` : `Your turn, ${view.turn}.`;
  navigator.vibrate?.(BUZZ[state]);
  if (prompt) for (const dialog of document.querySelectorAll("dialog[open]")) dialog.close();
}
