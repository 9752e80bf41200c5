"""Working out the order. It follows `engine.play.initiative`."""

from fracas.forecast.kernel import format as k
from fracas.forecast.kernel.native import (
    I,
    Words,
    at_most,
    below,
    called,
    drawn_alone,
    inlined,
    lone_ways,
)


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
    for place in range(8):
        m[k.SCORE + stop + place] = 0
    for place in range(start, stop):
        ahead, score = start, m[k.SCORE + place]
        for block in range(k.SCORE + start, k.SCORE + stop, 8):
            ahead += 8 - at_most(m, block, score)
        m[k.RANKED + ahead], m[k.CHOSEN + ahead] = m[k.PICKS + place], score >> 10
    for place in range(start, stop):
        m[k.DEPTH + place] = depth
        m[k.EDGE + place] = (place == stop - 1) | (m[k.CHOSEN + place] != m[k.CHOSEN + place + 1])


@called
def roll_initiative(m: Words) -> None:
    groups, group_of, n = m[k.GROUPS], m[k.GROUPS_OF], m[k.FIGHTERS]
    for index in range(n):  # a group's first fighter, but one who is standing before all others
        m[k.LEADER + m[group_of + n - 1 - index]], m[k.RANKED + index] = n - 1 - index, index
    for index in range(n if groups < n else 0):
        if not m[k.WORD + n - 1 - index] & k.OUT:
            m[k.LEADER + m[group_of + n - 1 - index]] = n - 1 - index
    start, stop, depth = 0, groups, 0
    while start < groups:
        if depth <= k.MAX_DEPTH * m[k.REROLL_TIES]:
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
