"""Rounds and whole fights. Initiative follows `engine.initiative`."""

from collections.abc import Callable

from fracas.forecast.tables.kernel import format as k
from fracas.forecast.tables.kernel.composing import publish
from fracas.forecast.tables.kernel.native import (
    Counts,
    I,
    U,
    Words,
    as_word,
    below,
    called,
    compiled,
    drawn_alone,
    fingerprint,
    inlined,
    lone_ways,
    mixed,
    pointer,
)
from fracas.forecast.tables.kernel.playing import count_standing, run_alone, set_ties, ties_at
from fracas.forecast.tables.kernel.turns import quick_turns, take_turn


@inlined
def _rank(m: Words, start: int, stop: int, depth: int) -> None:
    """Roll for the groups from `start` to `stop` in RANKED, sort them, and mark where ties end."""
    for place in range(start, stop):
        leader = m[k.LEADER + m[k.RANKED + place]]
        ways = lone_ways(m, m[k.KIND + leader] + k.INITIATIVE, m[k.WORD + leader])
        m[k.SCORE + place] = (
            m[drawn_alone(m, ways) + k.ACTOR_DELTA] << 10 | 1023 - place
        )  # tied, they keep their order
        m[k.PICKS + place] = m[k.RANKED + place]
    for place in range(start, stop):
        ahead, score = start, m[k.SCORE + place]
        for rival in range(start, stop):
            ahead += m[k.SCORE + rival] > score
        m[k.RANKED + ahead], m[k.CHOSEN + ahead] = m[k.PICKS + place], score >> 10
    for place in range(start, stop):
        m[k.DEPTH + place] = depth
        m[k.EDGE + place] = (place == stop - 1) | (m[k.CHOSEN + place] != m[k.CHOSEN + place + 1])


@called
def _roll_initiative(m: Words) -> None:
    groups, group_of, n = m[k.GROUPS], m[k.GROUPS_OF], m[k.FIGHTERS]
    for index in range(n):  # a group's first fighter, but one who is standing before all others
        m[k.LEADER + m[group_of + n - 1 - index]], m[k.RANKED + index] = n - 1 - index, index
    for index in range(n if groups < n else 0):
        if not m[k.WORD + n - 1 - index] & k.OUT:
            m[k.LEADER + m[group_of + n - 1 - index]] = n - 1 - index
    start, stop, depth = 0, groups, 0
    while start < groups:
        if depth <= k.MAX_REROLLS * m[k.REROLL_TIES]:
            _rank(m, I(start), stop, I(depth))
        else:
            for place in range(stop - 1, start, -1):
                other = start + below(m, place - start + 1)
                m[k.RANKED + place], m[k.RANKED + other] = m[k.RANKED + other], m[k.RANKED + place]
            start = stop
        while start < groups and m[k.EDGE + start]:
            start += 1
        stop, depth = start + 1, m[k.DEPTH + start] + 1
        while stop < groups and not m[k.EDGE + stop - 1]:
            stop += 1
    count = 0
    for place in range(groups):
        if groups == n:
            m[k.ORDER + place] = m[k.LEADER + m[k.RANKED + place]]
        for fighter in range(n if groups < n else 0):
            m[k.ORDER + count] = fighter
            count += m[group_of + fighter] == m[k.RANKED + place]


@called
def _next_round(m: Words) -> None:
    for place in range(m[k.FIGHTERS] if m[k.ROUND] and m[k.ENDS_ROUNDS] else 0):
        run_alone(m, m[k.KIND + m[k.ORDER + place]] + k.END_ROUND, m[k.ORDER + place])
    if m[k.STOP]:
        return
    if m[k.ROLLED] and (m[k.EACH_ROUND] or not m[k.ROUND]):
        _roll_initiative(m)
    if not m[k.USUAL_ROUND]:
        count = 0
        for place in range(m[k.FIGHTERS]):
            m[m[k.QUEUE] + count] = m[k.ORDER + place]
            count += 1 - m[k.RETIRED + m[k.ORDER + place]]
        m[k.QUEUED] = count
    m[k.NEXT], m[k.ROUND] = 0, m[k.ROUND] + 1
    m[k.USUAL_ROUND] = not (m[k.ENDS_ROUNDS] or (m[k.ROLLED] and m[k.EACH_ROUND]))


@inlined
def _set_out(m: Words) -> None:
    for fighter in range(m[k.FIGHTERS]):
        for other in range(m[k.FIGHTERS] if m[k.DEGREE + fighter] else 0):
            m[ties_at(m, fighter, other)] = 0
        m[k.WORD + fighter] = m[m[k.KIND + fighter] + k.FIRST_WORD]
        m[k.ORDER + fighter] = m[m[k.FIRST_ORDER] + fighter]
        m[k.DEGREE + fighter] = m[k.DOWN + fighter] = m[k.DROPS + fighter] = m[
            k.RETIRED + fighter
        ] = 0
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
        if m[k.ATTACK + (m[m[k.QUEUE] + m[k.NEXT]] & k.FIGHTER_BITS)]:
            quick_turns(m)
        if not m[k.STOP] and m[k.NEXT] < m[k.QUEUED]:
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
    for offset in range(k.OUTCOME):
        m[k.DRAFT + offset] = 0
    m[k.DRAFT + k.WEIGHT], m[k.BUILT] = as_word(1.0), 1
    publish(m, I(k.IDLE), I(0), True)
    for fighter in range(n):
        kind = m[k.KIND + fighter] = m[m[k.KINDS] + fighter]
        m[k.PLACE + fighter], m[k.SIDE + fighter] = m[m[k.PLACES] + fighter], m[kind + k.ALLEGIANCE]
        m[k.WATCHED + fighter] = m[kind + k.OVERFLOWS] | k.OUT | k.UNUSUAL
        plain = m[kind + k.PLAN_COUNT] != 0 and not m[kind + k.SMART]
        m[k.ATTACK + fighter] = m[kind + k.PLANS + k.DIRECTORY] if plain else 0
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
        """Play fights `first` to `last - 1` into a tally's four counts. Gives the first not played."""
        m = pointer(memory, origin)
        m[k.FAULT], m[k.MAX_ROUNDS] = 0, len(lengths) - 2
        _unpack(m)
        for number in range(first, last):
            m[k.STREAM] = mixed(I(U(mixed(seed)) + U(number)))
            _set_out(m)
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
