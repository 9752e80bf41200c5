// Encounters being prepared. Each game's draft is kept in the browser until it is started.

import { get, post } from "./api.js";

const slot = (game) => `fracas.draft.${game}`;
const ARRIVAL = "fracas.arrival";

export const savedDraft = (game) => JSON.parse(localStorage.getItem(slot(game)));
export const saveDraft = (draft) => localStorage.setItem(slot(draft.game), JSON.stringify(draft));
export const exampleDraft = (game, stem) =>
  get(`/ui/games/${game}/examples/${encodeURIComponent(stem)}`);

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
export async function readFiles(files) {
  const upload = (file) =>
    new Promise((resolve, reject) => {
      const reader = new FileReader();
      reader.onload = () =>
        resolve({ name: file.name, content: reader.result.split(",")[1] ?? "" });
      reader.onerror = () => reject(new Error(`${file.name} cannot be read. Pick a file.`));
      reader.readAsDataURL(file);
    });
  return post("/ui/drafts/files", { files: await Promise.all([...files].map(upload)) });
}
