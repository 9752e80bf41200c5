"""Noticing at once that nobody can be hurt."""

from collections.abc import Hashable, Iterator
from itertools import product

from fracas.engine.rules.actions import Aim
from fracas.engine.rules.status import Status
from fracas.engine.rules.upkeep import TurnSteps
from fracas.forecast.compiler.rows import Shelf, Stage, changed
from fracas.forecast.compiler.tracing import NO_TIES, Ties
from fracas.forecast.matchup import Matchup
from fracas.tactics.choosing import Profile

MOST_STATUSES = 24
"""A fighter with more than this is taken to be getting hurt."""


def is_stalemate(matchup: Matchup) -> bool:
    """True if no step of anyone's tactics, taken in any order, ever puts a fighter out."""
    fight = matchup.fight
    if fight.decided:
        return False
    statuses: dict[Profile, set[Status]] = {}
    for name, member in fight.members.items():
        if not fight.is_out(name):
            statuses.setdefault(matchup.tactics.profiles[name], set()).add(member.status)
    ties: set[Ties] = {NO_TIES, *(matchup.ties(a, b) for a, b in fight.links)}
    stages = list(_stages(matchup, list(statuses)))
    tried: set[Hashable] = set()
    while True:
        count = len(tried)
        for stage, profiles in stages:
            pairs = product(*(statuses[profile] for profile in profiles))
            for before, tie in product(pairs, ties if len(profiles) > 1 else [NO_TIES]):
                if (stage, before, tie) in tried:
                    continue
                tried.add((stage, before, tie))
                for change in stage.row(before, tie).outcomes:
                    if any(change.outs):
                        return False
                    ties |= {change.ties, change.ties[::-1]} if change.ties else set()
                    for profile, after in zip(
                        profiles, map(changed, before, change.writes), strict=True
                    ):
                        statuses[profile].add(after)
                if max(len(ties), *(len(statuses[p]) for p in profiles)) > MOST_STATUSES:
                    return False
        if len(tried) == count:
            return True


def _stages(matchup: Matchup, profiles: list[Profile]) -> Iterator[tuple[Stage, list[Profile]]]:
    shelf, turn = Shelf(matchup.tactics), TurnSteps.of(matchup.fight.game)
    for actor in profiles:
        for plan in actor.plans:
            aim = plan.action.aim
            if aim in (Aim.SELF, Aim.ALLY):
                yield shelf.whole(plan.steps, actor), [actor]
            for target in profiles if aim is not Aim.SELF else ():
                if aim is Aim.LINKED or (target.side == actor.side) == (aim is Aim.ALLY):
                    yield shelf.whole(plan.steps, actor, target), [actor, target]
        for steps in (turn.start, turn.end, turn.start_again, matchup.fight.game.end_round):
            yield shelf.whole(steps, actor), [actor]
