"""Waking, rest, treatment and healing items."""

import pytest

from fracas.errors import FracasError
from tests.support import log
from tests.systems.stars.cast import conditions, energy, fight, mob, refused, star, status

TONIC = {"name": "Tonic", "energy": 6}
ELIXIR = {"name": "Elixir", "energy": 4, "wounds": 1}


def hurt(name, wounds=0, **fields):
    return star(name, status={"energy": 0, "wounds": wounds}, **fields)


def doctor(**fields):
    return star("Doc", **{"boons": ["doctor"], "smarts": 3, "presence": 4, **fields})


@pytest.mark.parametrize(
    ("command", "after"), [("rest 5 minutes", 30), ("rest 4 minutes", 0), ("wait 5 minutes", 0)]
)
def test_five_minutes_of_rest_refill_energy(command, after):
    """[S-45]"""
    table = fight(hurt("Al"))
    table.do(command)
    assert energy(table, "Al") == after


def test_one_wound_stops_all_energy_coming_back_and_never_heals_alone():
    """[S-33] Vigor 5, 1 Wound."""
    table = fight(hurt("Al", 1, vigor=5))
    assert "Al: regains no Energy while it has a Wound" in log(table.do("rest 1 week", dice=[]))
    assert (energy(table, "Al"), status(table, "Al")["wounds"]) == (0, 1)


def test_each_day_under_care_is_a_vigor_roll_with_knack():
    """[S-46] The 4 counts through Knack; the 6 counts once, as the roller is wounded."""
    table = fight([doctor(), hurt("Al", 3, vigor=4)])
    table.do("treat Al")
    table.do("rest 12 hours", dice=[])
    table.do("rest 12 hours", dice=[6, 4, 3, 1])
    assert status(table, "Al") == {
        "energy": 0,
        "wounds": 1,
        "conditions": ["under care"],
        "out": False,
    }
    table.do("rest 1 week", dice=[1, 1, 1, 1, 5, 5, 1, 1])
    assert status(table, "Al") == {"energy": 30, "wounds": 0, "conditions": [], "out": False}


def test_treatment_needs_a_healer_on_its_feet_and_someone_else_with_a_wound():
    table = fight([doctor(status={"wounds": 1}), hurt("Al", 1), mob("Mob", 2)])
    for command in ("as Al treat Doc", "treat Doc", "treat Bo", "treat Mob"):
        refused(table, command, "S-46")
    table.do("set Doc wounds 3")
    refused(table, "as Doc treat Al", "S-46")


def knocked_out():
    table = fight(star("Al"), [hurt("Bo", 2), star("Cy")])
    table.do("attack Bo", dice=[5, 1, 1, 1, 1, 1])
    assert status(table, "Bo")["out"]
    return table


def test_a_star_wakes_after_an_hour_with_its_wounds_and_the_next_one_floors_it():
    """[S-40]"""
    table = knocked_out()
    table.do("wait 59 minutes")
    assert status(table, "Bo")["out"]
    table.do("wait 1 minute")
    assert status(table, "Bo") == {"energy": 0, "wounds": 3, "conditions": [], "out": False}
    table.do("force attack Bo", dice=[5, 1, 1, 1, 1, 1])
    assert conditions(table, "Bo") == ["knocked out"]


def test_extras_wake_after_an_hour_too():
    table = fight(star("Al"), mob("Mob", 2))
    table.do("attack Mob", dice=[6, 1, 1])
    table.do("wait 1 hour")
    assert status(table, "Mob") == {"extras": 2, "conditions": [], "out": False}


@pytest.mark.parametrize("verb", ["wait", "rest"])
def test_the_fallen_of_a_standing_mob_are_up_after_an_hour(verb):
    table = fight(star("Al"), mob("Mob", 5, status={"extras": 2}))
    table.do(f"{verb} 30 minutes")
    assert status(table, "Mob")["extras"] == 2
    table.do(f"{verb} 1 hour")
    assert status(table, "Mob")["extras"] == 5


@pytest.mark.parametrize(
    ("boons", "words"), [(["doctor"], ""), (["hearth-healer"], ""), ([], "water")]
)
def test_a_healer_or_water_revives(boons, words):
    table = fight([doctor(boons=boons), hurt("Al", 3), mob("Mob", 3, status={"extras": 0})])
    table.do(f"revive Al {words}")
    table.do(f"revive Mob {words}")
    assert (status(table, "Al")["out"], status(table, "Mob")["extras"]) == (False, 1)


def test_reviving_needs_the_means_and_somebody_down():
    table = fight([star("Cy"), hurt("Al", 3)])
    for command in ("revive Al", "revive Bo water", "revive water"):
        refused(table, command, "S-40")


def test_the_helpless_can_be_finished_off_and_never_wake():
    """[S-39]"""
    table = fight(star("Al"), [hurt("Bo", 3), star("Cy")])
    refused(table, "finish Cy", "S-39")
    table.do("finish Bo")
    refused(table, "attack Cy", "S-09")
    refused(table, "revive Bo water", "S-39")
    table.do("rest 2 days")
    assert status(table, "Bo") == {"energy": 0, "wounds": 3, "conditions": ["dead"], "out": True}


def test_a_knocked_out_star_makes_no_vigor_roll():
    table = fight(star("Al"), [hurt("Bo", 3), star("Cy")])
    table.do("attack Bo", dice=[6, 6, 6])
    assert status(table, "Bo")["wounds"] == 3


@pytest.mark.parametrize(
    ("boons", "patient", "healed"), [(["doctor"], "Al", 10), (["doctor"], "Doc", 6), ([], "Al", 6)]
)
def test_a_healer_adds_the_higher_stat_to_an_item_for_others_only(boons, patient, healed):
    """[S-48] Presence 4 beats Smarts 3."""
    table = fight([doctor(boons=boons, items=[TONIC], status={"energy": 0}), hurt("Al")])
    table.do(f"heal {patient}")
    assert energy(table, patient) == healed
    refused(table, f"heal {patient}", "S-47")


def test_an_item_stops_at_full_energy_and_is_not_wasted():
    table = fight(
        [doctor(items=[TONIC | {"count": 2}], status={"energy": 28}), hurt("Al", 1), mob("Mob", 2)]
    )
    table.do("heal")
    assert energy(table, "Doc") == 30
    refused(table, "heal", "S-47")
    refused(table, "heal Mob", "S-47")
    refused(table, "heal Al", "S-33")


@pytest.mark.parametrize(("wounds", "after"), [(1, 8), (2, 0), (3, 0)])
def test_an_item_heals_wounds_first_and_energy_only_if_none_is_left(wounds, after):
    """[S-47]"""
    table = fight([doctor(items=[TONIC, ELIXIR]), hurt("Al", wounds)])
    table.do("heal Al with elixir")
    assert status(table, "Al") == {
        "energy": after,
        "wounds": wounds - 1,
        "conditions": [],
        "out": False,
    }


def test_values_set_by_hand_knock_out_and_wake():
    table = fight(star("Al"), [star("Bo"), mob("Mob", 3)])
    table.do("set Bo wounds 3")
    assert conditions(table, "Bo") == ["knocked out"]
    table.do("set Bo wounds 2")
    assert not status(table, "Bo")["out"]
    table.do("set Bo wounds 3")
    table.do("clear Bo knocked out")
    assert not status(table, "Bo")["out"]
    table.do("condition Mob knocked out")
    assert status(table, "Mob")["out"]
    table.do("wait 1 hour")
    assert not status(table, "Mob")["out"]


@pytest.mark.parametrize(
    ("words", "message"),
    [
        ("Al energy -1", "below 0"),
        ("Al extras 2", "A Star has"),
        ("Mob wounds 1", "only `extras`"),
        ("Mob extras 6", "at most 5"),
    ],
)
def test_a_value_that_its_kind_cannot_have_is_refused(words, message):
    with pytest.raises(FracasError, match=message):
        fight(star("Al"), mob("Mob", 3)).do(f"set {words}")


@pytest.mark.parametrize(("command", "rule"), [("heal Cy", "S-47"), ("revive Cy", "S-40")])
def test_a_patient_must_be_within_reach(command, rule):
    doctor = star("Al", boons=["doctor"], items=[{"name": "Salve", "wounds": 1}])
    table = fight([doctor, star("Cy", status={"wounds": 3})])
    refused(table, f"{command} distance 6 ft", rule)
    table.do(f"{command} distance 5 ft")
    assert not status(table, "Cy")["out"]


def test_a_rest_gives_nothing_back_while_damage_over_time_goes_on():
    """[S-23] [S-45]"""
    table = fight(star("Al"))
    table.do('condition Bo "damage over time"')
    table.do("rest 10 minutes")
    assert energy(table) == 0


def test_a_mobs_hour_may_pass_in_parts():
    """[S-40]"""
    table = fight(star("Al"), mob("Mob", 5, status={"extras": 2}))
    for extras in (2, 5):
        table.do("wait 30 minutes")
        assert status(table, "Mob")["extras"] == extras
