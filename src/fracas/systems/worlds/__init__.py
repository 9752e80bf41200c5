"""Ten Thousand Worlds."""

from collections.abc import Iterable, Sequence
from typing import Any

from fracas import engine
from fracas.engine import ACTOR, Initiative, Meter, Referee, modifiers
from fracas.systems.worlds.catalogue import SKILLS
from fracas.systems.worlds.combat import Attack
from fracas.systems.worlds.dice import simple_roll
from fracas.systems.worlds.levels import DR, PHYSICAL, RANKS, Trait, level, value
from fracas.systems.worlds.options import Options
from fracas.systems.worlds.sheet import Sheet
from fracas.systems.worlds.skills import kind_of
from fracas.systems.worlds.status import CONDITIONS, DYING, STUNNED, UNCONSCIOUS, Fighter, Status


class Worlds(engine.Game[Sheet, Status, Options]):
    id = "worlds"
    title = "Ten Thousand Worlds"
    tagline = "Any genre, from Dreadful to Wondrous, on dice or coins."
    credit = (
        "Based on Ten Thousand Worlds by Rodolfo Arredondo (tenthousandworlds.org), "
        "CC BY-NC-SA 3.0; adapted, not endorsed by the author."
    )
    sheet_type = Sheet
    status_type = Status
    options_type = Options
    conditions = CONDITIONS
    actions = (Attack,)

    def fresh(self, sheet: Sheet) -> Status:
        return Status(health=sheet.full_health)

    def meters(self, fighter: Fighter) -> Sequence[Meter]:
        return [Meter("health", fighter.status.health, fighter.sheet.full_health)]

    def defeated(self, fighter: Fighter) -> bool:
        return fighter.status.health <= 0 or UNCONSCIOUS in fighter.status.conditions

    def shown_conditions(self, fighter: Fighter) -> Iterable[str]:
        """[W-34] At 0 Health Points a character is dying."""
        return [*fighter.status.conditions, *[DYING] * (fighter.status.health <= 0)]

    def impose(self, fighter: Fighter, condition: str, turns: int | None) -> Status:
        status = fighter.status
        return status.but(health=0) if condition == DYING else status.gaining(condition, turns)

    def initiative(self, fighter: Fighter, referee: Referee) -> tuple[int, ...]:
        """[W-17] A Simple Roll plus Perception."""
        working = modifiers((fighter.sheet.rank(Trait.PERCEPTION), "Perception"))
        total = referee.roll(ACTOR, "initiative", simple_roll(self.options), working).total
        referee.judge("W-17")
        return (total,)

    def initiative_rules(self) -> Initiative:
        each_round = self.options.initiative_each_turn
        return Initiative(by_side=True, reroll_ties=True, each_round=each_round)

    def actions_left(self, fighter: Fighter) -> Sequence[str]:
        return () if fighter.status.spent else ("action",)

    def worth(self, fighter: Fighter) -> float:
        share = engine.staying_power(fighter.status.health, fighter.sheet.full_health)
        return share * (0.75 if STUNNED in fighter.status.conditions else 1)

    def power_traits(self, sheet: Sheet) -> Sequence[str]:
        return [trait.value for trait in PHYSICAL]

    def nudged(self, sheet: Sheet, trait: str, by: int) -> Sheet | None:
        rank = sheet.rank(Trait(trait)) + by
        if rank not in RANKS.values():
            return None
        return Sheet.read(sheet.written() | {trait: level(rank)})

    def summary(self, sheet: Sheet) -> Sequence[tuple[str, str]]:
        shown = [(trait.title(), getattr(sheet, trait)) for trait in PHYSICAL]
        return [*shown, ("Armor", sheet.armor)] if sheet.armor else shown

    def totals(self, sheet: Sheet) -> dict[str, Any]:
        def climb(rank: int) -> int:
            return sum(map(value, range(DR, rank + 1)))

        human = Sheet(name="Human")
        cost = sum(2 * (climb(sheet.rank(trait)) - climb(human.rank(trait))) for trait in Trait)
        cost += sum(100 if SKILLS[kind_of(skill)].double else 50 for skill in sheet.skills)
        implied = {"health": sheet.full_health, "story_points": sheet.full_story_points}
        return super().totals(sheet) | implied | {"cost": cost}
