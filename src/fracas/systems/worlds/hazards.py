"""Poison, weather, lack of air, falls and collisions."""

from dataclasses import dataclass
from typing import Final, Literal

from pydantic import Field

from fracas.engine import (
    ACTOR,
    DAY,
    Action,
    AnyStep,
    Effect,
    Metres,
    Name,
    Ongoing,
    Role,
    Total,
)
from fracas.names import folded
from fracas.systems.worlds.body import body, stamina
from fracas.systems.worlds.harm import (
    CRITICAL,
    Shaken,
    Wound,
    damage,
    fallen,
    restored,
    weakened,
)
from fracas.systems.worlds.levels import CM, DR, GR, OU, PR, RANKS, WK, Level, Trait, level, value
from fracas.systems.worlds.measures import Challenge, metres
from fracas.systems.worlds.sheet import Sheet
from fracas.systems.worlds.situation import side
from fracas.systems.worlds.status import ENTANGLED, PHASED, UNCONSCIOUS, Fighter, Scene
from fracas.systems.worlds.strikes import harms
from fracas.systems.worlds.trials import Lasting, Rolling, Trial, challenge

POISONS: Final = {"poison": "poisoned", "radiation": "irradiated", "disease": "diseased"}
# [W-40] Each kind of weather: its condition, the harm that it is, and where it begins to hurt.
WEATHER: Final = {
    "cold": ("freezing", "cold", WK),
    "heat": ("sweltering", "fire", PR),
    "pollution": ("breathing pollution", "poison", DR),
}
SMOTHERED: Final = "smothered"
DEPRIVED: Final = "deprived"
# [W-41] Each lack of air: its condition and its challenge.
AIRLESS: Final = {
    "breath": ("holding breath", CM),
    "vacuum": ("in vacuum", OU),
    "depth": ("in crushing depths", OU),
    "dependency": (DEPRIVED, CM),
}
_SPARED_BY: Final = {
    "in vacuum": ("Adapted to Vacuum", "Self-Sufficiency"),
    "in crushing depths": ("Adapted to Water",),
    DEPRIVED: (),
}
_NEEDS_NO_AIR: Final = ("Adapted to Vacuum", "Adapted to Water", "Self-Sufficiency")
HAZARD_CONDITIONS: Final = {
    **dict.fromkeys(POISONS.values(), "Checks Endurance each turn, or loses a level of it."),
    **{condition: "Loses Health Points each day." for condition, _, _ in WEATHER.values()},
    **{
        name: "Checks Endurance each turn, ever harder, or is dying."
        for name, _ in AIRLESS.values()
    },
}


class Hazard(Action):
    any_time = True
    group = "hazard"


def poisoned(scene: Scene, who: Role, kind: str, rank: int) -> Scene:
    """[W-77] Put a poison on the clock, unless a protection takes all its value."""
    fighter, condition = scene.fighter(who), POISONS[kind]
    protections = body(fighter).protections(frozenset({kind}))
    if value(rank) <= sum(value(protection.rank) for protection in protections):
        return scene.noting(who, "W-77", f"is proof against {level(rank, long=True)} {kind}")
    status = fighter.status
    if condition in status.conditions:
        rank = max([rank, *(dose.rank for dose in status.ongoing if dose.name == condition)])
    return scene.with_status(who, status.suffering(condition, rank))


@dataclass(frozen=True)
class Sicken(Effect[Scene]):
    """[W-39] A turn of poison. The turn after its last level of Endurance, the victim is dying."""

    condition: str

    def apply(self, scene: Scene) -> Scene:
        sheet, status = scene.actor.sheet, scene.actor.status
        doses = [dose.rank for dose in status.ongoing if dose.name == self.condition]
        if not doses:
            return scene
        if (
            status.fallen
            or sheet.rank(Trait.ENDURANCE) - status.lost_levels.count(Trait.ENDURANCE) < DR
        ):
            return scene.with_actor(fallen(status.ending(self.condition))).called("dying")
        return scene.followed_by(FightPoison(self.condition, doses[0]))


@dataclass(frozen=True)
class FightPoison(Rolling):
    condition: str
    rank: int

    def trial(self, scene: Scene) -> Trial:
        kind = next(kind for kind, condition in POISONS.items() if condition == self.condition)
        roll = side(scene, ACTOR, kind, Trait.ENDURANCE, resisting=True)
        dose = challenge(self.rank, *body(scene.actor).dampens(frozenset({kind})))
        return Trial("W-39", roll, dose, (*["loses Endurance"] * 4, *["throws it off"] * 3))

    def after(self, scene: Scene, result: int) -> Scene:
        if result > 0:
            return scene.with_actor(scene.actor.status.ending(self.condition)).called("thrown off")
        return scene.with_actor(weakened(scene.actor, Trait.ENDURANCE)).called("weakened")


@dataclass(frozen=True)
class Dose(Effect[Scene]):
    kind: str
    rank: int

    def apply(self, scene: Scene) -> Scene:
        return poisoned(scene, ACTOR, self.kind, self.rank).followed_by(Sicken(POISONS[self.kind]))


class Poison(Hazard):
    """Be poisoned, irradiated or infected: an Endurance check now and every turn."""

    verb = "poison"
    rule = "W-39"

    level: Level = "Cm"
    kind: Literal["poison", "radiation", "disease"] = "poison"

    def step(self, sheet: Sheet, targets: int) -> AnyStep:
        return Dose(self.kind, RANKS[self.level])


@dataclass(frozen=True)
class Suffer(Effect[Scene]):
    """Put something on the clock."""

    condition: str
    rank: int
    every: int

    def apply(self, scene: Scene) -> Scene:
        return scene.with_actor(scene.actor.status.suffering(self.condition, self.rank, self.every))


@dataclass(frozen=True)
class Weathered(Effect[Scene]):
    """[W-40] A day of it costs its value."""

    weather: Ongoing

    def apply(self, scene: Scene) -> Scene:
        name, rank = self.weather.name, self.weather.rank
        _, harm, least = next(each for each in WEATHER.values() if each[0] == name)
        if scene.actor.status.fallen:
            return scene.with_actor(scene.actor.status.ending(name))
        if rank < least or (harm != "poison" and "Adapted to Vacuum" in body(scene.actor).powers):
            return scene
        return scene.followed_by(
            Wound(ACTOR, "W-40", damage(scene, ACTOR, name, rank, frozenset({harm})))
        )


class Weather(Hazard):
    """Go unprotected in cold, heat or pollution, which costs Health Points each day."""

    verb = "weather"
    rule = "W-40"

    kind: Literal["cold", "heat", "pollution"] = "cold"
    level: Challenge = "Pr"
    """A level, or a temperature such as 50 C."""

    def step(self, sheet: Sheet, targets: int) -> AnyStep:
        return Suffer(WEATHER[self.kind][0], RANKS[self.level], DAY)


@dataclass(frozen=True)
class Gasp(Effect[Scene]):
    """[W-41] A turn without air, unless the fighter needs none or has got free."""

    lack: Ongoing

    def apply(self, scene: Scene) -> Scene:
        name, status = self.lack.name, scene.actor.status
        if status.fallen or (name == SMOTHERED and ENTANGLED not in status.conditions):
            return scene.with_actor(status.ending(name))
        if any(power in body(scene.actor).powers for power in _SPARED_BY.get(name, _NEEDS_NO_AIR)):
            return scene
        return scene.followed_by(HoldOut(self.lack))


@dataclass(frozen=True)
class HoldOut(Rolling):
    lack: Ongoing

    def trial(self, scene: Scene) -> Trial:
        endurance = (stamina(scene.actor, "Shortwinded"), "Endurance")
        turns = (-self.lack.count, "turns so far")
        roll = side(scene, ACTOR, self.lack.name, endurance, turns, resisting=True)
        column = (*["passes out" if self.lack.name == PHASED else "dying"] * 3, *["holds out"] * 4)
        return Trial("W-41", roll, challenge(self.lack.rank), column, need=0)

    def after(self, scene: Scene, result: int) -> Scene:
        status, lack = scene.actor.status, self.lack
        if result >= 0:
            return scene.with_actor(status.starting(lack.but(count=lack.count + 1))).called(
                "holds out"
            )
        if lack.name == PHASED:  # [W-84]
            faint = Lasting.of(ACTOR, "W-84", UNCONSCIOUS, 10)
            return scene.with_actor(status.ending(PHASED)).followed_by(faint)
        return scene.with_actor(fallen(status.ending(lack.name))).called("dying")


@dataclass(frozen=True)
class LoseAir(Effect[Scene]):
    condition: str
    rank: int

    def apply(self, scene: Scene) -> Scene:
        status = scene.actor.status.suffering(self.condition, self.rank)
        lack = next(each for each in status.ongoing if each.name == self.condition)
        return scene.with_actor(status).followed_by(Gasp(lack))


class Suffocate(Hazard):
    """Go without air, or without what a Dependency needs: a check now and every turn."""

    verb = "suffocate"
    rule = "W-41"

    kind: Literal["breath", "vacuum", "depth", "dependency"] = "breath"

    def step(self, sheet: Sheet, targets: int) -> AnyStep:
        return LoseAir(*AIRLESS[self.kind])


@dataclass(frozen=True)
class Injure(Effect[Scene]):
    name: str
    rank: int
    harms: frozenset[str]

    def apply(self, scene: Scene) -> Scene:
        return scene.followed_by(
            Wound(ACTOR, "W-32", damage(scene, ACTOR, self.name, self.rank, self.harms))
        )


class Hurt(Hazard):
    """Take the value of a level from fire, acid or anything else, less protections."""

    verb = "hurt"
    rule = "W-32"

    level: Challenge
    by: Name = Field("physical", examples=["fire", "cold", "electricity", "corrosives", "sound"])
    """The kind of harm: physical, fire, cold, electricity, corrosives, sound, light..."""

    def step(self, sheet: Sheet, targets: int) -> AnyStep:
        kind = {"acid": "corrosives", "heat": "fire", "ice": "cold"}.get(folded(self.by))
        return Injure(self.by, RANKS[self.level], harms(kind or folded(self.by)))


@dataclass(frozen=True)
class Crash(Effect[Scene]):
    """[W-27] [W-84] Hit an obstacle, or turn solid inside one."""

    material: int

    def apply(self, scene: Scene) -> Scene:
        status, now = scene.actor.status, body(scene.actor)
        if PHASED in status.conditions:
            wound = Wound(ACTOR, "W-84", Total("damage from turning solid", value(self.material)))
            return scene.with_actor(status.ending(PHASED)).followed_by(
                wound, Shaken(CRITICAL, ACTOR)
            )
        hardest = max(now.ranks[Trait.ENDURANCE], now.powers.get("Armor", DR))
        if hardest > self.material:
            return scene.noting(
                ACTOR, "W-27", f"is harder than the obstacle, which takes {value(hardest)}"
            )
        wound = Wound(
            ACTOR, "W-27", damage(scene, ACTOR, "obstacle", self.material, harms("physical"))
        )
        return scene.followed_by(wound)


class Collide(Hazard):
    """Be knocked into an obstacle; or while phased, turn solid inside it."""

    verb = "collide"
    rule = "W-27"

    material: Level

    def step(self, sheet: Sheet, targets: int) -> AnyStep:
        return Crash(RANKS[self.material])


def falling(height: float) -> tuple[int, int]:
    """[W-37] The turns that a fall takes, and its last Speed: it gains a level a turn."""
    for turns, speed in enumerate(range(DR, GR), 1):
        height -= metres(speed)
        if height <= 0:
            return turns, speed
    return GR - DR + int(-(-height // metres(GR))), GR


@dataclass(frozen=True)
class Plummet(Effect[Scene]):
    height: float
    ground: int | None

    def apply(self, scene: Scene) -> Scene:
        turns, speed = falling(self.height)
        note = (
            f"falls {self.height:g} m, landing in turn {turns} at {level(speed, long=True)} speed"
        )
        scene = scene.noting(ACTOR, "W-37", note)
        if self.ground is None:
            return scene.noting(
                ACTOR, "W-37", "the book gives no damage; add `onto` for a Material's"
            )
        return scene.followed_by(Injure("the ground", self.ground, harms("physical")))


class Fall(Hazard):
    """Fall: how long it takes, and what the ground does."""

    verb = "fall"
    rule = "W-37"

    height: Metres
    onto: Level | None = None
    """The Material of the ground, whose value is the damage."""

    def step(self, sheet: Sheet, targets: int) -> AnyStep:
        return Plummet(self.height, None if self.onto is None else RANKS[self.onto])


@dataclass(frozen=True)
class Sap(Effect[Scene]):
    trait: Trait
    levels: int

    def apply(self, scene: Scene) -> Scene:
        for _ in range(self.levels):
            scene = scene.with_actor(weakened(scene.actor, self.trait))
        for _ in range(min(-self.levels, scene.actor.status.lost_levels.count(self.trait))):
            scene = scene.with_actor(restored(scene.actor, self.trait))
        return scene


class Weaken(Hazard):
    """Lose levels of a trait until they heal, or with a negative number, get them back."""

    verb = "weaken"
    rule = "W-39"

    trait: Trait
    levels: int = Field(1, ge=-50, le=50)

    def step(self, sheet: Sheet, targets: int) -> AnyStep:
        return Sap(self.trait, self.levels)


def lost_levels(fighter: Fighter) -> dict[str, Trait]:
    """Each weakened trait, under the name that its card shows: "endurance -2"."""
    lost = fighter.status.lost_levels
    return {f"{trait} -{lost.count(trait)}": trait for trait in lost}
