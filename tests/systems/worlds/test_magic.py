import pytest

from fracas.errors import IllegalActionError
from tests.systems.worlds.cast import ar, bonuses, conditions, fight, health, next_round, said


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
