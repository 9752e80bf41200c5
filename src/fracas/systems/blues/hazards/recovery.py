"""Getting better."""

from dataclasses import dataclass
from typing import get_args

from fracas import engine
from fracas.engine import ACTOR, DAY, MINUTE, WEEK, arg, say
from fracas.systems.blues.character.scale import half_up
from fracas.systems.blues.character.sheet import Drainable
from fracas.systems.blues.character.status import Scene
from fracas.systems.blues.character.traits import dead
from fracas.systems.blues.checks.points import scene_ended
from fracas.systems.blues.combat.harm import (
    SLEEPLESS,
    Regenerate,
    healed,
    recent_loss,
    ticking,
)
from fracas.systems.blues.hazards.sickness import discharged

BREATHER = 30 * MINUTE
LOSSES = tuple(f"lost_{what}" for what in get_args(Drainable))


def time_off(span: engine.Span) -> engine.Steps:
    """The engine has already ended the round under way, which was Regeneration's first."""
    return Regenerate(max(0, span.turns - (not span.turns_before))), Recover(span)


@dataclass(frozen=True)
class Recover(engine.Effect[Scene]):
    """[BB-52] Half an hour's rest, then 1 Endurance a day with rest or care, or else a week."""

    span: engine.Span

    def apply(self, scene: Scene) -> Scene:
        fighter, span = scene.actor, self.span
        if fighter.sheet.material or dead(fighter, scene.options):
            return scene
        if span.resting and span.start < BREATHER <= span.end:
            scene = _shake_off(scene.with_actor(scene_ended(fighter)))
        ending = span.resting and span.last
        if span.hindrance:
            text = f"cannot heal: {span.hindrance}"
            return scene.noting(ACTOR, "BB-52", text) if ending else scene
        if span.resting and span.reaches(BREATHER):
            scene = _regain_half(scene)
        elif ending and span.unbroken < BREATHER and recent_loss(scene.actor) > 0:
            scene = scene.noting(ACTOR, "BB-52", "needs half an hour's rest in one go to recover")
        tended = span.resting or "treated" in fighter.status.conditions
        scene = _mend(scene, span.seconds * (WEEK // DAY if tended else 1))
        if scene.actor.status.endurance > fighter.status.endurance:
            return scene.with_actor(discharged(scene.actor))
        return scene


def _shake_off(scene: Scene) -> Scene:
    """[BB-50] Stunning damage all comes back, as does damage to attributes and powers."""
    status = scene.actor.status
    tired = ("lost_reason", "lost_willpower") if ticking(status, SLEEPLESS) else ()
    status = status.but(**{field: 0 for field in LOSSES if field not in tired})
    return scene.with_actor(status.but(endurance=status.endurance + status.stunning).stunned_by(0))


def _regain_half(scene: Scene) -> Scene:
    recent = recent_loss(scene.actor)
    if recent <= 0:
        return scene
    regained = half_up(recent)
    scene = scene.noting(
        ACTOR,
        "BB-52",
        say(
            "regains {regained} of the {recent} recently lost",
            regained=arg.own(regained),
            recent=arg.own(recent),
        ),
    )
    old_wounds = scene.actor.status.old_wounds + recent - regained
    return scene.with_actor(healed(scene.actor, regained).but(old_wounds=old_wounds))


def _mend(scene: Scene, seconds: int) -> Scene:
    status = scene.actor.status
    loss = scene.actor.sheet.full_endurance - status.endurance
    if loss <= 0:
        return scene.with_actor(status.but(mending=0)) if status.mending else scene
    points, spare = divmod(status.mending + seconds, WEEK)
    if points:
        scene = scene.noting(
            ACTOR, "BB-52", say("heals {loss} with time", loss=arg.own(min(points, loss)))
        )
    return scene.with_actor(healed(scene.actor, points).but(mending=spare if points < loss else 0))
