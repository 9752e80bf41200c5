// Typing table commands, as in the terminal.

import { Dialog } from "../../dialog.js";
import { $, fill, h } from "../../dom.js";
import { completion } from "./completion.js";
import { game, send, watch } from "../session.js";

export function setUpCommandLine() {
  const input = $("command");
  const offers = completion(input, $("completions"));
  const history = [];
  let place = 0;
  $("command-line").onsubmit = async (event) => {
    event.preventDefault();
    const command = input.value;
    offers.close();
    try {
      await send(command);
      place = history.push(command);
      if (input.value === command) input.value = "";
      fill($("command-error"));
    } catch (error) {
      fill($("command-error"), h("p.notice.bad", error.message));
    }
  };
  input.onkeydown = (event) => {
    if (offers.takes(event)) return event.preventDefault();
    if (event.key === "Escape") input.blur();
    const step = { ArrowUp: -1, ArrowDown: 1 }[event.key];
    if (!step || !history.length) return;
    event.preventDefault();
    place = Math.min(history.length, Math.max(0, place + step));
    input.value = history[place] ?? "";
  };
  watch(() => fill($("command-error")));
  $("command-help").onclick = openCommandHelp;
}

function openCommandHelp() {
  const dialog = new Dialog("Commands", { wide: true });
  fill(
    dialog.body,
    h("p.muted", "A command acts for whoever’s turn it is. Quote a name that could be misread."),
    h("p.muted", "Tab finishes a word."),
    h(
      "dl.commands",
      { tabIndex: 0 },
      game.verbs.map((verb) => [h("dt", h("code", verb.usage)), h("dd", verb.summary)]),
    ),
  );
  dialog.open();
}
