"""The campaign ledger. Figures are worked by hand from Tables 30 and 31."""

import pytest

import fracas
from fracas.campaign.carrying import carried
from fracas.errors import CommandError
from fracas.systems.worlds import Worlds
from fracas.systems.worlds.campaign.ledger import Acquire, EndChapter, Recover, unused
from fracas.systems.worlds.character.sheet import Sheet
from fracas.systems.worlds.lookups import Catalogue

STAFF = {"name": "Staff", "attacks": [{"name": "Staff", "material": "Gr"}]}


def ann(**fields):
    """A typical human costs nothing, and has 22 Health Points and 17 Story Points."""
    return Sheet.read({"name": "Ann", "budget": 0} | fields)


def posted(kind, sheet, own=None, **values):
    return kind.read(values).changes([(sheet, kind.each.read(own or {}))])[0].sheet


def fight_of(sheet, **placing):
    sides = {"Us": [sheet.written() | placing], "Them": [{"use": "Bear"}]}
    return fracas.load({"game": "worlds", "sides": sides}).lined_up()


def test_the_team_total_is_split_rounding_down_and_solo_points_are_not():
    """[W-50] [W-51] 30 + 20 + 100 + 20 = 170, which is 56 each for three."""
    tool = EndChapter.read({"impact": "local", "foes": ["Ou"], "goals": 1, "puzzles": 1})
    owns = [{"roleplay": True, "sacrifice": True}, {}, {"ingenuity": True}]
    changes = tool.changes([(ann(earned=4), tool.each.read(own)) for own in owns])
    assert [change.sheet.earned for change in changes] == [90, 60, 65]
    assert changes[1].what == "+56 Character Points, leaving 60 unused. Reputation Dreadful"


@pytest.mark.parametrize(
    ("budget", "left", "spent"), [(100, 60, 0), (40, 0, 0), (30, 0, 10), (5, 0, 17)]
)
def test_a_loss_takes_unused_points_then_story_points_and_leaves_no_debt(budget, left, spent):
    """[W-51] A minor crime costs 40."""
    after = posted(EndChapter, ann(budget=budget), minor_committed=1)
    assert (unused(after), after.story_spent) == (left, spent)


def test_a_character_without_a_budget_has_only_its_award_to_spend():
    after = posted(EndChapter, ann(budget=None, skills=["Arcana"]), puzzles=1)
    assert (after.budget, unused(after)) == (50, 20)


def test_a_reputation_earned_in_a_chapter_without_points_breaks_no_rule():
    """[W-52]"""
    after = posted(EndChapter, ann(), {"superiors": 1, "rescues": 1})
    assert (after.reputation, Worlds().problems(after)) == ("Pr", [])


def test_disgrace_lasts_one_chapter():
    """[W-53] Weak less 4 is 3 under Dreadful."""
    after = posted(EndChapter, ann(reputation="Wk"), {"dishonours": 1})
    assert after.reputation == "Dr"
    assert fight_of(after).status("Ann")["conditions"] == ["disgraced"]
    assert not posted(EndChapter, after).disgraced


@pytest.mark.parametrize(
    ("levels", "falls", "reputation", "evil"),
    [
        (-5, True, "Dr", True),
        (-8, True, "Cm", True),
        (-8, False, "Dr", False),
        (-9, True, "Dr", False),
    ],
)
def test_a_hero_falls_only_by_choice_and_only_so_far(levels, falls, reputation, evil):
    """[W-53]"""
    after = posted(EndChapter, ann(contacts=["Bo: Cm"]), {"other": levels, "falls": falls})
    assert (after.reputation, after.evil, not after.contacts) == (reputation, evil, evil)


def test_redemption_takes_two_levels_a_step_across_chapters_then_four_and_amends():
    """[W-53]"""
    sheet, road = ann(reputation="Wk", evil=True), []
    for own in ({"rescues": 1}, {"rescues": 1}, {"rescues": 4}, {"rescues": 4, "amends": True}):
        sheet = posted(EndChapter, sheet, own)
        road.append((sheet.reputation, sheet.evil))
    assert road == [("Wk", True), ("Dr", True), ("Dr", True), ("Dr", False)]


def test_story_points_are_bought_back_up_to_their_starting_number():
    """[W-44]"""
    sheet = ann(budget=5, story_spent=8, wounds=3, lost_levels=["agility"])
    after = posted(Recover, sheet, {"story_points": 5, "healed": True})
    assert (unused(after), after.story_spent, after.wounds, after.lost_levels) == (0, 3, 0, ())
    with pytest.raises(CommandError, match=r"has 5 unused.*cost 6"):
        posted(Recover, sheet, {"story_points": 6})
    with pytest.raises(CommandError, match="has spent 8"):
        posted(Recover, sheet, {"story_points": 9})


def test_gear_costs_points_unless_it_was_come_by_otherwise():
    """[W-46] [W-55] Price Great is 1 + 2 + 4 + 6 + 10 + 15 = 38 points."""
    assert unused(posted(Acquire, ann(budget=40), design=STAFF)) == 2
    with pytest.raises(CommandError, match=r"has 37 unused.*cost 38"):
        posted(Acquire, ann(budget=37), design=STAFF)
    built = posted(Acquire, ann(), design=STAFF, paid="building")
    assert ([gear.name for gear in built.belongings()], unused(built)) == (["Staff"], 0)


def test_of_two_alike_only_the_acquired_one_is_free():
    one = ann(gear=["Knife"])
    two = posted(Acquire, one, item="Knife", paid="resourcefulness")
    assert len(two.gear) == 2
    assert unused(two) == unused(one) < 0


def test_a_character_starts_its_next_fight_as_the_last_one_left_it():
    """Endurance down from Common to Poor takes 2 off its 22 Health Points."""
    status = {"health": 13, "story_spent": 4, "lost_levels": ["endurance"]}
    fight = fight_of(ann(), status=status)
    after = carried(fight, ann(), "Ann").sheet
    assert (after.wounds, after.story_spent, after.lost_levels) == (7, 4, ("endurance",))
    assert fight_of(after).members["Ann"].status == fight.members["Ann"].status
    assert carried(fight_of(after), after, "Ann").sheet == after


def test_the_dying_come_back_at_one_health_point_and_the_dead_not_at_all():
    dying = carried(fight_of(ann(), conditions=["dying"]), ann(), "Ann").sheet
    assert fight_of(dying).status("Ann")["health"] == 1
    dead = carried(fight_of(ann(), conditions=["dead"]), ann(), "Ann")
    assert (dead.sheet, dead.what[:4]) == (ann(), "Dead")


def test_the_catalogue_finds_a_path_by_what_it_minds():
    """[W-71]"""
    ((_, name, _, text),) = Catalogue(search="iron", kind="path").run().rows
    assert (name, "-2 casting while near iron" in text) == ("Faerie Friend", True)


def test_redemption_costs_only_the_evil_contacts():
    """[W-53]"""
    fallen = ann(evil=True, contacts=[{"name": "Fence", "evil": True}, "Priest: Cm"])
    after = posted(EndChapter, fallen, {"rescues": 4, "amends": True})
    assert [contact.name for contact in after.contacts] == ["Priest"]
    assert posted(EndChapter, fallen, {"rescues": 4}).contacts == fallen.contacts
