"""Playing one list on the fighters, and keeping track of who is standing."""

from fracas.forecast.kernel import format as k
from fracas.forecast.kernel.native import (
    I,
    Words,
    advanced,
    called,
    check_overflow,
    drawn,
    drawn_alone,
    gain_entry,
    holds,
    inlined,
    key_of,
    lone_ways,
    lowest_bit,
    pair_ways,
    remember,
)

# Who is standing


@inlined
def foes_of(m: Words, side: int) -> int:
    return m[k.FOES] + side * (m[k.FIGHTERS] + 8)


@inlined
def ties_at(m: Words, actor: int, target: int) -> int:
    return m[k.TIES] + actor * m[k.FIGHTERS] + target


@called
def count_standing(m: Words) -> None:
    """List each side's standing foes, and stop the fight if it is decided."""
    sides = 0
    for side in range(m[k.SIDES]):
        foes, count, own = foes_of(m, side), 0, 0
        for fighter in range(m[k.FIGHTERS]):
            standing = m[k.WORD + fighter] & k.OUT == 0
            m[foes + count] = fighter
            count += standing & (m[k.SIDE + fighter] != side)
            own += standing & (m[k.SIDE + fighter] == side)
            m[k.DOWN + fighter] |= 1 - standing
        m[k.FOE_COUNT + side], m[k.STANDING + side] = count, own
        sides += own > 0
    m[k.SIDES_STANDING], m[k.STOP] = sides, (sides < 2) | (m[k.FAULT] != 0)


@inlined
def _strike_off(m: Words, start: int, count: int, fighter: int) -> int:
    """Take a fighter out of a list, and give where it was. The fixed stride predicts well."""
    kept, place = 0, count
    for index in range(count + 7 & -8):
        listed = m[start + index]
        m[start + kept] = listed
        kept += listed != fighter
        place = min(place, index if listed == fighter else count)
    return place


@inlined
def _fall(m: Words, fighter: int) -> None:
    """What `count_standing` would find, when this fighter has just gone out."""
    own, listed = m[k.SIDE + fighter], False
    for index in range(m[k.SIDES] - 1):
        side = index + (index >= own)
        count = m[k.FOE_COUNT + side]
        listed = _strike_off(m, foes_of(m, side), count, fighter) < count
        m[k.FOE_COUNT + side] -= listed
    m[k.DOWN + fighter] = 1
    m[k.STANDING + own] -= listed
    m[k.SIDES_STANDING] -= listed & (m[k.STANDING + own] == 0)
    m[k.STOP] |= m[k.SIDES_STANDING] < 2


@inlined
def _changes_nothing(m: Words, ways: int) -> bool:
    outcome = m[ways + k.FIRST]
    deltas = m[outcome + k.ACTOR_DELTA] | m[outcome + k.TARGET_DELTA]
    return deltas | m[outcome + k.NEW_TIES] | m[ways + k.COUNT] - 1 == 0


@inlined
def sits_out_round(m: Words, kind: int, word: int) -> bool:
    """Whether the end of a round surely leaves this word as it is."""
    return _changes_nothing(m, lone_ways(m, kind + k.END_ROUND, word)) and not m[k.FAULT]


@called
def stays_out(m: Words, kind: int, word: int, watched: int) -> int:
    """1 if its turns are sure to leave this word out until it comes to rest, or time is up."""
    for _ in range(min(m[k.MAX_ROUNDS], k.LOOK_AHEAD)):
        ways = lone_ways(m, kind + k.WHILE_OUT, word)
        delta = m[m[ways + k.FIRST] + k.ACTOR_DELTA]
        sure = sits_out_round(m, kind, word) and m[ways + k.COUNT] == 1
        word += delta
        if not sure or word & watched != k.OUT:
            return 0
        if not delta:
            return 1
    return int(m[k.MAX_ROUNDS] <= k.LOOK_AHEAD and sits_out_round(m, kind, word))


@inlined
def retire(m: Words, fighter: int) -> None:
    """Take a fallen fighter out of the queue, if nothing can happen to it any more."""
    kind, word = m[k.KIND + fighter], m[k.WORD + fighter]
    if m[k.REACHES_OUT] | m[k.DEGREE + fighter]:
        return
    entry = gain_entry(kind, word, I(0))
    if holds(m, entry, kind, word, I(0)):
        stays = m[entry + 3]
    else:
        stays = remember(
            m, entry, kind, word, I(0), stays_out(m, kind, word, m[k.WATCHED + fighter])
        )
    if stays:
        place = _strike_off(m, m[k.QUEUE], m[k.QUEUED], fighter)
        m[k.QUEUED] -= place < m[k.QUEUED]
        m[k.NEXT] -= place < m[k.NEXT]
        m[k.RETIRED + fighter] = 1


# Playing a list


@called
def set_ties(m: Words, actor: int, target: int, ties: int) -> None:
    change = I(ties != 0) - I(m[ties_at(m, actor, target)] != 0)
    m[k.DEGREE + actor] += change
    m[k.DEGREE + target] += change
    m[k.PARTNERS + 8 * actor + (target >> 6)] ^= (change & 1) << (target & 63)
    m[k.PARTNERS + 8 * target + (actor >> 6)] ^= (change & 1) << (actor & 63)
    m[ties_at(m, actor, target)] = ties
    m[ties_at(m, target, actor)] = ties >> k.TIE_BITS | (ties & (1 << k.TIE_BITS) - 1) << k.TIE_BITS


@inlined
def ways_on(m: Words, directory: int, actor: int, target: int) -> int:
    slot, ties = directory + m[k.PLACE + target], m[ties_at(m, actor, target)]
    return pair_ways(m, slot, m[k.WORD + actor], m[k.WORD + target], ties)


@inlined
def _apply_pair(m: Words, ways: int, actor: int, target: int) -> int:
    first, second, outcome = m[k.WORD + actor], m[k.WORD + target], drawn(m, ways)
    m[k.WORD + actor] = first + m[outcome + k.ACTOR_DELTA]
    m[k.WORD + target] = second + m[outcome + k.TARGET_DELTA]
    if m[outcome + k.NEW_TIES]:
        set_ties(m, actor, target, m[outcome + k.NEW_TIES] - 1)
    return outcome


@inlined
def _upset(m: Words, fighter: int, was: int) -> bool:
    """Whether it has gone out, come back, or overflowed a counter."""
    return (was ^ m[k.WORD + fighter]) & m[k.WATCHED + fighter] != 0


@called
def tend(m: Words, fighter: int, directory: int) -> None:
    for block in range(m[k.FIGHTERS] + 63 >> 6):
        partners = m[k.PARTNERS + 8 * fighter + block]
        while partners:
            partner, partners = 64 * block + lowest_bit(partners), partners & partners - 1
            ways = ways_on(m, directory, fighter, partner)
            if _changes_nothing(m, ways):
                # The usual case. As a branch, it lets the processor run ahead of the look-up.
                m[k.STREAM] = advanced(m[k.STREAM])
                continue
            first, second = m[k.WORD + fighter], m[k.WORD + partner]
            _apply_pair(m, ways, fighter, partner)
            if _upset(m, fighter, first) | _upset(m, partner, second):
                check_overflow(m, m[k.KIND + fighter], m[k.WORD + fighter])
                check_overflow(m, m[k.KIND + partner], m[k.WORD + partner])
                count_standing(m)


@called
def _settle(m: Words, actor: int, fighter: int, was: int) -> None:
    """After the actor's step has upset a fighter."""
    check_overflow(m, m[k.KIND + fighter], m[k.WORD + fighter])
    if not m[k.WORD + fighter] & ~was & k.OUT:
        count_standing(m)
    else:
        _fall(m, fighter)
        m[k.DROPS + actor] += m[k.SIDE + fighter] != m[k.SIDE + actor]
        tend(m, fighter, m[m[k.KIND + fighter] + k.TEND_OUT])
        if fighter != actor:
            retire(m, fighter)


@inlined
def run_pair(m: Words, ways: int, actor: int, target: int) -> int:
    first, second = m[k.WORD + actor], m[k.WORD + target]
    outcome = _apply_pair(m, ways, actor, target)
    if _upset(m, actor, first):
        _settle(m, actor, actor, first)
    if _upset(m, target, second):
        _settle(m, actor, target, second)
    return outcome


@inlined
def run_alone(m: Words, slot: int, fighter: int) -> int:
    was = m[k.WORD + fighter]
    outcome = drawn_alone(m, lone_ways(m, slot, was))
    m[k.WORD + fighter] = was + m[outcome + k.ACTOR_DELTA]
    if _upset(m, fighter, was):
        _settle(m, fighter, fighter, was)
    return outcome


@inlined
def quietly(m: Words, slot: int, fighter: int, word: int) -> int:
    """The word after the start or end of a turn; -1 if more can happen there."""
    ways = lone_ways(m, slot, word)
    word += m[m[ways + k.FIRST] + k.ACTOR_DELTA]
    quiet = m[ways + k.COUNT] == 1 and not m[m[ways + k.FIRST] + k.TURN]
    return word if quiet and not word & m[k.WATCHED + fighter] else -1


@inlined
def end_round(m: Words, fighter: int) -> None:
    """RESTING has one more than a key with which the round's end left the fighter as it was."""
    kind, word = m[k.KIND + fighter], m[k.WORD + fighter]
    if m[k.RESTING + fighter] != key_of(m, kind + k.END_ROUND, word) + 1:
        _end_round(m, fighter)


@called
def _end_round(m: Words, fighter: int) -> None:
    kind, word = m[k.KIND + fighter], m[k.WORD + fighter]
    if sits_out_round(m, kind, word):
        m[k.RESTING + fighter] = key_of(m, kind + k.END_ROUND, word) + 1
    else:
        run_alone(m, kind + k.END_ROUND, fighter)


@inlined
def queue_again(m: Words, fighter: int, turn: int) -> None:
    if turn & k.AGAIN:
        m[k.QUEUED] = min(m[k.QUEUED] + 1, m[k.FIGHTERS] * k.TURNS_PER_ROUND + 1)
        m[m[k.QUEUE] + m[k.QUEUED] - 1], m[k.USUAL_ROUND] = fighter | k.ANOTHER_GO, 0
