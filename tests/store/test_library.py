from contextlib import closing

import pytest

from fracas.engine.rules.registry import find_game
from fracas.store.database import Database
from fracas.store.library import Library, NoSuchCharacterError, StaleCharacterError


def sheet(name, aim=1):
    return find_game("snowballs").sheet_type.read({"name": name, "aim": aim})


@pytest.fixture
def library(tmp_path):
    with closing(Database(tmp_path)) as database:
        yield Library(database)


def test_characters_outlive_the_connection_and_are_listed_by_name(library, tmp_path):
    library.add("snowballs", [sheet("bob"), sheet("Cy"), sheet("Ann")])
    library.add("other", [sheet("Di")])
    with closing(Database(tmp_path)) as again:
        assert [c.name for c in Library(again).characters("snowballs")] == ["Ann", "bob", "Cy"]
        assert len(Library(again).characters()) == 4


def test_only_the_very_same_sheet_is_not_doubled(library):
    first, same, other = library.add("snowballs", [sheet("Ann"), sheet("Ann"), sheet("Ann", 2)])
    assert first.id == same.id != other.id
    library.set_deleted(first.id, True)
    assert library.add("snowballs", [sheet("Ann")])[0].id != first.id


def test_the_second_of_two_edits_is_refused_even_from_another_connection(library, tmp_path):
    [ann] = library.add("snowballs", [sheet("Ann")])
    with closing(Database(tmp_path)) as other:
        assert Library(other).replace(ann.id, 1, sheet("Ann", 2)).version == 2
    with pytest.raises(StaleCharacterError):
        library.replace(ann.id, 1, sheet("Ann", 3))
    assert library.character(ann.id).sheet == {"name": "Ann", "aim": 2}


def test_a_deleted_character_takes_no_edit_and_comes_back_whole(library):
    [ann] = library.add("snowballs", [sheet("Ann")])
    library.set_deleted(ann.id, True)
    with pytest.raises(NoSuchCharacterError, match="Ann was deleted"):
        library.replace(ann.id, 1, sheet("Ann", 3))
    library.set_deleted(ann.id, False)
    assert library.character(ann.id) == ann
    with pytest.raises(NoSuchCharacterError, match="no character 'nobody'"):
        library.set_deleted("nobody", True)


def test_a_copy_gets_a_free_name_that_fits(library):
    ann, _, long = library.add("snowballs", [sheet("Ann"), sheet("ANN 2"), sheet("x" * 80)])
    assert [library.copy(ann.id).name for _ in range(2)] == ["Ann 3", "Ann 4"]
    assert sheet(library.copy(long.id).name).name == "x" * 78 + " 2"
