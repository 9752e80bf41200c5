"""What each kind of attack does once it has landed."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Final

from fracas.engine import ACTOR, HOUR, TARGET, Effect, Total
from fracas.names import folded
from fracas.systems.worlds.abilities import SHIFT
from fracas.systems.worlds.air import SMOTHERED
from fracas.systems.worlds.body import body
from fracas.systems.worlds.harm import Shaken, Wound, damage, healed, restored, weakened
from fracas.systems.worlds.levels import CM, DR, Trait
from fracas.systems.worlds.poison import poisoned
from fracas.systems.worlds.situation import side
from fracas.systems.worlds.status import (
    BLINDED,
    CONTROLLED,
    DEAFENED,
    ENTANGLED,
    HOLDS,
    STUNNED,
    UNCONSCIOUS,
    Active,
    Scene,
)
from fracas.systems.worlds.strikes import Strike, harms
from fracas.systems.worlds.trials import Lasting, Rolling, Trial, challenge, either

STOLEN_LIFE: Final = "stolen life"
# [W-75] Effects that are a condition, and what the Simple Roll of turns is multiplied by.
SPELLS_OF_TIME: Final = {
    "stun": (STUNNED, 1),
    "sleep": (UNCONSCIOUS, 10),
    "blind": (BLINDED, 1),
    "deafen": (DEAFENED, 1),
    "control": (CONTROLLED, 1),
}


@dataclass(frozen=True)
class Land(Effect[Scene]):
    strike: Strike
    rank: int
    result: int = 1
    consequence: str = ""
    """The Endurance check that Table 28 adds."""

    def apply(self, scene: Scene) -> Scene:
        effect = self.strike.effect
        if effect in SPELLS_OF_TIME:
            return scene.followed_by(Lasting.of(TARGET, "W-75", *SPELLS_OF_TIME[effect]))
        return scene if effect == "contest" else _EFFECTS[effect](self, scene)


def strength_of(strike: Strike, scene: Scene) -> int:
    """[W-30] [W-31] A fist deals Strength. A weapon deals a level more, up to its Material."""
    if strike.rank is not None:
        return strike.rank
    strength = body(scene.actor).ranks[Trait.STRENGTH]
    return strength if strike.material is None else min(strength + 1, strike.material)


def _wound(hit: Land, scene: Scene) -> Scene:
    strike, attacker = hit.strike, body(scene.actor)
    source = strike.name
    if strike.rank is None and strike.material is not None:
        source += " (its Material)" if hit.rank == strike.material else " (a level over Strength)"
    dealt = [damage(scene, TARGET, source, hit.rank, strike.harms)]
    for flare in attacker.working:  # [W-63]
        if flare.power == "Cleansing Light of Day" and flare.gear == strike.gear:
            dealt.append(damage(scene, TARGET, flare.name, flare.rank, harms("light")))
    scene = scene.followed_by(*(Wound(TARGET, "W-33", total) for total in dealt))
    if hit.consequence and (any(t.value for t in dealt) or "Pressure Points" in attacker.skills):
        scene = scene.followed_by(Shaken(hit.consequence))
    # [W-77] Only Armor keeps a poisoned point out.
    if strike.poison is not None and hit.rank > body(scene.target).powers.get("Armor", DR - 1):
        scene = poisoned(scene, TARGET, "poison", strike.poison)
    return scene


def _poison(hit: Land, scene: Scene) -> Scene:
    """[W-79] It poisons at its own level."""
    return poisoned(scene, TARGET, "poison", hit.rank)


def _corrode(hit: Land, scene: Scene) -> Scene:
    material = body(scene.target).material
    return _wound(hit, scene) if material is None else scene.followed_by(Corrode(hit, material))


@dataclass(frozen=True)
class Corrode(Rolling):
    """[W-79] Whatever has a Material resists with it."""

    hit: Land
    material: int

    def trial(self, scene: Scene) -> Trial:
        roll = side(scene, TARGET, "corrosion", (self.material, "Material"), resisting=True)
        acid = challenge(self.hit.rank, *body(scene.target).dampens(self.hit.strike.harms))
        return Trial("W-79", roll, acid, either("eaten away", "resists", 0), 0, TARGET)

    def after(self, scene: Scene, result: int) -> Scene:
        return _wound(self.hit, scene) if result < 0 else scene


def _entangle(hit: Land, scene: Scene) -> Scene:
    """[W-80] A hold by the result, which stays until Strength breaks it. The tighter is kept."""
    conditions = scene.target.status.conditions
    if ENTANGLED in conditions and any(hold in conditions for hold in HOLDS[hit.result :]):
        return scene
    status = scene.target.status.released(ENTANGLED).gaining(ENTANGLED)
    status = status.activating(Active(ENTANGLED, ENTANGLED, hit.rank))
    return scene.with_target(status.gaining(HOLDS[hit.result - 1], cause=ENTANGLED))


def _smother(hit: Land, scene: Scene) -> Scene:
    """[W-87] A Body of Water entangles, and cuts off the air."""
    scene = _entangle(hit, scene)
    status = scene.target.status
    return (
        scene
        if SMOTHERED in status.conditions
        else scene.with_target(status.suffering(SMOTHERED, CM))
    )


def _drain(hit: Land, scene: Scene) -> Scene:
    """[W-83] Health Points, up to twice its own for an hour; or a level of a trait."""
    assert hit.strike.ability is not None
    what, status = folded(hit.strike.ability.of or "health"), scene.actor.status
    if what != "health":
        drained = weakened(scene.target, Trait(what))
        if drained.lost_levels == scene.target.status.lost_levels:
            return scene.noting(TARGET, "W-83", f"has no {what} left to take")
        scene = scene.with_target(drained)
        if status.lost_levels:
            return scene.with_actor(restored(scene.actor))
        raised = f"stolen {what}"
        return scene.with_actor(
            status.activating(Active(raised, SHIFT, 1, what)).timed(raised, HOUR)
        )
    most = damage(scene, TARGET, hit.strike.name, hit.rank, hit.strike.harms).value
    taken, full = int(min(most, scene.target.status.health)), body(scene.actor).full_health
    status = healed(status, taken, 2 * full)
    scene = scene.with_actor(status.timed(STOLEN_LIFE, HOUR) if status.health > full else status)
    return scene.followed_by(Wound(TARGET, "W-83", Total("Health Points drained", taken)))


_EFFECTS: Final[dict[str, Callable[[Land, Scene], Scene]]] = {
    "damage": _wound,
    "poison": _poison,
    "corrode": _corrode,
    "entangle": _entangle,
    "smother": _smother,
    "drain": _drain,
}


def touching(scene: Scene) -> Scene:
    """[W-87] Whoever lays a hand on a Body of Fire, or the like, takes its value."""
    for ability in body(scene.target).working:
        if ability.entry.contact and ability.entry.attack:
            burn = damage(
                scene, ACTOR, ability.name, ability.rank, harms(ability.entry.attack["harm"])
            )
            scene = scene.followed_by(Wound(ACTOR, "W-87", burn))
    return scene
