"""Taking a turn. It follows `engine.turns` and `forecast.bout`."""

from fracas.forecast.tables.kernel import format as k
from fracas.forecast.tables.kernel.choosing import choose
from fracas.forecast.tables.kernel.native import (
    I,
    Words,
    advanced,
    below,
    called,
    hashed,
    holds,
    inlined,
    key_of,
    pair_ways,
    remember,
    scaled,
)
from fracas.forecast.tables.kernel.playing import (
    fall,
    foes_of,
    queue_again,
    retire,
    run_alone,
    run_pair,
    tend,
)


@inlined
def _act(m: Words, actor: int) -> None:
    kind, side = m[k.KIND + actor], m[k.SIDE + actor]
    for taken in range(k.MAX_ACTIONS if m[kind + k.SMART] else m[kind + k.PLAN_COUNT]):
        if m[kind + k.SMART]:
            directory, count = choose(m, actor, taken > 0)
        else:
            directory, count = m[kind + k.PLANS + k.DIRECTORY], 1
            m[k.CHOSEN] = m[foes_of(m, side) + below(m, m[k.FOE_COUNT + side])]
        turn = 0
        for place in range(count):
            if m[k.CHOSEN + place] == actor:
                outcome = run_alone(m, directory + m[k.ALONE], actor)
            else:
                outcome = run_pair(m, directory, actor, m[k.CHOSEN + place])
            turn, directory = turn | m[outcome + k.TURN], m[outcome + k.ONWARD]
            if not directory:
                break
        queue_again(m, actor, turn)
        if not count or m[k.STOP] or m[k.WORD + actor] & k.OUT:
            break


@inlined
def take_turn(m: Words, entry: int) -> None:
    fighter, again = entry & k.FIGHTER_BITS, entry & k.ANOTHER_GO
    kind, turn = m[k.KIND + fighter], 0
    fallen = m[k.WORD + fighter] & k.OUT != 0 and not entry & k.UNDER_WAY
    if fallen and again:
        return
    if entry == fighter and m[k.DEGREE + fighter]:
        tend(m, fighter, m[kind + k.TEND_START])
    if not entry & k.UNDER_WAY:
        start = k.WHILE_OUT if fallen else k.START_AGAIN if again else k.START
        turn = m[run_alone(m, kind + start, fighter) + k.TURN]
    if not fallen:
        queue_again(m, fighter, turn)
        if not turn & k.LOSE and not m[k.WORD + fighter] & k.OUT:
            if not m[k.STOP]:
                _act(m, fighter)
            if m[k.STOP]:
                return
        end = k.END_AGAIN if again else k.END
        queue_again(m, fighter, m[run_alone(m, kind + end, fighter) + k.TURN])
    if m[k.DEGREE + fighter] and not again:
        tend(m, fighter, m[kind + k.TEND_END])
    if fallen and m[k.WORD + fighter] & k.OUT:
        retire(m, fighter)


@inlined
def _turn_entry(m: Words, actor: int, slot: int, target: int) -> tuple[int, int, int]:
    """Where a fused turn belongs, and the two parts of its key."""
    first, second = (
        m[k.WORD + actor] & m[k.TURN_MASK + actor],
        key_of(m, slot + k.TARGET_PART, target),
    )
    return (
        k.TURN_MEMO + (hashed(slot, first, second) >> 20 - k.TURN_MEMO_BITS & -k.FUSED),
        first,
        second,
    )


@called
def _fuse(m: Words, actor: int, slot: int, target: int) -> bool:
    """Work out a plain turn as one entry. Outcomes that do more than hurt are marked UNUSUAL."""
    kind, word, attack, steady = m[k.KIND + actor], m[k.WORD + actor], 0, 0
    for part in (kind + k.START, slot, kind + k.END):
        ways = pair_ways(m, part, word, target if part == slot else 0, I(0))
        m[k.TURN_MASK + actor] |= m[part + k.MASK] | m[part + k.POOL]
        outcome = m[ways + k.FIRST]
        word += m[outcome + k.ACTOR_DELTA]
        if part == slot:
            attack, steady = ways, m[outcome + k.ACTOR_DELTA]
        elif m[ways + k.COUNT] > 1 or m[outcome + k.TURN]:
            return False
        if m[k.FAULT] or word & m[k.WATCHED + actor]:
            return False
    entry, first, second = _turn_entry(m, actor, slot, target)
    remember(m, entry, slot, first, second, word - m[k.WORD + actor])
    for index in range(k.FUSED_WAYS):
        outcome = m[attack + k.FIRST] + k.OUTCOME * min(index, m[attack + k.COUNT] - 1)
        plain = (
            m[outcome + k.ACTOR_DELTA] == steady
            and not m[outcome + k.NEW_TIES] | m[outcome + k.TURN]
        )
        alone = index < k.FUSED_WAYS - 1 or m[attack + k.COUNT] <= k.FUSED_WAYS
        m[entry + k.FUSED_LIMITS + index] = m[attack + k.LIMITS + index]
        m[entry + k.FUSED_TARGET + index] = (
            m[outcome + k.TARGET_DELTA] if plain and alone else k.UNUSUAL
        )
    return True


@inlined
def quick_turns(m: Words) -> None:
    """Play plain turns at one look-up each, until one needs `take_turn`, which gives the same."""
    stream, place, current = m[k.STREAM], m[k.NEXT], m[k.ROUND]
    last = m[k.MAX_ROUNDS] if m[k.USUAL_ROUND] else current
    while current <= last:
        actor = m[m[k.QUEUE] + place]
        if (
            actor > k.FIGHTER_BITS
            or m[k.DEGREE + actor] | m[k.WORD + actor] & k.OUT
            or not m[k.ATTACK + actor]
        ):
            break
        side, aimed = m[k.SIDE + actor], advanced(stream)
        target = m[foes_of(m, side) + (scaled(aimed, m[k.FOE_COUNT + side]) >> 32)]
        was, slot = m[k.WORD + target], m[k.ATTACK + actor] + m[k.PLACE + target]
        entry, first, second = _turn_entry(m, actor, slot, was)
        if not holds(m, entry, slot, first, second):
            if _fuse(m, actor, slot, was):
                continue
            break
        rolled, index = advanced(aimed), 0
        for limit in range(k.FUSED_WAYS - 1):
            index += scaled(rolled, I(1)) >= m[entry + k.FUSED_LIMITS + limit]
        after, word = (
            was + m[entry + k.FUSED_TARGET + index],
            m[k.WORD + actor] + m[entry + k.FUSED_ACTOR],
        )
        upset = after & m[k.WATCHED + target]
        if word & m[k.WATCHED + actor] or (upset and (upset != k.OUT or m[k.DEGREE + target])):
            break
        m[k.WORD + actor], m[k.WORD + target] = word, after
        stream, place = rolled, place + 1
        if upset:
            m[k.NEXT] = place
            m[k.DROPS + actor] += 1
            fall(m, target)
            if not m[k.STOP]:
                retire(m, target)
            place = m[k.NEXT]
            if m[k.STOP]:
                break
        wraps = place == m[k.QUEUED]
        place, current = 0 if wraps else place, current + wraps
    m[k.STREAM], m[k.ROUND] = stream, min(current, last)
    m[k.NEXT] = m[k.QUEUED] if current > last else place
