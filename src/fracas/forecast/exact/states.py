"""A fight's states between turns, and the chance of each next one. It follows `engine.turns`."""

from collections.abc import Iterator
from functools import cache
from itertools import islice
from typing import NamedTuple

from fracas.engine.play.initiative import groups
from fracas.engine.rules.actions import Aim
from fracas.engine.rules.scene import Turn
from fracas.engine.rules.status import Moment
from fracas.engine.rules.upkeep import TurnSteps
from fracas.errors import LimitError
from fracas.forecast.exact.orders import Order, order_chances
from fracas.forecast.exact.positions import Board, Numbering, Position
from fracas.forecast.matchup import Matchup
from fracas.tactics.choosing import MAX_ACTIONS, best_choice

MOST_STATUSES = 200

Entry = tuple[int, bool, bool]
"""A turn to come: the fighter, whether it is under way, and whether it is another go."""


class State(NamedTuple):
    position: Position
    order: Order
    queue: tuple[Entry, ...]


class Branch(NamedTuple):
    """A way that a turn has gone so far."""

    chance: float
    position: Position
    again: int = 0
    """Further goes that the fighter has earned."""
    drops: int = 0


class Edge(NamedTuple):
    chance: float
    state: State
    new_round: bool
    actor: int
    drops: int


class States:
    def __init__(self, matchup: Matchup) -> None:
        fight = matchup.fight
        self._matchup = matchup
        self._board = board = Board(matchup)
        self._number = {name: index for index, name in enumerate(fight.members)}
        self._groups = [[self._number[name] for name in group] for group in groups(fight)]
        self._rules = fight.game.initiative_rules()
        self._turn = {k: board.tasks.number(v) for k, v in vars(TurnSteps.of(fight.game)).items()}
        self._end_round = board.tasks.number(fight.game.end_round) if fight.game.end_round else None
        self._plans = {id(p): board.tasks.number(p.steps) for f in board.profiles for p in f.plans}
        self._side_of = [fight.sides.index(member.side) for member in fight.members.values()]
        self.standing = cache(self._standing)
        self._orders = cache(self._rolled_orders)

    def first(self) -> list[tuple[float, State]]:
        fight, position, turns = self._matchup.fight, self._board.start, self._matchup.turns_left
        order = tuple(self._number[name] for name in fight.order)
        if turns is None:
            return list(self._round(position, order, roll=not fight.fixed_order))
        queue = tuple((self._number[turn.name], turn.under_way, turn.another_go) for turn in turns)
        return [(1.0, State(position, order, queue))]

    def rough_count(self) -> int:
        """How many states there would be if each fighter's hurts came in any combination."""
        board, count = self._board, len(self._side_of)
        for target in range(len(self._side_of)):
            attacks = [
                (self._plans[id(plan)], foe)
                for foe in self._candidates(board.start, target, Aim.FOE)
                if foe is not None and (plan := board.profiles[foe].plain_plan)
            ]
            reached = Numbering(board.start.statuses[target])
            for status in islice(reached.items, MOST_STATUSES):  # it grows as it goes
                statuses = list(board.start.statuses)
                statuses[target] = status
                position = board.start._replace(statuses=tuple(statuses))
                for move in (
                    m for task, foe in attacks for m in board.run(position, task, foe, target)
                ):
                    if not move.position.out >> target & 1:
                        reached.number(move.position.statuses[target])
            count *= len(reached.items)
        return count

    def decided(self, position: Position) -> bool:
        return len(self.standing(position.out)) < 2

    def edges(self, state: State) -> Iterator[Edge]:
        """One turn onward, and past the end of the round if it is the last."""
        position, order, queue = state
        fighter = queue[0][0] if queue else 0
        for branch in self._take_turn(position, *queue[0]) if queue else [Branch(1.0, position)]:
            left = queue[1:] + ((fighter, False, True),) * branch.again
            if left or self.decided(branch.position):
                yield Edge(
                    branch.chance, State(branch.position, order, left), False, fighter, branch.drops
                )
                continue
            for chance, after, new_round in self._turn_of_round(branch.position, order):
                yield Edge(branch.chance * chance, after, new_round, fighter, branch.drops)

    def _standing(self, out: int) -> frozenset[int]:
        return frozenset(side for index, side in enumerate(self._side_of) if not out >> index & 1)

    def _turn_of_round(
        self, position: Position, order: Order
    ) -> Iterator[tuple[float, State, bool]]:
        ends = [(1.0, position)]
        for fighter in order if self._end_round is not None else ():
            run, task = self._board.run, self._end_round or 0
            ends = [(p * m.chance, m.position) for p, end in ends for m in run(end, task, fighter)]
        roll = self._rules.each_round and not self._matchup.fight.fixed_order
        for chance, end in ends:
            if self.decided(end):
                yield chance, State(end, order, ()), False
            else:
                yield from ((chance * p, state, True) for p, state in self._round(end, order, roll))

    def _round(self, position: Position, order: Order, roll: bool) -> Iterator[tuple[float, State]]:
        orders = {order: 1.0}
        if roll:
            standing = ([f for f in g if not position.out >> f & 1] or g for g in self._groups)
            scores = (self._board.scores(position, group[0]) for group in standing)
            orders = self._orders(tuple(tuple(score.items()) for score in scores))
        for rolled, chance in orders.items():
            yield chance, State(position, rolled, _whole_round(rolled))

    def _rolled_orders(
        self, scores: tuple[tuple[tuple[tuple[int, ...], float], ...], ...]
    ) -> dict[Order, float]:
        chances = order_chances([dict(score) for score in scores], self._rules.reroll_ties)
        return {tuple(f for g in order for f in self._groups[g]): p for order, p in chances.items()}

    def _take_turn(
        self, position: Position, fighter: int, under_way: bool, again: bool
    ) -> list[Branch]:
        begun, bit = [Branch(1.0, position)], 1 << fighter
        if position.out & bit and not under_way:
            if again:
                return begun
            passed = self._run(self._tend(begun, fighter, Moment.START), "while_out", fighter)
            return self._tend(
                [branch._replace(again=0) for branch, _ in passed], fighter, Moment.END
            )
        starts = [(begun[0], Turn.AS_IS)]
        if not under_way:
            begun = begun if again else self._tend(begun, fighter, Moment.START)
            starts = self._run(begun, "start_again" if again else "start", fighter)
        over: list[Branch] = []
        ending: list[Branch] = []
        for branch, turn in starts:
            if (turn and Turn.LOSE in turn) or branch.position.out & bit:
                ending.append(branch)
                continue
            for acted in [branch] if self.decided(branch.position) else self._act(branch, fighter):
                (over if self.decided(acted.position) else ending).append(acted)
        ended = [
            branch for branch, _ in self._run(ending, "end_again" if again else "end", fighter)
        ]
        return over + (ended if again else self._tend(ended, fighter, Moment.END))

    def _run(self, branches: list[Branch], edge: str, fighter: int) -> list[tuple[Branch, Turn]]:
        return [
            (Branch(b.chance * m.chance, m.position, b.again + _again(m.turn), b.drops), m.turn)
            for b in branches
            for m in self._board.run(b.position, self._turn[edge], fighter)
        ]

    def _tend(self, branches: list[Branch], fighter: int, moment: Moment) -> list[Branch]:
        return [
            b._replace(position=self._board.tend([(1.0, b.position)], fighter, moment)[0][1])
            if b.position.ties
            else b
            for b in branches
        ]

    def _act(self, branch: Branch, actor: int, taken: int = 0) -> Iterator[Branch]:
        profile, position = self._board.profiles[actor], branch.position
        choice = None
        acting = not position.out >> actor & 1 and not self.decided(position)
        if profile.smart and taken < MAX_ACTIONS and acting:
            choice = best_choice(
                profile.plans,
                lambda aim: self._candidates(position, actor, aim),
                lambda plan, f: self._board.gain(position, self._plans[id(plan)], *_pair(actor, f)),
            )
        if choice is None and not taken and (plain := profile.plain_plan):
            foes = self._candidates(position, actor, Aim.FOE)
            for foe in foes:
                share = branch._replace(chance=branch.chance / len(foes))
                yield from self._route(share, self._plans[id(plain)], actor, (foe,))
            return
        if choice is None:
            yield branch
            return
        for after in self._route(branch, self._plans[id(choice.plan)], actor, choice.targets):
            yield from self._act(after, actor, taken + 1)

    def _route(
        self, branch: Branch, task: int, actor: int, targets: tuple[int | None, ...], again: int = 0
    ) -> Iterator[Branch]:
        target = targets[0]
        foe = 0 if target is None or self._side_of[target] == self._side_of[actor] else 1 << target
        for move in self._board.run(branch.position, task, *_pair(actor, target)):
            drops = branch.drops + bool(move.position.out & ~branch.position.out & foe)
            chance, owed = branch.chance * move.chance, again | _again(move.turn)
            if move.onward is None or len(targets) == 1:
                yield Branch(chance, move.position, branch.again + owed, drops)
            else:
                onward = self._board.tasks.number((move.onward,))
                after = Branch(chance, move.position, branch.again, drops)
                yield from self._route(after, onward, actor, targets[1:], owed)

    def _candidates(self, position: Position, actor: int, aim: Aim) -> list[int | None]:
        own, sides = self._side_of[actor], enumerate(self._side_of)
        if aim is Aim.FOE:
            return [f for f, side in sides if side != own and not position.out >> f & 1]
        if aim is Aim.ALLY:
            return [None if f == actor else f for f, side in sides if side == own]
        return [*self._board.partners(position, actor)] if aim is Aim.LINKED else [None]


@cache
def _whole_round(order: Order) -> tuple[Entry, ...]:
    return tuple((fighter, False, False) for fighter in order)


def _pair(actor: int, target: int | None) -> tuple[int, ...]:
    return (actor,) if target is None else (actor, target)


def _again(turn: Turn) -> int:
    if turn is Turn.AS_IS:
        return 0
    if turn & ~(Turn.LOSE | Turn.AGAIN):
        raise LimitError("An action here moves a fighter in the order. Simulate it instead.")
    return Turn.AGAIN in turn
