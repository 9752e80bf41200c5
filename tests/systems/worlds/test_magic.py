import pytest

import fracas
from fracas.errors import IllegalActionError, InputError
from tests.forecast.kernel.test_in_step import assert_in_step
from tests.systems.worlds.cast import (
    ar,
    bonuses,
    conditions,
    fight,
    having,
    health,
    next_round,
    said,
    status,
)


def mage(source="without", level="Cm", spells=("Project Fire", "Armor"), **fields):
    return {
        "powers": [{"name": "Magic", "level": level, "source": source, "spells": spells}],
        **fields,
    }


@pytest.mark.parametrize(("result", "damage"), [(0, 0), (1, 6), (2, 6), (3, 10)])
def test_a_spell_is_one_contest_of_willpower(result, damage):
    game = fight(mage(), {"armor": "Ou"})
    game.do("attack Bob", dice=ar(result, 0))
    assert (health(game, "Ann"), health(game)) == (24, 24 - damage)


def test_protections_from_magic_and_from_fire_both_count():
    game = fight(
        mage(level="Ou"), {"powers": ["Protection from Magic: Gd", "Protection from Fire: Pr"]}
    )
    game.do("attack Bob", dice=ar(1, 0))
    assert health(game) == 24 - (20 - 10 - 4)


def test_a_path_adds_to_its_spells():
    game = fight(mage(spells=[{"name": "Heal", "bonus": 2}]))
    assert bonuses(game, "use Heal") == {"Path": 2}


@pytest.mark.parametrize(("roll", "armor", "turns"), [(1, 6, 100), (3, 10, 600)])
def test_a_spell_lasts_by_its_level(roll, armor, turns):
    game = fight(mage())
    game.do("aid Bob with Armor", dice=ar(roll, 0))
    game.do(f"wait {turns - 1} turns")
    game.do("hurt Bob Gd")
    assert health(game) == 24 - (10 - armor)
    game.do("wait 1 turn")
    assert conditions(game) == []


def test_an_uncast_spell_protects_nobody():
    game = fight(mage())
    game.do("hurt Ann Gd")
    assert health(game, "Ann") == 14


def test_backlash_from_without():
    game = fight(mage())
    game.do("use Armor", dice=ar(-3))
    assert (health(game, "Ann"), conditions(game, "Ann")) == (18, ["willpower -1"])


def test_the_source_without_needs_a_voice_or_a_hand():
    assert bonuses(fight(mage(conditions=["gagged"])), "use Armor") == {"bound or gagged": -2}
    with pytest.raises(IllegalActionError, match="bound and gagged"):
        fight(mage(conditions=["gagged", "bound"])).do("use Armor")


@pytest.mark.parametrize(("result", "cost"), [(1, 1), (0, 1), (-3, 7)])
def test_the_source_within_costs_health(result, cost):
    game = fight(mage("within"))
    game.do("attack Bob", dice=ar(result, 0))
    assert health(game, "Ann") == 24 - cost


def test_a_spell_from_within_takes_upkeep_and_concentration():
    game = fight(mage("within"))
    game.do("aid Bob with Armor", dice=ar(1, 0))
    next_round(game)
    next_round(game)
    assert (health(game, "Ann"), conditions(game)) == (22, ["armor"])
    game.do("attack Bob with Unarmed", dice=ar(0, 0))
    game.do("next", dice=ar(0))
    assert (health(game, "Ann"), conditions(game, "Ann"), conditions(game)) == (21, [], [])


def test_upkeep_stops_short_of_the_last_health_point():
    game = fight(mage("within"))
    game.do("use Armor", dice=ar(1))
    game.do("wait 1 hour")
    assert (health(game, "Ann"), conditions(game, "Ann")) == (1, [])


def test_the_source_beyond_takes_a_turn_for_each_level():
    game = fight(mage("beyond", "Pr"))
    for turn in (1, 2):
        assert f"turn {turn} of 3" in said(game, "attack Bob")
        next_round(game)
    assert "punished" in said(game, "attack Bob", ar(-3, 0, -1))


def test_a_broken_chant_starts_again():
    game = fight(mage("beyond", "Wk"))
    game.do("attack Bob")
    next_round(game)
    next_round(game)
    assert "turn 1 of 2" in said(game, "attack Bob")


def purloining():
    foes = [
        {"name": "Bob", "willpower": "Cm"},
        {"name": "Cy", "willpower": "Cm", "conditions": ["bound"]},
    ]
    game = fight(mage("purloined"), foes)
    game.do("tap Cy", dice=ar(0, 0))
    next_round(game)
    return game


def test_a_bare_attack_is_never_a_spell_that_needs_a_victim():
    assert "6 Unarmed" in said(purloining(), "attack Bob", ar(0, 0))


def test_a_victim_pays_for_purloined_spells():
    game = purloining()
    game.do("attack Bob from Cy", dice=ar(-3, 0))
    next_round(game)
    game.do("use Armor from Cy", dice=ar(1))
    game.do("wait 4 turns")
    assert (health(game, "Ann"), health(game, "Cy")) == (24, 22 - 7 - 1 - 3)


@pytest.mark.parametrize(("command", "left"), [("clear Cy bound", 18), ("dismiss victim", 24)])
def test_an_escape_brings_backlash_and_a_release_does_not(command, left):
    game = purloining()
    game.do("attack Bob from Cy", dice=ar(1, 0))
    game.do(command)
    next_round(game)
    assert (health(game, "Ann"), conditions(game, "Ann")) == (left, [])


@pytest.mark.parametrize(
    ("command", "reason"),
    [
        ("attack Bob with Project Fire / Heat", "who pays"),
        ("use Armor from Bob", "not been tapped"),
        ("tap Cy distance 3", "more than 2 m"),
        ("tap Bob", "cannot move"),
    ],
)
def test_purloining_refusals(command, reason):
    with pytest.raises(IllegalActionError, match=reason):
        purloining().do(command)


def test_a_spell_comes_before_a_knife_as_the_usual_attack():
    assert "casting" in said(fight(mage(gear=["Knife"])), "attack Bob", ar(0, 0))


@pytest.mark.parametrize(
    ("state", "dice", "after"),
    [([], ar(1, 1), []), (["unconscious"], ar(1), ["armor", "unconscious"])],
)
def test_a_spell_on_a_friend_is_a_contest_unless_it_cannot_resist(state, dice, after):
    game = fight(mage(), {"conditions": state})
    game.do("aid Bob with Armor", dice=dice)
    assert conditions(game) == after


@pytest.mark.parametrize(
    ("command", "reason"),
    [
        ("aid Bob with Armor distance 121", "reaches 120 m"),
        ("aid Bob with Heal distance 3", "more than 2 m"),
        ("aid Bob with Heal", "The dead"),
    ],
)
def test_a_gift_is_refused_before_it_is_cast(command, reason):
    game = fight(mage(spells=["Armor", "Heal"]), {"conditions": ["dead"]})
    with pytest.raises(IllegalActionError, match=reason):
        game.do(command, dice=[1])


@pytest.mark.parametrize(
    ("spell", "level", "roll", "condition", "turns"),
    [
        ("Mental Blast", "Wk", 1, "stunned", 1),
        ("Mental Blast", "Wk", 3, "stunned", 10),
        ("Mental Overload", "Pr", 1, "unconscious", 10),
        ("Mental Control", "Cm", 1, "controlled", 100),
        ("Control Light", "Gd", 1, "stunned", 600),
        ("Entangling Attack", "Pr", 1, "entangled", 10),
    ],
)
def test_a_spell_on_a_foe_lasts_by_its_level(spell, level, roll, condition, turns):
    """[W-72] No Simple Roll is made: a spare die would be refused."""
    game = fight(mage(level=level, spells=[spell]))
    game.do(f"attack Bob with {spell}", dice=ar(roll, 0))
    if turns > 1:
        game.do(f"wait {turns - 1} turns")
    assert condition in conditions(game)
    game.do("wait 1 turn")
    assert conditions(game) == []


@pytest.mark.parametrize(("level", "left"), [("Dr", []), ("Wo", ["controlled"])])
def test_a_spell_of_a_heartbeat_and_one_for_ever(level, left):
    game = fight(mage(level=level, spells=["Mental Control"]))
    game.do("attack Bob", dice=ar(1, 0))
    game.do("wait 366 days")
    assert conditions(game) == left


@pytest.mark.parametrize("spell", ["Mental Blast", "Control Light", "Entangling Attack"])
def test_a_hex_from_within_is_paid_for_until_it_is_dismissed(spell):
    game = fight(mage("within", spells=[spell]))
    game.do(f"attack Bob with {spell}", dice=ar(1, 0))
    for _ in range(3):
        next_round(game)
    assert (health(game, "Ann"), bool(conditions(game))) == (24 - 1 - 2, True)
    with pytest.raises(IllegalActionError, match="keeping"):
        game.do(f"attack Bob with {spell}")
    game.do("dismiss")
    game.do("next")
    assert (conditions(game, "Ann"), conditions(game)) == ([], [])


def test_a_spell_that_is_let_go_during_a_wait_leaves_its_subject():
    game = fight(mage("within", spells=["Mental Blast"]))
    game.do("attack Bob", dice=ar(1, 0))
    game.do("wait 5 minutes")
    assert (health(game, "Ann"), conditions(game)) == (1, [])


def test_strength_breaks_a_web_that_its_caster_keeps_up():
    game = fight(mage("within", spells=["Entangling Attack"]))
    game.do("attack Bob", dice=ar(2, 0))
    game.do("next")
    game.do("struggle", dice=ar(1))
    assert conditions(game) == []


def test_a_victim_pays_only_while_the_spell_is_kept_up():
    game = purloining()
    game.do("use Armor from Cy", dice=ar(1))
    next_round(game)
    next_round(game)
    game.do("dismiss Armor")
    next_round(game)
    next_round(game)
    assert health(game, "Cy") == 22 - 1 - 1


def test_a_victim_pays_once_for_a_spell_that_does_not_last():
    game = fight(mage("purloined", spells=["Jump"]), {"conditions": ["unconscious"]})
    game.do("tap Bob")
    next_round(game)
    game.do("use Jump from Bob", dice=ar(1))
    game.do("wait 5 turns")
    assert health(game) == 24 - 1


def follower(path, spell, *state, **magic):
    power = {"name": "Magic", "level": "Cm", "path": path, "spells": [spell], **magic}
    return having(power, conditions=list(state))


@pytest.mark.parametrize(
    ("path", "command", "state", "bonus"),
    [
        ("Great Bear Healer", "use Heal", [], 2),
        ("Great Bear Healer", "use Armor", [], 1),
        ("Great Bear Healer", "use Fly", ["on tainted ground"], -1),
        ("Faerie Friend", "attack Bob with Illusions", ["in a charmed place"], 2),
        ("Faerie Friend", "attack Bob with Mental Control", ["at an equinox or solstice"], 2),
        ("Faerie Friend", "use Fly", ["near iron"], -2),
        ("Faerie Friend", "use Fly", ["near iron", "touching iron"], -4),
        ("Faerie Friend", "use Heal", ["on tainted ground"], 0),
        ("Winter Wizards", "attack Bob with Ice Trap", ["facing a creature of cold"], 2),
    ],
)
def test_the_books_paths(path, command, state, bonus):
    spell = command.removeprefix("use ").removeprefix("attack Bob with ")
    assert sum(bonuses(fight(follower(path, spell, *state)), command).values()) == bonus


@pytest.mark.parametrize(
    ("weather", "bonus"),
    [("cold level Wk", 1), ("cold level Dr", 0), ("heat level Pr", -1), ("heat level Wk", 0)],
)
def test_a_winter_wizard_feels_the_weather(weather, bonus):
    game = fight(follower("Winter Wizards", "Fly"))
    game.do(f"weather Ann {weather}")
    found = bonuses(game, "use Fly")
    assert found.get("freezing", 0) + found.get("sweltering", 0) == bonus


def test_a_winter_wizard_fears_fire():
    game = fight(mage(), follower("Winter Wizards", "Fly", "facing a creature of fire"))
    assert bonuses(game, "attack Bob", roll=1) == {"Path": -1}
    assert bonuses(game, "as Bob persuade Ann") == {"facing a creature of fire": -1}


def test_a_path_of_one_s_own():
    game = fight(follower(None, "Fly", situations=[{"when": "Under a Full Moon", "bonus": 2}]))
    assert bonuses(game, "use Fly") == {}
    game.do("condition Ann under a full moon custom")
    assert bonuses(game, "use Fly") == {"under a full moon": 2}
    with pytest.raises(InputError, match="for Magic"):
        fight(having({"name": "Fly", "level": "Gd", "path": "Faerie Friend"}))


def test_what_makes_a_spell_harder_to_resist():
    sense = {"name": "Side Effect", "level": "Gd", "form": "vulnerable"}
    bob = having({"name": "Sense Magic", "level": "Cm", "limitations": [sense]}, "Night Sight: Cm")
    found = bonuses(fight(mage(spells=["Project Light"]), bob), "attack Bob", roll=1)
    assert found == {"Night Sight": -1, "Sense Magic": -1}


def test_the_enchanted_sword_wards_off_magical_possession_alone():
    bob = {"gear": ["Enchanted Sword"]}
    found = bonuses(fight(mage(spells=["Mental Control"]), bob), "attack Bob")
    assert found == {"Protection from Possession": -2}
    assert bonuses(fight(having("Mental Control: Cm"), bob), "attack Bob") == {}


@pytest.mark.parametrize(
    ("source", "command"), [("without", "wait 1 minute"), ("within", "dismiss")]
)
def test_a_conjured_creature_falls_apart_with_its_spell(source, command):
    game = fight(mage(source, "Pr", ["Control Fire"]))
    game.do("use Control Fire", dice=ar(1))
    next_round(game)
    assert health(game, "Fire Creature") == 4 * 4
    game.do(command)
    game.do("next")
    assert (game.state()["turn"], status(game, "Fire Creature")["out"]) == ("Bob", True)


@pytest.mark.parametrize("tactics", ["plain", "smart"])
def test_the_simulator_plays_lasting_spells_as_the_table_does(tactics):
    spells = ["Mental Blast", "Entangling Attack"]
    sides = {
        "A": [
            {"name": "Ann", **mage("within", "Pr", spells, willpower="Gr")},
            {"name": "Al", **mage("without", "Wk", spells[::-1], willpower="Gr")},
            {"name": "Sam", "use": "Soldier"},
        ],
        "B": [{"use": "Wolf"}, {"name": "Door", "material": "Gr"}],
    }
    assert_in_step(fracas.load({"game": "worlds", "sides": sides}), tactics, fights=4)


def hexing(spell="Mental Blast"):
    game = fight(mage("within", spells=[spell]), [{"name": "Bob"}, {"name": "Cy"}])
    game.do("attack Bob", dice=ar(1, 1))
    return game


@pytest.mark.parametrize("command", ["clear Bob stunned", "remove Bob", "condition Bob dead"])
def test_nobody_pays_for_a_spell_that_has_lost_its_subject(command):
    game = hexing()
    game.do(command)
    game.do("wait 5 turns")
    assert (health(game, "Ann"), conditions(game, "Ann")) == (24 - 1, [])


def test_a_spell_that_is_kept_up_ends_as_its_caster_falls():
    game = hexing()
    game.do("condition Ann unconscious")
    assert conditions(game) == []


@pytest.mark.parametrize(("second", "free"), [("Cy", "Bob"), ("Bob", "Cy")])
def test_a_spell_that_is_dismissed_and_cast_again_has_one_subject(second, free):
    game = hexing()
    next_round(game)
    game.do("dismiss")
    game.do(f"attack {second}", dice=ar(1, 1))
    next_round(game)
    assert (conditions(game, second), conditions(game, free)) == (["stunned"], [])
    game.do("dismiss")
    game.do("next")
    assert conditions(game, second) == conditions(game, "Ann") == []


def test_a_conjured_creature_does_not_outlast_a_long_wait():
    game = fight(mage("without", spells=["Control Fire"]))
    game.do("use Control Fire", dice=ar(1))
    game.do("wait 2 days")
    assert conditions(game, "Fire Creature") == ["dead"]


def test_a_conjured_creature_that_is_destroyed_costs_no_more():
    game = fight(mage("within", spells=["Control Fire"]))
    game.do("use Control Fire", dice=ar(1))
    game.do("set Fire Creature health 0")
    game.do("wait 5 turns")
    assert health(game, "Ann") == 24 - 1
