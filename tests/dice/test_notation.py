"""Dice notation, against brute force and hand arithmetic."""

from collections import Counter
from fractions import Fraction
from itertools import product

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from fracas.dice.expressions import Tray
from fracas.dice.notation import parse
from fracas.errors import DiceError, FracasError, LimitError

D3, D4, D6, D20 = (range(1, sides + 1) for sides in (3, 4, 6, 20))


def brute_force(dice, total):
    counts = Counter(total(*faces) for faces in product(*dice))
    return {value: Fraction(count, counts.total()) for value, count in counts.items()}


def thrown(text, *faces):
    left = list(faces)
    result = parse(text).throw(Tray(lambda die: left.pop(0)))
    assert not left
    return result


class NeedsFaceError(Exception):
    pass


def every_throw(text):
    """The odds that `throw` itself gives, by feeding it every run of faces."""
    expression, odds, runs = parse(text), Counter(), [((), Fraction(1))]
    while runs:
        run, chance = runs.pop()
        left = list(run)

        def draw(die, left=left):
            if not left:
                raise NeedsFaceError(die.faces)
            return left.pop(0)

        try:
            odds[expression.throw(Tray(draw)).total] += chance
        except NeedsFaceError as need:
            runs += [((*run, face), chance / len(need.args[0])) for face in need.args[0]]
    return dict(odds)


CASES = [
    ("7", [], lambda: 7),
    ("d20+5", [D20], lambda a: a + 5),
    ("2d6-d4-1", [D6, D6, D4], lambda a, b, c: a + b - c - 1),
    ("1+2*d4", [D4], lambda a: 1 + 2 * a),
    ("(d4+1)x-d3", [D4, D3], lambda a, b: (a + 1) * -b),
    ("-2-(d4-d3)", [D4, D3], lambda a, b: -2 - (a - b)),
    ("d%", [range(1, 101)], lambda a: a),
    ("4dF", [(-1, 0, 1)] * 4, lambda *d: sum(d)),
    ("5c", [(0, 1)] * 5, lambda *d: sum(d)),
    ("4d6kh3+2", [D6] * 4, lambda *d: sum(d) - min(d) + 2),
    ("4d4d1", [D4] * 4, lambda *d: sum(d) - min(d)),
    ("4d4dh", [D4] * 4, lambda *d: sum(d) - max(d)),
    ("2d20kl", [D20] * 2, min),
    ("3d4k3", [D4] * 3, lambda *d: sum(d)),
    ("4d4kl2", [D4] * 4, lambda *d: sum(sorted(d)[:2])),
    ("4d6>=5", [D6] * 4, lambda *d: sum(face >= 5 for face in d)),
    ("3d6>4", [D6] * 3, lambda *d: sum(face > 4 for face in d)),
    ("3d6<3", [D6] * 3, lambda *d: sum(face < 3 for face in d)),
    ("3d6<=3+1", [D6] * 3, lambda *d: sum(face <= 3 for face in d) + 1),
    ("3d6cs6", [D6] * 3, lambda *d: d.count(6)),
    ("4d4kh2=3", [D4] * 4, lambda *d: sorted(d)[2:].count(3)),
    ("4d4kl3>=2", [D4] * 4, lambda *d: sum(face >= 2 for face in sorted(d)[:3])),
    ("d6ro", [D6] * 2, lambda a, b: b if a == 1 else a),
    ("2d4ro<3kh", [D4] * 4, lambda a, b, c, d: max(b if a < 3 else a, d if c < 3 else c)),
]


@pytest.mark.parametrize(("text", "dice", "total"), CASES, ids=[case[0] for case in CASES])
def test_odds_and_throws_match_brute_force(text, dice, total):
    assert parse(text).odds() == every_throw(text) == brute_force(dice, total)


@pytest.mark.parametrize("text", ["d3!", "2d2!kh", "2d2!cs2", "2d2!!cs>=4", "2d2!!kl1>2", "d4!1"])
def test_exploding_odds_match_every_throw(text):
    assert parse(text).odds() == every_throw(text)


def test_rerolling_until_it_stands_leaves_the_other_faces_even():
    assert parse("2d6r<3").odds() == brute_force([range(3, 7)] * 2, lambda a, b: a + b)
    assert thrown("2d6r<3", 1, 2, 1, 5, 3).total == 8


def test_a_reroll_also_applies_to_an_explosion():
    assert thrown("d6r1!", 6, 1, 4).total == 10
    assert parse("d6r1!").odds()[10] == Fraction(1, 25)


def test_an_explosion_stops_after_twenty_more_dice():
    odds = parse("d6!").odds()
    assert (odds[5], odds[8], odds[126]) == (Fraction(1, 6), Fraction(1, 36), Fraction(1, 6**21))
    assert max(odds) == thrown("d6!", *[6] * 21).total == 126


def test_exploding_coins_count_heads_until_a_tail():
    assert parse("coin!").odds()[2] == Fraction(1, 8)


def test_each_explosion_is_a_success_unless_compounded():
    assert thrown("2d6!cs>=5", 6, 5, 2).total == 2
    assert thrown("2d6>=5!", 6, 5, 2).total == 2
    assert thrown("2d6!!cs>=5", 6, 5, 2).total == 1


def test_a_comparison_belongs_to_the_explosion_before_it():
    assert thrown("d6!>=5", 5, 6, 2).total == 13


def test_the_working_shows_what_became_of_each_die():
    assert thrown("3d6r1!kh2+2", 1, 4, 6, 3, 2).working == "[1→4 6!3 (2)] + 2"


@pytest.mark.parametrize(
    ("typed", "plain"),
    [
        (" 4 D 6 KH 3 + 2 ", "4d6kh3+2"),
        ("2d6\u00a0−\t1", "2d6-1"),
        ("5D6 ≥ 5", "5d6>=5"),
        ("5d6 > = 5", "5d6>=5"),
        ("3d6 × 10", "3d6*10"),
        ("3 Coins", "3dc"),
        ("2d6rr1", "2d6r=1"),
    ],
)
def test_case_and_spacing_do_not_matter(typed, plain):
    assert parse(typed) == parse(plain)


@pytest.mark.parametrize(
    ("text", "place", "cause"),
    [
        ("", 0, "ends too soon"),
        ("(2d6+", 5, "ends too soon"),
        ("2d6 3", 4, "not understood"),
        ("3d6 d2", 4, "not understood"),
        ("d20+5>=15>=1", 9, "Compare once"),
        ("d20+d4>=15", 6, "counts nothing"),
        ("3d6cs>=10", 3, "counts nothing"),
        ("1+0d6", 2, "at least one die"),
        ("2d0", 2, "1 to 10,000 sides"),
        ("4d6kh5", 3, "cannot keep 5"),
        ("4d6dl4", 3, "cannot drop 4"),
        ("4d6kh3kl1", 6, "already have a rule"),
        ("d6r<7", 2, "for ever"),
        ("d6!7", 2, "shows 1 to 6"),
        ("4d6!kh3>=5", 0, "write !!"),
    ],
)
def test_an_error_points_at_the_place(text, place, cause):
    with pytest.raises(DiceError, match=cause) as raised:
        parse(text)
    assert str(raised.value).split("\n")[1:] == [f"  {text}", "  " + " " * place + "^"]


@pytest.mark.parametrize("text", ["1001d6", "600d6+600d6", "d10001", "1000001", "1+" * 100 + "1"])
def test_an_expression_past_a_limit_is_refused(text):
    with pytest.raises(LimitError):
        parse(text)


@pytest.mark.parametrize("text", ["1000d10000", "500d100kh250", "d10000*d10000", "3d800kh2"])
def test_odds_that_are_too_much_work_are_refused(text):
    with pytest.raises(LimitError, match="too long"):
        parse(text).odds()


def test_endless_rerolls_are_cut_off():
    with pytest.raises(LimitError, match="100,000 faces"):
        parse("d6r1").throw(Tray(lambda die: 1))


PIECES = ["2", "3", "d3", "dF", "c", "kh", "dl", "ro", "<", ">=", "+", "-", "*", "(", ")", " ", "é"]


@settings(max_examples=300)
@given(st.sampled_from(["2d3", "2dF", ""]), st.lists(st.sampled_from(PIECES), max_size=4))
def test_any_text_gives_a_clear_error_or_odds_that_sum_to_one(start, pieces):
    try:
        odds = parse(start + " ".join(pieces)).odds()
    except FracasError:
        return
    assert sum(odds.values()) == 1


@pytest.mark.parametrize(
    ("text", "dice", "passes"),
    [
        ("1d20+5>=15", [D20], lambda total: total >= 10),
        ("3d6>=10", [D6] * 3, lambda total: total >= 10),
        ("3d6<=10", [D6] * 3, lambda total: total <= 10),
        ("(2d6)>=5", [D6] * 2, lambda total: total >= 5),
    ],
)
def test_a_sum_can_be_compared(text, dice, passes):
    assert parse(text).odds() == brute_force(dice, lambda *faces: int(passes(sum(faces))))
    assert thrown(text, *[4] * len(dice)).total == passes(4 * len(dice))
