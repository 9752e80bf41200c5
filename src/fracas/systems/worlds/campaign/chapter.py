"""The end of a chapter: Character Points and Reputation."""

from typing import Annotated, Final, Literal, NamedTuple

from pydantic import BeforeValidator, Field

from fracas.engine import Model, Report, Tool
from fracas.systems.worlds.character.levels import (
    DR,
    MAX_RANK,
    RANKS,
    Level,
    level,
    value,
    whole_levels,
)

Count = Annotated[int, Field(ge=0, le=1000)]

# [W-50] Table 30.
IMPACTS: Final = {
    "none": 0,
    "personal": 20,
    "local": 30,
    "regional": 40,
    "planetary": 50,
    "beyond": 100,
}
TEAM_POINTS: Final = {
    "weaker_foes": 10, "goals": 100, "goals_failed": -100, "plot_points": 50,
    "plot_points_failed": -50, "rescues": 30, "puzzles": 20,
    "minor_prevented": 20, "major_prevented": 40,
    "minor_not_prevented": -20, "major_not_prevented": -40,
    "minor_stopped": 10, "major_stopped": 20, "minor_not_stopped": -10, "major_not_stopped": -20,
    "minor_committed": -40, "major_committed": -80, "dishonours": -200,
}  # fmt: skip
# [W-51] The rest of Table 30.
SOLO_POINTS: Final = {"sacrifice": 20, "teamwork": 15, "roleplay": 10, "ingenuity": 5}
# [W-52] Table 31.
DEEDS: Final = {"superiors": 1, "rescues": 1, "defeats": -1, "crimes": -1, "dishonours": -4}


class Events(Model):
    """What the whole team did in a chapter."""

    impact: Literal["none", "personal", "local", "regional", "planetary", "beyond"] = "none"
    foes: Annotated[tuple[Level, ...], Field(max_length=200), BeforeValidator(whole_levels)] = ()
    """The highest trait of each equal or stronger foe that was defeated."""
    weaker_foes: Count = 0
    """Defeated."""
    goals: Count = 0
    """Missions achieved."""
    goals_failed: Count = 0
    plot_points: Count = 0
    """Critical steps resolved."""
    plot_points_failed: Count = 0
    rescues: Count = 0
    """Of innocents."""
    puzzles: Count = 0
    """Riddles, mysteries and traps that were solved."""
    minor_prevented: Count = 0
    """Minor crimes. The next nine count crimes too."""
    major_prevented: Count = 0
    minor_not_prevented: Count = 0
    major_not_prevented: Count = 0
    minor_stopped: Count = 0
    major_stopped: Count = 0
    minor_not_stopped: Count = 0
    major_not_stopped: Count = 0
    minor_committed: Count = 0
    major_committed: Count = 0
    dishonours: Count = 0

    def team_items(self) -> list[tuple[str, int]]:
        items = [(f"{self.impact} impact", IMPACTS[self.impact])]
        items += ((f"a foe at {foe}", value(RANKS[foe])) for foe in self.foes)
        for name, points in TEAM_POINTS.items():
            count = getattr(self, name)
            items.append((f"{name.replace('_', ' ')}: {count}", points * count))
        return [item for item in items if item[1]]


class Solo(Model):
    sacrifice: bool = False
    """This member took one for the team."""
    teamwork: bool = False
    """Combined talents cleverly."""
    roleplay: bool = False
    """Kept in character, at a cost."""
    ingenuity: bool = False
    """Found a creative solution."""

    def solo_items(self) -> list[tuple[str, int]]:
        return [(name, points) for name, points in SOLO_POINTS.items() if getattr(self, name)]


class _TeamFirst(Model):
    team: Annotated[int, Field(ge=1, le=1000)] = 1
    """How many player characters share the points."""


class Chapter(Solo, Events, _TeamFirst, Tool):
    """The Character Points that a chapter earns a team, and one member's share."""

    verb = "chapter"

    unused: Annotated[int, Field(ge=0, le=10**9)] = 0
    """This member's unused Character Points, which a loss takes first."""
    story_points: Annotated[int, Field(ge=0, le=10**9)] = 0
    """Its Story Points, which a loss takes next."""

    def run(self) -> Report:
        """[W-50] [W-51] The team's sum is split, rounding down. A loss leaves no debt."""
        items, solo = self.team_items(), self.solo_items()
        total = sum(points for _, points in items)
        award = total // self.team + sum(points for _, points in solo)
        unused = max(0, self.unused + award)
        story = max(0, self.story_points + min(0, self.unused + award))
        items += [("team total", total), (f"share of 1 in {self.team}", total // self.team), *solo]
        summary = f"{award:+,} Character Points, leaving {unused:,} unused"
        if story != self.story_points:
            summary += f" and {story:,} Story Points"
        return Report(summary, ("For", "Points"), tuple((n, f"{p:+,}") for n, p in items), "W-50")


class Standing(NamedTuple):
    """A Reputation, as a chapter leaves it."""

    words: str
    rank: int = DR
    evil: bool = False
    disgraced: bool = False
    spare: bool = False
    """A level earned towards the next step of redemption."""


class Deeds(Model):
    """What moved one character's Reputation."""

    superiors: Count = 0
    """Stronger foes defeated."""
    rescues: Count = 0
    """Those that add to its Reputation."""
    defeats: Count = 0
    """Losses to weaker foes."""
    crimes: Count = 0
    """Major crimes committed."""
    dishonours: Count = 0
    """Unheroic acts."""
    other: Annotated[int, Field(ge=-100, le=100)] = 0
    """Levels for the story's own deeds."""
    amends: bool = False
    """The GM rules that a fallen hero has made amends."""

    def levels(self) -> list[tuple[str, int]]:
        levels = {name: each * getattr(self, name) for name, each in DEEDS.items()}
        return [item for item in (*levels.items(), ("other", self.other)) if item[1]]

    def standing(self, now: str, evil: bool, spare: bool = False) -> Standing:
        earned = sum(count for _, count in self.levels())
        return self._redeeming(RANKS[now], earned, spare) if evil else _heroic(RANKS[now] + earned)

    def _redeeming(self, rank: int, earned: int, spare: bool) -> Standing:
        """[W-53] Two levels earned take off one. At Dreadful, four in one chapter may redeem."""
        if rank == DR and earned >= 4 and self.amends:
            return Standing("Redeemed: Reputation Dreadful, and no evil contacts")
        steps, odd = divmod(max(0, earned + spare), 2)
        after = max(DR, rank - steps)
        spare = bool(odd) and after > DR
        words = f"Evil Reputation {level(after, long=True)}"
        if rank == DR and earned >= 4:
            words += "; redeemed if the GM rules that it has made amends"
        words += ", with one level towards the next" * spare
        return Standing(words, after, evil=True, spare=spare)


def _heroic(rank: int) -> Standing:
    """[W-53] What lies below Dreadful."""
    under = DR - rank
    if under <= 0:
        return Standing(f"Reputation {level(min(rank, MAX_RANK), long=True)}", min(rank, MAX_RANK))
    if under <= 4:
        words = "Reputation Dreadful, and disgraced: only contacts will hear it next chapter"
        return Standing(words, disgraced=True)
    if under > 8:
        return Standing("It leaves the game, or becomes a villain of the GM's", disgraced=True)
    words = (
        "It leaves the game, becomes a villain of the GM's, or falls: "
        f"Evil Reputation {level(DR + under - 5, long=True)}, and no contacts"
    )
    return Standing(words, DR + under - 5, evil=True)


class _NowFirst(Model):
    now: Level = "Dr"
    """The Reputation before the chapter."""
    evil: bool = False
    """It is a fallen hero's Evil Reputation."""


class Reputation(Deeds, _NowFirst, Tool):
    """Where a chapter's deeds leave a Reputation, with disgrace, falling and redemption."""

    verb = "reputation"

    def run(self) -> Report:
        levels = [*self.levels(), ("total", sum(count for _, count in self.levels()))]
        rows = tuple((name, f"{count:+}") for name, count in levels)
        return Report(self.standing(self.now, self.evil).words, ("For", "Levels"), rows, "W-52")
