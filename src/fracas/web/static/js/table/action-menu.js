// Every action that a fighter has, by group.

import { Dialog, menuItem } from "../dialog.js";
import { fill, h } from "../dom.js";
import { openAction } from "./action.js";
import { game } from "./session.js";

const GROUPS = {
  attack: "Attacks",
  action: "Actions",
  points: "Points",
  check: "Checks",
  hazard: "Hazards",
};

/** `leave` is called as one is picked. */
export function actionGroups(name, menu, leave) {
  const row = (item) => {
    const action = game.actions[item.verb];
    const allowed = item.forms.find((form) => !form.refusal);
    const refusal = !allowed && item.forms[0]?.refusal;
    const pick = () => {
      leave();
      openAction(name, item, allowed ?? item.forms[0]);
    };
    return menuItem(action.label, action.help, pick, refusal && h("em", `Not now: ${refusal}`));
  };
  return Object.entries(GROUPS).map(([group, title]) => {
    const items = menu.filter((item) => game.actions[item.verb].group === group);
    return items.length > 0 && h("section", h("h3.eyebrow", title), h(".menu", items.map(row)));
  });
}

export function openActions(name, menu) {
  const dialog = new Dialog(`${name}: actions`, { wide: true });
  const groups = h(".stack");
  const matching = () => {
    const wanted = search.value.trim().toLowerCase();
    const by = (part) =>
      menu.filter((item) => game.actions[item.verb][part].toLowerCase().includes(wanted));
    return [...new Set([...by("label"), ...by("help")])];
  };
  const draw = () => {
    const found = matching();
    fill(
      groups,
      found.length
        ? actionGroups(name, found, () => dialog.close())
        : h("p.muted", "No action matches."),
    );
  };
  const onkeydown = (event) => {
    if (event.key !== "Enter" || !matching().length) return;
    event.preventDefault();
    const { label } = game.actions[matching()[0].verb];
    groups.querySelector(`[data-key="${CSS.escape(label)}"]`).click();
  };
  const search = h("input", {
    type: "search",
    placeholder: "Find an action",
    "aria-label": "Find an action",
    oninput: draw,
    onkeydown,
  });
  draw();
  fill(dialog.body, search, groups);
  dialog.open();
  if (matchMedia("(pointer: fine)").matches) search.focus();
}
