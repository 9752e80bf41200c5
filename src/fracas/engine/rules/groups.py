"""One rule folded over a team: a team attack, or a check with helpers."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import Generic

from fracas.engine.rules.actions import Pair
from fracas.engine.rules.scene import AnyScene
from fracas.engine.rules.steps import AnyStep, C, Effect
from fracas.errors import CommandError


def group_route(team: Sequence[str], target: str | None = None, rounds: int = 1) -> list[Pair]:
    """An action's `route` for its group steps, which go round the team that often at most."""
    if len(set(team)) < len(team):
        raise CommandError("Name each helper once, and not the fighter who is helped.")
    return [(name, target) for name in team] * rounds


@dataclass(frozen=True, kw_only=True)
class GroupStep(Generic[C]):
    """Mix it into a `Step` or an `Effect`, to run that once for each of a team as the actor.

    The step's own fields carry the tally. Each member's part ends with `onward`.
    """

    size: int
    place: int = 0
    """How many came before this member."""

    @property
    def is_last(self) -> bool:
        return self.place == self.size - 1

    def onward(self, scene: C) -> C:
        """On to the next member, or after the last, to `finish`."""
        if self.is_last:
            return self.finish(scene)
        step = replace(self, place=self.place + 1)
        return scene.handing_on(step)  # type: ignore[arg-type]

    def finish(self, scene: C) -> C:
        """What the tally comes to. The actor is still the last member."""
        return scene

    def turning_to(self, scene: C, place: int, step: AnyStep) -> C:
        """Run a step with the member at that place as its actor."""
        return _passed(scene, (place - self.place) % self.size, step)


def _passed(scene: C, places: int, step: AnyStep) -> C:
    if not places:
        return scene.followed_by(step)
    return scene.handing_on(step if places == 1 else _Pass(places - 1, step))


@dataclass(frozen=True)
class _Pass(Effect[AnyScene]):
    places: int
    step: AnyStep

    def apply(self, scene: AnyScene) -> AnyScene:
        return _passed(scene, self.places, self.step)
