"""A sheet in figures: its card, its totals and the ranks that are off the scale."""

from typing import Any

from fracas.systems.blues.character.sheet import ATTRIBUTES, Sheet
from fracas.systems.blues.checks.points import powers_of
from fracas.systems.blues.data.benchmarks import TOP_RANK


def summary(sheet: Sheet) -> list[tuple[str, str]]:
    """The difficulty of hitting it in each way, and its best protection."""
    best = max(sheet.protection, sheet.force_field, *(value for value, _ in sheet.gear_protection))
    defences = ("Melee", sheet.prowess), ("Ranged", sheet.agility), ("Mental", sheet.willpower)
    return [*((way, str(8 + rank)) for way, rank in defences), ("Protection", str(best))]


def totals(sheet: Sheet) -> dict[str, Any]:
    data = sheet.model_dump(mode="json", exclude_none=True)
    data["endurance"] = sheet.full_endurance
    for written, attack in zip(data["attacks"], sheet.attacks, strict=True):
        written["range"] = "ranged" if attack.ranged else "close"
        if attack.listed_rank is not None:
            written["rank"] = attack.listed_rank
    return data


def problems(sheet: Sheet) -> list[str]:
    """[BB-04] Ranks run from 1 to 14."""
    ranks = {name.title(): getattr(sheet, name) for name in ATTRIBUTES} | powers_of(sheet)
    return [
        f"{name} is {rank}, and ranks run from 1 to {TOP_RANK}."
        for name, rank in ranks.items()
        if not 1 <= rank <= TOP_RANK
    ]
