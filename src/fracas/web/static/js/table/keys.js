// Playing by keyboard.

/** A key presses the button that names it in aria-keyshortcuts. */
export function shortcut(event) {
  if (document.querySelector("dialog[open]")) return;
  let key = event.key.toLowerCase();
  if (event.ctrlKey || event.metaKey) key = key === "z" && (event.shiftKey ? "r" : "u");
  // The box for dice has the focus all through a roll, and these two keys are no faces.
  const undoing = event.target.matches("[data-faces]") && ["u", "r"].includes(key);
  if (event.target.closest("input, select, textarea") && !undoing) return;
  if (!key || event.altKey || event.repeat) return;
  const control = document.querySelector(`[aria-keyshortcuts="${CSS.escape(key)}"]`);
  if (!control) return;
  event.preventDefault();
  control.focus();
  control.click();
}
