"""Matching what is typed against the names that exist."""

import pytest

from fracas.names import find, unknown

VERBS = [*(f"verb{n}" for n in range(12)), "wait", "attack"]


@pytest.mark.parametrize(
    ("typed", "found"),
    [
        ("THUG  1", "Thug 1"),
        ("thug-1", "Thug 1"),
        ("ｔｈｕｇ1", "Thug 1"),  # noqa: RUF001
        ("u\u0308nal", "Ünal"),
        ("a-b", "A-B"),
        ("ab", None),
        ("-5", None),
        ("thug 1.1", None),
        ("?", None),
    ],
)
def test_a_name_is_found_only_where_it_is_unmistakable(typed, found):
    assert find(typed, ["Thug 1", "Thug 11", "Ünal", "A-B", "A B", "5", "!"]) == found


def test_the_nearest_name_is_one_that_begins_as_typed():
    assert unknown("command", "at", VERBS) == "Unknown command 'at'. Did you mean 'attack'?"


def test_nothing_far_fetched_is_suggested():
    assert unknown("word", "Гидо", VERBS).startswith("Unknown word 'Гидо'. Choose from: verb0, ")
