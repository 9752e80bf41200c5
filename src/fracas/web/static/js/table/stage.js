// What the table is waiting for: a turn, an answer, or the next fight.

import { $, capital, fill, h, icon } from "../dom.js";
import { openAction } from "./action.js";
import { openActions } from "./action-menu.js";
import { advice } from "./advice.js";
import { carryBack, nextFight } from "./gm.js";
import { promptPanel } from "./prompt.js";
import { cardOf, colourOf, game, say, view } from "./session.js";

const UP_FRONT = 6;

export function drawStage() {
  const stage = $("stage");
  const focused =
    stage.contains(document.activeElement) || document.activeElement === document.body;
  const state = view.pending ? "prompt" : view.over ? "over" : "turn";
  stage.className = `panel ${state} ${colourOf(view.pending?.who ?? view.turn) ?? ""}`;
  fill(stage, { prompt: promptPanel, over: ending, turn }[state]());
  if (focused && view.pending) stage.querySelector("[data-first]").focus({ preventScroll: true });
}

const keyed = (key, onclick) => ({ onclick, "aria-keyshortcuts": key, "data-key": key });

function turn() {
  const name = view.turn;
  const attack = view.menu[0]?.verb === "attack" ? view.menu[0] : undefined;
  const forms = attack?.forms.slice(0, UP_FRONT) ?? [];
  const left = name ? cardOf(name).actions_left : [];
  const done = forms.every((form) => form.refusal);
  const tactics = name && advice();
  const strike = (form, index) =>
    h(
      "button.attack",
      {
        ...keyed(String(index + 1), () => openAction(name, attack, form)),
        class: form.refusal ? "refused" : "primary",
        title: form.refusal || null,
      },
      icon("aim"),
      capital(form.label || "attack"),
      form.refusal && h("span.unseen", `(${form.refusal})`),
      h("kbd", { "aria-hidden": true }, String(index + 1)),
    );
  return [
    h(
      "header",
      h("h2", name ? [h("span.who", name), "’s turn"] : "Nobody’s turn"),
      left.length > 0 && h("p.muted", `Left: ${left.join(", ")}`),
      done && forms[0] && h("p.muted.why", forms[0].refusal),
      tactics?.buttons,
    ),
    h(
      ".row",
      forms.map(strike),
      name &&
        h(
          "button",
          keyed("m", () => openActions(name, view.menu)),
          "More actions",
          h("kbd", { "aria-hidden": true }, "M"),
        ),
      h(
        "button.end-turn",
        { ...keyed("n", () => say("next")), class: done ? "primary" : "" },
        "End turn",
        icon("next"),
        h("kbd", { "aria-hidden": true }, "N"),
      ),
    ),
    tactics?.place,
  ];
}

function ending() {
  return [
    h(
      "header",
      h(
        "h2",
        icon("flag"),
        view.winner ? ["Winner: ", h("span.who", view.winner)] : "The fight is over",
      ),
      h("p.muted", `In round ${view.round}`),
    ),
    h(
      ".row",
      h("button.primary", { onclick: nextFight }, "Next fight with the survivors"),
      game.has_ledger && h("button", { onclick: carryBack }, "Carry back to the characters"),
      h("button", { onclick: () => say("continue") }, "Play on"),
    ),
  ];
}
