"""[W-71] What a caster's Path adds, by the spell, the place and the season."""

from collections.abc import Iterator, Mapping
from typing import Final

from fracas.names import folded
from fracas.systems.worlds.catalogue import PATHS, PathEntry
from fracas.systems.worlds.character.abilities import Ability
from fracas.systems.worlds.character.status import Fighter, Status
from fracas.systems.worlds.checks.situation import Term
from fracas.systems.worlds.hazards.environment import WEATHER

_EXTREMES: Final = {condition: least for condition, _, least in WEATHER.values()}
_OUTDONE_BY: Final = {"near iron": "touching iron"}
PATH_CONDITIONS: Final = {
    condition: f"{bonus:+} to cast, on the Path of the {name}."
    for name, path in PATHS.items()
    for condition, bonus in {**path.situations, **path.dealings}.items()
    if condition not in _EXTREMES
}


def _applies(status: Status, condition: str) -> bool:
    """Weather counts from the level at which it hurts."""
    if condition not in status.conditions:
        return False
    if condition in _EXTREMES:
        return all(o.rank >= _EXTREMES[condition] for o in status.ongoing if o.name == condition)
    return condition not in _OUTDONE_BY or _OUTDONE_BY[condition] not in status.conditions


def _in_force(fighter: Fighter, bonuses: Mapping[str, int]) -> list[Term]:
    return [(bonus, when) for when, bonus in bonuses.items() if _applies(fighter.status, when)]


def _followed(fighter: Fighter) -> list[PathEntry]:
    return [PATHS[power.path] for power in fighter.sheet.powers if power.path]


def path_terms(caster: Fighter, spell: Ability) -> Iterator[Term]:
    bonus, situations = spell.bonus, {folded(own.when): own.bonus for own in spell.situations}
    if spell.path:
        path = PATHS[spell.path]
        bonus += path.spells.get(spell.power, 0) + path.protective * bool(spell.entry.protects)
        situations = {**path.situations, **path.dealings, **situations}
    yield bonus, "Path"
    yield from _in_force(caster, situations)


def path_dealings(fighter: Fighter) -> list[Term]:
    return [term for path in _followed(fighter) for term in _in_force(fighter, path.dealings)]


def path_defences(fighter: Fighter, harms: frozenset[str]) -> list[Term]:
    defences = (each for path in _followed(fighter) for each in path.defences.items())
    return [(bonus, "Path") for harm, bonus in defences if harm in harms]
