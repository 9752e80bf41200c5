"""The express lanes' table: a number for each status met, and for each way of acting on it, a
cell of one cache line with the states that it may come to.
"""

from fracas.forecast.kernel import format as k
from fracas.forecast.kernel.native import (
    I,
    Words,
    called,
    depend_too,
    hashed,
    inlined,
    key_of,
    pair_ways,
)
from fracas.forecast.kernel.playing import quietly, sits_out_round, stays_out

UNKNOWN, UNUSUAL, FALLEN, FIRST_STATE = range(4)
"""What a cell may hold in place of the target's next state."""


@called
def state_of(m: Words, fighter: int, word: int) -> int:
    """The number of this kind of fighter with this word: its place in an open hash table."""
    kind = m[k.KIND + fighter]
    state = hashed(kind, word, I(0)) >> 20 - k.STATE_BITS
    while m[k.STATES_USED] < 3 * k.STATES // 4 and sits_out_round(m, kind, word):
        if state >= FIRST_STATE and not m[k.STATE_KIND + state]:
            m[k.STATE_KIND + state], m[k.STATE_WORD + state] = kind, word
            m[k.STATES_USED] += 1
        if m[k.STATE_KIND + state] == kind and m[k.STATE_WORD + state] == word:
            return state
        state = state + 1 & k.STATES - 1
    return UNUSUAL


@inlined
def _manner(m: Words, kind: int, word: int, delta: int) -> int:
    """Where the cells lie for all words that attack alike; 0 if there is no room."""
    key = key_of(m, kind + k.ATTACKS, word)
    for manner in range(1, k.MANNERS):
        entry = k.MANNER_KEYS + 3 * manner
        if not m[entry]:
            m[entry], m[entry + 1], m[entry + 2] = kind, key, delta
            for offset in range(8 * k.STATES):
                m[k.CELLS + 8 * k.STATES * manner + offset] = 0
        if m[entry] == kind and m[entry + 1] == key and m[entry + 2] == delta:
            return 8 * k.STATES * manner
    return 0


@called
def chart(m: Words, actor: int, state: int, target: int, other: int) -> bool:
    """Fill in the cell for this turn. False if the turn is not one for the lanes."""
    kind = m[k.KIND + actor]
    word, was = quietly(m, kind + k.START, actor, m[k.STATE_WORD + state]), m[k.STATE_WORD + other]
    if word < 0:
        return False
    slot = m[kind + k.PLANS + k.DIRECTORY] + m[k.PLACE + target]
    ways = pair_ways(m, slot, word, was, I(0))
    if depend_too(m, kind + k.ATTACKS, slot):  # words that seemed to attack alike may not
        for offset in range(k.STATES):
            m[k.STATE_CELLS + offset] = 0
        for offset in range(3 * k.MANNERS):
            m[k.MANNER_KEYS + offset] = 0
    first, count = m[ways + k.FIRST], m[ways + k.COUNT]
    delta = m[first + k.ACTOR_DELTA]
    ended = (
        -1 if word + delta & m[k.WATCHED + actor] else quietly(m, kind + k.END, actor, word + delta)
    )
    cells = _manner(m, kind, word, delta) if ended >= 0 and not m[k.FAULT] else 0
    m[k.STATE_NEXT + state] = state_of(m, actor, ended) if cells else UNUSUAL
    m[k.STATE_CELLS + state] = cells if m[k.STATE_NEXT + state] != UNUSUAL else 0
    if not m[k.STATE_CELLS + state]:
        return False
    for index in range(8):
        outcome = first + k.OUTCOME * min(index, count - 1)
        after, result = was + m[outcome + k.TARGET_DELTA], UNUSUAL
        more = m[outcome + k.ACTOR_DELTA] - delta | m[outcome + k.NEW_TIES] | m[outcome + k.TURN]
        if not more and (index < 7 or count <= 8):
            watched = m[k.WATCHED + target]
            if not after & watched:
                result = state_of(m, target, after)
            elif after & watched == k.OUT and stays_out(m, m[k.KIND + target], after, watched):
                result = FALLEN
        from_draw = m[ways + k.LIMITS + index - 1] if index else 0
        m[k.CELLS + cells + 8 * other + index] = from_draw << 16 | result
    for index in range(8 if m[k.FAULT] else 0):
        m[k.CELLS + cells + 8 * other + index] = 0
    return not m[k.FAULT]
