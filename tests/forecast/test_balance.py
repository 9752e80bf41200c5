import pytest

import fracas
from fracas.errors import CommandError, LimitError
from tests.forecast.muster import GAMES, encounter, four_errors, mirrored

FRAIL = {"aim": 1, "warmth": 1}


def problems(fight):
    return [problem for m in fight.members for problem in fight.game.problems(m.sheet)]


def side(fight, name):
    return [member for member in fight.members if member.side == name]


@pytest.mark.parametrize("game", [game for game in GAMES if game != "snowballs"])
def test_power_lands_within_three_points_with_legal_sheets_that_play(game, tmp_path):
    fight = mirrored(game, 0, 2)

    result = fracas.balance(fight, "B", win=0.8, tactics="plain", seed=1)
    fracas.save(result.encounter, tmp_path / "fair.yaml")
    written = fracas.load(tmp_path / "fair.yaml")

    assert result.reached
    assert result.changes
    again = fracas.simulate(written, fights=40_000, seed=99, tactics="plain")
    assert again.wins["A"] == pytest.approx(0.8, abs=0.03)
    assert side(written, "A") == side(fight, "A")
    assert problems(written) == []
    assert fracas.start(written, seed=1).do("auto")


@pytest.mark.parametrize(("changed", "win"), [("A", 0.2), ("A", 0.9), ("B", 0.35), ("B", 0.6)])
def test_either_side_is_made_stronger_or_weaker_by_the_exact_odds(changed, win):
    duel = encounter("snowballs", [{"aim": 1, "warmth": 6}], [{"aim": 1, "warmth": 6}])

    result = fracas.balance(duel, changed, win=win, seed=2)

    assert result.reached
    assert fracas.solve(result.encounter).wins["A"] == pytest.approx(win, abs=0.03)


def test_a_fight_that_is_fair_already_is_left_alone():
    duel = encounter("snowballs", [FRAIL], [FRAIL])

    result = fracas.balance(duel, "B", win=0.5, seed=3)

    assert (result.encounter, result.changes, result.reached) == (duel, (), True)


def test_count_grows_the_crowd_and_keeps_a_fixed_order_whole():
    foes = [{"name": "Boss", "aim": 0}, {"name": "Imp", "count": 2, "aim": -1, "warmth": 1}]
    order = ["Imp 1", "A1", "Imp 2", "Boss"]
    fight = encounter("snowballs", [{"aim": 3, "warmth": 30}], foes, order=order)

    result = fracas.balance(fight, "B", win=0.5, vary="count", tactics="plain", seed=4)

    written = result.encounter.written()
    imps = sum(member.name.startswith("Imp") for member in result.encounter.members)
    assert imps > 2
    assert f"Imp: 2 → {imps}" in result.changes
    assert fracas.load(written).order[:3] == ("Imp 1", "A1", "Imp 2")


def test_count_goes_on_to_the_leaders_once_the_crowd_is_gone():
    foes = [FRAIL, FRAIL | {"name": "Chief", "ducks": 1}, FRAIL | {"name": "Imp", "count": 3}]
    fight = encounter("snowballs", [FRAIL], foes)

    result = fracas.balance(fight, "B", win=0.5, vary="count", tactics="plain", seed=5)

    assert result.reached
    assert len(side(result.encounter, "B")) == 1


def test_with_no_step_near_enough_it_gives_the_nearest_on_either_side():
    """All hit on 4+ and fall to one hit, A first. A beats one 2/3 of the time.

    Against two, A drops one with chance 1/2 and then faces a throw: (1/2)(1/2)(2/3) / (7/8).
    """
    fight = encounter("snowballs", [FRAIL], [FRAIL], order=["A1", "B1"])

    result = fracas.balance(fight, "B", win=0.45, vary="count", seed=6)

    below, above = result.nearest
    assert not result.reached
    assert (below.changes, above.changes) == (("B1: 1 → 2",), ())
    assert below.share == pytest.approx(4 / 21, abs=four_errors(4 / 21, 20_000))
    assert above.share == pytest.approx(2 / 3, abs=four_errors(2 / 3, 20_000))
    assert result.encounter == fight


def test_at_a_limit_it_gives_the_one_nearest():
    result = fracas.balance(encounter("snowballs", [FRAIL], [FRAIL]), "B", win=0.9, vary="count")

    assert (result.reached, len(result.nearest), result.changes) == (False, 1, ())


@pytest.mark.parametrize(
    ("settings", "error", "message"),
    [
        ({"side": "C"}, CommandError, "Choose from: A, B"),
        ({"side": "B", "vary": "cuont"}, CommandError, "Did you mean 'count'"),
        ({"side": "B", "win": 75}, LimitError, "such as 0.75"),
        ({"side": "B", "win": float("nan")}, LimitError, "between 0 and 1"),
    ],
)
def test_bad_settings_are_refused(settings, error, message):
    with pytest.raises(error, match=message):
        fracas.balance(encounter("snowballs", [FRAIL], [FRAIL]), **settings)
