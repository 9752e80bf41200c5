"""Actions that set up a later attack: aim, feint and demoralize."""

from dataclasses import dataclass

from fracas.engine import ACTOR, TARGET, Aim, AnyStep, Do, Link
from fracas.systems.hero.character.ratings import best_of, rating
from fracas.systems.hero.character.sheet import Sheet
from fracas.systems.hero.character.status import Scene
from fracas.systems.hero.checks.d20 import Contest, Opposed, opposing
from fracas.systems.hero.combat.economy import Costed
from fracas.systems.hero.combat.strikes import AIM, FEINT

DEMORALIZE = "demoralize"
DISABLING_DEGREES = 4


def _line_up(scene: Scene) -> Scene:
    """[H-30] Vulnerable until the attack is made, or the aim is lost."""
    scene = scene.with_actor(scene.actor.status.gaining("aiming", cause="aiming"))
    return scene.linking(ACTOR, Link(AIM, source_cause="aiming"))


class TakeAim(Costed):
    """Line up your next action, an attack on this target, for +5 (at a distance: +2)."""

    verb = "aim"
    rule = "H-30"
    aim = Aim.FOE

    def spend(self, scene: Scene, /) -> Scene:
        aiming = scene.actor.status.holds("aiming")
        scene.require(not aiming, self.rule, "It is aiming already. Attack, or `unlink` the aim.")
        return super().spend(scene)

    def step(self, sheet: Sheet, targets: int, /) -> AnyStep:
        return Do(_line_up)


def _interaction(scene: Scene, skill: str, against: tuple[str, str], rule: str) -> Contest:
    for who, whose in ((ACTOR, "It"), (TARGET, "The target")):
        fighter = scene.fighter(who)
        aware = fighter.sheet.body != "object" and not fighter.status.suffers("unaware")
        scene.require(aware, rule, f"{whose} is unaware, so there is no interaction.")
    return Contest(
        opposing(scene, ACTOR, rating(scene.actor, skill)),
        opposing(scene, TARGET, best_of(scene.target, *against)),
        rule,
    )


@dataclass(frozen=True)
class Mislead(Opposed):
    """[H-51] Deception opposed by the better of Deception and Insight."""

    def assess(self, scene: Scene) -> Contest:
        return _interaction(scene, "deception", ("deception", "insight"), "H-51")

    def after(self, scene: Scene, degree: int, /) -> Scene:
        if degree < 0:
            return scene.called("not fooled")
        return scene.linking(ACTOR, Link(FEINT, turns=1)).called("fooled")


class Feint(Costed):
    """Make the target vulnerable to your next attack, until your next turn ends."""

    verb = "feint"
    rule = "H-51"
    aim = Aim.FOE

    def step(self, sheet: Sheet, targets: int, /) -> AnyStep:
        return Mislead()


@dataclass(frozen=True)
class Menace(Opposed):
    """[H-50] Intimidation opposed by the better of Insight and Will."""

    def assess(self, scene: Scene) -> Contest:
        contest = _interaction(scene, "intimidation", ("insight", "will"), "H-50")
        return contest._replace(best=DISABLING_DEGREES)

    def after(self, scene: Scene, degree: int, /) -> Scene:
        if degree < 0:
            return scene.called("unmoved")
        scene = scene.unlinking(ACTOR, DEMORALIZE)
        condition = "disabled" if degree >= DISABLING_DEGREES else "impaired"
        scene = scene.with_target(scene.target.status.gaining(condition, cause=DEMORALIZE))
        return scene.linking(ACTOR, Link(DEMORALIZE, turns=1, source_cause="menacing")).called(
            "demoralized"
        )


class Demoralize(Costed):
    """Leave the target impaired or disabled until your next turn ends."""

    verb = "demoralize"
    rule = "H-50"
    aim = Aim.FOE

    def step(self, sheet: Sheet, targets: int, /) -> AnyStep:
        return Menace()
