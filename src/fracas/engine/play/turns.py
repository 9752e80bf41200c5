"""Passing the turn. The kernel and `forecast.exact` follow the same sequence."""

from fracas.engine.log.events import Event
from fracas.engine.play.initiative import reorder, roll_initiative
from fracas.engine.play.playing import Play
from fracas.engine.rules.scene import AGAIN, Turn
from fracas.engine.rules.status import Moment
from fracas.engine.rules.upkeep import TurnSteps

MAX_IDLE_ROUNDS = 100
"""Rounds that one `next` lets pass while nobody can take a turn."""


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
    steps = TurnSteps.of(play.fight.game)
    if AGAIN in play.fight.members[name].status.spent:
        play.run(steps.end_again, name)
    else:
        change_turn(play, name, play.run(steps.end, name).turn & Turn.AGAIN)
        play.tend_links(name, Moment.END)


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
    if fight.interrupted:
        name = fight.interrupted[-1]
        play.update(interrupted=fight.interrupted[:-1], turn=name)
        if fight.is_out(name):
            end_turn(play)
        else:
            play.log(Event(kind="turn", who=name, what="carries on"))
    elif fight.waiting and fight.waiting[0] in fight.passed:
        _take_up(play, fight.waiting[0])
        _finish_turn(play, fight.waiting[0])
    elif fight.waiting:
        play.update(waiting=fight.waiting[1:])
        _start_turn(play, fight.waiting[0])
    elif fight.again:
        name = fight.again[0]
        play.update(again=fight.again[1:])
        if not fight.is_out(name):
            play.update(turn=name)
            play.log(Event(kind="turn", who=name, what="acts again"))
            play.run(TurnSteps.of(fight.game).start_again, name)
    elif fight.round and not fight.standing_sides():
        return False
    else:
        if fight.round and not fight.round_ended:
            end_round(play)
            if play.fight.members is not fight.members and play.fight.decided and not fight.decided:
                play.update(round_ended=True)
                return False
        play.log(Event(kind="round", value=fight.round + 1))
        if fight.round and fight.game.initiative_rules().each_round and not fight.fixed_order:
            roll_initiative(play)
        play.update(round=fight.round + 1, waiting=play.fight.order, round_ended=False)
    return True


def _start_turn(play: Play, name: str) -> None:
    steps = TurnSteps.of(play.fight.game)
    if play.fight.is_out(name):
        play.tend_links(name, Moment.START)
        play.run(steps.while_out, name)
        play.tend_links(name, Moment.END)
        return
    play.update(turn=name)
    play.log(Event(kind="turn", who=name))
    play.tend_links(name, Moment.START)
    change = play.run(steps.start, name).turn
    change_turn(play, name, change & Turn.AGAIN)
    if Turn.LOSE in change:
        play.log(Event(kind="turn", who=name, what="loses the turn"))
    if Turn.LOSE in change or play.fight.is_out(name):
        end_turn(play)


def change_turn(play: Play, name: str, change: Turn) -> None:
    """Do what a step asked of its actor's place in the order."""
    current = play.fight.turn
    if Turn.AGAIN in change:
        play.update(again=(*play.fight.again, name))
    if Turn.MOVE_HERE in change and current and current != name:
        _stand_by(play, name, current, after=False)
        play.update(waiting=tuple(other for other in play.fight.waiting if other != name))
    if Turn.MOVE_LAST in change and play.fight.order[-1] != name:
        _stand_by(play, name, play.fight.order[-1], after=True)
        play.log(Event(kind="order", targets=play.fight.order))
    if Turn.SEIZE in change and current != name:
        held = tuple(
            other for other in (*play.fight.interrupted, current) if other and other != name
        )
        _take_up(play, name)
        play.update(interrupted=held, turn=name)
        play.log(Event(kind="turn", who=name, what="takes the turn"))
    if Turn.PASS in change and current == name:
        play.tend_links(name, None)
        play.update(turn=None, passed=(*play.fight.passed, name))
        advance(play)


def _stand_by(play: Play, name: str, neighbour: str, after: bool) -> None:
    """Move next to another in the order, with its initiative, so that latecomers still sort."""
    order = [other for other in play.fight.order if other != name]
    order.insert(order.index(neighbour) + after, name)
    reorder(play, order)
    initiative = play.fight.members[neighbour].initiative
    play.fight = play.fight.with_member(play.fight.members[name].but(initiative=initiative))


def _take_up(play: Play, name: str) -> None:
    play.update(passed=tuple(other for other in play.fight.passed if other != name))
