"""Actors of Foundry VTT's mutants-and-masterminds-3e system, whose keys are French."""

from collections.abc import Iterator

from fracas.engine import Imported, Importer
from fracas.errors import InputError
from fracas.systems.hero.character.traits import BASED_ON, Advantage, titled
from fracas.systems.hero.importers.draft import AIMED_WITH, Draft
from fracas.systems.hero.importers.foundry_actor import (
    ABILITY_KEYS,
    COMBAT_KEYS,
    DEFENSE_KEYS,
    SKILL_KEYS,
    Actor,
)
from fracas.systems.hero.importers.foundry_attacks import Power, read_attacks, skill_total
from fracas.systems.hero.importers.tree import Tree, documents
from fracas.systems.hero.importers.words import one_line


class Foundry(Importer):
    name = "Foundry actor"

    def read(self, text: str) -> Iterator[Imported] | None:
        actors = documents(text, "system", "caracteristique")
        return None if actors is None else map(_character, actors)


def _character(tree: Tree) -> Imported:
    if tree["type"].word not in ("personnage", "") or not tree["system"]["caracteristique"]:
        shown = one_line(tree["name"].text, 80) or "This"
        raise InputError.at(tree.path, f"{shown} is no character. Export a character's actor.")
    actor, draft = Actor(tree), Draft()
    draft.name(tree["name"].text)
    for field, key in (("power_level", "puissance"), ("victory_points", "heroisme")):
        if (value := actor.system[key].given) is not None:
            draft.fields[field] = value
    _scores(draft, actor)
    _skills(draft, actor)
    for item in actor.of_type("talent"):
        draft.advantage(item["name"].text, actor.rank(item))
    powers = {
        key: Power.of(actor, item)
        for key, item in actor.items.items()
        if item["type"].word == "pouvoir"
    }
    _without_doubling(draft, actor)
    used = read_attacks(draft, actor, powers)
    for key, power in powers.items():
        if key not in used:
            draft.power(power.text, power.name, alternate=power.alternate)
    for item in actor.items.values():
        if item["type"].word not in ("talent", "pouvoir"):
            draft.keep(item["name"].text)
    _unattached(draft)
    _name_leftovers(draft, actor)
    return draft.done()


def _scores(draft: Draft, actor: Actor) -> None:
    for key, ability in ABILITY_KEYS.items():
        score = actor.system["caracteristique"][key]
        if score["absente"]:
            draft.absent(ability)
        elif score.value is not None:
            draft.fields[ability] = actor.total(f"caracteristique.{key}")
    for key, defense in DEFENSE_KEYS.items():
        if actor.system["defense"][key].value is not None:
            total = actor.total(f"defense.{key}", draft.score(BASED_ON[defense]))
            draft.fields.setdefault(defense, total)
    draft.fields["initiative"] = actor.total("initiative", draft.score("agility"))


def _skills(draft: Draft, actor: Actor) -> None:
    skills = actor.system["competence"]
    for key, name in SKILL_KEYS.items():
        ability = draft.score(BASED_ON[name])
        if (total := actor.total(f"competence.{key}", ability)) != ability:
            draft.skill(name, total=total)
    for field in skills["expertise"]["list"]:
        ranks = field["rang"].number + field["autre"].number
        draft.skill(f"Expertise: {field['label'].text}", ranks)
    for key, reach in COMBAT_KEYS.items():
        for skill in skills[key]["list"]:
            total = skill_total(draft, actor, key, skill.path[-1])
            draft.combat[reach][skill["label"].text] = total - draft.score(AIMED_WITH[reach])


def _without_doubling(draft: Draft, actor: Actor) -> None:
    """Close and Ranged Attack may reach the skills as effects; `Draft.bonus` adds them too."""
    knacks = (Advantage.CLOSE_ATTACK, Advantage.RANGED_ATTACK)
    for (key, reach), knack in zip(COMBAT_KEYS.items(), knacks, strict=True):
        twice = min(draft.advantages.get(knack, 0), actor.total(f"competence.{key}"))
        draft.combat[reach] = {name: n - twice for name, n in draft.combat[reach].items()}


def _unattached(draft: Draft) -> None:
    """An item changes Foundry's sums only through an effect, which people often leave off."""
    roll = draft.advantages.get(Advantage.DEFENSIVE_ROLL, 0)
    quickness = 4 * draft.advantages.get(Advantage.IMPROVED_INITIATIVE, 0)
    for trait, ability, owed, source in (
        ("toughness", "stamina", draft.protection, "Protection"),
        ("toughness", "stamina", roll, Advantage.DEFENSIVE_ROLL),
        ("initiative", "agility", quickness, Advantage.IMPROVED_INITIATIVE),
    ):
        counted = draft.protection if source is Advantage.DEFENSIVE_ROLL else 0
        if owed and draft.fields.get(trait) == draft.score(ability) + counted:
            draft.fields[trait] += owed
            draft.assumed.append(
                f"{source} adds {owed} to {titled(trait)}; Foundry's sum leaves it out."
            )


def _name_leftovers(draft: Draft, actor: Actor) -> None:
    draft.name_idle_skills()
    if keys := [key for key in actor.unknown if key and "strategie" not in key]:
        draft.unread.append(f"Active effects on: {one_line(', '.join(keys), 300)}.")
    if actor.system["blessure"] or any(effect["statuses"] for effect in actor.tree["effects"]):
        draft.unread.append("Its injuries and conditions are left out. Put them in the encounter.")
