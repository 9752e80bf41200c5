"""The game's tables, for a GM to consult."""

from typing import Annotated

from pydantic import Field

from fracas.engine import Metres, Report, Tool
from fracas.systems.rough_magic.data.gear import ARMOR, SPELLS, WEAPONS, Arm
from fracas.systems.rough_magic.data.tables import (
    BANDS,
    DIFFICULTIES,
    PACES,
    REACH,
    band_at,
    lift_at,
    move_at,
    spell_band,
    throw_distance,
)

RANKS = range(1, 11)


class Benchmarks(Tool):
    """How far each rank of Agility moves, and what each rank of Brawn lifts and throws."""

    verb = "benchmarks"

    mass: Annotated[float, Field(gt=0, le=1e9)] = 80
    """What is thrown, in kilograms."""

    def run(self) -> Report:
        rows = tuple(
            (
                str(rank),
                *(f"{move_at(rank) * times:,} m" for times in PACES.values()),
                f"{lift_at(rank):,} kg",
                f"{metres:,} m" if (metres := throw_distance(rank, self.mass)) else "too heavy",
            )
            for rank in RANKS
        )
        columns = ("Rank", "Walk", "Run", "Sprint", "Lift", f"Throw {self.mass:g} kg")
        return Report("These figures are our assumption.", columns, rows, "RM-47")


class Gear(Tool):
    """The weapons, spells and armor that a sheet can name."""

    verb = "gear"

    def run(self) -> Report:
        arms = [*WEAPONS.items(), *SPELLS.items()]
        rows: list[tuple[str, ...]] = [
            (name, _level(arm), _reach(arm), _notes(arm)) for name, arm in arms
        ]
        rows += [(name, str(level), "", "armor") for name, level in ARMOR.items()]
        columns = ("Name", "Level", "Range", "Notes")
        return Report("The levels are our assumption.", columns, tuple(rows), "RM-13")


def _level(arm: Arm) -> str:
    return "user's" if arm.magic else str(arm.power_level)


def _reach(arm: Arm) -> str:
    return "hand-to-hand" if arm.range == "close" else arm.band or "by Power Level"


def _notes(arm: Arm) -> str:
    notes = (
        arm.type != "normal" and arm.type,
        arm.effect,
        arm.area and f"{arm.area:g} m area",
        arm.huge and "huge",
        arm.burst and "burst fire",
        arm.two_handed and "two-handed",
    )
    return ", ".join(note for note in notes if isinstance(note, str))


class Ranges(Tool):
    """The range bands, and the one that a distance falls in."""

    verb = "range"

    distance: Metres | None = None

    def run(self) -> Report:
        rows = [("hand-to-hand", f"{REACH:g} m", "")]
        for band, edge in BANDS.items():
            levels = [level for level in RANKS if spell_band(level) == band]
            reach = "any distance" if band == "extreme" else f"{edge:,} m"
            rows.append((band, reach, f"{levels[0]} to {levels[-1]}"))
        summary = "One band beyond a weapon's own is −3, and further fails."
        if self.distance is not None:
            found = "hand-to-hand" if self.distance <= REACH else band_at(self.distance)
            summary = f"{self.distance:,g} m is {found} range. {summary}"
        return Report(summary, ("Band", "Up to", "Spell's Power Level"), tuple(rows), "RM-28")


class Difficulties(Tool):
    """The difficulty values of unopposed tasks."""

    verb = "difficulty"

    def run(self) -> Report:
        tasks = (
            "Familiar under pressure, or unfamiliar at ease",
            "Unfamiliar under pressure",
            "Esoteric at ease",
            "Esoteric under pressure",
        )
        rows = [(n, str(dv), t) for (n, dv), t in zip(DIFFICULTIES.items(), tasks, strict=True)]
        summary = "Nobody rolls for a routine task, or when neither time nor failure matters."
        return Report(summary, ("Difficulty", "DV", "Task"), tuple(rows), "RM-15")
