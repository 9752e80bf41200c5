"""Composing the rows of an action's stages into the flat list of ways that it can end.

It follows `engine.rules.enumeration`. A list is remembered for every status that reads alike.
"""

from typing import Any

import numpy as np

from fracas.forecast.kernel import format as k
from fracas.forecast.kernel.native import (
    I,
    Words,
    advanced,
    as_float,
    as_word,
    called,
    check_overflow,
    fingerprint,
    holds,
    inlined,
    key_of,
    known_ways,
    list_entry,
    remember,
    report,
    untyped_numba,
)

_SHELVED = -1
"""In the list memo, the tag of an entry that finds a list by what it holds."""


@inlined
def _kind(m: Words, slot: int, of: int) -> int:
    return m[slot + k.SLOT_KINDS] >> 32 * of & 0xFFFFFFFF


@inlined
def _depend(m: Words, slot: int, of: int, mask: int, cap: int) -> None:
    part, pool = slot + of * k.TARGET_PART, m[_kind(m, slot, of) + k.POOL_BITS]
    m[part + k.MASK] |= mask & ~pool
    if cap > m[part + k.CAP]:
        m[part + k.POOL], m[part + k.CAP] = pool, cap


@inlined
def _inherit(m: Words, slot: int, of: int, part: int, word: int, later: int) -> None:
    """Depend on all that a later stage does, which saw the word changed to `later`."""
    pool = m[part + k.POOL]
    cap = m[part + k.CAP] + (word & pool) - (later & pool)
    _depend(m, slot, of, m[part + k.MASK], min(cap, pool))


@inlined
def _search(m: Words, slot: int, actor: int, target: int, ties: int) -> int:
    """The row in the slot's tree, or 0."""
    node = m[slot + k.ROOT]
    while node > 0:
        of, mask, low, high = (
            m[node],
            m[node + k.NODE_MASK],
            m[node + k.NODE_LOW],
            m[node + k.NODE_HIGH],
        )
        word = actor if of == k.OF_ACTOR else target if of == k.OF_TARGET else ties
        if of != k.OF_TIES:
            cap = low if high == mask else high + (mask & -mask)
            _depend(m, slot, of, mask, cap if mask == m[_kind(m, slot, of) + k.POOL_BITS] else 0)
        node = m[node + k.NODE_NO - (low <= word & mask <= high)]
    return -node


@called
def _needed(m: Words, slot: int, actor: int, target: int, ties: int) -> int:
    """The composed list; or 0, having put it on the stack to be composed first."""
    ways = known_ways(m, slot, actor, target, ties)
    if not ways and m[k.FRAMES] == k.MAX_FRAMES:
        report(m, I(k.TOO_LONG), slot, actor, target, ties)
    elif not ways:
        frame = k.STACK + 4 * m[k.FRAMES]
        m[frame], m[frame + 1], m[frame + 2], m[frame + 3] = slot, actor, target, ties
        m[k.FRAMES] += 1
    return ways


@called
def _draft(m: Words, before: int, after: int, weight: float, ties: int) -> None:
    """Add one outcome followed by another to the draft, merging it with any that ends alike."""
    new = k.DRAFT + k.OUTCOME * m[k.BUILT]
    m[new + k.ACTOR_DELTA] = m[before + k.ACTOR_DELTA] + m[after + k.ACTOR_DELTA]
    m[new + k.TARGET_DELTA] = m[before + k.TARGET_DELTA] + m[after + k.TARGET_DELTA]
    m[new + k.TURN] = m[before + k.TURN] | m[after + k.TURN]
    m[new + k.ONWARD] = m[after + k.ONWARD] if m[after + k.ONWARD] else m[before + k.ONWARD]
    linked = m[after + k.NEW_TIES] if m[after + k.NEW_TIES] else m[before + k.NEW_TIES]
    m[new + k.NEW_TIES], m[new + k.WEIGHT] = linked * (linked != ties + 1), 0
    same = k.DRAFT
    while not holds(m, same + k.ACTOR_DELTA, m[new + 1], m[new + 2], m[new + 3]) or (
        (m[same + k.TURN] ^ m[new + k.TURN]) | (m[same + k.ONWARD] ^ m[new + k.ONWARD])
    ):
        same += k.OUTCOME
    m[same + k.WEIGHT] = as_word(
        as_float(m[same + k.WEIGHT]) + weight * as_float(m[after + k.WEIGHT])
    )
    if same == new and m[k.BUILT] == k.MAX_OUTCOMES - 1:
        report(m, I(k.TOO_LONG), new, new, new, new)
    else:
        m[k.BUILT] += same == new


@called
def _follow(m: Words, frame: int, before: int, weight: float, stage: int) -> int:
    """Draft an outcome followed by a stage. Gives the stage's list, or 0 if that is yet to come."""
    slot, actor, target, ties = m[frame], m[frame + 1], m[frame + 2], m[frame + 3]
    first, second = actor + m[before + k.ACTOR_DELTA], target + m[before + k.TARGET_DELTA]
    ways = _needed(
        m, stage, first, second, m[before + k.NEW_TIES] - 1 if m[before + k.NEW_TIES] else ties
    )
    if ways:
        _inherit(m, slot, I(k.OF_ACTOR), stage, actor, first)
        _inherit(m, slot, I(k.OF_TARGET), stage + k.TARGET_PART, target, second)
        for index in range(m[ways + k.COUNT] if weight else 0):
            _draft(m, before, m[ways + k.FIRST] + k.OUTCOME * index, weight, ties)
    return ways


@inlined
def _value(m: Words, frame: int, ways: int, judge: int) -> float:
    """What a list is worth to one of the two, on average. Worths not yet known are stacked."""
    slot, value = m[frame], 0.0
    for of in range(2):
        kind, word = _kind(m, slot, of), m[frame + 1 + of]
        allied = m[kind + k.ALLEGIANCE] == m[_kind(m, slot, judge) + k.ALLEGIANCE]
        for index in range(2 * m[ways + k.COUNT]):  # each outcome, after and before
            outcome = m[ways + k.FIRST] + k.OUTCOME * (index >> 1)
            if m[outcome + k.ACTOR_DELTA + of]:
                then = word if index & 1 else word + m[outcome + k.ACTOR_DELTA + of]
                check_overflow(m, kind, then)
                worths = _needed(m, kind + k.WORTH, then, I(0), I(0))
                if worths:
                    _inherit(m, slot, of, kind + k.WORTH, word, then)
                    worth = as_float(m[m[worths + k.FIRST] + k.ACTOR_DELTA]) * as_float(
                        m[kind + k.DANGER]
                    )
                    value += as_float(m[outcome + k.WEIGHT]) * (
                        -worth if index & 1 == allied else worth
                    )
    return value


@inlined
def _draft_change(m: Words, frame: int, row: int) -> bool:
    """Gives whether any stage refuses."""
    nothing, frames = m[k.IDLE + k.FIRST], m[k.FRAMES]
    _draft(m, nothing, row + k.ITEMS, 1.0, m[frame + 3])
    for of in range(2):
        word = m[frame + 1 + of] + m[k.DRAFT + k.ACTOR_DELTA + of]
        check_overflow(m, _kind(m, m[frame], of), word)
    for stage in range(row + k.ITEMS + k.OUTCOME, row + k.ITEMS + k.OUTCOME + m[row + k.LENGTH]):
        if m[k.FRAMES] > frames or m[k.FAULT]:
            break
        size, m[k.BUILT] = k.OUTCOME * m[k.BUILT], 0
        for offset in range(size):
            m[k.EARLIER + offset] = m[k.DRAFT + offset]
        for before in range(k.EARLIER, k.EARLIER + size, k.OUTCOME):
            ways = _follow(m, frame, before, as_float(m[before + k.WEIGHT]), m[stage])
            if ways and m[ways + k.REFUSED]:
                return True
    return False


@inlined
def _draft_branches(m: Words, frame: int, row: int) -> bool:
    """Gives whether any branch refuses."""
    nothing, choosing, chosen, best = m[k.IDLE + k.FIRST], m[row + k.FORM] >= k.CHOICE, 0, -np.inf
    for item in range(row + k.ITEMS, row + k.ITEMS + 2 * m[row + k.LENGTH], 2):
        if m[row + k.FORM] == k.VALUES:
            m[k.EARLIER + k.WEIGHT], m[k.EARLIER + k.ACTOR_DELTA] = m[item], m[item + 1]
            for offset in range(k.TARGET_DELTA, k.OUTCOME):
                m[k.EARLIER + offset] = 0
            _draft(m, nothing, I(k.EARLIER), 1.0, m[frame + 3])
            continue
        ways = _follow(m, frame, nothing, 0.0 if choosing else as_float(m[item]), m[item + 1])
        if ways and m[ways + k.REFUSED]:
            return True
        if ways and choosing:
            value = _value(m, frame, ways, m[row + k.FORM] - k.CHOICE)
            if value > best + k.MARGIN:
                chosen, best = m[item + 1], value
    if chosen:
        _follow(m, frame, nothing, 1.0, chosen)
    return False


@inlined
def publish(m: Words, ways: int, actor: int, refused: bool) -> int:
    """Write the draft out as a list. Gives the address after it."""
    count = m[k.BUILT]
    first, so_far, touches = ways + k.LIMITS + (count + 7 & -8), 0.0, 0
    for index in range(count + 7 & -8):
        so_far += as_float(m[k.DRAFT + k.OUTCOME * index + k.WEIGHT]) if index < count else 0.0
        m[ways + k.LIMITS + index] = int(so_far * 2**32 + 0.5) if index < count - 1 else 1 << 32
        touches |= actor ^ actor + m[k.DRAFT + k.OUTCOME * min(index, count - 1) + k.ACTOR_DELTA]
    for offset in range(k.OUTCOME * count):
        m[first + offset] = m[k.DRAFT + offset]
    m[ways + k.COUNT], m[ways + k.REFUSED], m[ways + k.TOUCHES], m[ways + k.FIRST] = (
        count,
        refused,
        touches,
        first,
    )
    return first + k.OUTCOME * count


@inlined
def _shelve(m: Words, actor: int) -> int:
    """Put the draft on the heap, unless an equal list is there: few lists stay in the cache."""
    ways = k.HEAP + m[k.HEAP_USED]
    end, digest = publish(m, ways, actor, False), m[ways + k.TOUCHES]
    for address in range(ways + k.LIMITS, end):
        digest = advanced(digest ^ digest >> 29) ^ m[address]
    entry = list_entry(m, I(_SHELVED), digest, end - ways)
    twin = m[entry + 3]
    same = twin != 0 and m[twin + k.TOUCHES] == m[ways + k.TOUCHES]
    for offset in range(k.LIMITS, end - ways if same else 0):
        same &= m[twin + offset] == m[ways + offset]
    if same:
        return twin
    m[k.HEAP_USED], m[k.LISTS] = end - k.HEAP, m[k.LISTS] + 1
    return remember(m, entry, I(_SHELVED), digest, end - ways, ways)


@called
def _compose(m: Words, slot: int, actor: int, target: int, ties: int) -> int:
    """Each stage waits on the stack until all that it leads to is composed."""
    m[k.FRAMES] = 0
    _needed(m, slot, actor, target, ties)
    while m[k.FRAMES] and not m[k.FAULT]:
        frames = m[k.FRAMES]
        frame = k.STACK + 4 * (frames - 1)
        stage, first, second, tied = m[frame], m[frame + 1], m[frame + 2], m[frame + 3]
        if known_ways(m, stage, first, second, tied):
            m[k.FRAMES] -= 1
            continue
        row, m[k.BUILT] = _search(m, stage, first, second, tied), 0
        if not row:
            report(m, I(k.MISSING), stage, first, second, tied)
            break
        refused = m[row + k.FORM] == k.REFUSAL
        if not refused:
            changes = m[row + k.FORM] == k.CHANGE
            refused = _draft_change(m, frame, row) if changes else _draft_branches(m, frame, row)
        if m[k.FRAMES] > frames:
            continue
        if (
            m[k.HEAP_USED] > k.HEAP_WORDS - 8 * k.MAX_OUTCOMES
            or m[k.LISTS] > 1 << k.LIST_MEMO_BITS - 3
        ):
            report(m, I(k.FULL), stage, first, second, tied)
        ways = I(k.IDLE)
        if not refused and not m[k.FAULT]:
            ways = _shelve(m, first)
        tag, keys = (
            tied << 31 | stage,
            (key_of(m, stage, first), key_of(m, stage + k.TARGET_PART, second)),
        )
        remember(m, list_entry(m, tag, keys[0], keys[1]), tag, keys[0], keys[1], ways)
        m[k.LISTS] += 1
    return k.IDLE if m[k.FAULT] else known_ways(m, slot, actor, target, ties)


def _entry_point() -> Any:
    source = fingerprint()

    def compose(m: Words, slot: int, actor: int, target: int, ties: int) -> int:
        return _compose(m, slot, actor, target, ties) + 0 * source

    word = untyped_numba.int64
    signature = word(untyped_numba.types.CPointer(word), word, word, word, word)
    return untyped_numba.cfunc(signature, cache=True, error_model="numpy")(compose)


composer = _entry_point()
