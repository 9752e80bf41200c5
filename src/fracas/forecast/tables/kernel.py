"""Plays fights by looking rows up. It knows no game and holds no rule.

It follows `engine.turns`, `engine.initiative` and `engine.tactics` draw for draw, and a test plays
the two in step. At a missing row it stops; once Python has filled the row, the fight is played
again from its start, with the same random stream.

All that it touches is one array of words, `m`: the tables from address 0 up, and a worker's own
memory below 0. One base register then serves every access, which halves the cost of a turn.
It is one file because numba renews its cache only when this file changes.
"""

from collections.abc import Callable
from typing import Any, Protocol, TypeVar, cast

import numba
import numpy as np
from numba.extending import intrinsic
from numpy.typing import NDArray

# The tables. These are the offsets within each kind of record.

# A slot holds the rows of one task on one or two kinds of fighter. Each fighter's part of its key
# is the bits under MASK, and one counter (under POOL) that counts no higher than CAP.
MASK, POOL, CAP = range(3)
TARGET_PART, ROOT = 3, 6
SLOT = 8

# A node of a slot's tree. A child is a node, 0 if missing, or minus a row.
NODE_OF, NODE_MASK, NODE_LOW, NODE_HIGH, NODE_YES, NODE_NO = range(6)
OF_ACTOR, OF_TARGET, OF_TIES = range(3)

# A row: COUNT alias columns of (limit, outcome, other outcome), then COUNT chances. TOUCHES has
# the actor's bits that it may change. It is STEADY if it always does the same to the actor.
COUNT, REFUSED, TOUCHES, STEADY, COLUMNS = range(5)

# An outcome turns a word into `(word & KEEP) + ADD`. A worth or an initiative score is one word.
ACTOR_KEEP, ACTOR_ADD, TARGET_KEEP, TARGET_ADD, NEW_TIES, TURN, ONWARD = range(7)
LOSE, AGAIN = 1, 2
TIE_BITS = 16  # NEW_TIES is 0 for no change, or else one more than the ties

# A kind of fighter: its own slots, a few words, then its plans. A directory is a slot for each
# kind of target, and a last for no target.
START, END, WHILE_OUT, START_AGAIN, END_AGAIN, END_ROUND, WORTH, INITIATIVE = range(0, 64, SLOT)
TEND_START, TEND_END, TEND_OUT, SMART, DANGER, PLAN_COUNT, PLANS = range(64, 71)
DIRECTORY, SPEND, AIM, FEWEST, MOST, PLAN = range(6)
AIM_SELF, AIM_FOE, AIM_ALLY, AIM_LINKED = range(4)

# The header. From KINDS on, each is the address of a list.
FIGHTERS, SIDES, GROUPS, ROLLED, REROLL_TIES, EACH_ROUND, ENDS_ROUNDS, REACHES_OUT = range(8)
WATCHED, ALONE, IDLE_ROW, FIRST_TURNS = range(8, 12)
KINDS, PLACES, SIDES_OF, GROUPS_OF, FIRST_WORDS, FIRST_TIES, FIRST_ORDER, FIRST_QUEUE = range(
    12, 20
)
HEADER = 24

# A worker's memory: registers, a word per fighter for each list, three memos, and lastly the
# lists whose size depends on the fight, whose addresses are in TIES, FOES and QUEUE.
FAULT, FAULT_SLOT, FAULT_ACTOR, FAULT_TARGET, FAULT_TIES = range(-24, -19)
STREAM, STOP, SIDES_STANDING, ROUND, MAX_ROUNDS, NEXT, QUEUED, USUAL_ROUND = range(-19, -11)
TIES, FOES, QUEUE = range(-11, -8)
MISSING, OVERFLOW = 1, 2
_LIST = 520  # more than there can be fighters, and no power of two, to spread over the cache
(
    WORD, DEGREE, KIND, PLACE, SIDE, ATTACK, TURN_MASK, FOE_COUNT, STANDING, ORDER, DOWN, DROPS,
    RETIRED, LEADER, SCORE, RANKED, DEPTH, EDGE, LISTED, PICKS, CHOSEN, OWN_GAIN, TARGET_GAIN,
) = range(-24 - _LIST, -24 - 24 * _LIST, -_LIST)  # fmt: skip
MEMO_WORDS = 1 << 17
ROW_MEMO, GAIN_MEMO, TURN_MEMO = range(-16384 - MEMO_WORDS, -16384 - 4 * MEMO_WORDS, -MEMO_WORDS)

# An entry of the queue is a fighter, plus what sort of turn it is.
FIGHTER_BITS = 0xFFFF
UNDER_WAY, ANOTHER_GO = 1 << 16, 1 << 17

OUT = 1 << 62
TURNS_PER_ROUND = 50
MAX_ACTIONS = 6
MAX_REROLLS = 20
MARGIN = 1e-9


class Words(Protocol):
    """A bare pointer: no bounds, no reference count, and an index may be negative."""

    def __getitem__(self, address: int) -> int: ...
    def __setitem__(self, address: int, word: int) -> None: ...


Counts = NDArray[np.int64]
F = TypeVar("F", bound=Callable[..., Any])
_numba: Any = numba
U: Any = np.uint64
I: Any = np.int64  # noqa: E741


def _compiled(**options: bool) -> Callable[[F], F]:
    return cast(Callable[[F], F], _numba.njit(error_model="numpy", **options))


inlined = _compiled(forceinline=True, no_cpython_wrapper=True, no_cfunc_wrapper=True)
called = _compiled(no_cpython_wrapper=True, no_cfunc_wrapper=True)


def _typed_pointer(context: Any, array: Any, offset: Any) -> Any:
    def build(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
        data = context.make_array(signature.args[0])(context, builder, arguments[0]).data
        return builder.gep(data, [arguments[1]])

    return _numba.types.CPointer(array.dtype)(array, _numba.int64), build


_pointer = cast(Callable[[Counts, int], Words], intrinsic(_typed_pointer))


def own_words(fighters: int, sides: int) -> int:
    """How far below 0 a worker's memory reaches."""
    return -TURN_MEMO + (fighters + 8) * (fighters + sides + TURNS_PER_ROUND + 1)


@inlined
def _float(word: int) -> float:
    number: float = I(word).view(np.float64)
    return number


@inlined
def _word(number: float) -> int:
    return I(np.float64(number).view(np.int64))  # type: ignore[no-any-return]


@inlined
def _mixed(word: int) -> int:
    state = (U(word) ^ U(word) >> U(30)) * U(0xBF58476D1CE4E5B9)
    state = (state ^ state >> U(27)) * U(0x94D049BB133111EB)
    return int(I(state ^ state >> U(31)))


@inlined
def _advanced(stream: int) -> int:
    return int(I(U(stream) * U(0xD1342543DE82EF95) + U(1)))


@inlined
def _spot(stream: int, count: int) -> int:
    """Above its lowest 32 bits, a number below `count`; in them, a fraction."""
    return (stream >> 32 & 0xFFFFFFFF) * count


@inlined
def _below(m: Words, count: int) -> int:
    m[STREAM] = _advanced(m[STREAM])
    return _spot(m[STREAM], count) >> 32


@inlined
def _drawn(m: Words, row: int, stream: int) -> int:
    spot = _spot(stream, m[row + COUNT])
    column = row + COLUMNS + 3 * (spot >> 32)
    return m[column + 1 + ((spot & 0xFFFFFFFF) >= m[column])]


@inlined
def _outcome(m: Words, row: int) -> int:
    m[STREAM] = _advanced(m[STREAM])
    return _drawn(m, row, m[STREAM])


@inlined
def _lone_outcome(m: Words, row: int) -> int:
    """A sure row on one fighter takes nothing from the stream, so it can be skipped or fused."""
    return _outcome(m, row) if m[row + COUNT] > 1 else m[row + COLUMNS + 1]


@inlined
def _applied(m: Words, keep: int, word: int) -> int:
    return (word & m[keep]) + m[keep + 1]


# Finding a row


@inlined
def _key(m: Words, part: int, word: int) -> int:
    return word & m[part + MASK] | min(word & m[part + POOL], m[part + CAP])


@inlined
def _entry(size: int, first: int, second: int, third: int) -> int:
    mixed = U(first) * U(0x9E3779B97F4A7C15) + U(second) * U(0xD6E8FEB86659FD93)
    return int(I((mixed + U(third) * U(0xA0761D6478BD642F)) >> U(47))) & -size


@inlined
def _holds(m: Words, entry: int, first: int, second: int, third: int) -> bool:
    return (m[entry] ^ first) | (m[entry + 1] ^ second) | (m[entry + 2] ^ third) == 0


@inlined
def _remember(m: Words, entry: int, first: int, second: int, third: int, value: int) -> int:
    """A key only ever gains bits, so what a memo holds stays true as rows are added."""
    if not m[FAULT]:
        m[entry], m[entry + 1], m[entry + 2], m[entry + 3] = first, second, third, value
    return value


@inlined
def _fault(m: Words, fault: int, slot: int, actor: int, target: int, ties: int) -> None:
    if not m[FAULT]:
        m[FAULT], m[FAULT_SLOT] = fault, slot
        m[FAULT_ACTOR], m[FAULT_TARGET], m[FAULT_TIES] = actor, target, ties
    m[STOP] = 1


@inlined
def _check_overflow(m: Words, word: int) -> None:
    if word & m[WATCHED] & ~OUT:
        _fault(m, I(OVERFLOW), word, word, word, word)


@called
def _search(m: Words, slot: int, actor: int, target: int, ties: int) -> int:
    """The row in the slot's tree. If it is missing, a row that does nothing."""
    node = m[slot + ROOT]
    while node > 0:
        of = m[node + NODE_OF]
        word = actor if of == OF_ACTOR else target if of == OF_TARGET else ties
        passes = m[node + NODE_LOW] <= word & m[node + NODE_MASK] <= m[node + NODE_HIGH]
        node = m[node + NODE_NO - passes]
    if node:
        return -node
    _fault(m, I(MISSING), slot, actor, target, ties)
    return m[IDLE_ROW]


@inlined
def _lone_row(m: Words, slot: int, word: int) -> int:
    key = _key(m, slot, word)
    entry = ROW_MEMO + _entry(I(4), slot, key, I(0))
    if (m[entry] ^ slot) | (m[entry + 1] ^ key) == 0:
        return m[entry + 3]
    return _remember(m, entry, slot, key, I(0), _search(m, slot, word, I(0), I(0)))


@inlined
def _pair_row(m: Words, slot: int, actor: int, target: int, ties: int) -> int:
    tag, first, second = (
        ties << 31 | slot,
        _key(m, slot, actor),
        _key(m, slot + TARGET_PART, target),
    )
    entry = ROW_MEMO + _entry(I(4), tag, first, second)
    if _holds(m, entry, tag, first, second):
        return m[entry + 3]
    return _remember(m, entry, tag, first, second, _search(m, slot, actor, target, ties))


# Who is standing


@inlined
def _foes(m: Words, side: int) -> int:
    return m[FOES] + side * (m[FIGHTERS] + 8)


@inlined
def _ties_at(m: Words, actor: int, target: int) -> int:
    return m[TIES] + actor * m[FIGHTERS] + target


@called
def _count_standing(m: Words) -> None:
    """List each side's standing foes, and stop the fight if it is decided."""
    sides = 0
    for side in range(m[SIDES]):
        foes, count, own = _foes(m, side), 0, 0
        for fighter in range(m[FIGHTERS]):
            standing = m[WORD + fighter] & OUT == 0
            m[foes + count] = fighter
            count += standing & (m[SIDE + fighter] != side)
            own += standing & (m[SIDE + fighter] == side)
            m[DOWN + fighter] |= 1 - standing
        m[FOE_COUNT + side], m[STANDING + side] = count, own
        sides += own > 0
    m[SIDES_STANDING], m[STOP] = sides, (sides < 2) | (m[FAULT] != 0)


@inlined
def _strike_off(m: Words, start: int, count: int, fighter: int) -> int:
    """Take a fighter out of a list, and give where it was. The fixed stride predicts well."""
    kept, place = 0, count
    for index in range(count + 7 & -8):
        listed = m[start + index]
        m[start + kept] = listed
        kept += listed != fighter
        place = min(place, index if listed == fighter else count)
    return place


@inlined
def _fall(m: Words, fighter: int) -> None:
    """What `_count_standing` would find, when just this fighter has gone out."""
    own = m[SIDE + fighter]
    for index in range(m[SIDES] - 1):
        side = index + (index >= own)
        _strike_off(m, _foes(m, side), m[FOE_COUNT + side], fighter)
        m[FOE_COUNT + side] -= 1
    m[DOWN + fighter] = 1
    m[STANDING + own] -= 1
    m[SIDES_STANDING] -= m[STANDING + own] == 0
    m[STOP] |= m[SIDES_STANDING] < 2


@called
def _stays_out(m: Words, slot: int, word: int) -> int:
    """1 if a few sure turns bring this word to rest, still out."""
    for _ in range(4):
        row = _lone_row(m, slot, word)
        after = _applied(m, m[row + COLUMNS + 1] + ACTOR_KEEP, word)
        if m[row + COUNT] > 1 or after & m[WATCHED] != OUT:
            break
        if after == word:
            return 1
        word = after
    return 0


@inlined
def _retire(m: Words, fighter: int) -> None:
    """Take a fallen fighter out of the queue, if nothing can happen to it any more."""
    slot, word = m[KIND + fighter] + WHILE_OUT, m[WORD + fighter]
    if m[REACHES_OUT] | m[DEGREE + fighter]:
        return
    entry = GAIN_MEMO + _entry(I(4), -slot, word, I(0))
    known = _holds(m, entry, -slot, word, I(0))
    if m[entry + 3] if known else _remember(m, entry, -slot, word, I(0), _stays_out(m, slot, word)):
        place = _strike_off(m, m[QUEUE], m[QUEUED], fighter)
        m[QUEUED] -= place < m[QUEUED]
        m[NEXT] -= place < m[NEXT]
        m[RETIRED + fighter] = 1


# Playing a row


@called
def _tie(m: Words, actor: int, target: int, ties: int) -> None:
    change = I(ties != 0) - I(m[_ties_at(m, actor, target)] != 0)
    m[DEGREE + actor] += change
    m[DEGREE + target] += change
    m[_ties_at(m, actor, target)] = ties
    m[_ties_at(m, target, actor)] = ties >> TIE_BITS | (ties & (1 << TIE_BITS) - 1) << TIE_BITS


@inlined
def _apply_pair(m: Words, directory: int, actor: int, target: int) -> int:
    first, second = m[WORD + actor], m[WORD + target]
    row = _pair_row(m, directory + m[PLACE + target], first, second, m[_ties_at(m, actor, target)])
    outcome = _outcome(m, row)
    m[WORD + actor] = _applied(m, outcome + ACTOR_KEEP, first)
    m[WORD + target] = _applied(m, outcome + TARGET_KEEP, second)
    if m[outcome + NEW_TIES]:
        _tie(m, actor, target, m[outcome + NEW_TIES] - 1)
    return outcome


@called
def _tend(m: Words, fighter: int, directory: int) -> None:
    partner = -1
    for _ in range(m[DEGREE + fighter]):
        after, partner = partner, m[FIGHTERS]
        for other in range(m[FIGHTERS]):
            tied = (m[_ties_at(m, fighter, other)] != 0) & (other > after)
            partner = min(partner, other if tied else partner)
        first, second = m[WORD + fighter], m[WORD + partner]
        _apply_pair(m, directory, fighter, partner)
        if (first ^ m[WORD + fighter] | second ^ m[WORD + partner]) & m[WATCHED]:
            _check_overflow(m, m[WORD + fighter])
            _check_overflow(m, m[WORD + partner])
            _count_standing(m)


@called
def _settle(m: Words, actor: int, fighter: int, was: int) -> None:
    """After the actor's step put a fighter out, brought it back, or overflowed a counter."""
    _check_overflow(m, m[WORD + fighter])
    _count_standing(m)
    if m[WORD + fighter] & ~was & OUT:
        m[DROPS + actor] += m[SIDE + fighter] != m[SIDE + actor]
        _tend(m, fighter, m[m[KIND + fighter] + TEND_OUT])
        if fighter != actor:
            _retire(m, fighter)


@inlined
def _run_pair(m: Words, directory: int, actor: int, target: int) -> int:
    first, second = m[WORD + actor], m[WORD + target]
    outcome = _apply_pair(m, directory, actor, target)
    if (first ^ m[WORD + actor]) & m[WATCHED]:
        _settle(m, actor, actor, first)
    if (second ^ m[WORD + target]) & m[WATCHED]:
        _settle(m, actor, target, second)
    return outcome


@inlined
def _run_alone(m: Words, slot: int, fighter: int) -> int:
    was = m[WORD + fighter]
    outcome = _lone_outcome(m, _lone_row(m, slot, was))
    m[WORD + fighter] = _applied(m, outcome + ACTOR_KEEP, was)
    if (was ^ m[WORD + fighter]) & m[WATCHED]:
        _settle(m, fighter, fighter, was)
    return outcome


@inlined
def _queue_again(m: Words, fighter: int, turn: int) -> None:
    if turn & AGAIN:
        m[QUEUED] = min(m[QUEUED] + 1, m[FIGHTERS] * TURNS_PER_ROUND + 1)
        m[m[QUEUE] + m[QUEUED] - 1], m[USUAL_ROUND] = fighter | ANOTHER_GO, 0


# Smart tactics


@inlined
def _worth(m: Words, kind: int, word: int) -> float:
    return _float(m[m[_lone_row(m, kind + WORTH, word) + COLUMNS + 1]])


@called
def _gain(m: Words, row: int, keep: int, fighter: int) -> float:
    """The expected change in a fighter's weighted worth; `keep` says which of the two it is."""
    kind, word = m[KIND + fighter], m[WORD + fighter]
    count, before, gain = m[row + COUNT], _worth(m, kind, word), 0.0
    for index in range(count):
        after = _applied(m, m[row + COLUMNS + 3 * index + 1] + keep, word)
        _check_overflow(m, after)
        gain += _float(m[row + COLUMNS + 3 * count + index]) * (_worth(m, kind, after) - before)
    return gain * _float(m[kind + DANGER])


@inlined
def _known_gain(m: Words, row: int, keep: int, fighter: int) -> float:
    tag, kind, word = row << 2 | keep, m[KIND + fighter], m[WORD + fighter]
    entry = GAIN_MEMO + _entry(I(4), tag, kind, word)
    if _holds(m, entry, tag, kind, word):
        return _float(m[entry + 3])
    return _float(_remember(m, entry, tag, kind, word, _word(_gain(m, row, keep, fighter))))


@inlined
def _weigh(m: Words, actor: int, plan: int, worth_bits: int) -> int:
    """List the targets that the plan is legal on, with their gains. The actor stands for none."""
    aim, side, word = m[plan + AIM], m[SIDE + actor], m[WORD + actor]
    foes, directory, listed = _foes(m, side), m[plan + DIRECTORY], 0
    for index in range(m[FOE_COUNT + side] if aim == AIM_FOE else m[FIGHTERS] if aim else 1):
        target = m[foes + index] if aim == AIM_FOE else index if aim else actor
        ties, allied, gain = m[_ties_at(m, actor, target)], m[SIDE + target] == side, 0.0
        if aim > AIM_FOE and not (allied if aim == AIM_ALLY else ties != 0):
            continue
        if target == actor:
            row = _lone_row(m, directory + m[ALONE], word)
        else:
            row = _pair_row(m, directory + m[PLACE + target], word, m[WORD + target], ties)
            gain = _known_gain(m, row, I(TARGET_KEEP), target)
        own = _known_gain(m, row, I(ACTOR_KEEP), actor) if m[row + TOUCHES] & worth_bits else 0.0
        m[OWN_GAIN + listed], m[TARGET_GAIN + listed] = _word(own), _word(gain if allied else -gain)
        m[LISTED + listed] = target
        listed += 1 - m[row + REFUSED]
    return listed


@inlined
def _pick(m: Words, plan: int, listed: int) -> tuple[int, float]:
    """Put the best targets in PICKS. Gives how many, and their gain."""
    picked, total = 0, 0.0
    while picked < min(listed, m[plan + MOST]):
        top, best = 0, -np.inf
        for index in range(listed):
            value = _float(m[TARGET_GAIN + index]) + (
                0.0 if picked else _float(m[OWN_GAIN + index])
            )
            better = value > best + MARGIN
            top, best = index if better else top, value if better else best
        if picked >= m[plan + FEWEST] and best <= MARGIN:
            break
        m[PICKS + picked], m[TARGET_GAIN + top] = m[LISTED + top], _word(-np.inf)
        picked, total = picked + 1, total + best
    return picked, total


@inlined
def _choose(m: Words, actor: int, has_acted: bool) -> tuple[int, int]:
    """Put the best plan's targets in CHOSEN. Gives its directory, and how many: 0 for no plan."""
    kind = m[KIND + actor]
    directory, count, best, worth_bits = 0, 0, 0.0, 0
    for plan in range(kind + PLANS, kind + PLANS + PLAN * m[kind + PLAN_COUNT], PLAN):
        if has_acted and m[_lone_row(m, m[plan + SPEND], m[WORD + actor]) + REFUSED]:
            continue
        if not worth_bits:
            _worth(m, kind, m[WORD + actor])  # so that the slot's mask has all that this one reads
            worth_bits = m[kind + WORTH + MASK] | m[kind + WORTH + POOL] | OUT
        listed = _weigh(m, actor, plan, worth_bits)
        picked, total = _pick(m, plan, listed)
        if listed >= m[plan + FEWEST] and total > best + MARGIN:
            directory, count, best = m[plan + DIRECTORY], picked, total
            m[CHOSEN] = m[PICKS]
            for place in range(1, picked):
                m[CHOSEN + place] = m[PICKS + place]
    return directory, count


# Turns


@inlined
def _act(m: Words, actor: int) -> None:
    kind, side = m[KIND + actor], m[SIDE + actor]
    for taken in range(MAX_ACTIONS if m[kind + SMART] else m[kind + PLAN_COUNT]):
        if m[kind + SMART]:
            directory, count = _choose(m, actor, taken > 0)
        else:
            directory, count = m[kind + PLANS + DIRECTORY], 1
            m[CHOSEN] = m[_foes(m, side) + _below(m, m[FOE_COUNT + side])]
        turn = 0
        for place in range(count):
            if m[CHOSEN + place] == actor:
                outcome = _run_alone(m, directory + m[ALONE], actor)
            else:
                outcome = _run_pair(m, directory, actor, m[CHOSEN + place])
            turn, directory = turn | m[outcome + TURN], m[outcome + ONWARD]
            if not directory:
                break
        _queue_again(m, actor, turn)
        if not count or m[STOP] or m[WORD + actor] & OUT:
            break


@inlined
def _take_turn(m: Words, entry: int) -> None:
    fighter, again = entry & FIGHTER_BITS, entry & ANOTHER_GO
    kind, turn = m[KIND + fighter], 0
    fallen = m[WORD + fighter] & OUT != 0 and not entry & UNDER_WAY
    if fallen and again:
        return
    if entry == fighter and m[DEGREE + fighter]:
        _tend(m, fighter, m[kind + TEND_START])
    if not entry & UNDER_WAY:
        start = WHILE_OUT if fallen else START_AGAIN if again else START
        turn = m[_run_alone(m, kind + start, fighter) + TURN]
    if not fallen:
        _queue_again(m, fighter, turn)
        if not turn & LOSE and not m[WORD + fighter] & OUT:
            if not m[STOP]:
                _act(m, fighter)
            if m[STOP]:
                return
        end = END_AGAIN if again else END
        _queue_again(m, fighter, m[_run_alone(m, kind + end, fighter) + TURN])
    if m[DEGREE + fighter] and not again:
        _tend(m, fighter, m[kind + TEND_END])
    if fallen and m[WORD + fighter] & OUT:
        _retire(m, fighter)


@called
def _fuse(m: Words, entry: int, actor: int, slot: int, target: int) -> bool:
    """Work out a plain turn as one row and one change to the actor, if it is that simple."""
    word, keep, add, attack = m[WORD + actor], -1, 0, 0
    for stage in range(3):
        if stage == 1:
            row = attack = _search(m, slot, word, target, I(0))
        else:
            row = _search(m, m[KIND + actor] + (END if stage else START), word, I(0), I(0))
        outcome = m[row + COLUMNS + 1]
        sure = stage == 1 or (m[row + COUNT] == 1 and not m[outcome + TURN])
        word = _applied(m, outcome + ACTOR_KEEP, word)
        if m[FAULT] or not (sure and m[row + STEADY]) or word & OUT:
            return False
        keep, add = keep & m[outcome + ACTOR_KEEP], _applied(m, outcome + ACTOR_KEEP, add)
    m[entry], m[entry + 3], m[entry + 4], m[entry + 5] = slot, attack, keep, add
    m[entry + 1] = m[WORD + actor] & m[TURN_MASK + actor]
    m[entry + 2] = _key(m, slot + TARGET_PART, target)
    return True


@inlined
def _quick_turns(m: Words) -> None:
    """Play plain turns at one look-up each, until one needs `_take_turn`, which gives the same."""
    stream, place, current = m[STREAM], m[NEXT], m[ROUND]
    last = m[MAX_ROUNDS] if m[USUAL_ROUND] else current
    while current <= last:
        actor = m[m[QUEUE] + place]
        if (
            actor > FIGHTER_BITS
            or m[DEGREE + actor]
            or m[WORD + actor] & OUT
            or not m[ATTACK + actor]
        ):
            break
        side, aimed = m[SIDE + actor], _advanced(stream)
        target = m[_foes(m, side) + (_spot(aimed, m[FOE_COUNT + side]) >> 32)]
        word, was, slot = m[WORD + actor], m[WORD + target], m[ATTACK + actor] + m[PLACE + target]
        first, second = word & m[TURN_MASK + actor], _key(m, slot + TARGET_PART, was)
        entry = TURN_MEMO + _entry(I(8), slot, first, second)
        if not _holds(m, entry, slot, first, second) and not _fuse(m, entry, actor, slot, was):
            break
        row, rolled = m[entry + 3], _advanced(aimed)
        outcome = _drawn(m, row, rolled)
        after = _applied(m, outcome + TARGET_KEEP, was)
        watched = (after ^ was) & m[WATCHED]
        if m[outcome + NEW_TIES] | m[outcome + TURN] or (
            watched and (watched != OUT or m[DEGREE + target])
        ):
            break
        m[WORD + actor], m[WORD + target] = _applied(m, entry + 4, word), after
        stream, place = rolled, place + 1
        if watched:
            m[NEXT] = place
            m[DROPS + actor] += 1
            _fall(m, target)
            if not m[STOP]:
                _retire(m, target)
            place = m[NEXT]
            if m[STOP]:
                break
        wraps = place == m[QUEUED]
        place, current = 0 if wraps else place, current + wraps
    m[STREAM], m[NEXT], m[ROUND] = (
        stream,
        m[QUEUED] if current > last else place,
        min(current, last),
    )


# Rounds


@inlined
def _rank(m: Words, start: int, stop: int, depth: int) -> None:
    """Roll for the groups from `start` to `stop` in RANKED, sort them, and mark where ties end."""
    for place in range(start, stop):
        leader = m[LEADER + m[RANKED + place]]
        row = _lone_row(m, m[KIND + leader] + INITIATIVE, m[WORD + leader])
        m[SCORE + place] = (
            m[_lone_outcome(m, row)] << 10 | 1023 - place
        )  # tied, they keep their order
        m[PICKS + place] = m[RANKED + place]
    for place in range(start, stop):
        ahead, score = start, m[SCORE + place]
        for rival in range(start, stop):
            ahead += m[SCORE + rival] > score
        m[RANKED + ahead], m[CHOSEN + ahead] = m[PICKS + place], score >> 10
    for place in range(start, stop):
        m[DEPTH + place] = depth
        m[EDGE + place] = (place == stop - 1) | (m[CHOSEN + place] != m[CHOSEN + place + 1])


@called
def _roll_initiative(m: Words) -> None:
    groups, group_of, n = m[GROUPS], m[GROUPS_OF], m[FIGHTERS]
    for index in range(n):  # a group's first fighter, but one who is standing before all others
        m[LEADER + m[group_of + n - 1 - index]], m[RANKED + index] = n - 1 - index, index
    for index in range(n if groups < n else 0):
        if not m[WORD + n - 1 - index] & OUT:
            m[LEADER + m[group_of + n - 1 - index]] = n - 1 - index
    start, stop, depth = 0, groups, 0
    while start < groups:
        if depth <= MAX_REROLLS * m[REROLL_TIES]:
            _rank(m, I(start), stop, I(depth))
        else:
            for place in range(stop - 1, start, -1):
                other = start + _below(m, place - start + 1)
                m[RANKED + place], m[RANKED + other] = m[RANKED + other], m[RANKED + place]
            start = stop
        while start < groups and m[EDGE + start]:
            start += 1
        stop, depth = start + 1, m[DEPTH + start] + 1
        while stop < groups and not m[EDGE + stop - 1]:
            stop += 1
    count = 0
    for place in range(groups):
        if groups == n:
            m[ORDER + place] = m[LEADER + m[RANKED + place]]
        for fighter in range(n if groups < n else 0):
            m[ORDER + count] = fighter
            count += m[group_of + fighter] == m[RANKED + place]


@called
def _next_round(m: Words) -> None:
    for place in range(m[FIGHTERS] if m[ROUND] and m[ENDS_ROUNDS] else 0):
        _run_alone(m, m[KIND + m[ORDER + place]] + END_ROUND, m[ORDER + place])
    if m[STOP]:
        return
    if m[ROLLED] and (m[EACH_ROUND] or not m[ROUND]):
        _roll_initiative(m)
    if not m[USUAL_ROUND]:
        count = 0
        for place in range(m[FIGHTERS]):
            m[m[QUEUE] + count] = m[ORDER + place]
            count += 1 - m[RETIRED + m[ORDER + place]]
        m[QUEUED] = count
    m[NEXT], m[ROUND] = 0, m[ROUND] + 1
    m[USUAL_ROUND] = not (m[ENDS_ROUNDS] or (m[ROLLED] and m[EACH_ROUND]))


@inlined
def _set_out(m: Words) -> None:
    for fighter in range(m[FIGHTERS]):
        for other in range(m[FIGHTERS] if m[DEGREE + fighter] else 0):
            m[_ties_at(m, fighter, other)] = 0
        m[WORD + fighter] = m[m[FIRST_WORDS] + fighter]
        m[ORDER + fighter] = m[m[FIRST_ORDER] + fighter]
        m[DEGREE + fighter] = m[DOWN + fighter] = m[DROPS + fighter] = m[RETIRED + fighter] = 0
    link = m[FIRST_TIES]
    while m[link] >= 0:
        _tie(m, m[link], m[link + 1], m[link + 2])
        link += 3
    for place in range(m[FIRST_TURNS]):
        m[m[QUEUE] + place] = m[m[FIRST_QUEUE] + place]
    m[NEXT], m[USUAL_ROUND] = 0, 0
    m[QUEUED], m[ROUND] = max(0, m[FIRST_TURNS]), m[FIRST_TURNS] >= 0
    _count_standing(m)


@inlined
def _fight(m: Words) -> int:
    """Gives the round in which it ended, or one more than the limit if it did not."""
    while not m[STOP]:
        if m[ROUND] > m[MAX_ROUNDS] or m[NEXT] == m[FIGHTERS] * TURNS_PER_ROUND:
            return m[MAX_ROUNDS] + 1
        if m[NEXT] == m[QUEUED]:
            _next_round(m)
            continue
        if m[ATTACK + (m[m[QUEUE] + m[NEXT]] & FIGHTER_BITS)]:
            _quick_turns(m)
        if not m[STOP] and m[NEXT] < m[QUEUED]:
            m[NEXT] += 1
            _take_turn(m, m[m[QUEUE] + m[NEXT] - 1])
    return max(1, m[ROUND])


@called
def _unpack(m: Words) -> None:
    """Copy what the tables say of each fighter to where it costs one load."""
    n = m[FIGHTERS]
    m[TIES] = TURN_MEMO - n * n
    m[FOES] = m[TIES] - m[SIDES] * (n + 8)
    m[QUEUE] = m[FOES] - n * TURNS_PER_ROUND - 16
    for fighter in range(n):
        kind = m[KIND + fighter] = m[m[KINDS] + fighter]
        m[PLACE + fighter], m[SIDE + fighter] = m[m[PLACES] + fighter], m[m[SIDES_OF] + fighter]
        plain = m[kind + PLAN_COUNT] != 0 and not m[kind + SMART]
        attack = m[ATTACK + fighter] = m[kind + PLANS + DIRECTORY] if plain else 0
        mask = m[kind + START + MASK] | m[kind + START + POOL]
        mask |= m[kind + END + MASK] | m[kind + END + POOL]
        for slot in range(attack, attack + m[ALONE] * plain, SLOT):
            mask |= m[slot + MASK] | m[slot + POOL]
        m[TURN_MASK + fighter] = mask


@_compiled(cache=True, nogil=True)
def play(
    memory: Counts,
    origin: int,
    seed: int,
    first: int,
    last: int,
    wins: Counts,
    lengths: Counts,
    downs: Counts,
    drops: Counts,
) -> int:
    """Play fights `first` to `last - 1` into a tally's four counts. Gives the first not played."""
    m = _pointer(memory, origin)
    m[FAULT], m[MAX_ROUNDS] = 0, len(lengths) - 2
    _unpack(m)
    for number in range(first, last):
        m[STREAM] = _mixed(I(U(_mixed(seed)) + U(number)))
        _set_out(m)
        rounds = _fight(m)
        if m[FAULT]:
            return number
        winner = len(wins) - 1
        for side in range(m[SIDES]):
            winner = side if (m[SIDES_STANDING] == 1) & (m[STANDING + side] > 0) else winner
        for fighter in range(m[FIGHTERS]):
            downs[fighter] += m[DOWN + fighter]
            drops[fighter] += m[DROPS + fighter]
        wins[winner] += 1
        lengths[rounds] += 1
    return last
