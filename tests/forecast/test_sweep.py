import csv
import io
import threading

import pytest

import fracas
from fracas.errors import CommandError, LimitError
from fracas.forecast.plots import sweep_picture
from tests.forecast.muster import at_random, encounter, four_errors

ANN = {"name": "Ann", "aim": 1, "warmth": 1}
IMPS = {"name": "Imp", "count": 2, "aim": 0, "warmth": 1}
DUEL = encounter("snowballs", [ANN], [ANN | {"name": "Bo"}], order=["Ann", "Bo"])


def test_each_point_has_the_odds_of_its_own_fight():
    """Ann throws first, hitting with chance p, and Bo with 1/2: p / (1 - (1 - p) / 2)."""
    result = fracas.sweep(DUEL, "ann.AIM=-1..3:2", seed=1)

    assert [point.values for point in result.points] == [{"Ann.aim": n} for n in (-1, 1, 3)]
    for point, chance in zip(result.points, (2 / 7, 2 / 3, 10 / 11), strict=True):
        assert point.forecast.wins["A"] == pytest.approx(chance, abs=four_errors(chance, 20_000))


def imps(*changes):
    return [IMPS | {"name": f"Imp {n}", "count": 1} | more for n, more in enumerate(changes, 1)]


BIG = {"attacks": [{"name": "Snowball", "size": 3}]}


@pytest.mark.parametrize(
    ("vary", "foes", "options"),
    [
        ("Imp.aim=2", imps({"aim": 2}, {"aim": 2}), {}),
        ("B.aim=2", imps({"aim": 2}, {"aim": 2}), {}),
        ("Imp 2.aim=2", imps({}, {"aim": 2}), {}),
        ("Imp.count=3", imps({}, {}, {}), {}),
        ("Imp.attacks.size=3", imps(BIG, BIG), {}),
        ("Imp 1.attacks.Snowball.size=3", imps(BIG, {}), {}),
        ("options.to_hit=3", imps({}, {}), {"to_hit": 3}),
    ],
)
def test_a_path_sets_just_what_it_names(vary, foes, options):
    sturdy = [ANN | {"warmth": 3}]
    settings = {"fights": 500, "seed": 2, "tactics": "plain"}

    (point,) = fracas.sweep(encounter("snowballs", sturdy, [IMPS]), vary, **settings).points

    by_hand = encounter("snowballs", sturdy, foes, options=options)
    assert point.forecast == fracas.simulate(by_hand, **settings)


def test_a_fighter_comes_before_a_side_of_the_same_name():
    def fight(aim):
        return encounter("snowballs", [ANN], [ANN | {"name": "B", "aim": aim}, IMPS])

    (point,) = fracas.sweep(fight(0), "B.aim=3", fights=500, seed=3).points

    assert point.forecast == fracas.simulate(fight(3), fights=500, seed=3)


def test_levels_make_ranges_and_flags_are_true_or_false():
    settings = {"fights": 1, "tactics": "plain"}

    levels = fracas.sweep(at_random("worlds", 0, 1, 1), "A1.agility=Gd..Pr", **settings)
    flags = fracas.sweep(at_random("hero", 0, 1, 1), "B1.minion=TRUE,false", **settings)

    assert levels.axes == {"A1.agility": ("Gd", "Cm", "Pr")}
    assert [row["B1.minion"] for row in flags.as_json()["rows"]] == [True, False]


@pytest.mark.parametrize(
    ("vary", "error", "message"),
    [
        (["Bo.aym=1"], CommandError, r"(?s)mean 'Bo.aim'.*Ann, Bo, A, B, options.*Bo.warmth"),
        (["options.x=1"], CommandError, "Valid paths for options: options.to_hit"),
        (["Ann.aim"], CommandError, "gives no values"),
        (["Ann.aim=1,,2"], CommandError, "empty value"),
        (["Ann.aim=1..x"], CommandError, "not a range"),
        (["Ann.aim=8..10"], CommandError, "Ann.aim=10 cannot be played"),
        (["Ann.aim=1", "A.aim=2"], CommandError, "the same value"),
        (["Ann.count=1..2"], CommandError, "fixed `order`"),
        (["Ann.aim=1", "Bo.aim=1", "Bo.ducks=1"], CommandError, "one or two"),
        (["Ann.warmth=1..999999999"], LimitError, "1,000 points at most"),
        (["Ann.warmth=1..40", "Bo.warmth=1..40"], LimitError, "1,000 points at most"),
    ],
)
def test_a_bad_sweep_is_refused_before_any_fight(vary, error, message):
    with pytest.raises(error, match=message):
        fracas.sweep(DUEL, *vary, fights=10**8)


def test_too_many_fights_in_all_are_refused():
    with pytest.raises(LimitError, match="in all at most"):
        fracas.sweep(DUEL, "Ann.aim=1..2", fights=10**9)


def test_names_stay_text_in_a_csv_and_a_picture():
    sides = {"=SUM(A1)": [ANN | {"name": '@Mk. II, "$x^$"'}], "-Ünal": [IMPS]}
    fight = fracas.load({"game": "snowballs", "sides": sides})

    result = fracas.sweep(fight, '@Mk. II, "$x^$".aim=-1,0', fights=10)

    header, first, _ = csv.reader(io.StringIO(result.as_csv()))
    assert header[:3] == ['\'@Mk. II, "$x^$".aim', "'=SUM(A1) wins", "'-Ünal wins"]
    assert first[0] == "-1"
    assert b"$x^$" in sweep_picture(result, "svg")


def test_a_stopped_sweep_keeps_its_points_and_can_be_drawn():
    stop = threading.Event()

    result = fracas.sweep(
        DUEL,
        "Ann.aim=0..1",
        "Bo.aim=0..1",
        fights=10,
        stop=stop,
        progress=lambda done, _: done == 3 and stop.set(),
    )

    assert (len(result.points), result.size) == (3, 4)
    assert b"nan" not in sweep_picture(result, "svg")
