"""A character's life, from the builder to the spending of its first award."""

import pytest
from playwright.sync_api import expect

from tests.browser.steps import PHONE, button, fits, labelled, state, type_command

pytestmark = pytest.mark.browser


def link(within, name):
    return within.get_by_role("link", name=name, exact=True)


def group(within, name):
    return within.get_by_role("group", name=name, exact=True)


def build(page):
    """Willpower Great is 62, Magic Good 1,022 and its spell 100."""
    link(page, "Characters").click()
    expect(page.locator("#shelves")).to_contain_text("Yours")
    button(page, "New character").click()
    button(page, "Ten Thousand Worlds").click()
    labelled(page, "Name").fill("Wren")
    labelled(page, "Willpower").select_option("Gr")
    labelled(page, "Budget").fill("1500")
    button(page, "Add to powers").click()
    magic = group(page, "Powers 1")
    labelled(magic, "Name").select_option("Magic")
    labelled(magic, "Level").select_option("Gd")
    button(magic, "Add to spells").click()
    labelled(group(magic, "Spells 1"), "Name").select_option("Project Fire / Heat")
    expect(page.locator("#verdict")).to_have_text("1,184 Character Points of 1,500: 316 unused")
    button(page, "Save").click()


def buy_a_weapon(page):
    """Price Great is 38."""
    link(page, "Ledger").click()
    button(page, "Gear").click()
    design = group(page, "Design")
    labelled(design, "Name").fill("Iron staff")
    button(design, "Add to attacks").click()
    attack = group(design, "Attacks 1")
    labelled(attack, "Name").fill("Staff")
    labelled(attack, "Material").select_option("Gr")
    expect(page.locator("#outcome")).to_contain_text("38 Character Points, leaving 278 unused")
    button(page, "Apply").click()
    expect(page.locator("#outcome h2")).to_have_text("Applied")
    link(page, "Wren").click()


def meet_a_bear(page):
    button(page, "Add to a fight").click()
    button(page, "Add and open").click()
    button(page, "From the library").last.click()
    page.locator(".menu-item", has=page.get_by_text("Bear", exact=True)).click()
    button(page, "Start the fight").click()
    page.wait_for_selector("#stage h2")


def test_a_spellcaster_is_built_armed_blooded_and_advanced(page, server):
    build(page)
    buy_a_weapon(page)
    meet_a_bear(page)
    while not (fight := state(page, server))["over"]:
        type_command(page, "auto")
    health = max(1, fight["fighters"]["Wren"]["health"])
    button(page, "Carry back to the characters").click()
    outcome = page.locator("#outcome")
    expect(outcome).to_contain_text("Health Points lost")
    button(page, "Apply").click()
    expect(outcome.locator("h2")).to_have_text("Applied")

    button(page, "Chapter").click()
    labelled(page, "Impact").select_option("local")
    labelled(page, "Add to Foes").select_option("Ou")
    labelled(page, "Roleplay").check()
    labelled(page, "Superiors").fill("1")
    expect(outcome).to_contain_text("+60 Character Points, leaving 338 unused. Reputation Weak")
    button(page, "Apply").click()
    link(page, "Spend or edit Wren").click()
    labelled(page, "Willpower").select_option("Ou")  # 2 x 20
    expect(page.locator("#verdict")).to_have_text("1,262 Character Points of 1,560: 298 unused")
    button(page, "Save").click()

    history = page.locator("#history li")
    expect(history).to_have_count(3 + (health < 22))  # a fight without a scratch leaves no line
    expect(history.first).to_contain_text("Willpower: Gr → Ou")
    button(page, "Undo").click()
    expect(page.locator("#sheet")).to_contain_text("1,222 Character Points of 1,560")

    meet_a_bear(page)
    assert state(page, server)["fighters"]["Wren"]["health"] == health


def test_on_a_phone_a_party_shares_an_award_despite_an_edit_and_takes_it_back(browse, server):
    names = ["<b>Ünal</b>", 'Mk. II "Blast"']
    sheets = [{"name": name, "budget": 0} for name in names]
    kept = server.api.post("/ui/characters", json={"game": "worlds", "sheets": sheets}).json()
    first = f"/ui/characters/{kept['characters'][0]['id']}"
    page = browse(**PHONE)
    link(page, "Characters").click()
    link(page, "Ten Thousand Worlds ledger").click()
    for name in names:
        page.get_by_role("checkbox", name=name).check()
    outcome = page.locator("#outcome")
    labelled(page, "Goals").fill("x")
    expect(labelled(page, "Goals")).to_have_attribute("aria-invalid", "true")
    labelled(page, "Goals").fill("1")
    expect(outcome.locator("li")).to_contain_text([f"{name} +50 " for name in names])
    assert fits(page)

    server.api.put(first, json={"version": 1, "sheet": sheets[0] | {"earned": 1}})
    button(page, "Apply").click()
    expect(outcome).to_contain_text("was changed elsewhere")
    button(page, "Look again").click()
    expect(outcome).to_contain_text("leaving 51 unused")
    button(page, "Apply").click()
    button(page, "Undo").click()
    expect(outcome.locator("h2")).to_have_text("Undone")
    assert server.api.get(first).json()["sheet"]["earned"] == 1
