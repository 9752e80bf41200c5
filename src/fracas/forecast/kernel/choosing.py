"""Smart tactics. It follows `tactics.choosing`."""

import numpy as np

from fracas.forecast.kernel import format as k
from fracas.forecast.kernel.native import (
    I,
    Words,
    as_float,
    as_word,
    called,
    holds,
    inlined,
    key_of,
    pick,
    pick_float,
)
from fracas.forecast.kernel.outlook import PAYABLE
from fracas.forecast.kernel.playing import foes_of, ties_at
from fracas.forecast.kernel.weighing import (
    BEST_GAIN,
    BEST_PLAN,
    MORE,
    ON_ONE_FOE,
    ON_OTHERS,
    ON_PARTNER,
    choice_entry,
    keep,
    plans,
    sort_of,
    weigh,
    worth,
)


@inlined
def _beats(gain: float, plan: int, best: float, best_plan: int) -> bool:
    """Of two that tie, the plan listed first wins, and of its targets, the one weighed first."""
    return (gain > best + k.MARGIN) | ((gain > best - k.MARGIN) & (plan < best_plan))


@called
def _survey_foe(m: Words, actor: int, target: int, tag: int) -> int:
    """Remember the best plan on just this foe, and its list."""
    kind, best, best_plan, best_ways = m[k.KIND + actor], 0.0, 0, 0
    sorts = ON_ONE_FOE | ON_PARTNER * (m[ties_at(m, actor, target)] != 0)
    worth(m, kind, m[k.WORD + actor])
    for plan in plans(m, kind):
        if sort_of(m, plan) & sorts:
            own, gain, ways = weigh(m, actor, plan, target)
            if own + gain > best + k.MARGIN:
                best, best_plan, best_ways = own + gain, plan, ways
    key = key_of(m, kind + k.CHOICES, m[k.WORD + actor])
    return keep(m, tag, key, m[k.WORD + target], best, best_plan, best_ways)


@inlined
def _weighed(m: Words, actor: int, plan: int, target: int) -> tuple[int, int]:
    """`weigh`'s two gains as words, from the memo if it has them."""
    part, word = m[k.KIND + actor] + k.CHOICES, m[k.WORD + actor]
    tag = m[ties_at(m, actor, target)] << 31 | m[plan + k.DIRECTORY] + m[k.PLACE + target]
    tag = pick(target == actor, plan, tag)
    key, other = key_of(m, part, word), m[k.WORD + target]
    entry = choice_entry(tag, key, other)
    if not holds(m, entry, tag, key, other):
        own, gain, _ = weigh(m, actor, plan, target)
        entry = keep(m, tag, key_of(m, part, word), other, own, plan, as_word(gain))
    return m[entry + BEST_GAIN], m[entry + MORE]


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
            m[k.OWN_GAIN + listed], m[k.TARGET_GAIN + listed] = _weighed(m, actor, plan, target)
            m[k.LISTED + listed] = target
            listed += as_float(m[k.OWN_GAIN + listed]) > -np.inf
    picked, total = 0, 0.0
    while picked < min(listed, m[plan + k.MOST]) and listed >= m[plan + k.FEWEST]:
        top, best = 0, -np.inf
        for index in range(listed):
            own = 0.0 if picked else as_float(m[k.OWN_GAIN + index])
            gain = own + as_float(m[k.TARGET_GAIN + index])
            better = gain > best + k.MARGIN
            top, best = pick(better, index, top), pick_float(better, gain, best)
        if picked >= m[plan + k.FEWEST] and best <= k.MARGIN:
            break
        m[k.PICKS + picked], m[k.TARGET_GAIN + top] = m[k.LISTED + top], as_word(-np.inf)
        picked, total = picked + 1, total + best
    return picked, total


@inlined
def choose(m: Words, actor: int, entry: int) -> tuple[int, int, int]:
    """Put the best plan's targets in CHOSEN, given the actor's outlook.

    Gives the plan, how many targets (0 for no plan), and its list on the first if that is known.
    """
    kind, side, payable = m[k.KIND + actor], m[k.SIDE + actor], m[entry + PAYABLE]
    best, best_plan = as_float(m[entry + BEST_GAIN]), m[entry + BEST_PLAN]
    chosen, foes, partners, ways = actor, foes_of(m, side), m[k.DEGREE + actor], 0
    if payable & ON_ONE_FOE:
        key, row = key_of(m, kind + k.CHOICES, m[k.WORD + actor]), ties_at(m, actor, I(0))
        directory = m[kind + k.TEND_START]
        for listed in range(foes, foes + m[k.FOE_COUNT + side]):
            target = m[listed]
            ties, word = m[row + target], m[k.WORD + target]
            tag = ties << 31 | directory + m[k.PLACE + target]
            entry = choice_entry(tag, key, word)
            if not holds(m, entry, tag, key, word):
                entry = _survey_foe(m, actor, target, tag)
                key = key_of(m, kind + k.CHOICES, m[k.WORD + actor])
            gain, plan = as_float(m[entry + BEST_GAIN]), m[entry + BEST_PLAN]
            better = (plan != 0) & _beats(gain, plan, best, best_plan)
            best, best_plan = pick_float(better, gain, best), pick(better, plan, best_plan)
            chosen, ways = pick(better, target, chosen), pick(better, m[entry + MORE], ways)
            partners -= ties != 0
    m[k.CHOSEN], count = chosen, I(best_plan != 0)
    others = payable & (ON_OTHERS | ON_PARTNER * (partners > 0))
    if others:
        for plan in plans(m, kind):
            if sort_of(m, plan) & others:
                picked, gain = _pick(m, actor, plan)
                # Weighed on every partner, a plan replaces itself as weighed on foes alone.
                if gain > k.MARGIN and _beats(gain, plan - 1, best, best_plan):
                    best, best_plan, count, ways = gain, plan, picked, 0
                    for place in range(picked):
                        m[k.CHOSEN + place] = m[k.PICKS + place]
    return best_plan, count, ways
