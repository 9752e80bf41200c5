"""Carrying what a fight did back to a character."""

from fracas.engine.play.fight import Fight
from fracas.engine.rules.ledger import Change
from fracas.engine.rules.sheet import Sheet
from fracas.errors import CommandError
from fracas.names import find, unknown
from fracas.wording import title_of


def carried(fight: Fight, sheet: Sheet, fighter: str) -> Change:
    """The sheet as the fighter of that name now stands."""
    name = find(fighter, fight.members)
    if name is None:
        raise CommandError(unknown("fighter", fighter, fight.members))
    change = fight.game.carried_back(sheet, fight.members[name].fighter)
    if change is None:
        raise CommandError(f"{fight.game.title} carries nothing from a fight to a character.")
    title = title_of(fight.title, fight.sides)
    return Change(change.sheet, change.what, change.why or f"carried back from {title}")


def is_fighter(fight: Fight, sheet: Sheet) -> bool:
    """True if the fighter of its name has this very sheet, but for what a fight changes."""
    member = fight.members.get(sheet.name)
    if member is None:
        return False
    return carried(fight, sheet, sheet.name).sheet == carried(fight, member.sheet, sheet.name).sheet
