// Encounters being prepared. Each game's draft is kept in the browser until it is started.

import { get, post } from "./api.js";
import { $ } from "./dom.js";

const slot = (game) => `fracas.draft.${game}`;
const ARRIVAL = "fracas.arrival";

const savedDraft = (game) => JSON.parse(localStorage.getItem(slot(game)));
export const saveDraft = (draft) => localStorage.setItem(slot(draft.game), JSON.stringify(draft));
export const exampleDraft = (game, stem) =>
  get(`/ui/games/${game}/examples/${encodeURIComponent(stem)}`);

const blankSide = (name) => ({ name, fighters: [{}] });
export const blankDraft = (game) => ({ game, sides: ["Heroes", "Foes"].map(blankSide) });

/** What the game's form holds, with two sides at least. */
export function currentDraft(game) {
  const draft = savedDraft(game) ?? blankDraft(game);
  if (draft.sides.length < 2) {
    draft.sides.push(blankSide(draft.sides[0]?.name === "Foes" ? "Heroes" : "Foes"));
  }
  return draft;
}

/** A side's fighters with one more, and without those that are still blank. */
export const joined = (fighters, added) => [
  ...fighters.filter((fighter) => Object.keys(fighter).length),
  added,
];

/** Open a draft in the form, with any notes on how its files were read. */
export function editDraft(draft, notes = []) {
  sessionStorage.setItem(ARRIVAL, JSON.stringify({ replaced: savedDraft(draft.game), notes }));
  saveDraft(draft);
  location.assign(`/new/${draft.game}`);
}

/** Those notes, and the draft that was displaced. They are given once. */
export function takeArrival() {
  const arrival = JSON.parse(sessionStorage.getItem(ARRIVAL));
  sessionStorage.removeItem(ARRIVAL);
  return arrival ?? { notes: [] };
}

export const forgetDraft = (game) => localStorage.removeItem(slot(game));

/** Start the fight, and give the address of its table. */
export const startDraft = async (draft) => `/fights/${(await post("/ui/drafts/start", draft)).id}`;

/** The files go as bytes, so that the server works out their encoding. */
export function uploads(files) {
  const upload = (file) =>
    new Promise((resolve, reject) => {
      const reader = new FileReader();
      reader.onload = () =>
        resolve({ name: file.name, content: reader.result.split(",")[1] ?? "" });
      reader.onerror = () => reject(new Error(`${file.name} cannot be read. Pick a file.`));
      reader.readAsDataURL(file);
    });
  return Promise.all(files.map(upload));
}

/** Call `take` with the files that are picked on this page, or dropped anywhere on it. */
export function onFiles(take) {
  $("pick-files").onclick = () => $("files").click();
  $("files").onchange = () => {
    const files = [...$("files").files];
    $("files").value = "";
    if (files.length) take(files);
  };
  addEventListener("dragover", (event) => event.preventDefault());
  addEventListener("drop", (event) => {
    const files = [...event.dataTransfer.files];
    if (files.length || event.target.tagName !== "TEXTAREA") event.preventDefault();
    if (files.length) take(files);
  });
}
