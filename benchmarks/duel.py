"""One d20 Hero duel under plain tactics, solved by Fracas or written directly in icepool.

`duel.py fracas` or `duel.py icepool` prints the seconds taken and the first fighter's chance.
"""

import json
import sys
import time
from functools import cache
from typing import NamedTuple

from icepool import Die, d20

import fracas
import fracas.systems.hero  # so that neither way is timed on its imports
from fracas import solve


class Duellist(NamedTuple):
    name: str
    defence: int
    toughness: int
    initiative: int
    bonus: int
    rank: int
    critical: int


FIRST, SECOND = Duellist("Menhir", 8, 12, 1, 8, 12, 20), Duellist("Bodkin", 12, 6, 7, 12, 8, 19)
FRESH, OUT = (0, False), (99, True)
"""A fighter's state is its penalty, and whether it is staggered."""
WON, LOST = (True, FRESH, OUT), (True, OUT, FRESH)


def in_fracas() -> float:
    def side(f: Duellist) -> list[dict]:
        attack = {"name": "Blow", "bonus": f.bonus, "rank": f.rank, "critical": f.critical}
        sheet = {"dodge": f.defence, "parry": f.defence, "toughness": f.toughness}
        return [{"name": f.name, "initiative": f.initiative, "attacks": [attack], **sheet}]

    duel = fracas.load({"game": "hero", "sides": {"A": side(FIRST), "B": side(SECOND)}})
    return solve(duel, tactics="plain").wins["A"]


@cache
def struck(attacker: Duellist, target: Duellist, state: tuple[int, bool]) -> Die:
    penalty, staggered = state

    def resist(face: int, dc: int) -> tuple[int, bool]:
        degrees = -((face + target.toughness - penalty - dc) // 5) - (face == 20)
        if degrees > 3 or (degrees == 3 and staggered):
            return OUT
        return (penalty + 1, staggered or degrees == 3) if degrees > 0 else state

    def attack(face: int) -> Die | tuple[int, bool]:
        beats = face + attacker.bonus >= 10 + target.defence
        if face == 1 or not (beats or face == 20):
            return state
        dc = 15 + attacker.rank + 5 * (beats and face >= attacker.critical)
        return d20.map(lambda face: resist(face, dc))

    return d20.map(attack).simplify()


def in_icepool() -> float:
    """Round by round, as `repeat="inf"` is far slower over this many states."""

    def turn(first_acts: bool, first: tuple, second: tuple) -> Die | tuple:
        if OUT in (first, second):
            return WON if second == OUT else LOST
        if first_acts:
            return struck(FIRST, SECOND, second).map(lambda s: (False, first, s), star=False)
        return struck(SECOND, FIRST, first).map(lambda s: (True, s, second), star=False)

    leads = d20 + FIRST.initiative > d20 + SECOND.initiative  # a tie goes to the better Dodge
    states, step = leads.map(lambda first_acts: (first_acts, FRESH, FRESH)), cache(turn)
    while 1 - states.probability(WON) - states.probability(LOST) > 1e-9:
        states = states.map(step, star=True, repeat=2)
    return float(states.probability(WON))


if __name__ == "__main__":
    way, began = {"fracas": in_fracas, "icepool": in_icepool}[sys.argv[1]], time.process_time()
    chance = way()
    print(json.dumps([time.process_time() - began, chance]))
