"""Bulletproof Blues as the engine sees it."""

from collections.abc import Iterable, Sequence

from fracas import engine
from fracas.systems.blues.attacks import AttackAction
from fracas.systems.blues.sheet import Sheet
from fracas.systems.blues.status import Fighter, Options, Status


class Blues(engine.Game[Sheet, Status, Options]):
    id = "blues"
    title = "Bulletproof Blues"
    tagline = "Superheroes on 2d6, where damage is never rolled."
    credit = "Adapted from Bulletproof Blues © 2010 Brandon Blackmoor, under CC BY-SA 4.0."
    sheet_type = Sheet
    status_type = Status
    options_type = Options
    actions = (AttackAction,)

    def fresh(self, sheet: Sheet) -> Status:
        return Status(endurance=sheet.full_endurance)

    def meters(self, fighter: Fighter) -> Sequence[engine.Meter]:
        status = fighter.status
        meters = [engine.Meter("endurance", status.endurance, fighter.sheet.full_endurance)]
        if status.stunning:
            meters.append(engine.Meter("stunning", status.stunning, rising=True))
        return meters

    def defeated(self, fighter: Fighter) -> bool:
        """[BB-53] Unconscious at 0 Endurance."""
        return fighter.status.endurance <= 0

    def shown_conditions(self, fighter: Fighter) -> Iterable[str]:
        return [*fighter.status.conditions, *["unconscious"] * self.defeated(fighter)]

    def initiative(self, fighter: Fighter, referee: engine.Referee) -> tuple[int, ...]:
        """[BB-27] Nobody rolls."""
        return fighter.sheet.perception, fighter.sheet.agility, fighter.sheet.willpower

    def actions_left(self, fighter: Fighter) -> Sequence[str]:
        return [action for action in ("task",) if action not in fighter.status.spent]

    def worth(self, fighter: Fighter) -> float:
        return engine.staying_power(fighter.status.endurance, fighter.sheet.full_endurance)

    def power_traits(self, sheet: Sheet) -> Sequence[str]:
        return "attacks.rank", "prowess", "accuracy", "brawn", "agility", "protection", "willpower"

    def summary(self, sheet: Sheet) -> Sequence[tuple[str, str]]:
        shown = ("prowess", "accuracy", "agility", "protection")
        return [(name.title(), str(getattr(sheet, name))) for name in shown]
