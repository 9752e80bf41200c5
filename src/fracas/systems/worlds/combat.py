"""An attack, and its consequences on Table 28."""

from dataclasses import dataclass
from typing import Final

from fracas.dice import Roll
from fracas.engine import (
    ACTOR,
    TARGET,
    AnyStep,
    Link,
    Modifiers,
    Referee,
    Step,
    Total,
    WithAttack,
    modifiers,
    pick,
)
from fracas.systems.worlds import sheet as sheets
from fracas.systems.worlds.dice import action_roll, simple_roll
from fracas.systems.worlds.levels import RANKS, Trait, level, value
from fracas.systems.worlds.sheet import Sheet
from fracas.systems.worlds.status import STUNNED, UNCONSCIOUS, Fighter, Scene

Column = tuple[str, ...]

# [W-24] Table 28, from a result of -3 to +3.
COLUMNS: Final[dict[str, Column]] = {
    "close blunt": ("open +2", "open +1", "miss", "miss", "hit", "knockback?", "knock out?"),
    "close sharp": ("open +2", "open +1", "miss", "miss", "hit", "knock out?", "critical?"),
    "ranged blunt": ("miss", "miss", "miss", "miss", "hit", "knock out?", "knock out?"),
    "ranged sharp": ("miss", "miss", "miss", "miss", "hit", "knock out?", "critical?"),
    "knockback?": ("knocked flying", "knocked back 1 m", "knocked back a step", *["no"] * 4),
    "knock out?": ("knocked out", "stunned", "stunned 1 turn", *["no"] * 4),
    "critical?": ("dying", "knock out?", "knock out?", *["no"] * 4),
}
UNARMED: Final = sheets.Attack(name="Unarmed")


def _clamped(total: int) -> int:
    return max(-3, min(3, total))


def _trait(fighter: Fighter, trait: Trait, *more: tuple[int, str]) -> Modifiers:
    stunned = STUNNED in fighter.status.conditions
    return modifiers((fighter.sheet.rank(trait), trait.title()), *more, (-3 * stunned, STUNNED))


def _skills(sheet: Sheet, attack: sheets.Attack) -> list[tuple[int, str]]:
    """[W-65] The combat skills that fit an attack."""
    fitting: list[str]
    if attack.range == "ranged":
        fitting = [skill for skill in ["Firearms", "Archery"] if skill in sheet.skills][:1]
    elif attack.material:
        fitting = ["Weapons Master", f"Weapons, {attack.edge.title()}"]
    else:
        fitting = ["Unarmed Combat"]
    bonuses = [(2, f"Specialist: {attack.name}"), *((1, skill) for skill in fitting)]
    return [bonus for bonus in bonuses if bonus[1] in sheet.skills]


@dataclass(frozen=True)
class Swing(Step[Scene, tuple[Roll[int], Modifiers, Modifiers, Column], int]):
    """[W-07] [W-18] A contest of Brawling up close, or of Agility at range."""

    attack: sheets.Attack

    @property
    def column(self) -> Column:
        return COLUMNS[f"{self.attack.range} {self.attack.edge}"]

    def assess(self, scene: Scene) -> tuple[Roll[int], Modifiers, Modifiers, Column]:
        trait = Trait.BRAWLING if self.attack.range == "close" else Trait.AGILITY
        opening = scene.link(ACTOR, "opening")
        skills = _skills(scene.actor.sheet, self.attack)
        offence = _trait(scene.actor, trait, *skills, (opening.value if opening else 0, "opening"))
        agile = "Acrobatics" in scene.target.sheet.skills
        defence = _trait(scene.target, trait, (agile, "Acrobatics"))
        return action_roll(scene.options), offence, defence, self.column

    @staticmethod
    def resolve(numbers: tuple[Roll[int], Modifiers, Modifiers, Column], referee: Referee) -> int:
        dice, offence, defence, column = numbers
        attack = referee.roll(ACTOR, "attack", dice, offence).total
        referee.judge("W-18")
        result = _clamped(attack - referee.roll(TARGET, "defence", dice, defence).total)
        said = f"{level(result, long=True)} result, {column[result + 3]}"
        referee.judge("W-24", said, Total("attack", attack))
        return result

    def apply(self, scene: Scene, result: int) -> Scene:
        scene = scene.unlinking(ACTOR, "opening")
        if result > 0:
            return scene.called("hit").followed_by(Hit(self.attack, self.column[result + 3]))
        if self.column[result + 3] != "miss":  # [W-25]
            scene = scene.linking(TARGET, Link("opening", -1 - result, turns=1))
        return scene.called("miss")


@dataclass(frozen=True)
class Hit(Step[Scene, Total, int]):
    """[W-30] [W-31] [W-32] [W-33] Fixed damage, less Armor."""

    attack: sheets.Attack
    consequence: str

    def assess(self, scene: Scene) -> Total:
        attack, armor = self.attack, scene.target.sheet.armor
        rank = scene.actor.sheet.rank(Trait.STRENGTH)
        if attack.damage:
            rank = RANKS[attack.damage]
        elif attack.material:
            rank = min(rank + 1, RANKS[attack.material])
        stopped = min(value(rank), value(RANKS[armor])) if armor else 0
        return Total.of("damage", (value(rank), attack.name), (-stopped, "Armor"))

    @staticmethod
    def resolve(damage: Total, referee: Referee) -> int:
        referee.tell(TARGET, "W-33", damage)
        return damage.value

    def apply(self, scene: Scene, damage: int) -> Scene:
        status = scene.target.status
        if damage:
            status = status.but(health=max(0, status.health - damage))
        shaken = damage or "Pressure Points" in scene.actor.sheet.skills
        scene = scene.with_target(status)
        if self.consequence != "hit" and shaken and status.health > 0:
            return scene.followed_by(Endure(self.consequence))
        return scene


Endurance = tuple[Roll[int], Roll[int], Modifiers, str]


@dataclass(frozen=True)
class Endure(Step[Scene, Endurance, tuple[str, int]]):
    """[W-06] [W-26] [W-28] The victim checks Endurance, and reads one of the last columns."""

    column: str

    def assess(self, scene: Scene) -> Endurance:
        working = _trait(scene.target, Trait.ENDURANCE)
        return action_roll(scene.options), simple_roll(scene.options), working, self.column

    @staticmethod
    def resolve(numbers: Endurance, referee: Referee) -> tuple[str, int]:
        dice, simple, working, column = numbers
        result = _clamped(referee.roll(TARGET, column[:-1], dice, working).total)
        effect, turns = COLUMNS[column][result + 3], 1
        referee.judge("W-26", effect, Total("Common", 0))
        if effect in ("knocked out", "stunned"):
            turns = max(1, referee.roll(TARGET, "duration", simple).total)
            referee.judge("W-28")
        return effect, turns

    def apply(self, scene: Scene, outcome: tuple[str, int]) -> Scene:
        (effect, turns), status = outcome, scene.target.status
        if effect == "knock out?":
            return scene.followed_by(Endure(effect))
        if effect == "dying":
            status = status.but(health=0)
        elif effect == "knocked out":
            status = status.gaining(UNCONSCIOUS, 10 * turns)
        elif effect.startswith("stunned"):
            status = status.gaining(STUNNED, turns)
        return scene.with_target(status)


class Attack(WithAttack):
    """Strike or shoot at someone."""

    verb = "attack"
    rule = "W-18"

    @classmethod
    def attacks(cls, sheet: Sheet) -> tuple[sheets.Attack, ...]:
        return sheet.attacks or (UNARMED,)

    def spend(self, scene: Scene) -> Scene:
        scene.require(not scene.actor.status.spent, "W-16", "A turn has one action.")
        return scene.with_actor(scene.actor.status.spending("action"))

    def step(self, sheet: Sheet, targets: int) -> AnyStep:
        return Swing(pick("attack", self.attacks(sheet), self.attack))
