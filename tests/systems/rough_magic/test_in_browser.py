"""A fight at the web table, with a reaction, a special attack and a recovery."""

import pytest
from playwright.sync_api import expect

from tests.browser.conftest import browse, chromium, page, server  # noqa: F401
from tests.browser.steps import button, card, one_command, press, sit, state, type_command
from tests.systems.rough_magic.cast import person

pytestmark = pytest.mark.browser


def choose(tab, action):
    button(tab, "More actions").click()
    tab.locator(".menu-item").filter(has=tab.get_by_text(action, exact=True)).click()


def test_a_slam_a_forced_dodge_and_a_rally(page, server):  # noqa: F811
    ann = person("Ann", brawn=20, plot_points=1, status={"endurance": 21}, prompts="ask")
    sides = {"A": [ann], "B": [person("Bob", endurance=1, prompts="ask")]}
    sit(page, server, {"game": "rough-magic", "order": ["Ann", "Bob"], "sides": sides})

    choose(page, "Slam")
    page.locator("dialog .target input").first.check()
    page.wait_for_selector("dialog .odds")
    press(page, "Roll")
    with one_command(page):
        page.locator("#stage.prompt").get_by_role("button", name="Dodge").click()
    expect(page.locator("#log")).to_contain_text("3 dodging")
    expect(page.locator("#stage h2")).to_have_text("Winner: A")

    type_command(page, "rally Ann")
    type_command(page, "rest 30 minutes")
    expect(card(page, "Bob")).not_to_contain_text("prone", ignore_case=True)
    fighters = state(page, server)["fighters"]
    assert (fighters["Ann"]["endurance"], fighters["Ann"]["plot_points"]) == (23, 0)
    assert fighters["Bob"] == {"endurance": 1, "conditions": [], "out": False}
