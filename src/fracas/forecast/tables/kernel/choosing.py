"""Smart tactics. It follows `engine.tactics`."""

import numpy as np

from fracas.forecast.tables.kernel import format as k
from fracas.forecast.tables.kernel.native import (
    I,
    Words,
    as_float,
    as_word,
    called,
    check_overflow,
    gain_entry,
    inlined,
    lone_ways,
    pair_ways,
    remember,
)
from fracas.forecast.tables.kernel.playing import foes_of, ties_at


@inlined
def _worth(m: Words, kind: int, word: int) -> float:
    return as_float(m[m[lone_ways(m, kind + k.WORTH, word) + k.FIRST] + k.ACTOR_DELTA])


@called
def _gain(m: Words, ways: int, delta: int, fighter: int) -> float:
    """The expected change in a fighter's weighted worth; `delta` says which of the two it is."""
    kind, word = m[k.KIND + fighter], m[k.WORD + fighter]
    before, gain = _worth(m, kind, word), 0.0
    for outcome in range(
        m[ways + k.FIRST], m[ways + k.FIRST] + k.OUTCOME * m[ways + k.COUNT], k.OUTCOME
    ):
        after = word + m[outcome + delta]
        check_overflow(m, kind, after)
        gain += as_float(m[outcome + k.WEIGHT]) * (_worth(m, kind, after) - before)
    return gain * as_float(m[kind + k.DANGER])


@inlined
def _known_gain(m: Words, ways: int, delta: int, fighter: int) -> float:
    tag, word = ways << 2 | delta, m[k.WORD + fighter]
    entry = gain_entry(tag, word)
    if (m[entry] ^ tag) | (m[entry + 1] ^ word) == 0:
        return as_float(m[entry + 3])
    return as_float(remember(m, entry, tag, word, I(0), as_word(_gain(m, ways, delta, fighter))))


@inlined
def _weigh(m: Words, actor: int, plan: int, worth_bits: int) -> int:
    """List the targets that the plan is legal on, with their gains. The actor stands for none."""
    aim, side, word = m[plan + k.AIM], m[k.SIDE + actor], m[k.WORD + actor]
    foes, directory, listed = foes_of(m, side), m[plan + k.DIRECTORY], 0
    for index in range(m[k.FOE_COUNT + side] if aim == k.AIM_FOE else m[k.FIGHTERS] if aim else 1):
        target = m[foes + index] if aim == k.AIM_FOE else index if aim else actor
        ties, allied, gain = m[ties_at(m, actor, target)], m[k.SIDE + target] == side, 0.0
        if aim > k.AIM_FOE and not (allied if aim == k.AIM_ALLY else ties != 0):
            continue
        if target == actor:
            ways = lone_ways(m, directory + m[k.ALONE], word)
        else:
            ways = pair_ways(m, directory + m[k.PLACE + target], word, m[k.WORD + target], ties)
            gain = _known_gain(m, ways, I(k.TARGET_DELTA), target)
        own = (
            _known_gain(m, ways, I(k.ACTOR_DELTA), actor)
            if m[ways + k.TOUCHES] & worth_bits
            else 0.0
        )
        m[k.OWN_GAIN + listed], m[k.TARGET_GAIN + listed] = (
            as_word(own),
            as_word(gain if allied else -gain),
        )
        m[k.LISTED + listed] = target
        listed += 1 - m[ways + k.REFUSED]
    return listed


@inlined
def _pick(m: Words, plan: int, listed: int) -> tuple[int, float]:
    """Put the best targets in PICKS. Gives how many, and their gain."""
    picked, total = 0, 0.0
    while picked < min(listed, m[plan + k.MOST]):
        top, best = 0, -np.inf
        for index in range(listed):
            value = as_float(m[k.TARGET_GAIN + index]) + (
                0.0 if picked else as_float(m[k.OWN_GAIN + index])
            )
            better = value > best + k.MARGIN
            top, best = index if better else top, value if better else best
        if picked >= m[plan + k.FEWEST] and best <= k.MARGIN:
            break
        m[k.PICKS + picked], m[k.TARGET_GAIN + top] = m[k.LISTED + top], as_word(-np.inf)
        picked, total = picked + 1, total + best
    return picked, total


@inlined
def choose(m: Words, actor: int, has_acted: bool) -> tuple[int, int]:
    """Put the best plan's targets in CHOSEN. Gives its directory, and how many: 0 for no plan."""
    kind = m[k.KIND + actor]
    directory, count, best, worth_bits = 0, 0, 0.0, 0
    for plan in range(kind + k.PLANS, kind + k.PLANS + k.PLAN * m[kind + k.PLAN_COUNT], k.PLAN):
        if has_acted and m[lone_ways(m, m[plan + k.SPEND], m[k.WORD + actor]) + k.REFUSED]:
            continue
        if not worth_bits:
            _worth(
                m, kind, m[k.WORD + actor]
            )  # so that the slot's mask has all that this one reads
            worth_bits = m[kind + k.WORTH + k.MASK] | m[kind + k.WORTH + k.POOL] | k.OUT
        listed = _weigh(m, actor, plan, worth_bits)
        picked, total = _pick(m, plan, listed)
        if listed >= m[plan + k.FEWEST] and total > best + k.MARGIN:
            directory, count, best = m[plan + k.DIRECTORY], picked, total
            m[k.CHOSEN] = m[k.PICKS]
            for place in range(1, picked):
                m[k.CHOSEN + place] = m[k.PICKS + place]
    return directory, count
