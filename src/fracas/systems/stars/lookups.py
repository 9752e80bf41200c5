"""The gear lists, to look up at the table."""

from fracas.engine import Report, Tool
from fracas.systems.stars.character.weapons import TRAINING
from fracas.systems.stars.data.gear import (
    ARMOR,
    ARMOR_CLASSES,
    DAMAGE,
    MEDIUM_ARMOR,
    WEAPONS,
    Code,
)


class Weapons(Tool):
    """List the weapons that have a name."""

    verb = "weapons"

    code: Code | None = None
    """Only those of this code."""

    def run(self) -> Report:
        rows = tuple(
            (
                name,
                f"{weapon.code} ({DAMAGE[weapon.code]})",
                weapon.range,
                ", ".join(weapon.traits),
                TRAINING.get(weapon.code, ""),
            )
            for name, weapon in WEAPONS.items()
            if self.code in (None, weapon.code)
        )
        columns = ("Weapon", "Code", "Range", "Traits", "Edge needed")
        return Report("Each Success deals the code's damage.", columns, rows, "S-11")


class Armor(Tool):
    """List the armour that has a name."""

    verb = "armor"

    def run(self) -> Report:
        rows = tuple((name, str(rating), ARMOR_CLASSES[rating]) for name, rating in ARMOR.items())
        summary = (
            f"A rating of {MEDIUM_ARMOR} or more needs Combat Training, "
            "and hampers Speed, stealth and athletics."
        )
        return Report(summary, ("Armor", "Rating", "Class"), rows, "S-36")
