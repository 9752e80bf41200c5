// Editing a fighter, in the new-fight form and at the table.

import { fieldGrid } from "./fields.js";

/** Its sheet, and its place at the table. */
export function fighterFields(game, fighter, context) {
  const [name, ...sheet] = game.sheet;
  const [count, ...placing] = game.placing;
  return fieldGrid([name, count, ...sheet, ...placing], fighter, context);
}
