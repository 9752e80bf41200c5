"""Passing the turn in play: each move of the `Order`, carried out and logged."""

from collections.abc import Iterable

from fracas.engine.log.events import Event
from fracas.engine.play.initiative import roll_initiative
from fracas.engine.play.order import Go, Stage, closing, opening
from fracas.engine.play.playing import Play
from fracas.engine.rules.scene import Turn
from fracas.engine.rules.status import Moment
from fracas.engine.rules.upkeep import TurnSteps

MAX_IDLE_ROUNDS = 100
"""Rounds that one `next` lets pass while nobody can take a turn."""
_ANNOUNCED = {Go.TURN: "", Go.EXTRA: "acts again", Go.RESUMED: "carries on"}


def begin(play: Play) -> None:
    if not play.fight.fixed_order:
        roll_initiative(play)
    advance(play)


def end_turn(play: Play) -> None:
    name = play.fight.turn
    if name is not None:
        _finish_turn(play, name)
        play.update(turn=None)


def _finish_turn(play: Play, name: str) -> None:
    _run_stages(play, name, closing(play.fight.in_extra_go(name)))


def _run_stages(play: Play, name: str, stages: Iterable[Stage], out: bool = False) -> Turn:
    steps, asked = TurnSteps.of(play.fight.game), Turn.AS_IS
    for stage in stages:
        if isinstance(stage, Moment):
            play.tend_links(name, stage)
        else:
            asked |= play.run(getattr(steps, stage), name).turn
    if Turn.AGAIN in asked and not out:
        play.follow(play.fight.turns.owing(name))
    return asked


def end_round(play: Play) -> None:
    steps = play.fight.game.end_round
    for name in play.fight.order if steps else ():
        play.run(steps, name)


def next_turn(play: Play) -> None:
    decided = play.fight.decided
    end_turn(play)
    if decided or not play.fight.decided:
        advance(play)


def advance(play: Play) -> None:
    """Give the turn to the next who can take it. Stop early if that decides the fight."""
    decided = play.fight.decided
    last_round = play.fight.round + MAX_IDLE_ROUNDS
    while play.fight.turn is None and play.fight.round < last_round:
        members = play.fight.members
        if not _take_next(play):
            return
        if not decided and play.fight.members is not members and play.fight.decided:
            return


def _take_next(play: Play) -> bool:
    """One move of the order. False if nobody is left to wait for, or the round's end decides."""
    fight = play.fight
    if step := fight.turns.next():
        name, go, turns = step
        play.follow(turns)
        _begin_go(play, name, go)
    elif fight.round and not fight.standing_sides():
        return False
    else:
        if fight.round and not fight.round_ended:
            end_round(play)
            if play.fight.members is not fight.members and play.fight.decided and not fight.decided:
                play.update(round_ended=True)
                return False
        play.log(Event(kind="round", value=fight.round + 1))
        if fight.round and fight.rerolls_order:
            roll_initiative(play)
        play.update(round=fight.round + 1, round_ended=False)
        play.follow(play.fight.turns.new_round())
    return True


def _begin_go(play: Play, name: str, go: Go) -> None:
    out = play.fight.is_out(name)
    if go is Go.LAPSED or (go is Go.RESUMED and out):
        _finish_turn(play, name)
    elif out:
        _run_stages(play, name, opening(go, out), out)
    else:
        play.update(turn=name)
        play.log(Event(kind="turn", who=name, what=_ANNOUNCED[go]))
        lost = Turn.LOSE in _run_stages(play, name, opening(go, out))
        if lost:
            play.log(Event(kind="turn", who=name, what="loses the turn"))
        if lost or play.fight.is_out(name):
            end_turn(play)


def change_turn(play: Play, name: str, change: Turn) -> None:
    """Do what a step asked of its actor's place in the order."""
    current = play.fight.turn
    if Turn.AGAIN in change:
        play.follow(play.fight.turns.owing(name))
    if Turn.MOVE_HERE in change and current and current != name:
        _stand_by(play, name, current, after=False)
        play.follow(play.fight.turns.done_with(name))
    if Turn.MOVE_LAST in change and play.fight.order[-1] != name:
        _stand_by(play, name, play.fight.order[-1], after=True)
        play.log(Event(kind="order", targets=play.fight.order))
    if Turn.SEIZE in change and current != name:
        play.follow(play.fight.turns.seized_by(name, current))
        play.update(turn=name)
        play.log(Event(kind="turn", who=name, what="takes the turn"))
    if Turn.PASS in change and current == name:
        play.tend_links(name, None)
        play.update(turn=None)
        play.follow(play.fight.turns.passing(name))
        advance(play)


def _stand_by(play: Play, name: str, neighbour: str, after: bool) -> None:
    """Move next to another in the order, with its initiative, so that latecomers still sort."""
    order = [other for other in play.fight.order if other != name]
    order.insert(order.index(neighbour) + after, name)
    play.follow(play.fight.turns.rearranged(order))
    initiative = play.fight.members[neighbour].initiative
    play.fight = play.fight.with_member(play.fight.members[name].but(initiative=initiative))
