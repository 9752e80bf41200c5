// Every action that a fighter has, by group.

import { Dialog, menuItem } from "../../dialog.js";
import { fill, h } from "../../dom.js";
import { openAction } from "./action.js";
import { game } from "../session.js";

const GROUPS = {
  attack: "Attacks",
  action: "Actions",
  points: "Points",
  check: "Checks",
  hazard: "Hazards",
};

const refusalOf = ({ forms }) => (forms.every((form) => form.refusal) && forms[0]?.refusal) || "";

/** `leave` is called as one is picked. What the rules forbid just now comes last. */
export function actionGroups(name, menu, leave) {
  const row = (item) => {
    const action = game.actions[item.verb];
    const refusal = refusalOf(item);
    const pick = () => {
      leave();
      openAction(name, item, item.forms.find((form) => !form.refusal) ?? item.forms[0]);
    };
    return menuItem(action.label, action.help, pick, refusal && h("em", refusal));
  };
  const group = (title, items) =>
    items.length > 0 && h("section", h("h3.eyebrow", title), h(".menu", items.map(row)));
  const allowed = menu.filter((item) => !refusalOf(item));
  return [
    Object.entries(GROUPS).map(([kind, title]) =>
      group(
        title,
        allowed.filter((item) => game.actions[item.verb].group === kind),
      ),
    ),
    group("Not now", menu.filter(refusalOf)),
  ];
}

/** A search box over the menu, in which Enter picks the best match. `whole` draws it unsearched. */
export function actionFinder(name, menu, leave, whole = () => actionGroups(name, menu, leave)) {
  const groups = h(".stack", whole());
  const matching = () => {
    const wanted = search.value.trim().toLowerCase();
    const by = (part) =>
      menu.filter((item) => game.actions[item.verb][part].toLowerCase().includes(wanted));
    const begun = menu.filter((item) => item.verb.startsWith(wanted));
    const exact = begun.filter((item) => item.verb === wanted);
    return [...new Set([...exact, ...begun, ...by("label"), ...by("help")])];
  };
  const oninput = () => {
    if (!search.value.trim()) return fill(groups, whole());
    const found = matching();
    fill(
      groups,
      found.length ? actionGroups(name, found, leave) : h("p.muted", "No action matches."),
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
    "data-key": "search",
    oninput,
    onkeydown,
  });
  return [search, groups];
}

/** Not under a finger, where a keyboard would come up and cover the menu. */
export function focusFinder(dialog) {
  if (matchMedia("(pointer: fine)").matches) dialog.body.querySelector("[type=search]")?.focus();
}

export function openActions(name, menu) {
  const dialog = new Dialog(`${name}: actions`, { wide: true });
  fill(
    dialog.body,
    actionFinder(name, menu, () => dialog.close()),
  );
  focusFinder(dialog.open());
}
