// The table page.

import { $, toast } from "../dom.js";
import { drawCards, drawOrder } from "./cards.js";
import { setUpCommandLine } from "./command-line.js";
import { openTableMenu } from "./gm.js";
import { drawLog } from "./log.js";
import { setUpMeter } from "./meter.js";
import { follow, refresh, say, view, watch } from "./session.js";
import { drawStage } from "./stage.js";

function drawBar() {
  $("table").dataset.version = view.version;
  $("round").textContent = view.round ? `Round ${view.round}` : "Initiative";
  $("undo").disabled = !view.can_undo;
  $("redo").disabled = !view.can_redo;
}

/** A key presses the button that names it in aria-keyshortcuts. */
function shortcut(event) {
  if (event.target.closest("input, select, textarea") || document.querySelector("dialog[open]"))
    return;
  let key = event.key.toLowerCase();
  if (event.ctrlKey || event.metaKey) key = key === "z" && (event.shiftKey ? "r" : "u");
  if (!key || event.altKey || event.repeat) return;
  const control = document.querySelector(`[aria-keyshortcuts="${CSS.escape(key)}"]`);
  if (!control) return;
  event.preventDefault();
  control.focus();
  control.click();
}

for (const draw of [drawBar, drawOrder, drawStage, drawCards, drawLog]) watch(draw);
try {
  await refresh();
  $("undo").onclick = () => say("undo");
  $("redo").onclick = () => say("redo");
  $("table-menu").onclick = openTableMenu;
  addEventListener("keydown", shortcut);
  setUpCommandLine();
  setUpMeter();
  follow();
} catch (error) {
  toast(error.message, { label: "Reload", run: () => location.reload() });
}
