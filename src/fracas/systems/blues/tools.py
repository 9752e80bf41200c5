"""The tables as look-ups."""

from typing import Annotated, Literal

from pydantic import Field

from fracas import engine
from fracas.engine import Report
from fracas.systems.blues.character import scale
from fracas.systems.blues.character.scale import PACES, Pounds, Way, heft, length
from fracas.systems.blues.data.benchmarks import BENCHMARKS, DIFFICULTIES, TOP_RANK
from fracas.systems.blues.data.gear import ARMOR, WEAPONS
from fracas.systems.blues.data.hazards import FIRES, POISONS, RADIATION
from fracas.systems.blues.data.weights import WEIGHTS

OnScale = Annotated[int, Field(ge=1, le=TOP_RANK)]


class Benchmarks(engine.Tool):
    """What a rank breaks, lifts, throws and reaches, and how fast it moves."""

    verb = "benchmarks"

    rank: OnScale | None = None
    """Left out, the whole table."""

    def run(self) -> Report:
        columns = ("Rank", "Breaks", "Lifts", "Throws", "Affects", "Base move", "Double move")
        rows = tuple(
            (
                str(rank),
                row.breaks,
                heft(row.lifts),
                length(row.throws),
                length(row.affects),
                *(length(scale.powered_move(rank, pace)) for pace in PACES),
                row.speed,
            )
            for rank, row in BENCHMARKS.items()
            if self.rank in (None, rank)
        )
        summary = "Throws are of 50 lb. Moves are a movement power's, each round."
        return Report(summary, (*columns, "All-out move", "Speed"), rows, "BB-04")


class Lift(engine.Tool):
    """Who can lift a weight, and how far a Brawn throws it."""

    verb = "lift"

    weight: Pounds
    """Such as 300 lb, 2 tons or compact car."""
    brawn: OnScale | None = None

    def run(self) -> Report:
        needed = scale.rank_to_lift(self.weight)
        if needed > TOP_RANK:
            return Report(f"{heft(self.weight)} is off the scale: the GM decides.", rule="BB-04")
        summary = f"{heft(self.weight)} takes Brawn {max(1, needed)} to lift."
        if self.brawn is None:
            return Report(summary, rule="BB-05")
        spare = self.brawn - needed
        if spare < 0:
            return Report(f"{summary} Brawn {self.brawn} cannot.", rule="BB-05")
        if spare == 0:
            can = "takes a step or two a round with it, and cannot throw it"
        else:  # [BB-06]
            can = f"carries it freely, and throws it {length(BENCHMARKS[spare].throws)}"
        return Report(f"{summary} Brawn {self.brawn} {can}.", rule="BB-06")


class Speed(engine.Tool):
    """How far a character walks, runs, swims and jumps in a round."""

    verb = "speed"

    agility: OnScale
    brawn: OnScale = 2

    def run(self) -> Report:
        ways: tuple[Way, ...] = ("ground", "swim", "jump", "running jump")
        rows = tuple((way, *self._distances(way)) for way in ways)
        summary = f"Agility {self.agility} and Brawn {self.brawn}, each round."
        return Report(summary, ("By", "Base", "Double", "All-out", "All-out speed"), rows, "BB-07")

    def _distances(self, way: Way) -> tuple[str, ...]:
        moves = [scale.natural_move(way, pace, self.agility, self.brawn) for pace in PACES]
        mph = round(moves[-1] * 600 / 5280)  # 600 rounds an hour
        return *map(length, moves), "" if "jump" in way else f"{mph} mph"


class Range(engine.Tool):
    """A weapon's or power's range, and the difficulty of going past it."""

    verb = "range"

    rank: OnScale
    target: engine.Metres | None = None
    """How far away, such as 1600 ft."""

    def run(self) -> Report:
        summary = f"Rank {self.rank} reaches {length(BENCHMARKS[self.rank].affects)}."
        if self.target is not None:
            distance = scale.feet(self.target)
            bands = scale.bands_beyond(self.rank, distance)
            verdict = f"+{3 * bands} difficulty, if the GM allows it" if bands else "in range"
            summary += f" At {length(distance)}: {verdict}."
        return Report(summary, rule="BB-11")


class Tables(engine.Tool):
    """The lists of gear, difficulties, weights, fires, poisons and radiation."""

    verb = "table"

    of: Literal["gear", "difficulties", "weights", "fires", "poisons", "radiation"] = "gear"

    def run(self) -> Report:
        columns, rows, rule = self._table()
        cells = tuple(tuple(map(str, row)) for row in rows)
        return Report(self.of.capitalize(), columns, cells, rule)

    def _table(self) -> tuple[tuple[str, ...], list[tuple[object, ...]], str]:
        match self.of:
            case "gear":
                return ("Name", "Rank", "Kind"), _gear(), "BB-47"
            case "difficulties":
                levels = DIFFICULTIES.items()
                return ("Task", "Difficulty"), [(k, n or "no roll") for k, n in levels], "BB-13"
            case "weights":
                return ("Thing", "Weight", "Brawn to lift"), _weights(), "BB-05"
            case "fires":
                return ("Fire", "Rank"), [*FIRES.items()], "BB-66"
            case "poisons":
                columns = ("Poison", "Rank", "Taken", "Also")
                listed = POISONS.items()
                return columns, [(k, *p[:2], ", ".join(p.effects)) for k, p in listed], "BB-69"
            case "radiation":
                return ("Source", "Rank"), [*RADIATION.items()], "BB-71"


def _gear() -> list[tuple[object, ...]]:
    rows: list[tuple[object, ...]] = []
    for name, weapon in WEAPONS.items():
        kind = "ranged" if weapon.ranged else "close"
        blast = f", {length(weapon.radius)} radius" if weapon.radius else ""
        rows.append((name, weapon.rank, kind + blast + " (rank assumed)" * weapon.assumed))
    return [*rows, *((name, value, "armor") for name, value in ARMOR.items())]


def _weights() -> list[tuple[object, ...]]:
    ranks = {thing: scale.rank_to_lift(pounds) for thing, pounds in WEIGHTS.items()}
    return [
        (thing, heft(WEIGHTS[thing]), rank if rank <= TOP_RANK else "off the scale")
        for thing, rank in ranks.items()
    ]
