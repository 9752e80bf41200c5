// @ts-check
// Smart tactics on the stage: a suggestion with its reason, or a whole side played.

import { get } from "../../api.js";
import { $, h, icon } from "../../dom.js";
import { api, cardOf, quote, refresh, say } from "../session.js";
import { suggestion, update, view } from "../state.js";

async function suggest() {
  const { version } = view;
  update({ suggestion: { version } });
  try {
    const found = await get(`${api}/suggestion`);
    if (found.version !== view.version) return await refresh();
    update({ suggestion: found });
    $("take-advice")?.focus({ preventScroll: true });
  } catch (error) {
    update({ suggestion: { version, refusal: /** @type {Error} */ (error).message } });
  }
}

export function adviceButtons() {
  const { side } = cardOf(view.turn);
  return h(
    ".advice",
    h(
      "button.quiet.small",
      { onclick: suggest, "aria-keyshortcuts": "s", "data-key": "s", title: "Suggest (S)" },
      icon("bulb"),
      "Suggest",
    ),
    h(
      "button.quiet.small",
      { onclick: () => say(`auto ${quote(side)}`), "data-key": "auto" },
      icon("play"),
      h("span", `Play ${side}’${side.endsWith("s") ? "" : "s"} turns`),
    ),
  );
}

/** The place for a suggestion, which stands until the fight changes. */
export const suggested = () =>
  h(".stack", { role: "status" }, suggestion?.version === view.version && advice(suggestion));

/** @param {import("../state.js").Suggestion} suggestion */
function advice({ command, reason, refusal }) {
  if (refusal) return h("p.notice.warn", refusal);
  if (!command) return h("p.muted", "Weighing the odds…");
  return h(
    ".notice.suggestion",
    h(".grow", h("b", command === "next" ? "End turn" : command), h("p", reason)),
    h("button.primary", { id: "take-advice", onclick: () => say(command) }, "Do it"),
  );
}
