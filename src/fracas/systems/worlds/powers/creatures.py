"""[W-88] The creatures that some Control powers make."""

from typing import Final

from fracas import engine
from fracas.engine import ACTOR, ROUND_SECONDS, arg, joined, say
from fracas.systems.worlds.character.abilities import Ability
from fracas.systems.worlds.character.levels import MAX_RANK, PHYSICAL, level
from fracas.systems.worlds.character.sheet import Sheet
from fracas.systems.worlds.character.status import CONJURED, MINDLESS, Scene, Status
from fracas.systems.worlds.powers.durations import (
    HEARTBEAT,
    duration_of,
    kept_up,
    lasting,
    maintaining,
    tether,
    upkeep_of,
)

SUSTAINED: Final = "sustained"
"""Of a conjured creature, for as long as its spell lasts."""


def _creature(ability: Ability, rank: int) -> Sheet:
    """Its physical traits are the power's level. Dreadful stands in for having no Willpower."""
    element = ability.power.removeprefix("Control ")
    body = {trait.value: level(min(rank, MAX_RANK)) for trait in PHYSICAL}
    mind = {"willpower": "Dr", "intelligence": "Pr", "perception": "Pr"}
    return Sheet.read({"name": f"{element} Creature", "species": element, **body, **mind})


def raising(scene: Scene, ability: Ability, rank: int) -> Scene:
    """A creature joins its maker's side. One made by a spell lasts as the spell does."""
    sheet = _creature(ability, rank)
    status = Status(health=sheet.full_health).gaining(MINDLESS)
    note = say(
        "raises a creature with {rank} physical traits", rank=arg.own(level(rank, long=True))
    )
    if not ability.source:
        return scene.noting(ACTOR, "W-88", note).joined_by(engine.Fighter(sheet, status))
    seconds = duration_of(rank)
    if seconds == 0:
        return scene.noting(ACTOR, "W-72", HEARTBEAT)
    scene = scene.noting(ACTOR, "W-88", joined(" ", [note, lasting(seconds)]))
    status = status.gaining(CONJURED)
    if not kept_up(ability):
        status = status.gaining(SUSTAINED, seconds and seconds // ROUND_SECONDS)
        return scene.joined_by(engine.Fighter(sheet, status))
    tie = tether(scene.actor.status, upkeep_of(ability))
    creature = engine.Fighter(sheet, status.gaining(SUSTAINED, cause=tie.kind))
    return maintaining(scene, ability, seconds, tie).joined_by(creature, tie)


def dissolving(scene: Scene) -> Scene:
    """[W-72] A conjured creature takes no turn once its spell is over."""
    status = scene.actor.status
    if CONJURED not in status.conditions or SUSTAINED in status.conditions or status.fallen:
        return scene
    scene = scene.noting(ACTOR, "W-72", "falls apart, now that its spell is over")
    return scene.with_actor(status.but(health=0, fallen=True))
