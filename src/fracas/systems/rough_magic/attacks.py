"""Attacking with a weapon or a spell: plainly, at a charge, or all around."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from typing import Self

from fracas.engine import ACTOR, AnyStep, Area, Effect, WithAttack, modifiers, pick
from fracas.errors import IllegalActionError
from fracas.systems.rough_magic.blows import Blow, Engage, Volley
from fracas.systems.rough_magic.circumstances import style
from fracas.systems.rough_magic.contest import bonus, penalty
from fracas.systems.rough_magic.data.gear import Arm
from fracas.systems.rough_magic.data.tables import PACES, REACH
from fracas.systems.rough_magic.forcing import cannot_run
from fracas.systems.rough_magic.sheet import Attack as Listed
from fracas.systems.rough_magic.sheet import Sheet
from fracas.systems.rough_magic.status import Scene
from fracas.systems.rough_magic.traits import base_move
from fracas.systems.rough_magic.turn import MOVE, Standard, using

CROWD = 3


class Armed(Standard, WithAttack):
    """An attack action that may name its weapon."""

    one_handed: bool = False
    """A two-handed weapon is held in one hand: −3."""

    def arm(self, sheet: Sheet) -> Arm:
        listed: Listed = pick("attack", self.attacks(sheet), self.attack)
        return listed.arm

    def grip(self, arm: Arm) -> tuple[int, str]:
        """[RM-23] The penalty for one hand on a two-handed weapon."""
        if self.one_handed and not arm.two_handed:
            raise IllegalActionError(f"{arm.name} is not a two-handed weapon.", "RM-23")
        return penalty(self.one_handed, "one hand")


class Attack(Armed):
    """Attack with a weapon or a spell. An area attack may name several targets."""

    verb = "attack"
    rule = "RM-14"
    many = True

    located: bool = False
    """A target that cannot be seen is placed to within a metre: a shot is at −3."""
    intercepted: bool = False
    """The target forces an action to leap in front of whoever was aimed at."""

    @classmethod
    def attacks(cls, sheet: Sheet, /) -> Sequence[Listed]:
        return sheet.arsenal

    @classmethod
    def offered(cls, sheet: Sheet, /) -> Iterable[Self]:
        return [cls(attack=attack.name) for attack in sheet.attacks or sheet.arsenal]

    @classmethod
    def tactics(cls, sheet: Sheet, /) -> Iterable[Self]:
        return cls.offered(sheet)

    def step(self, sheet: Sheet, targets: int, /) -> AnyStep:
        arm = self.arm(sheet)
        blow = Blow(arm, modifiers(self.grip(arm)), self.located)
        if arm.area and self.intercepted:
            raise IllegalActionError("Nobody can step in front of an area attack.", "RM-51")
        if arm.area:
            return Volley(blow)
        if targets > 1:
            raise IllegalActionError(f"{arm.name} has no area: name one target.", "RM-51")
        return Engage(blow, self.intercepted)

    def area(self, sheet: Sheet, /) -> Area | None:
        radius = self.arm(sheet).area
        return Area("around-target", radius) if radius else None

    def crowd(self, sheet: Sheet, /) -> int:
        return CROWD if self.arm(sheet).area else 1


class HandToHand(Armed):
    """A manoeuvre, made with the first hand-to-hand attack unless another is named."""

    @classmethod
    def attacks(cls, sheet: Sheet, /) -> Sequence[Listed]:
        return [attack for attack in sheet.arsenal if _in_hand(attack.arm)]

    @classmethod
    def offered(cls, sheet: Sheet, /) -> Iterable[Self]:
        return () if sheet.inanimate else (cls(),)

    @classmethod
    def tactics(cls, sheet: Sheet, /) -> Iterable[Self]:
        return ()

    def arm(self, sheet: Sheet) -> Arm:
        if self.attack is not None:
            arm = pick("attack", sheet.arsenal, self.attack).arm
            if not _in_hand(arm):
                raise IllegalActionError(f"{arm.name} is not a hand-to-hand attack.", self.rule)
        return super().arm(sheet)


def _in_hand(arm: Arm) -> bool:
    return arm.type == "normal" and style(arm) == "hand-to-hand" and not arm.area


class Sweep(HandToHand):
    """Strike at everyone in reach, with a separate roll at −3 for each."""

    verb = "sweep"
    rule = "RM-50"
    many = True

    def step(self, sheet: Sheet, targets: int, /) -> AnyStep:
        arm = self.arm(sheet)
        return Engage(Blow(arm, modifiers(self.grip(arm), penalty(True, "sweep"))), sweeping=True)

    def area(self, sheet: Sheet, /) -> Area | None:
        return Area("around-actor", REACH + 0.01)

    def crowd(self, sheet: Sheet, /) -> int:
        return CROWD

    @classmethod
    def tactics(cls, sheet: Sheet, /) -> Iterable[Self]:
        return cls.offered(sheet) if sheet.skills.hand_to_hand != "unskilled" else ()


class Charge(HandToHand):
    """Move straight at the target and strike at +3. It takes both actions."""

    verb = "charge"
    rule = "RM-39"

    running: bool = False
    """Cover twice the ground, with running's −3 to the attack and +3 to defence."""

    def spend(self, scene: Scene, /) -> Scene:
        if reason := cannot_run(scene.actor):
            scene.require(False, *reason)
        return using(super().spend(scene), MOVE)

    def step(self, sheet: Sheet, targets: int, /) -> AnyStep:
        arm = self.arm(sheet)
        return _Rush(Blow(arm, modifiers(self.grip(arm), bonus(True, "charge"))), self.running)


@dataclass(frozen=True)
class _Rush(Effect[Scene]):
    blow: Blow
    running: bool

    def apply(self, scene: Scene) -> Scene:
        status = scene.actor.status.losing("cover").gaining("moving")
        scene = scene.with_actor(status.gaining("running") if self.running else status)
        if scene.distance is not None:
            gap = scene.distance - REACH
            most = base_move(scene.actor) * PACES["run" if self.running else "walk"]
            scene.require(
                gap > 0.01, "RM-39", "The target is in reach: there is no room to charge."
            )
            reason = f"That is a charge of {gap:.3g} m, and this move covers {most:g} m."
            scene.require(gap <= most + 0.01, "RM-39", reason)
            scene = scene.moving(ACTOR, max(0, gap)).but(distance=REACH)
        return scene.followed_by(Engage(self.blow))
