// The ledger: pick a party, say what happened, see what it does to each, and apply it.

import { get, post } from "../api.js";
import { $, fill, h, icon } from "../dom.js";
import { field, fieldGrid, markProblems } from "../fields.js";
import { prose, undo } from "./history.js";
import { brokenChip } from "./sheet.js";
import { CHARACTERS } from "./store.js";

const PAUSE_MS = 250;
const FEW = 9;
const FEW_WITHIN = 6;
const { game } = $("ledger").dataset;
const query = new URLSearchParams(location.search);
const { tools } = await get(`/ui/games/${game}/ledger`);
for (const each of tools) each.address = `/ui/games/${game}/ledger/${each.verb}`;
const ticked = new Set(query.getAll("party"));
let characters, tool, values, own, note, timer;
let latest = 0;

const party = () => characters.filter(({ id }) => ticked.has(id));
const unfolded = (specs, count) =>
  specs.map((spec, index) => ({ ...within(spec), basic: spec.basic || index < count }));
const within = (spec) => ({
  ...spec,
  fields: spec.fields && unfolded(spec.fields, FEW_WITHIN),
  item: spec.item && within(spec.item),
});

async function load() {
  const kept = await get(CHARACTERS, { game });
  characters = kept.characters.filter((one) => !one.deleted && !one.fault);
}

/** A tab for the fight, with those ticked whose names are in it. */
async function offerFight(id) {
  const { fighters } = await get(`/ui/fights/${id}/carry-back`);
  for (const one of characters) if (fighters.includes(one.sheet.name)) ticked.add(one.id);
  const fighter = { kind: "choice", choices: fighters, name: "fighter", label: "Fought as" };
  tools.unshift({
    verb: "fight",
    label: "Carry back",
    help: "Write what the fight did onto the characters. Each starts its next fight that way.",
    address: `/ui/fights/${id}/carry-back`,
    fields: [],
    each: [{ ...fighter, blank: "Itself" }],
  });
}

function send(apply) {
  const members = party().map(({ id, version }) => ({ id, version, own: own[id] }));
  return post(tool.address, { party: members, values, note, apply });
}

const changeList = (changes, done) =>
  h(
    "ul",
    changes.map((one) =>
      h(
        "li",
        h("h3", h("a", { href: `/characters/${one.id}` }, one.name), " ", brokenChip(one)),
        h("p", prose(one.what)),
        h("p.muted", prose(one.why)),
        done && h("a", { href: `/characters/${one.id}/edit` }, `Spend or edit ${one.name}`),
      ),
    ),
  );

/** Takes over the outcome: a preview that is still on its way is dropped. */
function show(title, ...content) {
  clearTimeout(timer);
  latest++;
  fill($("outcome"), h("h2", title), content);
}

/** The characters may have changed elsewhere, so they are read again before another try. */
const once = (run) => async (event) => {
  event.currentTarget.disabled = true;
  try {
    await run();
  } catch (error) {
    const again = h("button", { onclick: once(() => load().then(preview)) }, "Look again");
    show("Nothing was changed", h("p.notice.bad", error.message), again);
  }
};

async function apply() {
  const before = new Map(party().map(({ id, version }) => [id, version]));
  const { changes } = await send(true);
  const moved = changes.filter(({ id, version }) => version !== before.get(id));
  const onclick = once(async () => {
    await undo(moved.map(({ id, version }) => ({ id, version })));
    await load();
    show("Undone", h("p.muted", "The characters are as they were."));
  });
  await load();
  clear();
  show(
    "Applied",
    changeList(changes, true),
    moved.length > 0 && h("button", { onclick }, icon("undo"), "Undo"),
  );
  $("outcome").scrollIntoView({ block: "nearest" });
}

async function preview() {
  if (!party().length) return show("Outcome", h("p.muted", "Tick who is in the party."));
  const number = ++latest;
  const { changes, problems = [], message } = await send(false).catch((error) => error);
  if (number !== latest) return;
  const unmarked = markProblems($("inputs"), problems);
  const reasons = (unmarked.length ? unmarked : problems).map((problem) => problem.message);
  if (!changes) return show("Outcome", h("p.notice.warn", prose(reasons.join(" ") || message)));
  show("Outcome", changeList(changes), h("button.primary", { onclick: once(apply) }, "Apply"));
}

/** What is on show no longer matches the form, so it cannot be applied. */
function changed() {
  clearTimeout(timer);
  latest++;
  $("outcome").querySelector("button.primary")?.setAttribute("disabled", "");
  timer = setTimeout(preview, PAUSE_MS);
}

const panel = (title, ...content) =>
  h("section.panel.stack", { "aria-label": title }, h("h2", title), content);

function drawInputs() {
  const owns = h(".stack");
  const ownPanel = ({ id, sheet }) =>
    panel(
      sheet.name,
      fieldGrid(unfolded(tool.each, Infinity), (own[id] ??= {}), { changed, path: ["own", id] }),
    );
  const drawOwns = () => fill(owns, tool.each.length > 0 && party().map(ownPanel));
  const tick = ({ id, sheet }) =>
    field({ kind: "flag", label: sheet.name }, ticked.has(id), (on) => {
      ticked[on ? "add" : "delete"](id);
      drawOwns();
      changed();
    });
  const nobody = h("a", { href: `/new/${game}/character` }, "Make a character first.");
  const remark = field({ kind: "text", label: "Note for the history" }, note, (typed) => {
    note = typed;
    changed();
  });
  drawOwns();
  fill(
    $("inputs"),
    panel("Party", h(".party", characters.length ? characters.map(tick) : nobody)),
    panel(
      tool.label,
      h("p.muted", tool.help),
      tool.fields.length > 0 &&
        fieldGrid(unfolded(tool.fields, FEW), values, { changed, path: ["values"] }),
      remark,
    ),
    owns,
  );
}

function clear() {
  [values, own, note] = [{}, {}, undefined];
  drawInputs();
}

function draw() {
  tool = tools.find(({ verb }) => `#${verb}` === location.hash) ?? tools[0];
  const tab = (each) => {
    const onclick = () => location.replace(`#${each.verb}`);
    const properties = { onclick, "aria-pressed": each === tool, "data-key": each.verb };
    return h("button", properties, each.label);
  };
  fill($("tabs"), tools.map(tab));
  clear();
  show("Outcome");
  preview();
}

try {
  await load();
  if (query.has("fight")) await offerFight(encodeURIComponent(query.get("fight")));
  addEventListener("hashchange", draw);
  draw();
} catch (error) {
  show("Outcome", h("p.notice.bad", error.message));
}
