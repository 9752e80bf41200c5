"""A fighter's outlook: all that its own status settles about its turn, at one look-up."""

from fracas.forecast.kernel import format as k
from fracas.forecast.kernel.native import (
    I,
    Words,
    as_float,
    called,
    inlined,
    lone_ways,
)
from fracas.forecast.kernel.playing import quietly
from fracas.forecast.kernel.weighing import (
    ALONE,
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

# The other sorts of plan that it can pay for; its word once its turn has started, and once it has
# ended, or -1 if more can happen there.
PAYABLE, STARTED, ENDED = range(MORE, MORE + 3)
UNKNOWN = -2


@called
def _survey_self(m: Words, actor: int) -> int:
    """Remember the actor's best plan on itself, and which other sorts of plan it can pay for."""
    kind, word = m[k.KIND + actor], m[k.WORD + actor]
    best, best_plan, payable = 0.0, 0, 0
    if m[kind + k.SMART]:
        worth(m, kind, word)  # so that its slot's mask has all that this word's reads
        for plan in plans(m, kind):
            if sort_of(m, plan) != ALONE:
                refused = m[lone_ways(m, m[plan + k.SPEND], word) + k.REFUSED]
                payable |= sort_of(m, plan) * (1 - refused)
                continue
            own, _, _ = weigh(m, actor, plan, actor)
            if own > best + k.MARGIN:
                best, best_plan = own, plan
    entry = keep(m, kind, word, I(0), best, best_plan, payable)
    m[entry + ENDED] = UNKNOWN
    return entry


@inlined
def outlook(m: Words, actor: int) -> int:
    """The entry for the actor as it is. It lasts until the next is made."""
    kind, word = m[k.KIND + actor], m[k.WORD + actor]
    entry = choice_entry(kind, word, I(0))
    return entry if (m[entry] ^ kind) | (m[entry + 1] ^ word) == 0 else _survey_self(m, actor)


@called
def _survey_start(m: Words, actor: int) -> int:
    kind, word = m[k.KIND + actor], m[k.WORD + actor]
    started, gain, plan, payable = quietly(m, kind + k.START, actor, word), 0.0, 0, 0
    if started >= 0:
        m[k.WORD + actor] = started
        entry = outlook(m, actor)
        gain, plan, payable = (
            as_float(m[entry + BEST_GAIN]),
            m[entry + BEST_PLAN],
            m[entry + PAYABLE],
        )
        m[k.WORD + actor] = word
    entry = keep(m, kind + 1, word, I(0), gain, plan, payable)
    m[entry + STARTED], m[entry + ENDED] = started, UNKNOWN
    return entry


@inlined
def start_quietly(m: Words, actor: int) -> int:
    """Start a turn and give the actor's outlook, in one look-up; or 0 if more can happen there."""
    tag, word = m[k.KIND + actor] + 1, m[k.WORD + actor]
    entry = choice_entry(tag, word, I(0))
    if (m[entry] ^ tag) | (m[entry + 1] ^ word):
        entry = _survey_start(m, actor)
    if m[entry + STARTED] < 0:
        return 0
    m[k.WORD + actor] = m[entry + STARTED]
    return entry


@inlined
def is_done(m: Words, actor: int, entry: int) -> bool:
    """Whether the actor, with this outlook, has no plan left to weigh."""
    possible = ON_ONE_FOE | ON_OTHERS | ON_PARTNER * (m[k.DEGREE + actor] > 0)
    return m[entry + BEST_PLAN] | m[entry + PAYABLE] & possible == 0


@inlined
def end_quietly(m: Words, actor: int, entry: int) -> bool:
    """End the turn of an actor with this outlook, unless more can happen there."""
    if m[entry + ENDED] == UNKNOWN:
        ended = quietly(m, m[k.KIND + actor] + k.END, actor, m[k.WORD + actor])
        m[entry + ENDED] = UNKNOWN if m[k.FAULT] else ended
    if m[entry + ENDED] < 0:
        return False
    m[k.WORD + actor] = m[entry + ENDED]
    return True
