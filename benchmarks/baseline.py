"""The yardstick for speed: encounters/hero.yaml under plain tactics, as a bare Python loop.

It knows that one fight and no other rule. Run it alone with: baseline.py [FIGHTS]
"""

import random
import sys
import time

# By fighter. The first four are one side.
BONUS = (10, 12, 8, 14, 10, 11, 9, 13)
TO_HIT = (20, 22, 18, 24, 19, 21, 23, 17)
DAMAGE_DC = (25, 23, 27, 21, 25, 24, 26, 22)
TOUGHNESS = (10, 8, 12, 6, 11, 9, 7, 13)
INITIATIVE = (2, 5, 1, 6, 3, 4, 7, 0)
# A tied roll goes to the better Dodge, and no two are alike.
SPEED = tuple(bonus + dodge / 100 for bonus, dodge in zip(INITIATIVE, TO_HIT, strict=True))


def fight(chance) -> bool:
    """True if the first side wins. A d20 here runs from 0 to 19, which saves an addition."""
    rolls = [int(chance() * 20) + speed for speed in SPEED]
    order = sorted(range(8), key=rolls.__getitem__, reverse=True)
    first, second = [0, 1, 2, 3], [4, 5, 6, 7]
    toughness, reeling, standing = list(TOUGHNESS), [False] * 8, [True] * 8
    while True:
        for attacker in order:
            if not standing[attacker]:
                continue
            foes = second if attacker < 4 else first
            foe, face = foes[int(chance() * len(foes))], int(chance() * 20)
            margin = face + 1 + BONUS[attacker] - TO_HIT[foe]
            if face == 19:
                dc = DAMAGE_DC[attacker] + (5 if margin >= 0 else 0)
            elif face and margin >= 0:
                dc = DAMAGE_DC[attacker]
            else:
                continue
            face = int(chance() * 20)
            failure = dc - toughness[foe] - (25 if face == 19 else face + 1)
            if failure <= 0:
                continue
            toughness[foe] -= 1
            if failure <= 10:
                continue
            if failure <= 15 and not reeling[foe]:
                reeling[foe] = True
                continue
            standing[foe] = False
            foes.remove(foe)
            if not foes:
                return foes is second


def run(fights: int) -> tuple[float, float]:
    """The first side's share of wins, and fights for each second of processor time."""
    chance, start = random.Random(1).random, time.process_time()
    wins = sum(fight(chance) for _ in range(fights))
    return wins / fights, fights / (time.process_time() - start)


if __name__ == "__main__":
    share, rate = run(int(sys.argv[1]) if len(sys.argv) > 1 else 40_000)
    print(f"The first side wins {share:.1%}, at {rate:,.0f} fights a second.")
