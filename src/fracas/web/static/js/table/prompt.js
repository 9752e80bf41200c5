// A pending prompt: a choice to make, or real dice to type in.

import { capital, h } from "../dom.js";
import { keypad } from "./keypad.js";
import { quote, say, view } from "./session.js";

/** `aside` goes beside the question, and `more` after its choices. */
export function promptPanel(aside, more) {
  const { who, question, dice } = view.pending;
  return [
    h(
      "header",
      h("h2", h("span.who", who), ": ", question),
      dice?.hint && h("p.muted", capital(dice.hint)),
      aside,
    ),
    dice ? keypad(dice) : choices(view.pending, more),
  ];
}

function choices(prompt, more) {
  const button = (choice, index) =>
    h(
      "button",
      {
        class: choice === prompt.default ? "primary" : "",
        "data-first": choice === prompt.default ? "" : null,
        "aria-keyshortcuts": index + 1,
        onclick: () => say(`answer ${quote(choice)}`),
      },
      capital(choice),
      index < 9 && h("kbd", { "aria-hidden": true }, String(index + 1)),
    );
  return h(".row", prompt.choices.map(button), more);
}
