// The new-fight form. Each edit fires "draft" on the document, with the draft as its detail.

import { get, post } from "../api.js";
import { $, fill, fold, h, toast } from "../dom.js";
import {
  blankDraft,
  currentDraft,
  editDraft,
  forgetDraft,
  saveDraft,
  startDraft,
  takeArrival,
} from "../drafts.js";
import { field, fieldGrid } from "../fields.js";
import { setUpForecast } from "./forecast.js";
import { review } from "./review.js";
import { drawSides } from "./sides.js";

const game = await get(`/ui/games/${$("draft").dataset.game}`);
const draft = currentDraft(game.id);

const announce = () => document.dispatchEvent(new CustomEvent("draft", { detail: draft }));

function changed() {
  saveDraft(draft);
  announce();
}

function setting(name, spec) {
  const set = (value) => {
    draft[name] = value;
    changed();
  };
  return field(spec, draft[name], set, { path: [name] });
}

function drawSettings() {
  draft.options ??= {};
  const options = game.options.map((spec) => ({ ...spec, basic: true }));
  const order = {
    kind: "list",
    item: { kind: "text" },
    label: "Fixed order",
    help: "Every fighter’s name, first to last. Leave it empty to roll initiative.",
  };
  const rulings = fold(
    "rulings",
    options.length ? "Rule options and turn order" : "Turn order",
    h(
      ".with-help.stack",
      fieldGrid(options, draft.options, { changed, path: ["options"] }),
      setting("order", order),
    ),
  );
  rulings.open = Boolean(draft.order?.length || Object.keys(draft.options).length);
  fill(
    $("settings"),
    h(
      ".row",
      setting("title", { kind: "text", label: "Title" }),
      setting("real_dice", { kind: "flag", label: "Real dice, from initiative on" }),
    ),
    rulings,
  );
}

/** A listener that runs only if the draft is sound, and otherwise shows what is wrong. */
const ifSound = (run) => async (event) => {
  event.preventDefault();
  $("start").disabled = true;
  try {
    if (await review(draft, { insist: true })) await run();
  } catch (error) {
    toast(error.message);
  }
  $("start").disabled = false;
};

$("draft").onsubmit = ifSound(async () => {
  const table = await startDraft(draft);
  forgetDraft(game.id);
  location.assign(table);
});
$("download").onclick = ifSound(async () => {
  const { text } = await post("/ui/drafts/text", draft);
  const href = URL.createObjectURL(new Blob([text], { type: "application/yaml" }));
  h("a", { href, download: `${draft.title || "encounter"}.yaml` }).click();
});
$("start-over").onclick = () => editDraft(blankDraft(game.id));
$("game").onchange = () => location.assign(`/new/${$("game").value}`);

drawSettings();
drawSides(game, draft, changed);
setUpForecast(draft, () => (drawSettings(), drawSides(game, draft, changed), changed()));
announce();
$("start").disabled = false;

const { replaced, notes } = takeArrival();
fill($("notes"), notes.length > 0 && h("p.notice.warn", notes.join("\n")));
if (replaced?.sides.some((side) => side.fighters.some((fighter) => fighter.name))) {
  toast("This replaced your earlier draft.", {
    label: "Bring it back",
    run: () => editDraft(replaced),
  });
}
