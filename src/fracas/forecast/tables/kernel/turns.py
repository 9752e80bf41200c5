"""Taking a turn. It follows `engine.turns` and `forecast.bout`."""

from fracas.forecast.tables.kernel import format as k
from fracas.forecast.tables.kernel.choosing import choose
from fracas.forecast.tables.kernel.native import (
    I,
    Words,
    below,
    called,
    inlined,
)
from fracas.forecast.tables.kernel.playing import (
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
    for taken in range(k.MAX_ACTIONS):
        plan, count = choose(m, actor) if m[kind + k.SMART] else (I(0), I(0))
        last = not count
        if last and not taken and m[kind + k.HAS_PLAIN_PLAN]:
            plan, count = kind + k.PLANS, I(1)
            m[k.CHOSEN] = m[foes_of(m, side) + below(m, m[k.FOE_COUNT + side])]
        directory, turn = m[plan + k.DIRECTORY], 0
        for place in range(count):
            if m[k.CHOSEN + place] == actor:
                outcome = run_alone(m, directory + m[k.ALONE], actor)
            else:
                outcome = run_pair(m, directory, actor, m[k.CHOSEN + place])
            turn, directory = turn | m[outcome + k.TURN], m[outcome + k.ONWARD]
            if not directory:
                break
        queue_again(m, actor, turn)
        if last or m[k.STOP] or m[k.WORD + actor] & k.OUT:
            break


@called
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
