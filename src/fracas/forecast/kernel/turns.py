"""Taking a turn. It follows `engine.play.turns` and `forecast.playout`."""

from fracas.forecast.kernel import format as k
from fracas.forecast.kernel.choosing import choose
from fracas.forecast.kernel.native import (
    I,
    Words,
    below,
    called,
    inlined,
)
from fracas.forecast.kernel.outlook import end_quietly, is_done, outlook, start_quietly
from fracas.forecast.kernel.playing import (
    foes_of,
    queue_again,
    retire,
    run_alone,
    run_pair,
    tend,
    ways_on,
)


@inlined
def _act(m: Words, actor: int, entry: int) -> int:
    """Act, from the actor's outlook. Gives its outlook afterwards, or 0 if that is not known."""
    kind, side = m[k.KIND + actor], m[k.SIDE + actor]
    for taken in range(k.MAX_ACTIONS):
        plan, count, ways = choose(m, actor, entry)
        last = not count
        if last and not taken and m[kind + k.HAS_PLAIN_PLAN]:
            plan, count = kind + k.PLANS, I(1)
            m[k.CHOSEN] = m[foes_of(m, side) + below(m, m[k.FOE_COUNT + side])]
        directory, turn = m[plan + k.DIRECTORY], 0
        for place in range(count):
            target = m[k.CHOSEN + place]
            if target == actor:
                outcome = run_alone(m, directory + m[k.ALONE], actor)
            else:
                ways = ways if ways else ways_on(m, directory, actor, target)
                outcome = run_pair(m, ways, actor, target)
            turn, directory, ways = turn | m[outcome + k.TURN], m[outcome + k.ONWARD], 0
            if not directory:
                break
        queue_again(m, actor, turn)
        if m[k.STOP] | m[k.WORD + actor] & k.OUT:
            break
        entry = outlook(m, actor)
        if last | is_done(m, actor, entry):
            return entry
    return 0


@called
def take_turn(m: Words, queued: int) -> None:
    fighter, again = queued & k.FIGHTER_BITS, queued & k.ANOTHER_GO
    kind, turn, entry = m[k.KIND + fighter], 0, 0
    fallen = m[k.WORD + fighter] & k.OUT != 0 and not queued & k.UNDER_WAY
    if fallen and again:
        return
    if queued == fighter:
        if m[k.DEGREE + fighter]:
            tend(m, fighter, m[kind + k.TEND_START])
        entry = 0 if fallen else start_quietly(m, fighter)
    if not entry and not queued & k.UNDER_WAY:
        start = k.WHILE_OUT if fallen else k.START_AGAIN if again else k.START
        turn = m[run_alone(m, kind + start, fighter) + k.TURN]
    if not fallen:
        queue_again(m, fighter, turn)
        if not turn & k.LOSE and not m[k.WORD + fighter] & k.OUT:
            if not m[k.STOP]:
                entry = _act(m, fighter, entry if entry else outlook(m, fighter))
            if m[k.STOP]:
                return
        if again or not entry or not end_quietly(m, fighter, entry):
            end = k.END_AGAIN if again else k.END
            queue_again(m, fighter, m[run_alone(m, kind + end, fighter) + k.TURN])
    if m[k.DEGREE + fighter] and not again:
        tend(m, fighter, m[kind + k.TEND_END])
    if fallen and m[k.WORD + fighter] & k.OUT:
        retire(m, fighter)
