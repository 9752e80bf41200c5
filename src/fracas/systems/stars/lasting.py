"""What goes on hurting or holding a fighter as its turn starts."""

from dataclasses import dataclass
from typing import Final

from fracas.engine import ACTOR, Do, Referee, Step, Turn
from fracas.systems.stars.harm import Endure
from fracas.systems.stars.pools import Pool, passes, pool_for
from fracas.systems.stars.sheet import Stat
from fracas.systems.stars.status import DAMAGE_OVER_TIME, ENTANGLED, Scene, is_down

ESCAPE_SUCCESSES: Final = 2


def suffer(scene: Scene) -> Scene:
    """[S-23] 1 damage that Armor cannot stop. With no Energy left, it is a hit of 1 Success."""
    status = scene.actor.status
    if DAMAGE_OVER_TIME not in status.conditions or scene.actor.sheet.is_mob:
        return scene
    if is_down(scene.actor) or (status.energy <= 0 and not scene.options.dot_wounds):
        return scene
    scene = scene.noting(ACTOR, "S-23", "suffers Damage Over Time")
    if status.energy > 0:
        return scene.with_actor(status.but(energy=status.energy - 1))
    return scene.followed_by(Endure(ACTOR, 1))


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
