"""What a player's key may do."""

import asyncio

import pytest
from fastapi.testclient import TestClient

from fracas.store.tables import Tables
from fracas.web.server.app import create_app
from tests.web.seated import Night, ambush, ask
from tests.web.serving import AUTH, KEY, duel


@pytest.fixture
def night(app):
    return Night(app, ambush())


def test_a_player_acts_with_their_own_dice_and_ends_their_turn(night):
    ann = night.seat("Ann")
    assert night.say(ann, "as Ann check", [15, 3]).status == 422
    answer = night.say(ann, "attack Ogre", [15, 3]).json()  # the 3 would be the ogre's
    assert answer["command"] == "attack Ogre" and "set aside" in answer["events"][-1]["text"]
    rolls = [event for event in night.latest.record.events if event.kind == "roll"]
    assert [(roll.who, roll.real) for roll in rolls] == [("Ann", True), ("Ogre", False)]
    assert night.say(ann, "next").json()["turn"] is None
    assert night.say(ann, "next").status == 403
    assert night.say(ann, "as Ann check dc 10").status == 200
    assert night.say(ann, "dice real Ann").status == 200


def test_what_is_not_a_players_gets_403_and_changes_nothing(night):
    ann, bob, screen = night.seat("Ann"), night.seat("Bob"), night.seat()
    refused = (
        "undo; redo; force attack Ogre; as Ann force attack Ogre; as Bob check; check Bob; auto; "
        "as Ogre attack Ann with Nothing; attack Ogre +5; attack Ogre target-modifier -5; award; "
        "fire; check helpers Bob; remove Ogre; set Ann penalty 0; reveal Zzyzx; share seed; end; "
        "dice real; dice real Ogre; note hello; attack Ogre interposer Bob"
    )
    for command in refused.split("; "):
        assert night.say(ann, command).status == 403, command
    for key in (bob, screen):
        for command in ("attack Ogre", "as Bob attack Ogre", "next"):
            assert night.say(key, command).status == 403, command
    assert night.latest.number == 1


def test_spare_dice_cannot_be_used_to_try_a_roll_for_free(night):
    assert night.say(night.seat("Ann"), "attack Ogre", [2, 3]).status == 200
    assert night.latest.record.events[1].result == "miss"


def test_only_its_player_or_the_gm_answers_a_prompt(night):
    ann, bob = night.seat("Ann"), night.seat("Bob")
    night.gm("dice real Ann Ogre")
    night.say(ann, "attack Ogre")
    waiting = {"who": "Ann", "question": "", "choices": [], "default": ""}
    assert night.state(bob)["pending"] == waiting
    assert [night.say(bob, "answer 1").status, night.say(ann, "answer 15 +9").status] == [403, 403]
    assert night.say(ann, "answer 15").json()["pending"] == waiting | {"who": "Ogre"}
    assert night.say(ann, "answer 1").status == 403
    assert night.gm("answer 20").json()["pending"] is None


def test_a_seat_follows_a_rename_and_never_passes_to_a_namesake(night):
    ann = night.seat("Ann")
    night.gm("set Ann name Anna", "set Bob name Ann")
    assert night.page(ann).json()["seat"]["fighters"] == ["Anna"]
    night.gm("remove Ann", "remove Anna", "add Foes {name: Ann, dodge: 1, parry: 1, toughness: 1}")
    assert night.page(ann).json()["seat"]["fighters"] == []
    late = night.seat("Ann")
    night.gm("undo", "add Foes {name: Ann, dodge: 1, parry: 3, toughness: 1}")
    assert night.say(late, "as Ann check").status == 403


def test_a_seat_and_its_prompt_survive_a_restart(night, app):
    ann = night.seat("Ann")
    night.gm("set Ann name Anna", "dice real Anna")
    night.say(ann, "attack Ogre")
    night.app = create_app(Tables(app.state.tables.database), KEY)
    assert night.say(ann, "answer 2").json()["events"][0]["result"] == "miss"


def test_another_fight_is_like_none(night, app):
    ann, other = night.seat("Ann"), Night(app, ambush())
    there, missing = (night.ask(ann, "GET", f"/api/v1/fights/{x}") for x in (other.id, "nope"))
    assert (there.status, there.text.replace(other.id, "nope")) == (404, missing.text)
    assert missing == night.ask(KEY, "GET", "/api/v1/fights/nope")


def test_the_loser_of_a_race_is_told_in_plain_words(night):
    ann = night.seat("Ann")
    night.gm("note first")
    late = night.ask(ann, "POST", f"{night.api}/commands", {"command": "next", "version": 1})
    assert (late.status, late.json()["version"]) == (409, 2)
    assert "version" not in late.json()["detail"]


@pytest.mark.parametrize("stream", ["/api/v1/fights/{}/events", "/ui/fights/{}/live"])
def test_a_stream_follows_play_until_its_seat_is_revoked(night, app, stream):
    ann = night.seat("Ann")

    async def evening():
        following = asyncio.create_task(ask(app, ann, "GET", stream.format(night.id)))
        watching = asyncio.create_task(ask(app, ann, "GET", stream.format(night.id), until=3))
        seat = {"connected": False}
        while not seat["connected"]:
            assert not following.done()
            (seat,) = (await ask(app, KEY, "GET", f"{night.api}/seats")).json()["seats"]
        for version, command in enumerate(("next", "attack Ann"), 1):
            body = {"command": command, "version": version}
            await ask(app, KEY, "POST", f"{night.api}/commands", body)
        assert (await watching).messages()[-1]["fighters"].keys() == {"Ann", "Bob", "Ogre"}
        await ask(app, KEY, "DELETE", f"{night.api}/seats/{seat['id']}")
        return await following

    assert asyncio.run(evening()).status == 200
    assert night.ask(ann, "GET", night.api).status == 401


def test_a_gm_who_tries_a_players_link_stays_the_gm(night, app):
    ann, browser = night.seat("Ann"), TestClient(app)
    seat = ann.partition("-")[0]
    browser.get(f"/?key={KEY}")
    assert browser.get(f"{night.api}?seat={seat}").status_code == 401
    assert browser.get(f"/seats/{seat}?key={ann}").url.query == b""
    assert "Zzyzx" not in browser.get(f"{night.api}?seat={seat}").json()["fighters"]
    assert "Zzyzx" in browser.get(night.api).json()["fighters"]


@pytest.mark.parametrize(
    ("sender", "has_seat", "asked"),
    [("page", True, True), ("page", False, False), ("bot", True, False)],
)
def test_a_page_asks_a_seated_fighter_and_a_bot_takes_the_default(app, sender, has_seat, asked):
    sides = {"A": [{"name": "Ann", "aim": 4}], "B": [{"name": "Bob", "aim": 0, "ducks": 1}]}
    night, client = Night(app, duel(sides=sides)), TestClient(app)
    if has_seat:
        night.seat("Bob")
    client.get(f"/?key={KEY}")
    body, headers = {"command": "attack Bob", "version": 1}, AUTH if sender == "bot" else {}
    pending = client.post(f"{night.api}/commands", json=body, headers=headers).json()["pending"]
    assert (pending and pending["who"]) == ("Bob" if asked else None)


def test_only_the_gm_plays_on_after_a_win(app):
    night = Night(app, duel())
    ann = night.seat("Ann")
    night.gm("surrender Bob")
    assert [night.say(ann, command).status for command in ("next", "attack Bob")] == [403, 403]
    night.gm("continue")
    assert night.say(ann, "next").status == 200
