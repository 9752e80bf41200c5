// Editing a fighter, in the new-fight form and at the table.

import { get } from "./api.js";
import { h, toast } from "./dom.js";
import { fieldGrid } from "./fields.js";

/** Its sheet, and its place at the table. */
export function fighterFields(game, fighter, context) {
  const [name, ...sheet] = game.sheet;
  const [count, ...placing] = game.placing;
  return fieldGrid([name, count, ...sheet, ...placing], fighter, context);
}

/** A list of the game's ready-made characters, if it has any. `picked` gets the sheet. */
export function cataloguePicker(game, picked) {
  if (!game.catalogue.length) return null;
  const onchange = () => {
    const name = select.value;
    select.value = "";
    get(`/ui/games/${game.id}/catalogue`, { name }).then(picked, (error) => toast(error.message));
  };
  const select = h(
    "select",
    { onchange, "aria-label": "Ready-made character" },
    new Option("Ready-made…", ""),
    game.catalogue.map((name) => new Option(name, name)),
  );
  return select;
}
