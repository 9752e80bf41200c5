// Offering what may come next on the command line, as the terminal does.

import { get } from "../../api.js";
import { fill, h } from "../../dom.js";
import { fightId } from "../session.js";

/** Gives `close()`, and `takes(event)`: true for a key that the open list has used. */
export function completion(input, list) {
  let [offers, place, asked, loading] = [[], 0, 0];

  function show(found, marked = -1) {
    [offers, place] = [found, marked];
    const option = ({ word, note }, index) =>
      h(
        "li",
        {
          id: `offer-${index}`,
          role: "option",
          "aria-selected": index === place,
          onmousedown: (event) => event.preventDefault(), // the line keeps the focus
          onclick: () => accept(index),
        },
        h("code", word),
        h("small", note),
      );
    fill(list, offers.map(option));
    list.hidden = !offers.length;
    input.ariaExpanded = !list.hidden;
    if (place < 0) input.removeAttribute("aria-activedescendant");
    else input.setAttribute("aria-activedescendant", `offer-${place}`);
    list.children[place]?.scrollIntoView({ block: "nearest" });
  }

  function close() {
    asked++;
    loading = undefined;
    show([]);
  }

  function look() {
    const typed = input.value;
    if (!typed.trim() || input.selectionStart < typed.length) return close();
    const number = ++asked;
    place = -1;
    loading = get(`/ui/fights/${fightId}/completions`, { typed })
      .catch(() => [])
      .then((found) => {
        if (number !== asked) return;
        loading = undefined;
        show(found);
      });
  }

  function accept(index) {
    input.value = offers[index].line;
    look();
  }

  /** A quick typist's Tab comes before the answer does. */
  async function acceptFirst() {
    const typed = input.value;
    await loading;
    if (offers.length && input.value === typed) accept(Math.max(0, place));
  }

  function takes({ key, shiftKey }) {
    const step = { ArrowUp: -1, ArrowDown: 1 }[key];
    if (key === "Tab" && !shiftKey && (loading || offers.length)) acceptFirst();
    else if (!offers.length) return false;
    else if (step) show(offers, Math.max(-1, Math.min(offers.length - 1, place + step)));
    else if (key === "Enter" && place >= 0) accept(place);
    else if (key === "Escape") close();
    else return false;
    return true;
  }

  input.addEventListener("input", look);
  input.addEventListener("blur", close);
  return { close, takes };
}
