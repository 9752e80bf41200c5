"""Rounds and whole fights."""

from collections.abc import Callable

from fracas.forecast.kernel import format as k
from fracas.forecast.kernel.composing import publish
from fracas.forecast.kernel.express import collect, is_open, race
from fracas.forecast.kernel.initiative import roll_initiative
from fracas.forecast.kernel.native import (
    Counts,
    I,
    Words,
    as_word,
    called,
    compiled,
    fingerprint,
    first_stream,
    inlined,
    pointer,
)
from fracas.forecast.kernel.playing import count_standing, end_round, set_ties, ties_at
from fracas.forecast.kernel.turns import take_turn


@called
def _next_round(m: Words) -> None:
    # A usual round's queue is the order, less those to whom nothing more can happen.
    listed, count = (m[k.QUEUE], m[k.QUEUED]) if m[k.USUAL_ROUND] else (k.ORDER, m[k.FIGHTERS])
    for place in range(count if m[k.ROUND] and m[k.ENDS_ROUNDS] else 0):
        end_round(m, m[listed + place])
    if m[k.STOP]:
        return
    if m[k.ROLLED] and (m[k.EACH_ROUND] or not m[k.ROUND]):
        roll_initiative(m)
        m[k.USUAL_ROUND] = 0
    if not m[k.USUAL_ROUND]:
        count = 0
        for place in range(m[k.FIGHTERS]):
            m[m[k.QUEUE] + count] = m[k.ORDER + place]
            count += 1 - m[k.RETIRED + m[k.ORDER + place]]
        m[k.QUEUED] = count
    m[k.NEXT], m[k.ROUND] = 0, m[k.ROUND] + 1
    m[k.USUAL_ROUND] = 1


@called
def _set_out(m: Words, seed: int, number: int) -> None:
    m[k.STREAM] = first_stream(seed, number)
    for fighter in range(m[k.FIGHTERS]):
        for other in range(m[k.FIGHTERS] if m[k.DEGREE + fighter] else 0):
            m[ties_at(m, fighter, other)] = m[k.PARTNERS + 8 * fighter + (other >> 6)] = 0
        m[k.WORD + fighter] = m[m[k.KIND + fighter] + k.FIRST_WORD]
        m[k.ORDER + fighter] = m[m[k.FIRST_ORDER] + fighter]
        m[k.DEGREE + fighter] = m[k.RETIRED + fighter] = 0
        m[k.DOWN + fighter] = m[k.DROPS + fighter] = 0
    link = m[k.FIRST_TIES]
    while m[link] >= 0:
        set_ties(m, m[link], m[link + 1], m[link + 2])
        link += 3
    for place in range(m[k.FIRST_TURNS]):
        m[m[k.QUEUE] + place] = m[m[k.FIRST_QUEUE] + place]
    m[k.NEXT], m[k.USUAL_ROUND] = 0, 0
    m[k.QUEUED], m[k.ROUND] = max(0, m[k.FIRST_TURNS]), m[k.FIRST_TURNS] >= 0
    count_standing(m)


@inlined
def _fight(m: Words) -> int:
    """Gives the round in which it ended, or one more than the limit if it did not."""
    while not m[k.STOP]:
        if m[k.ROUND] > m[k.MAX_ROUNDS] or m[k.NEXT] == m[k.FIGHTERS] * k.TURNS_PER_ROUND:
            return m[k.MAX_ROUNDS] + 1
        if m[k.NEXT] == m[k.QUEUED]:
            _next_round(m)
            continue
        m[k.NEXT] += 1
        take_turn(m, m[m[k.QUEUE] + m[k.NEXT] - 1])
    return max(1, m[k.ROUND])


@called
def _unpack(m: Words) -> None:
    """Copy what the tables say of each fighter to where it costs one load."""
    n = m[k.FIGHTERS]
    m[k.TIES] = k.HEAP - n * n
    m[k.FOES] = m[k.TIES] - m[k.SIDES] * (n + 8)
    m[k.QUEUE] = m[k.FOES] - n * k.TURNS_PER_ROUND - 16
    m[k.LANES_AT] = m[k.QUEUE] - k.LANES * (k.LANE_WORDS * n + k.LANE_SPARE)
    for offset in range(k.OUTCOME):
        m[k.DRAFT + offset] = 0
    m[k.DRAFT + k.WEIGHT], m[k.BUILT] = as_word(1.0), 1
    publish(m, I(k.IDLE), I(0), True)
    for fighter in range(n):
        kind = m[k.KIND + fighter] = m[m[k.KINDS] + fighter]
        m[k.PLACE + fighter], m[k.SIDE + fighter] = m[m[k.PLACES] + fighter], m[kind + k.ALLEGIANCE]
        m[k.WATCHED + fighter] = m[kind + k.OVERFLOWS] | k.OUT
        for other in range(n if not m[k.HEAP_USED] else 0):  # DEGREE has been wiped
            m[ties_at(m, fighter, other)] = 0


def _entry_point() -> Callable[..., int]:
    source = fingerprint()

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
        """Play fights from `first` up to `last` into a tally. Gives the first not played."""
        m = pointer(memory, origin)
        m[k.FAULT], m[k.MAX_ROUNDS] = 0, len(lengths) - 2
        _unpack(m)
        credit, raced = 32 * is_open(m), False  # the lanes close if they hand over too much
        for number in range(first, last):
            lane = (number - first) % k.LANES
            if not lane:
                _set_out(m, seed, number)
                raced = credit > 0 and race(m, seed, number, min(k.LANES, last - number))
            rounds = collect(m, lane) if raced else 0
            credit += 1 if rounds else -4
            if not rounds:
                _set_out(m, seed, number)
                rounds = _fight(m)
            if m[k.FAULT]:
                return number
            winner = len(wins) - 1
            for side in range(m[k.SIDES]):
                winner = side if (m[k.SIDES_STANDING] == 1) & (m[k.STANDING + side] > 0) else winner
            for fighter in range(m[k.FIGHTERS]):
                downs[fighter] += m[k.DOWN + fighter]
                drops[fighter] += m[k.DROPS + fighter]
            wins[winner] += 1
            lengths[rounds] += 1
        return last + 0 * source

    return compiled(cache=True, nogil=True)(play)


play = _entry_point()
