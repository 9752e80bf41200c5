// One seat in the Players dialog: its code, its link, and who is in it.

import { call } from "../../api.js";
import { ask, Dialog } from "../../dialog.js";
import { fill, h, icon, iconButton } from "../../dom.js";
import { setPrompts } from "../actions/habits.js";
import { seatName } from "./party.js";
import { onChange, seats } from "../state.js";
import { refreshSeats } from "./seats.js";
import { api, cardOf, colourOf, fightId, send } from "../session.js";

const nameOf = ({ screen, fighters }) =>
  screen ? "Screen" : seatName(fighters) || "No fighter left";

const unasked = (names) => names.filter((name) => (cardOf(name)?.prompts ?? "ask") !== "ask");

const askThem = (names) => send(setPrompts("ask", unasked(names)));

const onlyHere = (seat) => /^(127\.0\.0\.1|\[::1\]|localhost)$/.test(new URL(seat.link).hostname);

function code(seat) {
  const query = new URLSearchParams({ for: new URL(seat.link).host }); // a new address, a new image
  const src = `/ui/fights/${fightId}/seats/${seat.id}/code?${query}`;
  return h("img.code", { src, alt: `QR code for ${nameOf(seat)}` });
}

const status = ({ connected }) =>
  h(
    "span.chip",
    { class: connected ? "good" : "" },
    icon(connected ? "check" : "clock"),
    connected ? "Connected" : "Not connected",
  );

export function seatCard(seat, attempt) {
  const name = nameOf(seat);
  const show = {
    onclick: () => showSeat(seat),
    "aria-label": `Code and link for ${name}`,
    "data-key": seat.id,
  };
  return h(
    "li.seat",
    { class: colourOf(seat.fighters[0]) },
    h(
      "header",
      h("h4.grow", name),
      iconButton("trash", `Revoke the seat of ${name}`, () => revoke(seat)),
    ),
    onlyHere(seat)
      ? h("button", show, icon("link"), "Link")
      : h("button.enlarge", show, code(seat)),
    status(seat),
    unasked(seat.fighters).length > 0 &&
      h(
        "button.small",
        { onclick: () => attempt(() => askThem(seat.fighters)) },
        "Ask about reactions",
      ),
  );
}

function revoke(seat) {
  const warning = "Its link stops working at once. The fight is not changed.";
  const run = () => call("DELETE", `${api}/seats/${seat.id}`).then(refreshSeats);
  ask(`Revoke the seat of ${nameOf(seat)}?`, h("p", warning), "Revoke", run);
}

function showSeat(seat) {
  const dialog = new Dialog(nameOf(seat));
  const link = h("input", { value: seat.link, readOnly: true, onfocus: () => link.select() });
  const said = h("p.muted", { role: "status" });
  const presence = h("", { role: "status" });
  // Over plain http a browser has no navigator.clipboard.
  const copy = () => {
    link.focus();
    fill(said, document.execCommand("copy") ? "Copied." : "The link is selected: copy it.");
  };
  const draw = () => fill(presence, status(seats.find(({ id }) => id === seat.id) ?? {}));
  dialog.element.classList.add("seat-code");
  fill(
    dialog.body,
    onlyHere(seat)
      ? h("p.notice", "Until the table is open to the network, this link works only here.")
      : code(seat),
    presence,
    h(
      ".row",
      h("label.field.grow", h("span", "Link"), link),
      h("button", { onclick: copy }, icon("copy"), "Copy"),
      h("a.button", { href: seat.link, target: "_blank" }, "Open"),
    ),
    said,
  );
  draw();
  dialog.onClose(onChange(draw, "seats"));
  dialog.open();
}
