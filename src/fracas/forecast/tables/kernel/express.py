"""The express lane: a plain fight of two sides, at one table look-up a turn.

It numbers each status that it meets, and keeps one cache line for each way of acting on each
status. It gives exactly what `fights` would, and hands over any fight in which more happens than
the target being hurt or put out.
"""

from fracas.forecast.tables.kernel import format as k
from fracas.forecast.tables.kernel.initiative import roll_initiative
from fracas.forecast.tables.kernel.native import (
    I,
    U,
    Words,
    advanced,
    called,
    depend_too,
    hashed,
    inlined,
    key_of,
    lone_ways,
    pair_ways,
    scaled,
)
from fracas.forecast.tables.kernel.playing import foes_of, sits_out_round, stays_out

UNKNOWN, UNUSUAL, FALLEN, FIRST_STATE = range(4)
"""What a cell may hold in place of the target's next state."""


@inlined
def is_open(m: Words) -> bool:
    """Whether this matchup can take the lane at all."""
    simple = m[k.SIDES] == 2 and m[k.FIRST_TURNS] < 0 and m[m[k.FIRST_TIES]] < 0
    for fighter in range(m[k.FIGHTERS]):
        kind = m[k.KIND + fighter]
        plain = m[kind + k.HAS_PLAIN_PLAN] != 0 and not m[kind + k.SMART]
        simple &= plain and not m[kind + k.FIRST_WORD] & k.OUT
    return simple and not (m[k.ROLLED] and m[k.EACH_ROUND])


@called
def _state(m: Words, fighter: int, word: int) -> int:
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
def _quietly(m: Words, slot: int, fighter: int, word: int) -> int:
    """The word after the start or end of a turn; -1 if more can happen there."""
    ways = lone_ways(m, slot, word)
    word += m[m[ways + k.FIRST] + k.ACTOR_DELTA]
    quiet = m[ways + k.COUNT] == 1 and not m[m[ways + k.FIRST] + k.TURN]
    return word if quiet and not word & m[k.WATCHED + fighter] else -1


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
def _chart(m: Words, actor: int, target: int) -> bool:
    """Fill in the cell for this turn. False if the turn is not one for this lane."""
    state, other, kind = m[k.STATE + actor], m[k.STATE + target], m[k.KIND + actor]
    word, was = _quietly(m, kind + k.START, actor, m[k.STATE_WORD + state]), m[k.STATE_WORD + other]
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
        -1
        if word + delta & m[k.WATCHED + actor]
        else _quietly(m, kind + k.END, actor, word + delta)
    )
    cells = _manner(m, kind, word, delta) if ended >= 0 and not m[k.FAULT] else 0
    m[k.STATE_NEXT + state] = _state(m, actor, ended) if cells else UNUSUAL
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
                result = _state(m, target, after)
            elif after & watched == k.OUT and stays_out(m, m[k.KIND + target], after, watched):
                result = FALLEN
        from_draw = m[ways + k.LIMITS + index - 1] if index else 0
        if index < 7 and from_draw == m[ways + k.LIMITS + index]:  # too unlikely for any draw
            from_draw = 1 << 32
        m[k.CELLS + cells + 8 * other + index] = from_draw << 16 | result
    for index in range(8 if m[k.FAULT] else 0):
        m[k.CELLS + cells + 8 * other + index] = 0
    return not m[k.FAULT]


@inlined
def _line_up(m: Words) -> bool:
    """Link the order into a ring. False if there are too many states."""
    n, known = m[k.FIGHTERS], True
    if m[k.ROLLED]:
        roll_initiative(m)
    before = m[k.ORDER + n - 1]
    for place in range(n):
        fighter = m[k.ORDER + place]
        m[k.AFTER + before], m[k.BEFORE + fighter], m[k.RANK + fighter] = fighter, before, place
        if m[k.FIRST_STATE + fighter] < FIRST_STATE:
            m[k.FIRST_STATE + fighter] = _state(m, fighter, m[k.WORD + fighter])
        m[k.STATE + fighter], before = m[k.FIRST_STATE + fighter], fighter
        known &= m[k.STATE + fighter] != UNUSUAL
    return known and not m[k.FAULT]


@inlined
def _drawn(m: Words, cell: int, draw: int) -> int:
    """A word of a cell has its least draw, above its result. This takes the last word reached.

    Those not reached wrap round to be far away, and a tree of minima is the shortest chain.
    """
    top = U(draw << 16 | 0xFFFF)
    low = min(
        min(top - U(m[cell]), top - U(m[cell + 1])), min(top - U(m[cell + 2]), top - U(m[cell + 3]))
    )
    high = min(
        min(top - U(m[cell + 4]), top - U(m[cell + 5])),
        min(top - U(m[cell + 6]), top - U(m[cell + 7])),
    )
    return ~int(I(min(low, high))) & 0xFFFF


@called
def express(m: Words) -> int:
    """Gives the round in which it ended, as `fights` does; or 0 to hand the fight over."""
    if not _line_up(m):
        return 0
    stream, actor, current = m[k.STREAM], m[k.ORDER], 1
    foes = foes_of(m, I(0)), foes_of(m, I(1))
    while current <= m[k.MAX_ROUNDS]:
        side, aimed = m[k.SIDE + actor], advanced(stream)
        listed = foes[1] if side else foes[0]
        pick = listed + (scaled(aimed, m[k.FOE_COUNT + side]) >> 32)
        target, state, rolled = m[pick], m[k.STATE + actor], advanced(aimed)
        cell = k.CELLS + m[k.STATE_CELLS + state] + 8 * m[k.STATE + target]
        result = _drawn(m, cell, scaled(rolled, I(1)))
        if result < FIRST_STATE:
            if result == UNKNOWN and _chart(m, actor, target):
                continue
            if result != FALLEN:
                return 0
            m[k.DOWN + target] = 1
            m[k.DROPS + actor] += 1
            m[k.FOE_COUNT + side] -= 1
            if not m[k.FOE_COUNT + side]:
                m[k.SIDES_STANDING], m[k.STANDING + 1 - side] = 1, 0
                return current
            for offset in range(m[k.FOE_COUNT + side] + 3 & -4):  # a fixed stride predicts well
                m[pick + offset] = m[pick + offset + 1]
            before, after = m[k.BEFORE + target], m[k.AFTER + target]
            m[k.AFTER + before], m[k.BEFORE + after] = after, before
        m[k.STATE + target], m[k.STATE + actor] = result, m[k.STATE_NEXT + state]
        following, stream = m[k.AFTER + actor], rolled
        current += m[k.RANK + following] < m[k.RANK + actor]
        actor = following
    return current
