"""How soon the new-fight form answers, in Chromium, once the table is warm.

    python benchmarks/browser.py [GAME ...]

Each game's 4-against-4 from `encounters/` is opened in the form of a real `fracas serve`, and
forecast once. Each edit then gives one fighter a value that the server has not seen, and the page
times it from the edit to a forecast good to a point. Last, it times Balance, by power to 75%.
"""

import shutil
import sys
from pathlib import Path
from statistics import median

from playwright.sync_api import Page, sync_playwright
from table import served

import fracas
from fracas.web.views.drafts import draft_of

ENCOUNTERS = Path(__file__).parent / "encounters"
EDITS = {
    "blues": ("Prowess", "7"),
    "hero": ("Toughness", "9"),
    "rough-magic": ("Agility", "4"),
    "stars": ("Energy", "11"),
    "worlds": ("Brawling", "Ou"),
}
EDITED_FIGHTERS = 3
FORECAST_TARGET, BALANCE_TARGET = 1.0, 10.0

TIMED = """async (control, [value, done]) => {
  const start = performance.now();
  if (value === null) control.click();
  else {
    control.value = value;
    for (const kind of ["input", "change"]) control.dispatchEvent(new Event(kind));
  }
  while (!document.querySelector(done)) await new Promise((go) => setTimeout(go, 10));
  return (performance.now() - start) / 1000;
}"""
FORECAST_DONE = "#forecast[aria-busy=false]"


def timed_edit(page: Page, index: int, label: str, value: str) -> float:
    """Seconds, or infinity if the forecast never came within a point."""
    control = page.locator(".fighter").nth(index).get_by_label(label, exact=True).first
    assert control.input_value() != value, f"{label} is {value} already"
    seconds = control.evaluate(TIMED, [value, FORECAST_DONE])
    assert control.input_value() == value, f"{label} does not take {value}"
    return seconds if "from 10,000 fights" in page.inner_text("#forecast") else float("inf")


def measure(page: Page, game: str) -> bool:
    draft = draft_of(fracas.load(ENCOUNTERS / f"{game}.yaml"))
    page.evaluate("async (d) => (await import('/static/js/drafts.js')).saveDraft(d)", draft)
    page.goto(f"/new/{game}")
    page.wait_for_selector(FORECAST_DONE)
    edits = [timed_edit(page, index, *EDITS[game]) for index in range(EDITED_FIGHTERS)]
    button = page.get_by_role("button", name="Balance", exact=True)
    balance = button.evaluate(TIMED, [None, ".balancer .notice"])
    if " win " not in page.inner_text(".balancer .notice"):  # it was refused
        balance = float("inf")
    ratios = max(edits) / FORECAST_TARGET, balance / BALANCE_TARGET
    print(
        f"{game:<14}{median(edits):>10.2f} s{max(edits):>8.2f} s{ratios[0]:>8.2f}"
        f"{balance:>10.2f} s{ratios[1]:>8.2f}{'' if max(ratios) <= 1 else '  missed'}",
        flush=True,
    )
    return max(ratios) <= 1


def main() -> int:
    print(f"{'game':<14}{'median edit':>12}{'slowest':>10}{'ratio':>8}{'balance':>12}{'ratio':>8}")
    with served() as client, sync_playwright() as playwright:
        path = shutil.which("chromium") or shutil.which("google-chrome")
        browser = playwright.chromium.launch(executable_path=path)
        page = browser.new_page(base_url=str(client.base_url))
        page.set_default_timeout(300_000)
        page.goto("/?key=bench")
        met = [measure(page, game) for game in sys.argv[1:] or EDITS]
    print(f"Ratios are to the targets: {FORECAST_TARGET:g} s and {BALANCE_TARGET:g} s.")
    return 0 if all(met) else 1


if __name__ == "__main__":
    sys.exit(main())
