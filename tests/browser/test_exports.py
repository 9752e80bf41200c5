"""Backing up and moving, from the home page."""

from contextlib import closing

import pytest
from playwright.sync_api import expect

from fracas.store.database import Database
from tests.web.serving import duel

pytestmark = pytest.mark.browser

DROP = """text => {
  const dataTransfer = new DataTransfer();
  dataTransfer.items.add(new File([text], "renamed.txt"));
  document.body.dispatchEvent(new DragEvent("drop", { dataTransfer, bubbles: true }));
}"""


def downloaded(page, button):
    with page.expect_download() as caught:
        page.get_by_role("button", name=button).click()
    return caught.value.suggested_filename, caught.value.path().read_text(encoding="utf-8")


def test_a_gm_exports_and_drops_the_file_back_on_the_page(server, page):
    fight = server.api.post("/api/v1/fights", json=duel(title="<b>Yard</b>")).headers["Location"]
    for version, command in enumerate(("note one", "note two"), 1):
        server.api.post(f"{fight}/commands", json={"command": command, "version": version})
    page.reload()
    page.get_by_role("button", name="Download <b>Yard</b>").click()
    name, recap = downloaded(page, "Recap")
    assert name == "b-yard-b.md" and "Ann's turn" in recap and "two" not in recap
    expect(page.get_by_role("dialog")).to_have_count(0)
    page.get_by_role("button", name="Download <b>Yard</b>").click()
    assert "- GM: two" in downloaded(page, "The GM’s copy")[1]
    _, everything = downloaded(page, "Export everything")

    dialog = page.get_by_role("dialog")
    page.evaluate(DROP, everything[:-20])
    expect(dialog).to_contain_text("cut short")
    dialog.get_by_role("button", name="Done").click()

    with closing(Database(server.folder)) as database, database.transaction() as sql:
        sql.execute("UPDATE records SET record = '' WHERE version = 3")
    downloaded(page, "Export everything")
    expect(dialog).to_contain_text("is left out after version 2")
    dialog.get_by_role("button", name="Close").click()

    page.evaluate(DROP, everything)
    expect(dialog).to_contain_text("Added as a copy")
    expect(page.locator("#fights")).to_contain_text("Copy 2")
    dialog.get_by_role("link", name="<b>Yard</b>").click()
    expect(page.get_by_role("region", name="Log")).to_contain_text("GM: two")
