"""[W-77] Extended Mental Armor: a level lower for everyone, for each friend who shares it."""

from typing import Final

from fracas.engine import ACTOR, TARGET, Link, arg, say
from fracas.systems.worlds.character.abilities import Ability
from fracas.systems.worlds.character.body import body
from fracas.systems.worlds.character.levels import DR, level
from fracas.systems.worlds.character.measures import metres
from fracas.systems.worlds.character.status import EXTENDING, Active, Fighter, Scene, Status

POWER: Final = "Mental Armor"
SHIELDED: Final = "mental armor"
SHARING: Final = "sharing mental armor"


def _own_rank(owner: Fighter) -> int | None:
    """Not what gear, a spell or another's sharing gives it."""
    own = (a for a in body(owner).known if a.power == POWER and not (a.source or a.gear))
    return max((ability.rank for ability in own), default=None)


def extending(scene: Scene, armor: Ability) -> Scene:
    friend, rank = scene.target.status, armor.rank - 1
    scene.require(SHIELDED not in friend.conditions, "W-77", "It already shares a Mental Armor.")
    scene.require(rank >= DR, "W-77", "One more would take its Mental Armor below Dreadful.")
    scene = scene.unlinking(ACTOR, SHARING)
    friend = scene.target.status.activating(Active(SHIELDED, POWER, rank))
    scene = scene.with_target(friend.gaining(SHIELDED, cause=SHARING))
    scene = scene.with_actor(scene.actor.status.gaining(EXTENDING, cause=EXTENDING))
    scene = scene.linking(ACTOR, Link(SHARING, source_cause=EXTENDING, reach=metres(armor.rank)))
    return scene.noting(
        TARGET, "W-77", say("shares Mental Armor, now at {rank} for all", rank=arg.own(level(rank)))
    )


def still_shared(owner: Fighter, friend: Fighter) -> bool:
    both = EXTENDING in owner.status.conditions and SHIELDED in friend.status.conditions
    return both and _own_rank(owner) is not None


def following(owner: Fighter, friend: Fighter) -> Status:
    """The friend's share keeps to the owner's level, as others join and leave."""
    rank = _own_rank(owner)
    if rank is None or rank == friend.status.rank_of(SHIELDED):
        return friend.status
    return friend.status.activating(Active(SHIELDED, POWER, rank))
