"""The end of a chapter: Character Points and Reputation."""

from collections.abc import Iterator
from typing import Annotated, Final, Literal

from pydantic import BeforeValidator, Field

from fracas.engine import Report, Tool
from fracas.systems.worlds.levels import DR, MAX_RANK, RANKS, Level, level, value, whole_levels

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


class Chapter(Tool):
    """The Character Points that a chapter earns a team, and one member's share."""

    verb = "chapter"

    team: Annotated[int, Field(ge=1, le=1000)] = 1
    """How many player characters share the points."""
    impact: Literal["none", "personal", "local", "regional", "planetary", "beyond"] = "none"
    foes: Annotated[tuple[Level, ...], Field(max_length=200), BeforeValidator(whole_levels)] = ()
    """The highest trait of each equal or stronger foe that was defeated."""
    weaker_foes: Count = 0
    goals: Count = 0
    goals_failed: Count = 0
    plot_points: Count = 0
    plot_points_failed: Count = 0
    rescues: Count = 0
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
    sacrifice: bool = False
    """This member took one for the team."""
    teamwork: bool = False
    roleplay: bool = False
    ingenuity: bool = False
    unused: Annotated[int, Field(ge=0, le=10**9)] = 0
    """This member's unused Character Points, which a loss takes first."""
    story_points: Annotated[int, Field(ge=0, le=10**9)] = 0
    """Its Story Points, which a loss takes next."""

    def _team_items(self) -> Iterator[tuple[str, int]]:
        yield f"{self.impact} impact", IMPACTS[self.impact]
        yield from ((f"a foe at {foe}", value(RANKS[foe])) for foe in self.foes)
        for name, points in TEAM_POINTS.items():
            yield f"{name.replace('_', ' ')}: {getattr(self, name)}", points * getattr(self, name)

    def run(self) -> Report:
        """[W-50] [W-51] The team's sum is split, rounding down. A loss leaves no debt."""
        items = [item for item in self._team_items() if item[1]]
        total = sum(points for _, points in items)
        solo = [(name, points) for name, points in SOLO_POINTS.items() if getattr(self, name)]
        award = total // self.team + sum(points for _, points in solo)
        unused = max(0, self.unused + award)
        story = max(0, self.story_points + min(0, self.unused + award))
        items += [("team total", total), (f"share of 1 in {self.team}", total // self.team), *solo]
        summary = f"{award:+,} Character Points, leaving {unused:,} unused"
        if story != self.story_points:
            summary += f" and {story:,} Story Points"
        return Report(summary, ("For", "Points"), tuple((n, f"{p:+,}") for n, p in items), "W-50")


class Reputation(Tool):
    """Where a chapter's deeds leave a Reputation, with disgrace, falling and redemption."""

    verb = "reputation"

    now: Level = "Dr"
    """The Reputation before the chapter."""
    evil: bool = False
    """It is a fallen hero's Evil Reputation."""
    superiors: Count = 0
    """Stronger foes defeated."""
    rescues: Count = 0
    defeats: Count = 0
    """Losses to weaker foes."""
    crimes: Count = 0
    """Major crimes committed."""
    dishonours: Count = 0
    other: Annotated[int, Field(ge=-100, le=100)] = 0
    """Levels for the story's own deeds, or one left over from the last chapter."""
    amends: bool = False
    """The GM rules that a fallen hero has made amends."""

    def run(self) -> Report:
        levels = {name: each * getattr(self, name) for name, each in DEEDS.items()}
        levels["other"] = self.other
        earned = sum(levels.values())
        rows = tuple((name, f"{count:+}") for name, count in levels.items() if count)
        summary = self._redeeming(earned) if self.evil else self._heroic(earned)
        return Report(summary, ("For", "Levels"), (*rows, ("total", f"{earned:+}")), "W-52")

    def _heroic(self, earned: int) -> str:
        """[W-53] What lies below Dreadful."""
        rank = RANKS[self.now] + earned
        under = DR - rank
        if under <= 0:
            return f"Reputation {level(min(rank, MAX_RANK), long=True)}"
        if under <= 4:
            return "Reputation Dreadful, and disgraced: only contacts will hear it next chapter"
        if under > 8:
            return "It leaves the game, or becomes a villain of the GM's"
        return (
            "It leaves the game, becomes a villain of the GM's, or falls: "
            f"Evil Reputation {level(DR + under - 5, long=True)}, and no contacts"
        )

    def _redeeming(self, earned: int) -> str:
        """[W-53] Two levels earned take off one. At Dreadful, four in one chapter may redeem."""
        rank = RANKS[self.now]
        if rank == DR and earned >= 4 and self.amends:
            return "Redeemed: Reputation Dreadful, and no evil contacts"
        steps, spare = divmod(max(0, earned), 2)
        summary = f"Evil Reputation {level(max(DR, rank - steps), long=True)}"
        if rank == DR and earned >= 4:
            return f"{summary}; redeemed if the GM rules that it has made amends"
        return summary + ", with one level towards the next" * (spare and rank - steps > DR)
