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
    depend_too,
    gain_entry,
    hashed,
    holds,
    inlined,
    key_of,
    lone_ways,
    pair_ways,
    remember,
)
from fracas.forecast.tables.kernel.playing import foes_of, ties_at

ALONE, ON_ONE_FOE, ON_OTHERS, ON_PARTNER = 0, 1, 2, 4
"""The sorts of plan."""
BEST_GAIN, BEST_PLAN, PAYABLE = 3, 4, 5
"""In an entry of the choice memo, after its key."""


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
    entry = gain_entry(tag, word, I(0))
    if holds(m, entry, tag, word, I(0)):
        return as_float(m[entry + 3])
    return as_float(remember(m, entry, tag, word, I(0), as_word(_gain(m, ways, delta, fighter))))


@called
def _weigh(m: Words, actor: int, plan: int, target: int) -> tuple[float, float]:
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
    return -np.inf if m[ways + k.REFUSED] else own, gain if allied else -gain


@inlined
def _beats(gain: float, plan: int, best: float, best_plan: int) -> bool:
    """Of two that tie, the plan listed first wins, and of its targets, the one weighed first."""
    return (gain > best + k.MARGIN) | ((gain > best - k.MARGIN) & (plan < best_plan))


@inlined
def _plans(m: Words, kind: int) -> range:
    return range(kind + k.PLANS, kind + k.PLANS + k.PLAN * m[kind + k.PLAN_COUNT], k.PLAN)


@called
def _survey(m: Words, actor: int, target: int) -> int:
    """Remember the best plan on just this foe, or with none, on the actor alone. Gives the entry.

    Alone, the entry also says which other sorts of plan the actor can pay for.
    """
    kind, best, best_plan, payable = m[k.KIND + actor], 0.0, 0, 0
    _worth(m, kind, m[k.WORD + actor])  # so that its slot's mask has all that this word's reads
    for plan in _plans(m, kind):
        sort = _sort(m, plan)
        if sort == (ALONE if target == actor else ON_ONE_FOE):
            own, gain = _weigh(m, actor, plan, target)
            if own + gain > best + k.MARGIN:
                best, best_plan = own + gain, plan
        elif target == actor:
            payable |= sort * (
                1 - m[lone_ways(m, m[plan + k.SPEND], m[k.WORD + actor]) + k.REFUSED]
            )
    entry, tag, first, second = _choice_entry(m, actor, target)
    m[entry], m[entry + 1], m[entry + 2] = 0 if m[k.FAULT] else tag, first, second
    m[entry + BEST_GAIN], m[entry + BEST_PLAN], m[entry + PAYABLE] = (
        as_word(best),
        best_plan,
        payable,
    )
    return entry


@inlined
def _sort(m: Words, plan: int) -> int:
    if m[plan + k.AIM] == k.AIM_SELF:
        return ALONE
    if m[plan + k.AIM] == k.AIM_LINKED:
        return ON_PARTNER
    return ON_ONE_FOE if m[plan + k.AIM] == k.AIM_FOE and m[plan + k.MOST] == 1 else ON_OTHERS


@inlined
def _choice_entry(m: Words, actor: int, target: int) -> tuple[int, int, int, int]:
    kind, word = m[k.KIND + actor], m[k.WORD + actor]
    tag, first, second = kind, word, 0
    if target != actor:
        tag = m[ties_at(m, actor, target)] << 31 | m[kind + k.TEND_START] + m[k.PLACE + target]
        first, second = key_of(m, kind + k.CHOICES, word), m[k.WORD + target]
    place = hashed(tag, first, second) >> 20 - k.CHOICE_MEMO_BITS & -8
    return k.CHOICE_MEMO + place, tag, first, second


@inlined
def _surveyed(m: Words, actor: int, target: int) -> int:
    entry, tag, first, second = _choice_entry(m, actor, target)
    return entry if holds(m, entry, tag, first, second) else _survey(m, actor, target)


@called
def _pick(m: Words, actor: int, plan: int) -> tuple[int, float]:
    """Put in PICKS the best targets for a plan on several foes, an ally or a partner.

    Gives how many, and their gain.
    """
    aim, side, listed = m[plan + k.AIM], m[k.SIDE + actor], 0
    for index in range(m[k.FOE_COUNT + side] if aim == k.AIM_FOE else m[k.FIGHTERS]):
        target = m[foes_of(m, side) + index] if aim == k.AIM_FOE else index
        allied, tied = m[k.SIDE + target] == side, m[ties_at(m, actor, target)] != 0
        if aim == k.AIM_FOE or (allied if aim == k.AIM_ALLY else tied):
            own, gain = _weigh(m, actor, plan, target)
            m[k.OWN_GAIN + listed], m[k.TARGET_GAIN + listed] = as_word(own), as_word(gain)
            m[k.LISTED + listed] = target
            listed += own > -np.inf
    picked, total = 0, 0.0
    while picked < min(listed, m[plan + k.MOST]) and listed >= m[plan + k.FEWEST]:
        top, best = 0, -np.inf
        for index in range(listed):
            own = 0.0 if picked else as_float(m[k.OWN_GAIN + index])
            if own + as_float(m[k.TARGET_GAIN + index]) > best + k.MARGIN:
                top, best = index, own + as_float(m[k.TARGET_GAIN + index])
        if picked >= m[plan + k.FEWEST] and best <= k.MARGIN:
            break
        m[k.PICKS + picked], m[k.TARGET_GAIN + top] = m[k.LISTED + top], as_word(-np.inf)
        picked, total = picked + 1, total + best
    return picked, total


@inlined
def choose(m: Words, actor: int) -> tuple[int, int]:
    """Put the best plan's targets in CHOSEN. Gives the plan, and how many: 0 for no plan."""
    entry, side = _surveyed(m, actor, actor), m[k.SIDE + actor]
    best, best_plan, payable = (
        as_float(m[entry + BEST_GAIN]),
        m[entry + BEST_PLAN],
        m[entry + PAYABLE],
    )
    chosen, foes = actor, foes_of(m, side)
    for index in range(m[k.FOE_COUNT + side] if payable & ON_ONE_FOE else 0):
        target = m[foes + index]
        if target == actor:  # it never is, but knowing so spares the key a branch
            continue
        entry = _surveyed(m, actor, target)
        gain, plan = as_float(m[entry + BEST_GAIN]), m[entry + BEST_PLAN]
        better = (plan != 0) & _beats(gain, plan, best, best_plan)
        best, best_plan = gain if better else best, plan if better else best_plan
        chosen = target if better else chosen
    m[k.CHOSEN], count = chosen, I(best_plan != 0)
    others = payable & (ON_OTHERS | ON_PARTNER * (m[k.DEGREE + actor] > 0))
    if others:
        for plan in _plans(m, m[k.KIND + actor]):
            if _sort(m, plan) & others:
                picked, gain = _pick(m, actor, plan)
                if gain > k.MARGIN and _beats(gain, plan, best, best_plan):
                    best, best_plan, count = gain, plan, picked
                    for place in range(picked):
                        m[k.CHOSEN + place] = m[k.PICKS + place]
    return best_plan, count
