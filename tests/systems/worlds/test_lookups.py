import pytest

from fracas.errors import FracasError
from fracas.systems.worlds.campaign.chapter import Chapter, Reputation
from fracas.systems.worlds.lookups import Booster, Catalogue, Measure, Price


def summary(tool, **fields):
    return tool.read(fields).run().summary


@pytest.mark.parametrize(
    ("measure", "expected"),
    [
        ("350 kg", "Outstanding Weight"), ("300 kg", "Great Weight"),
        ("1,200 lbs", "Extraordinary"),
        ("2 miles", "M1 Outstanding Distance"), ("360 ft", "Common Distance"),
        ("45 mph", "Common Speed"), ("240 kph", "Outstanding Speed"), ("x300", "Extraordinary"),
        ("1 GB", "M1 Wondrous"), ("-100 °C", "Good Temperature"), ("104 F", "Poor Temperature"),
    ],
)  # fmt: skip
def test_a_measure_takes_the_higher_level(measure, expected):
    assert summary(Measure, what=measure).startswith(expected)


@pytest.mark.parametrize(
    ("level", "scale", "expected"),
    [
        ("M5 Wo", "Distance", "200,000,000 m"), ("Cm", "Power Reserve", "6 hours"),
        ("Gr", "Capacity", "3,000 kg"), ("Ph", "Power Source", "40 days"),
        ("Ex", "Spell duration", "30 days"), ("Wo", "Spell duration", "permanent"),
    ],
)  # fmt: skip
def test_a_level_as_measures(level, scale, expected):
    assert dict(Measure(what=level).run().rows)[scale] == expected


def test_a_level_across_magnitudes():
    assert "modifier -4, value 1 at magnitude 1" in summary(Measure, what="Gr", magnitude=1)


@pytest.mark.parametrize("what", ["3 parsecs", "-5 kg", "Goood", "9" * 70 + " kg", "-300 C"])
def test_a_wrong_measure_is_refused(what):
    with pytest.raises(FracasError):
        summary(Measure, what=what)


@pytest.mark.parametrize(
    ("fields", "expected"),
    [
        ({"traits": "Pr Ou Cm"}, "Price Outstanding: 58 Character Points, or 20 days to build"),
        ({"traits": "Gr, Ou, Cm"}, "Price Extraordinary"),
        ({"traits": "Cm Pr Ex Ex Ex Ex"}, "Price Wondrous"),
        ({"traits": "Gr Ex / Gd Ou / Gd"}, "Price Phenomenal"),
        (
            {"traits": "M1 Gr", "fixed": True, "tethered": True, "mass_produced": 1},
            "Price Phenomenal",
        ),
        ({"item": "beretta"}, "The book prints Extraordinary"),
    ],
)
def test_prices(fields, expected):
    assert expected in summary(Price, **fields)


@pytest.mark.parametrize(
    ("own", "boosted"), [("Pr", "Great"), ("Gr", "Outstanding"), ("Ex", "Outstanding")]
)
def test_the_books_exoskeleton(own, boosted):
    assert summary(Booster, level="Ou", trait=own).startswith(boosted)


def test_the_catalogue_puts_names_before_descriptions_and_suggests_the_nearest():
    names = [row[1] for row in Catalogue(search="night sight").run().rows]
    assert names[0] == "Night Sight"
    assert "Wolf" in names
    assert len(Catalogue(kind="gear").run().rows) == 55
    assert "Did you mean 'Telepathy'" in summary(Catalogue, search="telepathie")


def test_a_chapter_s_points_are_summed_and_split():
    fields = {"impact": "local", "foes": ["Ou", "M1", "Gr"], "goals": 1, "minor_committed": 1}
    # (30 + 20 + 150 + 100 - 40) // 3 + 10
    assert summary(Chapter, team=3, roleplay=True, **fields).startswith("+96 ")


@pytest.mark.parametrize(
    ("unused", "story", "left"),
    [
        (120, 17, "20 unused"),
        (90, 17, "0 unused and 7 Story Points"),
        (0, 17, "0 unused and 0 Story Points"),
    ],
)
def test_a_loss_takes_unused_points_then_story_points(unused, story, left):
    assert summary(Chapter, team=2, dishonours=1, unused=unused, story_points=story).endswith(left)


@pytest.mark.parametrize(
    ("fields", "expected"),
    [
        ({"superiors": 1, "rescues": 2, "defeats": 1}, "Reputation Poor"),
        ({"dishonours": 1}, "disgraced"),
        ({"dishonours": 1, "crimes": 1}, "Evil Reputation Dreadful"),
        ({"dishonours": 2}, "Evil Reputation Common"),
        ({"dishonours": 2, "crimes": 1}, "leaves the game, or becomes a villain"),
        ({"now": "Cm", "evil": True, "rescues": 3}, "Evil Reputation Poor, with one level towards"),
        ({"evil": True, "rescues": 4}, "if the GM rules"),
        ({"evil": True, "rescues": 4, "amends": True}, "Redeemed"),
    ],
)
def test_reputation(fields, expected):
    assert expected in summary(Reputation, **fields)


@pytest.mark.parametrize(
    ("thing", "expected"),
    [
        ("concrete", ["Material Gr"]),
        ("diamond", ["Material M2 Gr"]),
        ("glass", ["Material Wk", "Slipperiness Cm"]),
        ("bleach", ["Acid or base Ou"]),
        ("campfire", ["Fire Gr"]),
    ],
)
def test_benchmarks(thing, expected):
    assert [row[1] for row in Catalogue(search=thing, kind="benchmark").run().rows] == expected
