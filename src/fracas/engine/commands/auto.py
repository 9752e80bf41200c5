"""Smart tactics at the table, where positions count."""

import math
from dataclasses import replace

from fracas.engine.actions import Aim
from fracas.engine.commands.acting import act
from fracas.engine.commands.calls import Call, phrase, read_call
from fracas.engine.commands.words import Words
from fracas.engine.enumeration import Policy, outcomes
from fracas.engine.events import Event
from fracas.engine.fight import Fight
from fracas.engine.play import Play
from fracas.engine.space import shifted
from fracas.engine.tactics import MAX_ACTIONS, Gain, Plan, Tactics, best_choice, candidates
from fracas.engine.turns import next_turn
from fracas.errors import CommandError, IllegalActionError

MAX_TURNS = 500
"""That one `auto` plays."""
CLOSE = 1.0
"""Metres from a foe at which a fighter stops."""


def auto(play: Play, words: Words) -> None:
    side = words.name("side", play.fight.sides) if words else None
    words.done()
    first = play.fight.turn
    if first is None:
        raise CommandError("It is nobody's turn. Say `next`.")
    if side not in (None, play.fight.members[first].side):
        raise CommandError(f"It is {first}'s turn, who is not on the side of {side}.")
    played = {n for n, m in play.fight.members.items() if m.side == side or n == first}
    tactics = Tactics(play.fight, {play.fight.members[first].side})
    play.policies, play.umpire.automatic = tactics.policies, played
    play.log(Event(kind="gm", what=f"has tactics play for {side or first}"))
    for _ in range(MAX_TURNS if side else 1):
        if play.fight.turn not in played:
            return
        _play_turn(play, tactics, play.fight.turn)
        if play.fight.decided:
            return
        next_turn(play)


def _play_turn(play: Play, tactics: Tactics, actor: str) -> None:
    for _ in range(MAX_ACTIONS):
        command = None if play.fight.decided else best_command(play.fight, tactics, actor)
        if command is None or play.fight.turn != actor:
            return
        act(play, _call(play.fight, actor, command))


def best_command(fight: Fight, tactics: Tactics, actor: str) -> str | None:
    """The action that gains most; failing that, a move towards the nearest foe; or None."""
    member = fight.members[actor]
    if fight.is_out(actor):
        return None

    def placed(plan: Plan) -> bool:
        return bool(member.at and plan.action.area(member.sheet))

    plans = tactics.profiles[actor].plans
    aimed = {id(p): replace(p, most=1) for p in plans if placed(p) and p.fewest == 1}
    kept = [aimed.get(id(plan), plan) for plan in plans if id(plan) in aimed or not placed(plan)]

    def gain(plan: Plan, target: str | None) -> Gain | None:
        if target is None or not placed(plan):
            return tactics.gain(plan, fight.scene(actor, target), actor, target)
        call = _legal(fight, actor, phrase(plan.action, [target]))
        gains = [tactics.gain(plan, call.scene(fight, *p), *p) for p in call.route] if call else []
        if not gains or gains[0] is None:
            return None
        return Gain(gains[0].own, sum(one.target for one in gains if one))

    choice = best_choice(kept, lambda aim: candidates(fight, actor, aim), gain)
    if choice is None:
        return _approach(fight, actor)
    return phrase(choice.plan.action, [*filter(None, choice.targets)])


def _approach(fight: Fight, actor: str) -> str | None:
    """The longest legal move towards the nearest foe, found by halving."""
    here = fight.members[actor].at
    spots = [at for foe in candidates(fight, actor, Aim.FOE) if (at := fight.members[str(foe)].at)]
    kind = next((kind for kind in fight.game.actions if kind.moves and kind.aim is Aim.SELF), None)
    move = next(iter(kind.offered(fight.members[actor].sheet)), None) if kind else None
    if here is None or not spots or move is None:
        return None
    goal = min(spots, key=lambda spot: math.dist(here, spot))
    best, shortest, longest = None, 0.0, math.dist(here, goal) - CLOSE
    length = longest
    while longest - shortest > 0.1:
        x, y = shifted(here, here, goal, length)
        command = f"{phrase(move)} to {x:.2f} {y:.2f}"
        if _legal(fight, actor, command):
            best, shortest = command, length
        else:
            longest = length
        length = (shortest + longest) / 2
    return best


def _call(fight: Fight, actor: str, command: str) -> Call:
    words = Words(command)
    verb = words.take("an action").text
    kind = next(kind for kind in fight.game.actions if kind.verb == verb)
    return read_call(fight, kind, words, actor, False)


def _legal(fight: Fight, actor: str, command: str) -> Call | None:
    try:
        call = _call(fight, actor, command)
        steps = call.action.steps(fight.members[actor].sheet, len(call.targets))
        outcomes(steps, call.scene(fight, *call.route[0]), Policy())
    except IllegalActionError:
        return None
    return call
