// Encounters being prepared. Each game's draft is kept in the browser until it is started.

import { get, post } from "./api.js";

const slot = (game) => `fracas.draft.${game}`;
const REPLACED = "fracas.draft.replaced";

export const savedDraft = (game) => JSON.parse(localStorage.getItem(slot(game)));
export const saveDraft = (draft) => localStorage.setItem(slot(draft.game), JSON.stringify(draft));
export const exampleDraft = (game, stem) =>
  get(`/ui/games/${game}/examples/${encodeURIComponent(stem)}`);

/** Open a draft in the form, which offers to bring back the one that it displaces. */
export function editDraft(draft) {
  sessionStorage.setItem(REPLACED, JSON.stringify(savedDraft(draft.game)));
  saveDraft(draft);
  location.assign(`/new/${draft.game}`);
}

export function takeReplacedDraft() {
  const draft = JSON.parse(sessionStorage.getItem(REPLACED));
  sessionStorage.removeItem(REPLACED);
  return draft;
}

export const forgetDraft = (game) => localStorage.removeItem(slot(game));

/** Start the fight, and give the address of its table. */
export const startDraft = async (draft) => `/fights/${(await post("/ui/drafts/start", draft)).id}`;

/** The files go as bytes, so that the server works out their encoding. */
export async function filesDraft(files) {
  const upload = (file) =>
    new Promise((resolve, reject) => {
      const reader = new FileReader();
      reader.onload = () => resolve({ name: file.name, content: reader.result.split(",")[1] ?? "" });
      reader.onerror = () => reject(new Error(`${file.name} cannot be read. Pick a file.`));
      reader.readAsDataURL(file);
    });
  return post("/ui/drafts/files", { files: await Promise.all([...files].map(upload)) });
}
