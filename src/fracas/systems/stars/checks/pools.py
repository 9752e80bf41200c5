"""A test: as many d6 as a stat, counted for Successes."""

from dataclasses import dataclass
from typing import TYPE_CHECKING, Any, Literal

from fracas.dice import D6, Draw, Roll
from fracas.engine import Referee, Role, Total, arg, say
from fracas.systems.stars.character.sheet import Stat
from fracas.systems.stars.character.status import Fighter
from fracas.systems.stars.options import Options

if TYPE_CHECKING:
    import icepool

Tally = tuple[int, int]
"""Successes, and dice that show a 1."""


@dataclass(frozen=True)
class Pool(Roll[Tally]):
    dice: int
    success_on: int
    six: int = 2
    """The Successes in a 6."""
    reroll_failures: bool = False
    keep: Literal["better", "worse"] | None = None
    """If the whole pool is rolled twice, which result counts."""
    ones: int = 0
    """How many 1s are worth telling apart. Only Brutal and Unreliable care."""
    brutal: bool = False
    source: str = ""
    """Why the pool is what it is: "Vigor, Knack"."""

    die = D6

    @property
    def label(self) -> str:
        label = f"{self.dice}d6 at {self.success_on}+"
        label += ", failures rerolled" if self.reroll_failures else ""
        return f"{label}, the {self.keep} of two" if self.keep else label

    @property
    def size(self) -> int | None:
        return None if self.reroll_failures else self.dice * (2 if self.keep else 1)

    def points(self, value: Tally) -> int:
        return value[0]

    def throw(self, draw: Draw) -> Tally:
        first = self._throw_once(draw)
        return self._kept(first, self._throw_once(draw)) if self.keep else first

    def distribution(self) -> "icepool.Die[Any]":
        import icepool

        face = D6.distribution()
        if self.reroll_failures:
            face = face.reroll(range(1, self.success_on), depth=1)
        one = face.map(lambda f: icepool.Vector((self._successes(f), int(f == 1))), star=False)
        summed: icepool.Die[Any] = self.dice @ one
        pool = summed.map(lambda v: (v[0], min(v[1], self.ones)), star=False)
        return icepool.map(self._kept, pool, pool, star=False) if self.keep else pool

    def _successes(self, face: int) -> int:
        return self.six if face == D6.highest else int(face >= self.success_on)

    def _throw_once(self, draw: Draw) -> Tally:
        faces = [draw() for _ in range(self.dice)]
        if self.reroll_failures:
            faces = [face if self._successes(face) else draw() for face in faces]
        return sum(map(self._successes, faces)), min(faces.count(1), self.ones)

    def _kept(self, first: Tally, second: Tally) -> Tally:
        """Between equal Successes, a 1 is welcome to a Brutal weapon and to no other."""
        choose = min if self.keep == "worse" else max
        return choose(first, second, key=lambda t: (t[0], self.brutal and t[1] > 0, -t[1]))


def dice_for(fighter: Fighter, stat: Stat) -> int:
    """[S-41] A mob rolls one die for each Extra still standing, whatever the stat."""
    return int(fighter.status.extras) if fighter.sheet.is_mob else fighter.sheet.rating(stat)


def pool_for(fighter: Fighter, stat: Stat, options: Options, knack: bool = False) -> Pool:
    """[S-34] A 6 is two Successes, but only one to a Star with a Wound."""
    mob = fighter.sheet.is_mob
    wounded = not mob and bool(fighter.status.wounds > 0)
    boost = options.knack if knack else None
    reasons = ["Extras" if mob else stat.title(), "Knack" * knack, "wounded" * wounded]
    return Pool(
        dice=dice_for(fighter, stat) + (boost == "extra_die"),
        success_on=options.success_on - (boost == "lower_target"),
        six=1 if wounded else 2,
        reroll_failures=boost == "reroll_failures",
        source=", ".join(filter(None, reasons)),
    )


def counted(number: int, noun: str = "Success") -> str:
    """Such as "1 Success" and "2 Wounds"."""
    plural = "es" if noun.endswith("s") else "s"
    return f"{number} {noun}{plural * (number != 1)}"


def scored(hits: int) -> str:
    """For the log. Onlookers can tell whether there were any."""
    template = "[{hits}|at least one Success]" if hits else "[{hits}|no Success]"
    return say(template, hits=arg.own(arg.count(hits, "Success", "Successes")))


def made_with(purpose: str, pool: Pool) -> str:
    return say("{purpose}[ ({stat})]", purpose=purpose, stat=arg.own(pool.source))


def successes(referee: Referee, who: Role, purpose: str, pool: Pool) -> int:
    """Roll a pool. The GM's modifiers add Successes, or take them away down to none."""
    return max(0, referee.roll(who, made_with(purpose, pool), pool).total)


def passes(referee: Referee, who: Role, rule: str, purpose: str, pool: Pool, need: int = 1) -> bool:
    """Roll a test that is simply passed or failed."""
    passed = successes(referee, who, purpose, pool) >= need
    referee.judge(rule, "passed" if passed else "failed", against=Total("a need of", need))
    return passed
