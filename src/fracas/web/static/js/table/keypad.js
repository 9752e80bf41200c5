// @ts-check
// Typing in real dice. What is typed stays in its form, which a redraw leaves alone.

import { seat } from "../api.js";
import { h, icon } from "../dom.js";
import { say } from "./session.js";

const MOST_FACE_KEYS = 20;
const FEW_FACES = 3;
const DIGITS = [1, 2, 3, 4, 5, 6, 7, 8, 9, 0];

/** @param {Event} event From the form or one of its buttons. */
const formOf = (event) =>
  /** @type {HTMLFormElement} */ (/** @type {Element} */ (event.target).closest("form"));

/**
 * @param {HTMLFormElement} form
 * @param {string} faces
 */
function answer(form, faces) {
  const modifier = form.bonus?.value.trim().replace(/^(?=[^+\-−])/, "+") ?? "";
  say(`answer ${faces} ${modifier}`);
}

/** @param {import("./state.js").Dice} dice */
export function keypad({ lowest, highest, count }) {
  const label = count === 1 ? "Face" : count ? `${count} faces` : "Faces, as they fell";
  const byFace = highest - lowest < MOST_FACE_KEYS;
  const few = count !== null && count > 0 && count <= FEW_FACES;
  const keys = byFace ? Array.from({ length: highest - lowest + 1 }, (_, n) => lowest + n) : DIGITS;

  /** @param {string} text */
  const pressing = (text) => (/** @type {HTMLFormElement} */ form) => {
    const { faces } = form;
    const typed = () => faces.value.split(/\s+/).filter(Boolean).length;
    if (byFace && count === 1) faces.value = text;
    else if (!byFace) faces.value += text;
    else if (typed() !== count) faces.value += `${/\S$/.test(faces.value) ? " " : ""}${text}`;
    // A player confirms, since a slip would show everyone what it leads to.
    if (!seat && byFace && typed() === count) answer(form, faces.value);
  };
  /** @param {HTMLFormElement} form */
  const rubOut = ({ faces }) => (faces.value = faces.value.replace(byFace ? /\s*\S+\s*$/ : /.$/, ""));
  /** @param {SubmitEvent} event */
  const onsubmit = (event) => {
    event.preventDefault();
    answer(formOf(event), formOf(event).faces.value);
  };
  // The keypad stands in for a phone's keyboard.
  const box = { inputMode: "none", autocomplete: "off", "data-first": "", "data-faces": "" };
  const bonus = { name: "bonus", placeholder: "+0", autocomplete: "off" };
  return h(
    "form.stack",
    { onsubmit },
    h(
      ".keypad",
      { role: "group", "aria-label": "Keypad" },
      keys.map(String).map((face) => key(face, pressing(face))),
      !byFace && count !== 1 && key("␣", pressing(" "), "Next die"),
      !(byFace && count === 1) && key("⌫", rubOut, "Rub out"),
    ),
    h(
      ".row",
      h(
        "label.field.faces",
        { class: few ? "" : "many" },
        h("span", label),
        h("input", { name: "faces", ...box }),
      ),
      !seat && h("label.field.bonus", h("span", "Modifier"), h("input", bonus)),
      h("button.primary", { type: "submit" }, "Enter"),
      key([icon("d20"), "Roll for me"], (form) => answer(form, "roll")),
    ),
  );
}

/**
 * @param {import("../patch.js").Child} text
 * @param {(form: HTMLFormElement) => void} press
 * @param {string} [label]
 */
function key(text, press, label) {
  const onclick = (/** @type {Event} */ event) => press(formOf(event));
  return h("button", { onclick, "aria-label": label }, text);
}
