"""Reading the fixtures, and putting a character in a form that is short to compare."""

from pathlib import Path

from fracas.files.characters import read_characters

FIXTURES = Path(__file__).parent / "fixtures"
FIGURES = ("power_level", "dodge", "parry", "fortitude", "toughness", "will", "initiative")


def fixture(name):
    return (FIXTURES / name).read_text(encoding="utf-8")


def read(text):
    return read_characters(text.encode(), "Pasted")


def totals(found):
    return [found.game.totals(sheet) for sheet in found.sheets]


def notes(found, kind):
    return "\n".join(note.text for note in found.notes if note.kind == kind)


def figures(character):
    return tuple(character.get(name) for name in FIGURES)


def attacks(character):
    """Each as "Name +8 ranged damage 5 multiattack", leaving out what is usual."""
    return [_attack(attack) for attack in character["attacks"]]


def _attack(attack):
    usual = attack["resisted_by"] == "toughness"
    words = [
        attack["name"],
        "bonus" in attack and f"{attack['bonus']:+}",
        attack["range"] != "close" and attack["range"],
        attack.get("area"),
        attack.get("cumulative") and "cumulative",
        f"{attack['effect']} {attack['rank']}",
        not usual and attack["resisted_by"],
        "/".join(attack.get("conditions", ())),
        attack.get("multiattack") and "multiattack",
        attack["critical"] != 20 and f"critical {attack['critical']}",
    ]
    return " ".join(filter(None, words))
