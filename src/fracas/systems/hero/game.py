"""d20 Hero, as the engine sees it."""

from collections.abc import Iterable, Sequence
from typing import Any

from fracas import engine
from fracas.engine import ACTOR, Do, Meter, Ongoing, Referee, Steps
from fracas.systems.hero import afflictions, building, damage, economy, weaken
from fracas.systems.hero.attacks import Attack
from fracas.systems.hero.checks import DIE
from fracas.systems.hero.data.conditions import CONDITIONS
from fracas.systems.hero.options import Options
from fracas.systems.hero.sheet import Sheet
from fracas.systems.hero.status import Fighter, Status, outermost
from fracas.systems.hero.worth import worth


class Hero(engine.Game[Sheet, Status, Options]):
    id = "hero"
    title = "d20 Hero"
    tagline = "Super-powered fights with a d20, degrees of failure and no hit points."
    sheet_type = Sheet
    status_type = Status
    options_type = Options
    conditions = CONDITIONS
    actions = (Attack,)

    def fresh(self, sheet: Sheet) -> Status:
        return Status(victory_points=sheet.victory_points)

    def meters(self, fighter: Fighter) -> Sequence[Meter]:
        return [Meter("penalty", fighter.status.penalty, rising=True)]

    def defeated(self, fighter: Fighter) -> bool:
        return bool(fighter.status.suffers("incapacitated"))

    def initiative(self, fighter: Fighter, referee: Referee) -> tuple[int, ...]:
        totals = fighter.sheet.totals
        terms = engine.modifiers((totals.initiative, "initiative"))
        score = referee.roll(ACTOR, "initiative", DIE, terms).total
        referee.judge("H-02")
        return score, *(totals.traits[trait] for trait in ("dodge", "agility", "awareness"))

    def actions_left(self, fighter: Fighter) -> Sequence[str]:
        return () if economy.unable(fighter.status) else economy.actions_left(fighter.status)

    def shown_conditions(self, fighter: Fighter) -> Iterable[str]:
        return outermost(fighter.status.conditions)

    def falls_due(self, ongoing: Ongoing) -> Steps:
        if ongoing.name == damage.DYING:
            return (damage.Linger(),)
        if ongoing.name == weaken.WEAKENED:
            return (Do(weaken.fade),)
        return (afflictions.RunCourse(ongoing.name),)

    def worth(self, fighter: Fighter) -> float:
        return worth(fighter)

    def power_traits(self, sheet: Sheet) -> Sequence[str]:
        return ("attacks.rank", "toughness", "attacks.bonus", "parry", "dodge")

    def summary(self, sheet: Sheet) -> Sequence[tuple[str, str]]:
        return building.summary(sheet)

    def totals(self, sheet: Sheet) -> dict[str, Any]:
        return building.in_totals(sheet)

    def problems(self, sheet: Sheet) -> Sequence[str]:
        return list(building.problems(sheet))
