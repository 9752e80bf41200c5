"""The JSON of the hero-sheet web app, which stores its totals."""

from collections.abc import Iterable, Iterator
from typing import NamedTuple

from fracas.engine import Imported, Importer
from fracas.systems.hero.character.sheet import IMMUNE
from fracas.systems.hero.character.traits import ABILITIES, DEFENSES
from fracas.systems.hero.importers.draft import AIMED_WITH, Draft
from fracas.systems.hero.importers.effects import Described, described
from fracas.systems.hero.importers.tree import Tree, documents

_LACKS = "lack"


class _Power(NamedTuple):
    tree: Tree
    modifiers: tuple[str, ...]
    """Its own, and those of the powers that hold it."""
    held: bool


class HeroSheet(Importer):
    name = "hero-sheet JSON"

    def read(self, text: str) -> Iterator[Imported] | None:
        sheets = documents(text, "naming", "campaign")
        return None if sheets is None else map(_character, sheets)


def _character(sheet: Tree) -> Imported:
    draft = Draft()
    draft.name(sheet["naming"]["name"].text)
    _scores(draft, sheet)
    _skills(draft, sheet)
    for advantage in sheet["advantages"]:
        name, about = advantage["name"].text, advantage["description"].text
        subject = about.partition(":")[0].removeprefix(name) if about.startswith(name) else ""
        if name:
            draft.advantage(name + subject, advantage["ranks"].given)
    features = [item["feature"] for item in sheet["equipment"] if item["feature"]]
    found = (*_powers(sheet["powers"], (), False), *_powers(features, (), True))
    powers = {power.tree["hsid"].text or str(index): power for index, power in enumerate(found)}
    attacks = list(sheet["attacks"]["attackList"])
    for attack in attacks:
        power = powers.get(attack["powerHsid"].text)
        draft.attack(attack["name"].text, _attack(draft, attack, power))
    used = {attack["powerHsid"].text for attack in attacks}
    for hsid, power in powers.items():
        if hsid not in used:
            _passive(draft, power.tree)
    for item in sheet["equipment"]:
        if item["name"] and not item["feature"]:
            draft.keep(item["name"].text)
    if sheet["allies"]:
        draft.unread.append("Its sidekicks and minions are left out.")
    return draft.done()


def _scores(draft: Draft, sheet: Tree) -> None:
    numbers: dict[str, Tree] = {
        "power_level": sheet["campaign"]["powerLevel"],
        "victory_points": sheet["effortPoints"],
        "initiative": sheet["misc"]["initiative"] if sheet["misc"] else sheet["initiative"],
        **{name: sheet["abilities"][name]["ranks"] for name in ABILITIES},
        **{name: sheet["defenses"][name]["ranks"] for name in DEFENSES},
    }
    for name, number in numbers.items():
        lacking = _LACKS in (number.text, sheet["abilities"][name]["entered"].text)
        if lacking and name in ABILITIES:
            draft.absent(name)
        elif lacking and name in ("fortitude", "will"):
            draft.fields[name] = IMMUNE
        elif not lacking and number.given is not None:
            draft.fields.setdefault(name, number.given)


def _skills(draft: Draft, sheet: Tree) -> None:
    for skill in sheet["skills"]["skillList"]:
        name, ranks = skill["name"].text, skill["ranks"].number
        if not name.endswith("combat"):
            effects = sheet["activeEffects"][f"skills.skillList@{name}"]
            ranks += sum(e["value"].number for e in effects if e["isActive"].value is not False)
            if ranks:
                draft.skill(
                    ": ".join(filter(None, (name.capitalize(), skill["specialization"].text))),
                    ranks,
                )
        elif ranks and not skill["attackHsid"]:  # a linked one is in its attack's adjustment
            draft.unread.append(f"{name.title()} {ranks} is linked to no attack, and adds to none.")


def _powers(trees: Iterable[Tree], inherited: tuple[str, ...], held: bool) -> Iterator[_Power]:
    for tree in trees:
        own = (
            f"{one['optionName'].text or one['modifierName'].text} {one['ranks'].text}"
            for one in (*tree["extras"], *tree["flaws"])
        )
        modifiers = (*inherited, *own)[:50]
        if tree["subpowers"]:
            yield from _powers(tree["subpowers"], modifiers, held)
        else:
            yield _Power(tree, modifiers, held)


def _attack(draft: Draft, attack: Tree, power: _Power | None) -> Described:
    kind, reach = attack["effectType"].text or "damage", attack["range"].text or "close"
    stated: Described = {}
    if power:
        # Its conditions and resistance are only in the words that the player typed.
        typed = described(f"{kind} 0, {power.tree['description'].text}")
        stated = {k: typed[k] for k in ("conditions", "resisted_by", "weakens") if k in typed}
        stated |= described(", ".join((f"{kind} {attack['ranks'].number}", *power.modifiers)))
        stated["weapon"] = power.held
    if stated.get("area") and attack["scope"].text == "singleTarget":
        draft.assumed.append(
            f"{attack['name'].text} has its power's area, though listed as single."
        )
    elif attack["scope"].text == "area":
        stated.setdefault("area", "unstated")
    stated |= {"effect": kind, "range": reach, "rank": attack["ranks"].given}
    if attack["isStrengthBased"] or attack["updater"].text.startswith(("Unarmed", "Thrown")):
        stated |= {"rank": None, "plus": attack["ranks"].number}
    if reach in AIMED_WITH:
        stated["bonus"] = draft.score(AIMED_WITH[reach]) + attack["attackCheckAdjustment"].number
    return stated


def _passive(draft: Draft, power: Tree) -> None:
    effect = f"{power['option'].text or power['effect'].text} {power['ranks'].text}"
    name = power["name"].text
    draft.power(f"{effect} ({power['description'].text})", name)
