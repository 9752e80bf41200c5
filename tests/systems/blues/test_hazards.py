"""The environment."""

import pytest

from fracas.errors import FracasError
from tests.systems.blues.cast import (
    HIT,
    conditions,
    duel,
    endurance,
    onward,
    refusal,
    rolls,
    said,
)

FAIL, PASS = [1, 1], [6, 6]


def difficulty(fight):
    """Of a challenging task, which is 12 for the healthy."""
    return rolls(fight, "check Ann brawn", FAIL)[0][1]


@pytest.mark.parametrize(
    ("hardship", "time", "immunity", "harder"),
    [
        ("asphyxia", "3 minutes", "asphyxia", 0),
        ("thirst", "3 days", "starvation", 3),
        ("cold", "18 hours", "cold", 0),
        ("heat severe", "3 minutes", "heat", 0),
        ("pressure", "3 minutes", "pressure", 0),
        ("pressure severe", "3 rounds", "pressure", 0),
        ("vacuum", "3 minutes", "vacuum", 0),
        ("vacuum severe", "3 rounds", "vacuum", 0),
        ("starvation", "3 weeks", "starvation", 3),
    ],
)
def test_a_hardship_ignores_protection_but_not_immunity(hardship, time, immunity, harder):
    """[BB-60] [BB-61] [BB-63] [BB-64] [BB-70] [BB-73]"""
    fight = duel({"protection": 9}, {"immunities": [immunity]})
    said(fight, f"suffer Ann {hardship}")
    said(fight, f"suffer Bob {hardship}")
    said(fight, f"wait {time}")
    assert (endurance(fight, "Ann"), endurance(fight, "Bob")) == (17, 20)
    assert difficulty(fight) == 12 + harder
    said(fight, f"clear Ann {hardship.removesuffix(' severe')}")
    assert (difficulty(fight), conditions(fight, "Ann")) == (12, [])


def test_a_hardship_runs_to_deaths_door_unless_regeneration_offsets_it():
    fight = duel(bob={"regeneration": 1})
    said(fight, "suffer Ann asphyxia")
    said(fight, "suffer Bob asphyxia")
    said(fight, "wait 1 hour 30 seconds")
    assert (endurance(fight, "Ann"), endurance(fight, "Bob")) == (-20, 20)


def test_lost_sleep_takes_reason_then_willpower_then_endurance():
    """[BB-72] Regeneration does not help."""
    fight = duel({"endurance": 2, "regeneration": 1})
    said(fight, "suffer Ann sleep deprivation")
    said(fight, "wait 4 days")
    status = fight.fight.status("Ann")
    assert (status["lost_reason"], status["lost_willpower"], status["endurance"]) == (3, 1, 2)
    said(fight, "wait 3 days 1 hour")
    assert endurance(fight, "Ann") == 1
    said(fight, "wait 23 hours")
    said(fight, "rest 23 hours")
    assert conditions(fight, "Ann") == ["unconscious"]
    said(fight, "rest 1 hour")
    assert fight.fight.status("Ann") == {"endurance": 2, "conditions": [], "out": False}


def test_being_kept_awake_goes_on_past_zero():
    fight = duel({"endurance": 2})
    said(fight, "suffer Ann sleep deprivation severe")
    said(fight, "wait 10 days")
    assert "mortally hurt" in conditions(fight, "Ann")


@pytest.mark.parametrize(
    ("words", "loss"),
    [("5 ft", 0), ("6 ft", 1), ("125 ft", 4), ("126 ft", 5), ("200 ft soft", 2), ("99 miles", 8)],
)
def test_a_fall(words, loss):
    """[BB-65]"""
    fight = duel()
    said(fight, f"fall Ann {words}")
    assert endurance(fight, "Ann") == 20 - loss


@pytest.mark.parametrize(
    ("ann", "each"), [({}, 6), ({"protection": 2}, 4), ({"protection": 2, "heat_immunity": 7}, 2)]
)
def test_fire_burns_each_round(ann, each):
    """[BB-66]"""
    fight = duel(ann)
    said(fight, "fire Ann napalm")
    onward(fight, 4)
    assert endurance(fight, "Ann") == 20 - 2 * each


@pytest.mark.parametrize(
    ("ann", "days"), [({}, 7), ({"conditions": ["treated"]}, 3), ({"regeneration": 1}, 3)]
)
def test_an_acute_disease_lasts_2d6_days(ann, days):
    """[BB-67]"""
    fight = duel(ann)
    assert rolls(fight, "disease Ann", HIT, [3, 4])[0] == (11, 12)
    said(fight, f"wait {days * 24 - 1} hours")
    assert difficulty(fight) == 13
    said(fight, "wait 1 hour")
    assert (difficulty(fight), conditions(fight, "Ann")) == (12, [])


def test_treatment_halves_what_is_left():
    fight = duel()
    said(fight, "disease Ann", FAIL, [3, 4])
    assert "well in 3 days" in said(fight, "treat Ann")
    assert refusal(fight, "treat Ann") == "BB-67"


def test_a_chronic_disease_ends_only_on_a_margin_of_three():
    """[BB-68] It hampers every roll but its own."""
    fight = duel()
    said(fight, "disease Ann chronic", FAIL)
    assert rolls(fight, "wait 2 weeks", FAIL, [5, 6]) == [(5, 12), (14, 12)]
    assert (endurance(fight, "Ann"), difficulty(fight)) == (18, 14)
    said(fight, "wait 1 week", PASS)
    assert difficulty(fight) == 12


@pytest.mark.parametrize(
    ("potency", "time"), [("potent", "9 rounds"), ("normal", "9 minutes"), ("weak", "9 hours")]
)
def test_poison_saps_until_a_roll_succeeds(potency, time):
    """[BB-69]"""
    fight = duel({"protection": 9})
    assert rolls(fight, f"poison Ann arsenic potency {potency}", FAIL) == [(5, 13)]
    said(fight, f"wait {time}", FAIL, FAIL, [5, 5])
    assert (endurance(fight, "Ann"), conditions(fight, "Ann")) == (17, [])


@pytest.mark.parametrize(
    ("poison", "condition", "field", "rank"),
    [("puffer fish poison", "held", "hold", 4), ("tear gas", "blind", "blindness", 5)],
)
def test_a_poisons_other_effect_outlasts_the_antidote(poison, condition, field, rank):
    fight = duel()
    said(fight, f"poison Ann {poison}", FAIL)
    said(fight, "treat Ann cure")
    assert (conditions(fight, "Ann"), fight.fight.status("Ann")[field]) == ([condition], rank)


def test_knockout_gas_stops_at_zero():
    fight = duel({"endurance": 2})
    said(fight, "poison Ann knockout gas", FAIL)
    said(fight, "wait 1 hour", FAIL)
    assert endurance(fight, "Ann") == 0


def test_radiation_gets_harder_each_week_and_treatment_helps():
    """[BB-71]"""
    fight = duel()
    said(fight, "radiation Ann plutonium")
    assert rolls(fight, "wait 15 days", FAIL, FAIL, FAIL) == [(5, 14), (5, 15), (5, 16)]
    assert (endurance(fight, "Ann"), difficulty(fight)) == (17, 14)
    said(fight, "treat Ann")
    assert rolls(fight, "wait 1 week", [5, 6]) == [(17, 17)]
    assert (endurance(fight, "Ann"), conditions(fight, "Ann")) == (17, ["treated"])
    said(fight, "wait 3 days")
    assert (endurance(fight, "Ann"), conditions(fight, "Ann")) == (20, [])


@pytest.mark.parametrize(
    ("command", "immunity"),
    [("poison Ann sarin", "poisons"), ("disease Ann", "pathogens"), ("radiation Ann", "radiation")],
)
def test_the_immune_never_roll(command, immunity):
    fight = duel({"immunities": [immunity]})
    said(fight, command)
    said(fight, "wait 1 week")
    assert (endurance(fight, "Ann"), conditions(fight, "Ann")) == (20, [])


def test_a_poison_of_the_gms_own():
    fight = duel()
    assert rolls(fight, "poison Ann other rank 7", FAIL) == [(5, 15)]
    assert conditions(fight, "Ann") == ["poison"]


def test_a_boost_does_not_hold_off_lost_sleep():
    """[BB-72] Reason 3 is gone in three days, and the fourth takes Willpower."""
    fight = duel({"plot_points": 1})
    said(fight, "boost reason scene")
    said(fight, "suffer Ann sleep deprivation")
    said(fight, "wait 4 days")
    assert fight.fight.status("Ann")["lost_willpower"] == 1


@pytest.mark.parametrize(
    ("command", "text"),
    [
        ("fall Ann 200 ft", "falls 200 ft: rank 5"),
        ("radiation Ann reactor", "rank 8 dose, and rolls against it in 1 day"),
        ("suffer Ann cold", "a loss every 6 hours"),
        ("suffer Ann thirst", "a loss every day"),
        ("suffer Ann vacuum severe", "a loss each round"),
        ("fire Ann", "needs a rank"),
    ],
)
def test_a_hazard_says_what_it_will_do(command, text):
    assert text in said(duel({"immunities": ["heat"]}), command)


def test_a_drain_cannot_stun():
    with pytest.raises(FracasError, match="costs no Endurance"):
        duel().do("injure Ann 3 drains brawn stunning")


def test_healing_begins_only_at_the_cure():
    """[BB-68] Four failures cost 4. The cure comes after four weeks, and a fifth gives 1 back."""
    for wait, left in (("4 weeks", 16), ("5 weeks", 17)):
        fight = duel()
        said(fight, "disease Ann chronic", [1, 1])
        said(fight, f"wait {wait}", [1, 1], [1, 1], [1, 1], [6, 6])
        assert endurance(fight, "Ann") == left


@pytest.mark.parametrize("hazard", ["radiation Ann fallout", "suffer Ann starvation"])
def test_a_hazard_that_has_done_no_harm_yet_does_not_spoil_a_rest(hazard):
    """[BB-52] Half of the 8 lost comes back."""
    fight = duel({"status": {"endurance": 12}})
    said(fight, hazard)
    said(fight, "rest 30 minutes")
    assert endurance(fight, "Ann") == 16


@pytest.mark.parametrize(("minutes", "left"), [(31, 18), (32, 19)])
def test_the_half_hour_counts_from_the_end_of_a_poison(minutes, left):
    """[BB-69] It costs 2, and is thrown off after two minutes."""
    fight = duel()
    said(fight, "poison Ann arsenic", [1, 1])
    said(fight, f"rest {minutes} minutes", [1, 1], [6, 6])
    assert endurance(fight, "Ann") == left
