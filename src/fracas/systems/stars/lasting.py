"""What goes on hurting or holding a fighter as its turn starts."""

from dataclasses import dataclass
from typing import Final

from fracas.engine import ACTOR, HOUR, ROUND_SECONDS, Do, Effect, Referee, Step, Turn
from fracas.systems.stars.harm import Endure
from fracas.systems.stars.healing import wake
from fracas.systems.stars.pools import Pool, passes, pool_for
from fracas.systems.stars.sheet import Stat
from fracas.systems.stars.status import DAMAGE_OVER_TIME, ENTANGLED, WAKING, Scene, is_down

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
    if not _can_suffer(scene):
        return scene.with_actor(status)
    scene = scene.noting(ACTOR, "S-23", "suffers Damage Over Time")
    if status.energy > 0:
        return scene.with_actor(status.but(energy=status.energy - 1))
    return scene.with_actor(status).followed_by(Endure(ACTOR, 1))


def _can_suffer(scene: Scene) -> bool:
    if scene.actor.sheet.is_mob or is_down(scene.actor):
        return False
    return bool(scene.actor.status.energy > 0 or scene.options.dot_wounds)


@dataclass(frozen=True)
class OffStage(Effect[Scene]):
    """Time with no turns in it: [S-23] Damage Over Time runs on, and [S-40] the fallen wake."""

    seconds: int
    suffered: bool = False

    def apply(self, scene: Scene) -> Scene:
        sheet, status = scene.actor.sheet, scene.actor.status
        if self.suffered and is_down(scene.actor):
            # It fell during this stretch, so what remains counts towards its hour.
            scene = scene.with_actor(status.starting(WAKING.but(due=HOUR - self.seconds)))
            return wake(scene) if self.seconds >= HOUR else scene
        running = DAMAGE_OVER_TIME in status.conditions and self.seconds >= ROUND_SECONDS
        if running and _can_suffer(scene):
            return scene.followed_by(Do(suffer), OffStage(self.seconds - ROUND_SECONDS, True))
        if running and status.lingering:
            left = max(0, status.lingering - self.seconds // ROUND_SECONDS)
            status = status.but(lingering=left)
            scene = scene.with_actor(status if left else status.losing(DAMAGE_OVER_TIME))
        return wake(scene) if sheet.is_mob and self.seconds >= HOUR else scene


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
