"""What fits in a turn. Each entry of a status's `spent` is one Half-Action."""

from typing import Final

from fracas.systems.stars.character.status import ENTANGLED, Fighter, Scene, has_shield
from fracas.systems.stars.character.weapons import Weapon
from fracas.systems.stars.data.gear import Trait

ATTACK: Final = "attack"
LIGHT_ATTACK: Final = "light attack"
MOVE: Final = "move"
OTHER: Final = "other"
"""Any Half-Action that no later rule asks about."""

HALF: Final = 1
FULL: Final = 2


def halves_left(fighter: Fighter) -> int:
    """[S-02] A turn is one Full Action or two Half-Actions, and what Boons add."""
    return FULL + fighter.sheet.extra_actions - len(fighter.status.spent)


def paid(scene: Scene, halves: int, kind: str = OTHER) -> Scene:
    """The scene once the actor has spent that many Half-Actions."""
    status = scene.actor.status
    scene.require(
        ENTANGLED not in status.conditions, "S-17", "An entangled fighter can only struggle."
    )
    left = halves_left(scene.actor)
    scene.require(left > 0, "S-02", "No action is left this turn. Say `next`.")
    scene.require(left >= halves, "S-02", "That takes a Full Action, and only a Half is left.")
    return scene.with_actor(status.but(spent=tuple(sorted([*status.spent, *[kind] * halves]))))


def attack_kind(fighter: Fighter, weapon: Weapon) -> str:
    """[S-14] A dual wielder's Light attacks are counted apart, while it has both hands."""
    paired = fighter.sheet.dual_wield and weapon.has(Trait.LIGHT) and not has_shield(fighter)
    return LIGHT_ATTACK if paired else ATTACK


def may_attack(fighter: Fighter, kind: str) -> bool:
    """[S-09] One Attack a turn, and what Boons add. [S-14] Two Light attacks count as one."""
    made = (*fighter.status.spent, kind)
    light = made.count(LIGHT_ATTACK)
    return made.count(ATTACK) + light - (light >= 2) <= 1 + fighter.sheet.extra_attacks


def paid_attack(scene: Scene, kind: str = ATTACK) -> Scene:
    scene.require(may_attack(scene.actor, kind), "S-09", "No Attack is left this turn.")
    return paid(scene, HALF, kind)
