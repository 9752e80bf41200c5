// Small forms inside the fighter's dialog.

import { h } from "../dom.js";
import { field } from "../fields.js";

export const section = (title, ...children) => h("section.stack", { key: title }, h("h3.eyebrow", title), children);

/** A row of controls with a button, which Enter presses. `command` gets what was typed. */
export function commandRow({ typed, run }, button, specs, command) {
  const data = (typed[button] ??= {});
  const control = (spec) => {
    const element = field(spec, data[spec.name], (value) => (data[spec.name] = value));
    element.querySelector("input, select").dataset.key = `${button} ${spec.name}`;
    return element;
  };
  const onclick = () =>
    run(
      () => command(data),
      () => delete typed[button],
    );
  const onkeydown = (event) => {
    if (event.key !== "Enter" || event.target.tagName !== "INPUT") return;
    event.preventDefault();
    onclick();
  };
  return h(
    ".row.command-row",
    { onkeydown },
    specs.map(control),
    h("button", { onclick, "data-key": button }, button),
  );
}
