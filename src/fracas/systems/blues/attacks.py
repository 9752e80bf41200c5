"""The attack: a roll to hit, then damage less protection."""

from dataclasses import dataclass

from fracas import engine
from fracas.dice import D6, Sum
from fracas.engine import ACTOR, TARGET, Modifiers, Referee, Total, modifiers
from fracas.systems.blues.sheet import Attack, Sheet
from fracas.systems.blues.status import Scene

DICE = Sum(2, D6)
Numbers = tuple[Modifiers, Total, bool, Total, int]


@dataclass(frozen=True)
class Strike(engine.Step[Scene, Numbers, int | None]):
    """[BB-31] Roll against 8 + the defender's attribute, then take protection off the damage."""

    attack: Attack

    def assess(self, scene: Scene) -> Numbers:
        attack, actor, target = self.attack, scene.actor.sheet, scene.target.sheet
        if attack.range == "close":
            own, theirs = (actor.prowess, "Prowess"), (target.prowess, "Prowess")
        else:
            own, theirs = (actor.accuracy, "Accuracy"), (target.agility, "Agility")
        rating = (actor.brawn, "Brawn") if attack.rank is None else (attack.rank, "rank")
        if attack.rank is not None and attack.range == "close" and attack.rank <= actor.brawn:
            rating = actor.brawn + 1, "Brawn + 1"
        protection = -(-target.protection // 2) if attack.penetrating else target.protection
        difficulty = Total.of("difficulty", (8, "base"), theirs)
        return modifiers(own), difficulty, attack.expertise, Total.of("damage", rating), protection

    @staticmethod
    def resolve(numbers: Numbers, referee: Referee, /) -> int | None:
        working, difficulty, expertise, rating, protection = numbers
        margin = referee.roll(ACTOR, "attack", DICE, working).total - difficulty.value
        extreme = expertise and margin >= 3
        result = "miss" if margin < 0 else "extreme success" if extreme else "hit"
        referee.judge("BB-14", result, against=difficulty)
        if margin < 0:
            return None
        terms = (3 * extreme, "overwhelm"), (-protection, "protection")
        damage = Total.of("damage", *rating.terms, *terms)
        referee.tell(TARGET, "BB-51", damage)
        return max(0, damage.value)

    def apply(self, scene: Scene, loss: int | None, /) -> Scene:
        if not loss:
            return scene.called("miss" if loss is None else "hit")
        status = scene.target.status
        status = status.but(endurance=status.endurance - loss)
        if self.attack.rank is None and scene.actor.sheet.brawn <= 3:
            status = status.but(stunning=status.stunning + loss)
        return scene.with_target(status).called("hit")


class AttackAction(engine.WithAttack):
    """Attack with a fist, a weapon or a power."""

    verb = "attack"
    rule = "BB-31"

    def spend(self, scene: Scene, /) -> Scene:
        status = scene.actor.status
        scene.require("task" not in status.spent, "BB-02", "This turn's task action is used.")
        return scene.with_actor(status.spending("task"))

    def step(self, sheet: Sheet, targets: int, /) -> engine.AnyStep:
        return Strike(engine.pick("attack", sheet.attacks, self.attack))
