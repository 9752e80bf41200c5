"""What goes on hurting or holding a fighter as its turn starts."""

from dataclasses import dataclass
from typing import Final

from fracas.engine import ACTOR, Do, Effect, Referee, Step, Turn
from fracas.systems.stars.character.sheet import Stat
from fracas.systems.stars.character.status import (
    DAMAGE_OVER_TIME,
    ENTANGLED,
    WAKING,
    Fighter,
    Scene,
    is_down,
)
from fracas.systems.stars.checks.pools import Pool, passes, pool_for
from fracas.systems.stars.combat.harm import Endure
from fracas.systems.stars.options import Options

ESCAPE_SUCCESSES: Final = 2


def suffer(scene: Scene) -> Scene:
    """[S-23] 1 damage that Armor cannot stop. With no Energy left, it is a hit of 1 Success."""
    status = scene.actor.status
    if DAMAGE_OVER_TIME not in status.conditions:
        return scene
    left = int(status.lingering)
    if left:
        status = status.but(lingering=left - 1)
        status = status if left > 1 else status.losing(DAMAGE_OVER_TIME)
    if not _can_suffer(scene.actor, scene.options):
        return scene.with_actor(status)
    scene = scene.noting(ACTOR, "S-23", "suffers Damage Over Time")
    if status.energy > 0:
        return scene.with_actor(status.but(energy=status.energy - 1))
    return scene.with_actor(status).followed_by(Endure(ACTOR, 1))


def _can_suffer(fighter: Fighter, options: Options) -> bool:
    if fighter.sheet.is_mob or is_down(fighter):
        return False
    return bool(fighter.status.energy > 0 or options.dot_wounds)


def still_hurting(fighter: Fighter, options: Options) -> bool:
    """True while another round of Damage Over Time would change anything."""
    status = fighter.status
    if DAMAGE_OVER_TIME not in status.conditions:
        return False
    return bool(status.lingering) or _can_suffer(fighter, options)


@dataclass(frozen=True)
class OffStage(Effect[Scene]):
    """[S-23] Damage Over Time runs on in time with no turns in it."""

    turns: int

    def apply(self, scene: Scene) -> Scene:
        return suffer(scene) if self.turns else scene


def losses_lie_low(scene: Scene) -> Scene:
    """[S-40] A mob's fallen wake after an hour, which starts once the fighting stops."""
    sheet, status = scene.actor.sheet, scene.actor.status
    fallen = sheet.extras is not None and status.extras < sheet.extras
    if not fallen or any(ongoing.name == WAKING.name for ongoing in status.ongoing):
        return scene
    return scene.with_actor(status.starting(WAKING))


def struggle(scene: Scene) -> Scene:
    held = ENTANGLED in scene.actor.status.conditions and not is_down(scene.actor)
    return scene.followed_by(Escape()) if held else scene


@dataclass(frozen=True)
class Escape(Step[Scene, Pool, bool]):
    """[S-17] The higher of Vigor and Agility needs 2 Successes, or the turn is lost."""

    def assess(self, scene: Scene) -> Pool:
        stat = scene.actor.sheet.higher(Stat.VIGOR, Stat.AGILITY)
        return pool_for(scene.actor, stat, scene.options)

    @staticmethod
    def resolve(pool: Pool, referee: Referee) -> bool:
        return passes(referee, ACTOR, "S-17", "escape", pool, ESCAPE_SUCCESSES)

    def apply(self, scene: Scene, free: bool) -> Scene:
        if free:
            scene = scene.with_actor(scene.actor.status.losing(ENTANGLED))
        keeps_turn = free and not scene.options.escape_costs_turn
        return scene if keeps_turn else scene.changing_turn(Turn.LOSE)


START_OF_TURN: Final = (Do(suffer), Do(struggle))
