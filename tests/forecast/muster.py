"""Seeded random fighters, typed as totals, for every game."""

import math
import random

import fracas

LEVELS = ["Pr", "Cm", "Cm", "Gd", "Gd"]


def hero(dice):
    defence, bonus = dice.randint(5, 11), dice.randint(5, 11)
    attack = {"bonus": bonus, "rank": 17 - bonus, "critical": dice.choice([19, 20, 20])}
    return {
        "dodge": defence,
        "parry": defence + dice.randint(-2, 2),
        "toughness": 14 - defence,
        "initiative": dice.randint(0, 6),
    }, attack | {"range": dice.choice(["close", "ranged"])}


def blues(dice):
    traits = "brawn", "agility", "reason", "perception", "willpower", "prowess", "accuracy"
    attack = {"rank": dice.randint(4, 7), "expertise": dice.random() < 0.3}
    sheet = {trait: dice.randint(3, 5) for trait in traits} | {"protection": dice.randint(0, 2)}
    return sheet, attack | {"range": dice.choice(["close", "ranged"])}


def rough_magic(dice):
    sheet = {trait: dice.randint(2, 4) for trait in ("agility", "brawn", "presence", "reason")}
    reach, skill = dice.choice([("close", "hand-to-hand"), ("ranged", "ranged")])
    sheet |= {"armor": dice.randint(0, 1), "skills": {skill: dice.choice(["skilled", "expertise"])}}
    return sheet, {"range": reach, "power_level": dice.randint(1, 3)}


def worlds(dice):
    traits = "brawling", "agility", "strength", "endurance", "perception"
    attack = dice.choice([{"material": "Ou"}, {"range": "ranged", "damage": "Gr"}])
    attack = attack | {"edge": dice.choice(["blunt", "sharp"])}
    return {trait: dice.choice(LEVELS) for trait in traits}, attack


def stars(dice):
    sheet = {"vigor": dice.randint(1, 3), "agility": dice.randint(1, 3)}
    sheet |= {"energy": dice.randint(5, 9), "armor": dice.randint(0, 1)}
    attack = {"code": dice.choice(["blue", "yellow", "yellow"])}
    return sheet, attack | {"range": dice.choice(["close", "ranged"])}


def snowballs(dice):
    sheet = {"aim": dice.randint(0, 3), "warmth": dice.randint(2, 6), "ducks": dice.randint(0, 1)}
    return sheet, {"size": dice.randint(1, 2)}


MAKERS = {
    "hero": hero,
    "blues": blues,
    "rough-magic": rough_magic,
    "worlds": worlds,
    "stars": stars,
    "snowballs": snowballs,
}
GAMES = list(MAKERS)


def fighters(game, seed, count):
    dice = random.Random(f"{game}/{seed}")
    made = (MAKERS[game](dice) for _ in range(count))
    return [sheet | {"attacks": [{"name": "Blow", **attack}]} for sheet, attack in made]


def encounter(game, first, second, **more):
    """Sides A and B. A fighter with no name is A1, A2 and so on."""
    sides = {
        side: [{"name": f"{side}{n}", **entry} for n, entry in enumerate(entries, 1)]
        for side, entries in (("A", first), ("B", second))
    }
    return fracas.load({"game": game, "sides": sides, **more})


def at_random(game, seed, first, second):
    made = fighters(game, seed, first + second)
    return encounter(game, made[:first], made[first:])


def mirrored(game, seed, count):
    made = fighters(game, seed, count)
    return encounter(game, made, made)


def four_errors(chance, fights):
    """Four standard errors of a share, and one fight for a chance near 0 or 1."""
    return 4 * math.sqrt(max(0, chance * (1 - chance)) / fights) + 1 / fights
