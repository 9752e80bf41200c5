"""The express lanes: plain fights of two sides, at one table look-up a turn.

Several fights advance in turn, so that the processor works on one while it waits for another. Each
comes out exactly as `fights` would play it, or is handed over if more happens in it than targets
being hurt and put out.
"""

from fracas.forecast.kernel import format as k
from fracas.forecast.kernel.charting import FALLEN, FIRST_STATE, UNKNOWN, chart, state_of
from fracas.forecast.kernel.initiative import roll_initiative
from fracas.forecast.kernel.native import (
    I,
    Words,
    advanced,
    at_most,
    called,
    first_stream,
    inlined,
    scaled,
)
from fracas.forecast.kernel.playing import foes_of

# A lane: a few words, a record for each fighter, then each side's count and list of foes.
STREAM, ACTOR, ROUND, WINNER, RECORDS = range(5)
HANDED_OVER, UNDECIDED = -2, -1
# A record. AFTER and BEFORE link the order into a ring; WRAPS is 1 for the last of a round.
STATE, AFTER, BEFORE, WRAPS, FOES, FIGHTER, DOWN, DROPS, RECORD = range(9)


@inlined
def is_open(m: Words) -> bool:
    """Whether this matchup can take the lanes at all."""
    simple = m[k.SIDES] == 2 and m[k.FIRST_TURNS] < 0 and m[m[k.FIRST_TIES]] < 0
    for fighter in range(m[k.FIGHTERS]):
        kind = m[k.KIND + fighter]
        plain = m[kind + k.HAS_PLAIN_PLAN] != 0 and not m[kind + k.SMART]
        simple &= plain and not m[kind + k.FIRST_WORD] & k.OUT
    return simple and not (m[k.ROLLED] and m[k.EACH_ROUND])


@inlined
def _lane(m: Words, index: int) -> int:
    return m[k.LANES_AT] + index * (k.LANE_WORDS * m[k.FIGHTERS] + k.LANE_SPARE)


@inlined
def _line_up(m: Words, lane: int) -> None:
    n, records = m[k.FIGHTERS], lane + RECORDS
    if m[k.ROLLED]:
        roll_initiative(m)
    lists = records + RECORD * n, records + RECORD * n + m[k.FOE_COUNT] + 1
    for side in range(2):
        m[lists[side]] = m[k.FOE_COUNT + side]
        for index in range(m[k.FOE_COUNT + side]):
            m[lists[side] + 1 + index] = records + RECORD * m[foes_of(m, side) + index]
    before = records + RECORD * m[k.ORDER + n - 1]
    for place in range(n):
        fighter = m[k.ORDER + place]
        record = records + RECORD * fighter
        m[before + AFTER], m[record + BEFORE], m[record + WRAPS] = record, before, place == n - 1
        m[record + STATE], m[record + FIGHTER] = m[k.FIRST_STATE + fighter], fighter
        m[record + FOES] = lists[1] if m[k.SIDE + fighter] else lists[0]
        m[record + DOWN], m[record + DROPS], before = 0, 0, record
    m[lane + STREAM], m[lane + ACTOR] = m[k.STREAM], m[before + AFTER]
    m[lane + ROUND], m[lane + WINNER] = 1, UNDECIDED


@inlined
def _drop(m: Words, actor: int, target: int) -> None:
    foes, kept = m[actor + FOES], 0
    m[target + DOWN], m[actor + DROPS] = 1, m[actor + DROPS] + 1
    for index in range(m[foes]):
        m[foes + 1 + kept] = m[foes + 1 + index]
        kept += m[foes + 1 + index] != target
    m[foes], before, after = kept, m[target + BEFORE], m[target + AFTER]
    m[before + AFTER], m[after + BEFORE] = after, before
    m[before + WRAPS] |= m[target + WRAPS]


@inlined
def _turn(m: Words, lane: int) -> bool:
    """Gives whether the fight goes on."""
    actor, aimed = m[lane + ACTOR], advanced(m[lane + STREAM])
    foes, rolled = m[actor + FOES], advanced(aimed)
    target = m[foes + 1 + (scaled(aimed, m[foes]) >> 32)]
    state, other = m[actor + STATE], m[target + STATE]
    # A word of a cell has its least draw, above its result.
    cell = k.CELLS + m[k.STATE_CELLS + state] + 8 * other
    result = m[cell - 1 + at_most(m, cell, scaled(rolled, I(1)) << 16 | 0xFFFF)] & 0xFFFF
    if result < FIRST_STATE:
        if result == UNKNOWN and chart(m, m[actor + FIGHTER], state, m[target + FIGHTER], other):
            return True
        if result != FALLEN:
            m[lane + WINNER] = HANDED_OVER
            return False
        _drop(m, actor, target)
        if not m[foes]:
            m[lane + WINNER] = m[k.SIDE + m[actor + FIGHTER]]
            return False
    m[target + STATE], m[actor + STATE] = result, m[k.STATE_NEXT + state]
    m[lane + STREAM], m[lane + ACTOR] = rolled, m[actor + AFTER]
    m[lane + ROUND] += m[actor + WRAPS]
    return m[lane + ROUND] <= m[k.MAX_ROUNDS]


@called
def race(m: Words, seed: int, first: int, count: int) -> bool:
    """Play that many fights, from a line-up just set out. False if none could start."""
    for fighter in range(m[k.FIGHTERS]):
        if m[k.FIRST_STATE + fighter] < FIRST_STATE:
            m[k.FIRST_STATE + fighter] = state_of(m, fighter, m[k.WORD + fighter])
        if m[k.FIRST_STATE + fighter] < FIRST_STATE:
            return False
    for index in range(count):
        m[k.STREAM], m[k.RUNNING + index] = first_stream(seed, first + index), _lane(m, index)
        _line_up(m, _lane(m, index))
    while count and not m[k.FAULT]:
        index = 0
        while index < count:
            if _turn(m, m[k.RUNNING + index]):
                index += 1
            else:
                count -= 1
                m[k.RUNNING + index] = m[k.RUNNING + count]
    return not m[k.FAULT]


@inlined
def collect(m: Words, index: int) -> int:
    """Leave a lane's result as `fights` leaves its own. Gives its rounds, or 0 if handed over."""
    lane = _lane(m, index)
    for fighter in range(m[k.FIGHTERS]):
        record = lane + RECORDS + RECORD * fighter
        m[k.DOWN + fighter], m[k.DROPS + fighter] = m[record + DOWN], m[record + DROPS]
    winner = m[lane + WINNER]
    m[k.STANDING], m[k.STANDING + 1], m[k.SIDES_STANDING] = (
        winner != 1,
        winner != 0,
        1 + (winner < 0),
    )
    return 0 if winner == HANDED_OVER else m[lane + ROUND]
