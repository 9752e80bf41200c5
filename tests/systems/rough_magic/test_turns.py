"""Initiative, the action economy, delay and forced actions."""

import pytest

import fracas
from tests.systems.rough_magic.cast import (
    added,
    chances,
    conditions,
    duel,
    dv,
    endurance,
    fight,
    pass_turns,
    person,
    refused,
    roll,
    told,
)


def started(dice, *people):
    sides = {"A": [people[0]], "B": list(people[1:])}
    return fracas.start(fracas.load({"game": "rough-magic", "sides": sides}), dice=dice).fight.order


def test_initiative_is_perception_and_reason_with_three_for_an_ambush():
    assert started([4, 4, 3, 3], person("Ann"), person("Bob")) == ("Ann", "Bob")
    assert started([4, 4, 3, 3], person("Ann"), person("Bob", conditions=["ambushing"])) == (
        "Bob",
        "Ann",
    )


def test_a_tie_goes_to_reason_and_then_agility():
    people = person("Ann"), person("Bob", agility=4), person("Cy", reason=4, agility=1)
    assert started([4, 4, 4, 4, 4, 3], *people) == ("Cy", "Bob", "Ann")


def test_objects_roll_nothing_and_go_last():
    cart = {"name": "Cart", "inanimate": True}
    assert started([1, 1], cart, person("Bob")) == ("Bob", "Cart")


def rounds(game):
    """Who acted in each round, by initial: a turn taken, a helper's roll or a forced action."""
    found, turn = [], None
    for event in game.events:
        if event.kind == "round":
            found.append("")
        elif event.kind == "turn" and event.what in ("", "takes the turn"):
            turn = event.who
            found[-1] += turn[0]
        elif event.what in ("delay", "loses the turn"):
            found[-1] = found[-1][:-1]
        elif event.what.startswith("forces") or (event.kind == "roll" and event.who != turn):
            found[-1] += event.who[0]
    return found[:-1]


def in_order():
    game = fight([person("Ann"), person("Cy")], [person("Bob"), person("Lackeys")])
    game.do("order Ann Bob Cy Lackeys")
    return game


def test_the_order_is_the_same_every_round():
    game = in_order()
    pass_turns(game, 12)
    assert rounds(game) == ["ABCL"] * 3


def test_a_latecomer_and_a_delay_to_join_an_attack():
    game = fight(person("Ann"), [person("Bob"), person("Lackeys")])
    pass_turns(game, 3)
    game.do("add A {name: Cy}")
    game.do("place Cy after Bob")
    pass_turns(game, 4)
    game.do("delay")
    game.do("next")
    game.do("combine Bob helpers Ann manoeuvre grapple", dice=[1, 1, 2, 2])
    pass_turns(game, 6)
    assert rounds(game) == ["ABL", "ABCL", "BCAL", "ABCL"]


def test_a_delayed_turn_interrupts_anyone_and_leaves_the_order():
    game = in_order()
    game.do("delay")
    game.do("next")
    game.do("resume Ann")
    game.do("next")
    assert game.fight.turn == "Cy"
    pass_turns(game, 6)
    assert rounds(game) == ["BCAL", "ABCL"]


def test_a_delayed_turn_keeps_into_the_next_round():
    game = duel()
    game.do("next")
    game.do("delay")
    game.do("resume Bob")
    assert (game.fight.round, game.fight.turn) == (2, "Bob")


def test_forcing_to_take_a_hit_for_another_costs_the_next_rounds_turn():
    game = in_order()
    pass_turns(game, 5)
    game.do("attack Ann with Sling intercepted", dice=[4, 4])
    assert endurance(game, "Ann") == 5
    pass_turns(game, 3 + 3 + 4)
    assert rounds(game) == ["ABCL", "ABACL", "BCL", "ABCL"]


def test_a_forced_dodge_is_chosen_before_the_dice_and_outlasts_the_lost_turn():
    game = duel(ask=True)
    game.do("attack Bob")
    assert game.state()["pending"]["choices"] == ["no", "dodge", "run for cover"]
    assert roll(game, "answer dodge", [5, 5]).target_number == 14
    game.do("next")
    assert (game.fight.turn, conditions(game)) == ("Ann", ["dodging"])
    game.do("next")
    assert (game.fight.turn, conditions(game)) == ("Bob", [])


def test_one_forced_action_a_round_even_once_its_turn_is_paid():
    game = fight([person("Ann")], [person("Bob"), person("Cy")])
    game.do("react Bob dodge")
    game.do("next")
    assert game.fight.turn == "Cy"
    with refused(game, "RM-05", "one action"):
        game.do("react Bob run-for-cover")
    game.do("next")
    game.do("react Bob run-for-cover")
    assert game.fight.status("Bob")["turns_owed"] == 1


def test_no_prompt_comes_to_one_who_cannot_force():
    game = duel(ask=True)
    game.do("react Bob dodge")
    game.do("attack Bob", dice=[1, 1])
    assert game.fight.pending is None


def test_forcing_uses_up_a_delayed_turn_first():
    game = duel()
    game.do("delay")
    game.do("react Ann dodge")
    game.do("next")
    assert game.fight.turn == "Ann"


def test_running_for_cover_is_a_sprint_that_ends_behind_something():
    game = duel()
    game.do("react Bob run-for-cover")
    assert dv(game, "attack Bob with Sling") == 17
    pass_turns(game)
    assert (game.fight.turn, conditions(game)) == ("Bob", [])


def test_a_shield_can_be_raised_by_force_or_as_a_quick_action():
    mage = {"power_level": 4, "powers": ["force-field"], "conditions": ["unshielded"]}
    game = duel(bob=mage, ask=True)
    game.do("attack Bob")
    assert roll(game, "answer shield").target_number == 15
    game = duel(mage)
    game.do("shield")
    assert conditions(game, "Ann") == []
    game.do("shield off")
    assert conditions(game, "Ann") == ["unshielded"]


def test_only_running_for_cover_avoids_a_huge_attack():
    gunner = person("Ann", attacks=[{"weapon": "Artillery"}])
    game = fight(gunner, [person("Bob"), person("Cy", agility=10)], ask=True)
    game.do("attack Bob Cy", dice=[])
    assert game.state()["pending"]["choices"] == ["no", "run for cover"]
    game.do("answer run-for-cover")
    game.do("answer no")
    assert (endurance(game, "Bob"), endurance(game, "Cy")) == (6, 5)


def test_an_area_prompts_only_those_about_to_be_hit():
    bomber = person("Ann", attacks=[{"weapon": "Grenade"}])
    game = fight(bomber, [person("Bob", agility=9), person("Cy")], ask=True)
    game.do("attack Bob Cy", dice=[3, 3])
    assert game.state()["pending"]["who"] == "Cy"


def test_a_turn_is_one_standard_action_one_move_and_six_quick_ones():
    game = duel()
    for command in ("use standard", "move", *["use quick"] * 6):
        game.do(command)
    for command in ("attack Bob", "move", "prone"):
        with refused(game, "RM-06"):
            game.do(command)


def test_only_an_unused_turn_can_be_delayed():
    game = duel()
    game.do("move")
    with refused(game, "RM-04"):
        game.do("delay")


def test_at_agility_zero_a_turn_is_a_move_or_an_action_and_its_rolls_fail():
    game = duel({"status": {"agility_lost": 3}})
    assert "Agility is 0" in told(game, "attack Bob with Sling")
    with refused(game, "RM-06", "Agility 0"):
        game.do("move")


def test_a_dodge_lasts_through_a_delay_until_a_turn_is_taken():
    game = duel()
    game.do("dodge")
    pass_turns(game)
    game.do("delay")
    assert dv(game, "attack Ann") == 14
    game.do("resume Ann")
    assert conditions(game, "Ann") == []


def test_surprise_lasts_through_the_first_turn_taken():
    game = duel({"conditions": ["surprised"]})
    assert added(game, "attack Bob") == 0
    game.do("next")
    assert dv(game, "attack Ann") == 11


@pytest.mark.parametrize(
    ("manner", "metres"), [("walk", 7), ("run", 14), ("sprint", 42), ("by swimming", 1)]
)
def test_a_move_covers_what_its_pace_allows(manner, metres):
    game = duel({"at": [0, 0]})
    with refused(game, "RM-07"):
        game.do(f"move {manner} to {metres + 1} 0")
    game.do(f"move {manner} to {metres} 0")
    assert game.fight.members["Ann"].at == (metres, 0)


def test_running_trades_three_on_rolls_for_three_on_defence():
    game = duel()
    game.do("move run")
    assert added(game, "attack Bob") == 0
    game.do("next")
    assert dv(game, "attack Ann") == 14
    game.do("next")
    assert added(game, "attack Bob") == 3


def test_a_sprinters_rolls_fail():
    game = duel()
    game.do("move sprint")
    assert chances(game, "attack Bob") == {"miss": 1}
    assert chances(game, "check perception dv 1") == {"failure": 1}


def test_running_after_the_roll_does_not_dodge_its_penalty():
    game = duel()
    game.do("attack Bob")
    with refused(game, "RM-08"):
        game.do("move run")


@pytest.mark.parametrize(("dice", "x"), [([4, 5], 6), ([4, 4], 3.5)])
def test_failing_at_an_obstacle_halves_the_move(dice, x):
    game = duel({"at": [0, 0]})
    game.do("move obstacle 12 to 6 0", dice=dice)
    assert game.fight.members["Ann"].at == (x, 0)


def test_standing_up_takes_the_move_and_moving_leaves_cover():
    game = duel()
    game.do("prone")
    game.do("cover")
    with refused(game, "RM-25"):
        game.do("move")
    game.do("stand")
    with refused(game, "RM-06"):
        game.do("move")
    pass_turns(game)
    game.do("move")
    assert conditions(game, "Ann") == ["moving"]


def test_a_fall_lands_after_everyone_has_had_a_turn():
    game = duel()
    game.do("fall Ann damage 2")
    game.do("next")
    assert endurance(game, "Ann") == 6
    game.do("next")
    assert (endurance(game, "Ann"), conditions(game, "Ann")) == (4, ["prone"])


def test_a_hazard_strikes_at_once_or_on_the_clock_until_cleared():
    game = duel()
    game.do("hazard Bob")
    game.do("hazard Bob poison every 10 minutes")
    game.do("wait 25 minutes")
    assert endurance(game) == 3
    game.do("clear Bob poison")
    game.do("hazard Ann fire every 1 round")
    game.do("wait 300 days")
    assert (endurance(game, "Ann"), endurance(game)) == (0, 3)


def test_waiting_pays_an_owed_turn_and_then_ends_a_dodge():
    game = duel()
    game.do("react Bob dodge")
    game.do("wait 1 round")
    assert game.fight.status("Bob") == {"endurance": 6, "conditions": ["dodging"], "out": False}
    game.do("wait 1 round")
    assert conditions(game) == []
