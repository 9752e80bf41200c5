import pytest

from fracas.errors import CommandError, IllegalActionError
from tests.systems.worlds.cast import (
    GUN,
    ar,
    attacking,
    conditions,
    fight,
    health,
    next_round,
    said,
    status,
)


def with_patient(ann=None, **bob):
    return fight([{"name": "Ann", **(ann or {})}, {"name": "Bob", **bob}], [{"name": "Cy"}])


def test_the_dying_have_ten_turns():
    game = with_patient(status={"health": 0})
    for _ in range(9):
        next_round(game)
    assert conditions(game) == ["dying"]
    next_round(game)
    assert conditions(game) == ["dead"]
    with pytest.raises(IllegalActionError, match="dying"):
        game.do("stabilise Bob")


def test_untrained_help_lasts_an_hour():
    game = with_patient(conditions=["dying"])
    game.do("stabilise Bob")
    game.do("wait 59 minutes")
    assert conditions(game) == ["stable"]
    game.do("wait 1 minute")
    assert conditions(game) == ["dying"]
    game.do("wait 1 minute")
    assert conditions(game) == ["dead"]


def test_first_aid_brings_back_one_health_point():
    game = with_patient({"skills": ["First Aid"]}, conditions=["dying"])
    game.do("stabilise Bob")
    assert status(game) == {"health": 1, "conditions": [], "out": False}


def test_health_set_by_hand_starts_and_ends_dying():
    game = fight()
    game.do("set Bob health -3")
    assert status(game) == {"health": 0, "conditions": ["dying"], "out": True}
    game.do("set Bob health 5")
    assert status(game) == {"health": 5, "conditions": [], "out": False}


def test_resurrection_costs_a_level_of_endurance_for_good():
    game = with_patient(conditions=["dead"])
    game.do("resurrect Bob")
    assert health(game) == 1
    game.do("rest 2 weeks")
    assert health(game) == 22 - 2


def test_rest_gives_endurance_each_hour_and_a_level_each_week():
    game = fight(second={"status": {"health": 5}})
    game.do("rest 150 minutes")
    assert health(game) == 5 + 12
    game.do("weaken Bob strength levels 2")
    game.do("rest 1 week")
    assert (health(game), conditions(game)) == (22, ["strength -1"])


@pytest.mark.parametrize(("skill", "left"), [("First Aid", ["agility -1"]), ("Medicine", [])])
def test_care_adds_a_day_s_healing(skill, left):
    game = with_patient({"skills": [skill]}, health=500, status={"health": 12})
    game.do("weaken Bob agility")
    game.do("tend Bob")
    game.do("rest 1 day")
    assert (health(game), conditions(game)) == (10 + 25 * 6 + 2 * (not left), left)


def test_poison_takes_endurance_until_it_is_thrown_off():
    game = fight()
    game.do("poison Bob Gd", dice=ar(1))
    assert (health(game), conditions(game)) == (22, ["endurance -1", "poisoned"])
    assert "− 1 Endurance − 2 lost Endurance" in said(game, "wait 1 turn", ar(3))
    assert health(game) == 20
    game = fight()
    game.do("poison Bob Gd", dice=ar(2))
    assert status(game) == {"health": 24, "conditions": [], "out": False}


def test_dying_comes_the_turn_after_the_last_level():
    game = fight()
    game.do("poison Bob Ou", dice=ar(0))
    game.do("wait 3 turns", dice=ar(0, 0, 0))
    assert (health(game), conditions(game)) == (18, ["endurance -4", "poisoned"])
    game.do("wait 1 turn", dice=[])
    assert "dying" in conditions(game)


def test_protection_lowers_or_cancels_a_poison():
    game = fight(second={"powers": ["Protection from Poison: Ou"], "gear": ["Space Suit"]})
    assert "against challenge 3" in said(game, "poison Bob Fa", ar(0))
    assert "proof against Good radiation" in said(game, "poison Bob Gd kind radiation")


@pytest.mark.parametrize(
    ("bob", "words", "lost"),
    [
        ({}, "cold level Pr", 8),
        ({}, "heat level 20 C", 0),
        ({}, "pollution level Dr", 2),
        ({"powers": ["Protection from Cold: Pr"]}, "cold level -40 C", 0),
    ],
)
def test_two_days_of_weather(bob, words, lost):
    game = fight(second=bob)
    game.do(f"weather Bob {words}")
    game.do("wait 2 days")
    assert health(game) == 24 - lost


def test_holding_one_s_breath_gets_harder():
    game = fight()
    game.do("suffocate Bob", dice=ar(0))
    game.do("wait 1 turn", dice=ar(1))
    assert health(game) == 24
    game.do("wait 1 turn", dice=ar(1))
    assert conditions(game) == ["dying"]


def test_vacuum_is_outstanding_and_spares_the_adapted():
    game = fight({"powers": ["Adapted to Vacuum"]})
    game.do("suffocate Ann vacuum", dice=[])
    game.do("suffocate Bob vacuum", dice=ar(2))
    assert (health(game, "Ann"), health(game)) == (24, 0)


def test_a_fall_speeds_up_each_turn():
    game = fight()
    assert "landing in turn 3 at Poor speed" in said(game, "fall Bob 100 onto Gr")
    assert health(game) == 24 - 15
    # 20 + 40 + 80 + 120 + 200, then 300 a turn
    assert "landing in turn 8 at Great speed" in said(game, "fall Bob 1100")


def test_speed_builds_up_and_an_action_halves_it():
    game = fight({"at": [0, 0]})
    with pytest.raises(IllegalActionError, match="20 m"):
        game.do("move to 21 0")
    game.do("move to 20 0")
    with pytest.raises(IllegalActionError, match="action"):
        game.do("attack Bob")
    next_round(game)
    game.do("attack Bob", dice=ar(0, 0))
    with pytest.raises(IllegalActionError, match="20 m"):
        game.do("move to 41 0")
    game.do("move to 40 0")
    next_round(game)
    assert "up to 10 m" in said(game, "move full by swimming")


def test_a_fast_mover_is_harder_to_shoot():
    game = fight({"powers": [{"name": "Speed", "level": "Gr", "feats": ["Acceleration"]}]}, GUN)
    assert "up to 300 m" in said(game, "move full")
    game.do("next")
    assert attacking(game, "attack Ann") == {"speed": -2}
    next_round(game)
    assert attacking(game, "attack Ann") == {}


def test_a_vehicle_lends_its_speed_handling_and_cover():
    game = fight({"gear": ["Sportscar"]}, GUN)
    game.do("use Sportscar")
    game.do("next")
    log = said(game, "attack Ann", ar(0, 0))
    assert "− 2 cover" in log
    assert "+ 4 Agility" in log
    game.do("next")
    game.do("dismiss")
    assert conditions(game, "Ann") == []


def test_fatigue_gets_harder_and_recovery_easier():
    game = fight()
    game.do("exert Ann")
    assert "against Common" in said(game, "wait 6 turns", ar(1))
    assert "against Good" in said(game, "wait 6 turns", ar(1))
    assert conditions(game, "Ann") == ["exhausted"]
    with pytest.raises(IllegalActionError, match="too tired"):
        game.do("move full")
    assert "against Good" in said(game, "wait 10 turns", ar(1))
    assert "against Common" in said(game, "wait 10 turns", ar(1))
    assert conditions(game, "Ann") == []


def test_running_calls_for_the_same_check():
    game = fight({"limitations": ["Shortwinded"]})
    game.do("move full")
    next_round(game)
    game.do("move full")
    game.do("next", dice=ar(2))
    assert conditions(game, "Ann") == ["exhausted"]


def test_stabilising_goes_with_a_half_move_and_needs_a_touch():
    game = with_patient({"at": [0, 0]}, at=[10, 0], conditions=["dying"])
    with pytest.raises(IllegalActionError, match="more than 2 m"):
        game.do("stabilise Bob")
    game.do("move to 9 0")
    game.do("stabilise Bob")
    assert conditions(game) == ["stable"]


@pytest.mark.parametrize(
    ("ann", "words", "penalty"),
    [
        ({}, "cold level Wk", -1),
        ({}, "level 40 C", -1),
        ({}, "heat level Wk", 0),
        ({}, "pollution level Gd", 0),
        ({"powers": ["Protection from Cold: Pr"]}, "cold level Pr", 0),
    ],
)
def test_extreme_temperatures_hinder_until_they_end(ann, words, penalty):
    game = fight(ann)
    game.do(f"weather Ann {words}")
    assert sum(attacking(game, "attack Bob").values()) == penalty
    (weather,) = set(conditions(game, "Ann")) - {"out of its element"}
    game.do(f"clear Ann {weather}")
    assert conditions(game, "Ann") == []


def test_a_temperature_shows_whether_it_is_heat():
    game = fight()
    game.do("weather Bob level 40 C")
    assert "sweltering" in conditions(game)


@pytest.mark.parametrize(
    ("words", "reason"), [("heat level -40 C", "is cold, not heat"), ("level 9 kg", "is a Weight")]
)
def test_weather_of_the_wrong_kind_is_refused(words, reason):
    with pytest.raises(CommandError, match=reason):
        fight().do(f"weather Bob {words}")


def test_gear_gains_speed_by_its_levels_of_acceleration():
    game = fight({"designs": [{"name": "Sled", "traits": {"Speed": "Ou", "Acceleration": "Wk"}}]})
    assert "Weak speed" in said(game, "move full")
    next_round(game)
    assert "Common speed" in said(game, "move full")
