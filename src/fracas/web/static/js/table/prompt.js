// A pending prompt: a choice to make, or real dice to type in.

import { seat } from "../api.js";
import { capital, h, icon } from "../dom.js";
import { quote, say, view } from "./session.js";

const MOST_FACE_KEYS = 20;
const FEW_FACES = 3;
const DIGITS = [1, 2, 3, 4, 5, 6, 7, 8, 9, 0];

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

function keypad({ lowest, highest, count }) {
  const label = count === 1 ? "Face" : count ? `${count} faces` : "Faces, as they fell";
  // The keypad stands in for a phone's keyboard.
  const faces = h("input", { inputMode: "none", autocomplete: "off", "data-first": "" });
  faces.dataset.faces = "";
  const modifier = h("input", { placeholder: "+0", autocomplete: "off" });
  const answer = (what) =>
    say(`answer ${what} ${modifier.value.trim().replace(/^(?=[^+\-−])/, "+")}`);

  const byFace = highest - lowest < MOST_FACE_KEYS;
  const few = count > 0 && count <= FEW_FACES;
  const keys = byFace ? Array.from({ length: highest - lowest + 1 }, (_, n) => lowest + n) : DIGITS;
  const press = (key) => {
    const typed = () => faces.value.split(/\s+/).filter(Boolean).length;
    if (byFace && count === 1) faces.value = key;
    else if (!byFace) faces.value += key;
    else if (typed() !== count) faces.value += `${/\S$/.test(faces.value) ? " " : ""}${key}`;
    // A player confirms, since a slip would show everyone what it leads to.
    if (!seat && byFace && typed() === count) answer(faces.value);
  };
  const rubOut = () => (faces.value = faces.value.replace(byFace ? /\s*\S+\s*$/ : /.$/, ""));
  const key = (text, onclick, more) => h("button", { onclick, ...more }, text);
  const onsubmit = (event) => {
    event.preventDefault();
    answer(faces.value);
  };
  return h(
    "form.stack",
    { onsubmit },
    h(
      ".keypad",
      { role: "group", "aria-label": "Keypad" },
      keys.map((face) => key(String(face), () => press(face))),
      !byFace && count !== 1 && key("␣", () => press(" "), { "aria-label": "Next die" }),
      !(byFace && count === 1) && key("⌫", rubOut, { "aria-label": "Rub out" }),
    ),
    h(
      ".row",
      h("label.field.faces", { class: few ? "" : "many" }, h("span", label), faces),
      !seat && h("label.field.bonus", h("span", "Modifier"), modifier),
      h("button.primary", { type: "submit" }, "Enter"),
      h("button", { onclick: () => answer("roll") }, icon("d20"), "Roll for me"),
    ),
  );
}
