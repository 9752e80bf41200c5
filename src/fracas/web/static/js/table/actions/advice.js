// Smart tactics on the stage: a suggestion with its reason, or a whole side played.

import { get } from "../../api.js";
import { fill, h, icon } from "../../dom.js";
import { api, cardOf, quote, refresh, say, view } from "../session.js";

/** The two buttons, and the place for the suggestion. It lasts until the stage is next drawn. */
export function advice() {
  const { side } = cardOf(view.turn);
  const place = h(".stack", { role: "status" });

  async function suggest() {
    fill(place, h("p.muted", "Weighing the odds…"));
    try {
      const { version, command, reason } = await get(`${api}/suggestion`);
      if (version !== view.version) return await refresh();
      const take = h("button.primary", { onclick: () => say(command) }, "Do it");
      const words = h(".grow", h("b", command === "next" ? "End turn" : command), h("p", reason));
      fill(place, h(".notice.suggestion", words, take));
      take.focus({ preventScroll: true });
    } catch (error) {
      fill(place, h("p.notice.warn", error.message));
    }
  }

  const buttons = h(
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
  return { buttons, place };
}
