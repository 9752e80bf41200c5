"""Working out who goes first."""

from collections.abc import Callable, Sequence
from itertools import groupby

from fracas.dice import MAX_DEPTH
from fracas.engine.log.events import Event
from fracas.engine.play.fight import Fight
from fracas.engine.play.order import P
from fracas.engine.play.playing import Play

Group = tuple[str, ...]


def groups(fight: Fight) -> list[Group]:
    """Those who share a roll, as they were listed."""
    if not fight.game.initiative_rules().by_side:
        return [(name,) for name in fight.members]
    members = fight.members.items()
    return [tuple(name for name, m in members if m.side == side) for side in fight.sides]


def leader(group: Sequence[P], is_out: Callable[[P], object]) -> P:
    """Who rolls for a group."""
    return next((one for one in group if not is_out(one)), group[0])


def roll_initiative(play: Play) -> None:
    ranked = _ranked(play, groups(play.fight), 0)
    play.update(order=tuple(name for group in ranked for name in group))
    play.log(Event(kind="order", targets=play.fight.order))


def _ranked(play: Play, rivals: Sequence[Group], depth: int) -> list[Group]:
    scores = {group: play.initiative(leader(group, play.fight.is_out)) for group in rivals}
    for group, score in scores.items() if depth == 0 else ():
        for name in group:
            play.fight = play.fight.with_member(play.fight.members[name].but(initiative=score))
    again = play.fight.game.initiative_rules().reroll_ties and depth < MAX_DEPTH
    ranked: list[Group] = []
    for _, run in groupby(sorted(rivals, key=scores.__getitem__, reverse=True), scores.get):
        tied = list(run)
        if len(tied) == 1:
            ranked += tied
        elif again:
            ranked += _ranked(play, tied, depth + 1)
        else:
            ranked += [tied[place] for place in play.responder.shuffled(len(tied))]
    return ranked


def join_order(play: Play, name: str) -> None:
    """Give a latecomer its place. It acts this round if that place is still to come."""
    fight, newcomer = play.fight, play.fight.members[name]
    order = [other for other in fight.order if other != name]
    allies = [other for other in order if fight.members[other].side == newcomer.side]
    place, score = len(order), None
    if fight.game.initiative_rules().by_side and allies:
        place, score = order.index(allies[-1]) + 1, fight.members[allies[-1]].initiative
    elif not fight.fixed_order:
        score = play.initiative(name)
        scores = [fight.members[other].initiative for other in order]
        place = next((i for i, s in enumerate(scores) if s is not None and s < score), place)
        tied = 0
        while tied < place and scores[place - tied - 1] == score:
            tied += 1
        if tied and not fight.game.initiative_rules().by_side:
            place -= play.responder.shuffled(tied + 1)[0]
    play.fight = play.fight.with_member(play.fight.members[name].but(initiative=score))
    play.follow(fight.turns.rearranged(order).joined_by(name, place))
