"""What a plan gains, and the memo of the plans that gain most."""

import numpy as np

from fracas.forecast.kernel import format as k
from fracas.forecast.kernel.native import (
    I,
    Words,
    as_float,
    as_word,
    called,
    check_overflow,
    depend_too,
    gain_entry,
    hashed,
    holds,
    inlined,
    lone_ways,
    pair_ways,
    remember,
)
from fracas.forecast.kernel.playing import ties_at

ALONE, ON_ONE_FOE, ON_OTHERS, ON_PARTNER = 0, 1, 2, 4
"""The sorts of plan."""

# After its key, an entry of the choice memo has a gain and a plan, then what its maker adds.
BEST_GAIN, BEST_PLAN, MORE = 3, 4, 5


@inlined
def worth(m: Words, kind: int, word: int) -> float:
    return as_float(m[m[lone_ways(m, kind + k.WORTH, word) + k.FIRST] + k.ACTOR_DELTA])


@called
def _gain(m: Words, ways: int, delta: int, fighter: int) -> float:
    """The expected change in a fighter's weighted worth; `delta` says which of the two it is."""
    kind, word = m[k.KIND + fighter], m[k.WORD + fighter]
    before, gain = worth(m, kind, word), 0.0
    for outcome in range(
        m[ways + k.FIRST], m[ways + k.FIRST] + k.OUTCOME * m[ways + k.COUNT], k.OUTCOME
    ):
        after = word + m[outcome + delta]
        check_overflow(m, kind, after)
        gain += as_float(m[outcome + k.WEIGHT]) * (worth(m, kind, after) - before)
    return gain * as_float(m[kind + k.DANGER])


@inlined
def _known_gain(m: Words, ways: int, delta: int, fighter: int) -> float:
    tag, word, kind = ways << 2 | delta, m[k.WORD + fighter], m[k.KIND + fighter]
    entry = gain_entry(tag, word, kind)
    if holds(m, entry, tag, word, kind):
        return as_float(m[entry + 3])
    return as_float(remember(m, entry, tag, word, kind, as_word(_gain(m, ways, delta, fighter))))


@called
def weigh(m: Words, actor: int, plan: int, target: int) -> tuple[float, float, int]:
    """A plan's gain from the actor, which is minus infinity if it is refused, and from the target.

    The actor stands for no target. What the gain depends on in the actor goes to its CHOICE slot.
    """
    kind, word, alone = m[k.KIND + actor], m[k.WORD + actor], target == actor
    slot = m[plan + k.DIRECTORY] + (m[k.ALONE] if alone else m[k.PLACE + target])
    other, ties = 0 if alone else m[k.WORD + target], m[ties_at(m, actor, target)]
    ways, own, gain = pair_ways(m, slot, word, other, ties), 0.0, 0.0
    if not alone:
        gain = _known_gain(m, ways, I(k.TARGET_DELTA), target)
        depend_too(m, kind + k.CHOICES, slot)
    if m[ways + k.TOUCHES] & (m[kind + k.WORTH + k.MASK] | m[kind + k.WORTH + k.POOL] | k.OUT):
        own = _known_gain(m, ways, I(k.ACTOR_DELTA), actor)
        if not alone:
            pool, part = m[kind + k.POOL_BITS], kind + k.CHOICES
            m[part + k.MASK], m[part + k.POOL], m[part + k.CAP] = ~pool, pool, pool
    allied = m[k.SIDE + target] == m[k.SIDE + actor]
    return -np.inf if m[ways + k.REFUSED] else own, gain if allied else -gain, ways


@inlined
def plans(m: Words, kind: int) -> range:
    return range(kind + k.PLANS, kind + k.PLANS + k.PLAN * m[kind + k.PLAN_COUNT], k.PLAN)


@inlined
def sort_of(m: Words, plan: int) -> int:
    if m[plan + k.AIM] == k.AIM_SELF:
        return ALONE
    if m[plan + k.MOST] > 1 or m[plan + k.AIM] == k.AIM_ALLY:
        return ON_OTHERS
    return ON_ONE_FOE if m[plan + k.AIM] == k.AIM_FOE else ON_PARTNER


@inlined
def choice_entry(tag: int, first: int, second: int) -> int:
    return k.CHOICE_MEMO + (hashed(tag, first, second) >> 20 - k.CHOICE_MEMO_BITS & -8)


@inlined
def keep(m: Words, tag: int, first: int, second: int, gain: float, plan: int, more: int) -> int:
    entry = choice_entry(tag, first, second)
    m[entry], m[entry + 1], m[entry + 2] = 0 if m[k.FAULT] else tag, first, second
    m[entry + BEST_GAIN], m[entry + BEST_PLAN], m[entry + MORE] = as_word(gain), plan, more
    return entry
