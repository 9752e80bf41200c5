"""Slamming, disarming and distracting."""

from collections.abc import Iterable
from dataclasses import dataclass
from typing import Self

from pydantic import Field

from fracas.engine import TARGET, Action, Aim, AnyStep, Do, Modifiers, Name, modifiers
from fracas.errors import CommandError
from fracas.names import choose
from fracas.systems.rough_magic.attacks import HandToHand
from fracas.systems.rough_magic.blows import Blow, Engage
from fracas.systems.rough_magic.contest import Attempt, Contest, bonus, defence, effort, penalty
from fracas.systems.rough_magic.data.gear import UNARMED
from fracas.systems.rough_magic.harm import damaged, margin_per_degree
from fracas.systems.rough_magic.sheet import Sheet
from fracas.systems.rough_magic.status import Fighter, Scene
from fracas.systems.rough_magic.traits import has, restrained
from fracas.systems.rough_magic.turn import MOVE, Standard, require_freedom, require_own_will, using


@dataclass(frozen=True)
class Takedown(Blow):
    """[RM-49] Easier against someone in motion, harder against someone planted."""

    purpose = "slam"
    rule = "RM-49"

    def guard(self, scene: Scene) -> Modifiers:
        moving = has(scene.target, "moving", "running", "sprinting", "fleeing")
        planted = not moving and not restrained(scene.target)
        stance = modifiers(penalty(moving, "moving"), bonus(planted, "stationary"))
        return (*super().guard(scene), *stance)

    def per(self, scene: Scene) -> int:
        return 0 if scene.options.slam_no_damage else margin_per_degree(scene, UNARMED)

    def effect(self, scene: Scene, degree: int) -> Scene:
        scene = scene.with_target(scene.target.status.gaining("prone"))
        return scene if scene.options.slam_no_damage else damaged(scene, degree, self.arm.stunning)


class Slam(HandToHand):
    """Throw or trip the target, who is hurt and left prone."""

    verb = "slam"
    rule = "RM-49"

    def step(self, sheet: Sheet, targets: int, /) -> AnyStep:
        arm = self.arm(sheet)
        return Engage(Takedown(arm, modifiers(self.grip(arm))))


def _out_of_hand(fighter: Fighter) -> tuple[str, ...]:
    return fighter.status.dropped if has(fighter, "disarmed") else ()


def _in_hand(fighter: Fighter) -> list[str]:
    weapons = (attack.name for attack in fighter.sheet.attacks if attack.arm.held)
    return [name for name in weapons if name not in _out_of_hand(fighter)]


@dataclass(frozen=True)
class Wrest(Blow):
    """[RM-40] No damage: the target loses one thing that it holds."""

    weapon: str | None = None
    item: str | None = None
    take: bool = False

    purpose = "disarm"
    rule = "RM-40"

    def check(self, scene: Scene) -> None:
        super().check(scene)
        held = _in_hand(scene.target)
        reason = "The target holds no weapon. Name something else that it holds with `item`."
        scene.require(held or self.item, self.rule, reason)
        if self.weapon and held:
            choose("weapon", self.weapon, held)

    def per(self, scene: Scene) -> int:
        return 0

    def effect(self, scene: Scene, degree: int) -> Scene:
        held, status, lost = _in_hand(scene.target), scene.target.status, self.item
        if held and not lost:
            lost = choose("weapon", self.weapon, held) if self.weapon else held[0]
            status = status.gaining("disarmed").but(dropped=(*_out_of_hand(scene.target), lost))
        text = f"has {lost or 'nothing'} {'taken from it' if self.take else 'knocked away'}"
        return scene.with_target(status).noting(TARGET, self.rule, text)


class Disarm(HandToHand):
    """Knock away or take something that the target holds, at −3."""

    verb = "disarm"
    rule = "RM-40"

    weapon: Name | None = None
    """Which of the target's weapons; its first if left blank."""
    item: Name | None = Field(None, examples=["lantern"])
    """Something else that it holds, in place of a weapon."""
    take: bool = False
    """Take it, rather than knock it away."""

    def step(self, sheet: Sheet, targets: int, /) -> AnyStep:
        if self.weapon and self.item:
            raise CommandError("A disarm takes one thing: give `weapon` or `item`, not both.")
        arm = self.arm(sheet)
        extra = modifiers(self.grip(arm), penalty(True, "disarm"))
        return Engage(Wrest(arm, extra, weapon=self.weapon, item=self.item, take=self.take))


class PickUp(Action):
    """Get back the weapon that was knocked away last. It takes the move action."""

    verb = "pick-up"
    rule = "RM-40"

    def spend(self, scene: Scene, /) -> Scene:
        scene.require(has(scene.actor, "disarmed"), self.rule, "No weapon was knocked away.")
        require_own_will(scene)
        require_freedom(scene)
        return using(scene, MOVE)

    def step(self, sheet: Sheet, targets: int, /) -> AnyStep:
        return Do(_rearmed)

    @classmethod
    def offered(cls, sheet: Sheet, /) -> Iterable[Self]:
        return (cls(),) if any(attack.arm.held for attack in sheet.attacks) else ()


def _rearmed(scene: Scene) -> Scene:
    status = scene.actor.status.but(dropped=_out_of_hand(scene.actor)[:-1])
    return scene.with_actor(status if status.dropped else status.losing("disarmed"))


@dataclass(frozen=True)
class Feint(Attempt):
    """[RM-41] Deception against Perception. Against a rolled defence, a tie is not enough."""

    def contest(self, scene: Scene) -> Contest:
        scene.require(not scene.target.sheet.inanimate, "RM-41", "An object cannot be distracted.")
        return Contest(
            "RM-41",
            effort(scene.actor, "distraction", "deception", ("presence",)),
            defence(scene, "perception", ("reason",)),
            must_exceed=scene.options.rolled_defence,
        )

    def conclude(self, scene: Scene, degree: int) -> Scene:
        if not degree:
            return scene.called("failure")
        return scene.with_target(scene.target.status.gaining("distracted")).called("success")


class Distract(Standard):
    """Mislead a foe, for −3 on its next attack or defence."""

    verb = "distract"
    rule = "RM-41"
    aim = Aim.FOE

    def step(self, sheet: Sheet, targets: int, /) -> AnyStep:
        return Feint()
