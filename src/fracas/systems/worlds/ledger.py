"""The campaign ledger: chapters, recovery and new gear, written onto the characters."""

from collections import Counter
from typing import Any, Literal, Self

from pydantic import model_validator

from fracas.engine import Change, LedgerTool, Model
from fracas.errors import CommandError, InputError
from fracas.systems.worlds.body import body
from fracas.systems.worlds.chapter import Deeds, Events, Solo
from fracas.systems.worlds.costs import climb, cost
from fracas.systems.worlds.gear import Gear, GearName, item
from fracas.systems.worlds.harm import is_dead
from fracas.systems.worlds.levels import level
from fracas.systems.worlds.sheet import Points, Sheet
from fracas.systems.worlds.status import Fighter, Status

PAYMENTS = {
    "resourcefulness": "bought with Resourcefulness [W-55]",
    "building": "built [W-60]",
    "nothing": "found or given",
}


def _with(sheet: Sheet, **fields: Any) -> Sheet:
    """A stated `cost` is dropped, since it would go stale."""
    try:
        return Sheet.read(sheet.written() | fields | {"cost": None})
    except InputError as error:
        raise CommandError(f"{sheet.name}: {error}") from None


def _budgeted(sheet: Sheet) -> Sheet:
    """[W-42] A character without a budget is taken to have begun with what it costs."""
    return sheet if sheet.budget is not None else _with(sheet, budget=max(0, cost(sheet)))


def unused(sheet: Sheet) -> int:
    """Below zero for a character that has overspent."""
    return (_budgeted(sheet).budget or 0) + sheet.earned - cost(sheet)


def _afford(sheet: Sheet, points: int, what: str) -> Sheet:
    if points > unused(sheet):
        has = f"{sheet.name} has {max(0, unused(sheet)):,} unused Character Points"
        raise CommandError(f"{has}, and {what} would cost {points:,}. [W-42]")
    return _budgeted(sheet)


def opening(sheet: Sheet) -> Status:
    """How it starts a fight: as the last one left it, but on its feet."""
    status = Status(
        health=sheet.full_health,
        story_spent=min(sheet.story_spent, sheet.full_story_points),
        lost_levels=tuple(sorted(sheet.lost_levels)),
    )
    full = body(Fighter(sheet, status)).full_health if sheet.lost_levels else sheet.full_health
    status = status.but(health=max(1, full - sheet.wounds))
    return status.gaining("disgraced") if sheet.disgraced else status


def carried_back(sheet: Sheet, fighter: Fighter) -> Change:
    """It replaces what the sheet had, so carrying a fight back twice does no more than once."""
    status = fighter.status
    if is_dead(status):
        return Change(sheet, "Dead. Its sheet is left as it was")
    wounds = max(0, body(fighter).full_health - status.health)
    after = _with(
        sheet, wounds=wounds, story_spent=status.story_spent, lost_levels=status.lost_levels
    )
    lost = Counter(status.lost_levels)
    words = [f"{wounds:,} Health Points lost", f"{status.story_spent:,} Story Points spent"]
    words += [f"{trait.title()} down {count}" for trait, count in lost.items()]
    words += ["revived to 1 Health Point"] * (status.health <= 0)
    return Change(after, ", ".join(words))


class Part(Deeds, Solo):
    """One character's part in a chapter."""

    falls: bool = False
    """At 5 to 8 levels under Dreadful, it plays on as a fallen hero."""


class EndChapter(Events, LedgerTool):
    """End a chapter: split the team's Character Points, and move each Reputation."""

    verb = "chapter"
    each = Part

    def change(self, sheet: Sheet, own: Part, party: int) -> Change:
        total = sum(points for _, points in self.team_items())
        award = total // party + sum(points for _, points in own.solo_items())
        paid, drained = _awarded(_budgeted(sheet), award)
        after, standing = _reputed(paid, own)
        what = f"{award:+,} Character Points, leaving {unused(after):,} unused"
        what += f" and {drained:,} Story Points fewer" * bool(drained)
        team = ", ".join(f"{name} ({points:+,})" for name, points in self.team_items())
        why = [team + f", making {total:+,} split {party} ways" * (party > 1)] if team else []
        why += (f"{name} ({points:+})" for name, points in own.solo_items())
        why += (f"Reputation for {name} ({levels:+})" for name, levels in own.levels())
        return Change(
            _with(after, chapters=sheet.chapters + 1), f"{what}. {standing}", "; ".join(why)
        )


def _awarded(sheet: Sheet, award: int) -> tuple[Sheet, int]:
    """[W-51] A loss takes unused points, then Story Points (whose count is given), and no more."""
    gain = max(award, -max(0, unused(sheet)))
    drained = min(gain - award, max(0, sheet.full_story_points - sheet.story_spent))
    return _with(
        sheet, earned=sheet.earned + gain, story_spent=sheet.story_spent + drained
    ), drained


def _reputed(sheet: Sheet, own: Part) -> tuple[Sheet, str]:
    """[W-52] [W-53] Disgrace lasts one chapter. Falling and redemption both cost the contacts."""
    now = own.standing(sheet.reputation, sheet.evil, sheet.atoning)
    if now.evil and not sheet.evil:
        if not own.falls:
            return _with(
                sheet, reputation="Dr", disgraced=True
            ), f"{now.words}, if you choose `falls`"
        now = now._replace(words=f"Fallen: Evil Reputation {level(now.rank, True)}, no contacts")
    after = _with(
        sheet,
        reputation=level(now.rank),
        evil=now.evil,
        disgraced=now.disgraced,
        atoning=now.spare,
        contacts=sheet.contacts if now.evil == sheet.evil else (),
    )
    return after, now.words


class Recovery(Model):
    story_points: Points = 0
    """Spent ones to buy back, at one Character Point each."""
    healed: bool = False
    """Time enough has passed for all its Health Points and lost levels to return."""


class Recover(LedgerTool):
    """Between chapters: buy back Story Points, and heal."""

    verb = "recover"
    each = Recovery

    def change(self, sheet: Sheet, own: Recovery, party: int) -> Change:
        """[W-44] Story Points never pass their starting number."""
        words, count = [], own.story_points
        if count > sheet.story_spent:
            spent = f"{sheet.name} has spent {sheet.story_spent:,} Story Points"
            raise CommandError(f"{spent}, and can buy back no more than that. [W-44]")
        if count:
            sheet = _afford(sheet, count, "those Story Points")
            sheet = _with(sheet, earned=sheet.earned - count, story_spent=sheet.story_spent - count)
            words.append(f"Bought {count:,} Story Points, leaving {unused(sheet):,} points unused")
        if own.healed and (sheet.wounds or sheet.lost_levels):
            sheet = _with(sheet, wounds=0, lost_levels=())
            words.append("Healed in full")
        state = f"{sheet.wounds:,} Health Points lost, {sheet.story_spent:,} Story Points spent"
        return Change(sheet, ". ".join(words) or f"No change: {state}")


class Acquire(LedgerTool):
    """Give each character a piece of gear, from the book or of your own design."""

    verb = "gear"

    item: GearName | None = None
    """From the book."""
    design: Gear | None = None
    """Or one of your own. Its Price is worked out."""
    paid: Literal["points", "resourcefulness", "building", "nothing"] = "points"
    """For Resourcefulness or building, first roll `buy` or `build` at the table."""

    @model_validator(mode="after")
    def _names_one_thing(self) -> Self:
        if bool(self.item) == bool(self.design):
            raise ValueError("Give either an `item` from the book or a `design` of your own.")
        return self

    def change(self, sheet: Sheet, own: Model, party: int) -> Change:
        """[W-46] [W-55] [W-60] Only gear that is paid for in points counts against the budget."""
        gear = self.design or item(self.item or "")
        what = f"Gained {gear.name}, Price {level(gear.price_rank, long=True)}"
        if self.design:
            held: dict[str, Any] = {"designs": (*sheet.designs, self.design)}
        else:
            held = {"gear": (*sheet.gear, self.item)}
        if self.paid != "points":
            after = _with(sheet, **held, acquired=(*sheet.acquired, gear.name))
            return Change(after, what, PAYMENTS[self.paid])
        points = climb(gear.price_rank)
        after = _with(_afford(sheet, points, gear.name), **held)
        return Change(after, what, f"{points:,} Character Points, leaving {unused(after):,} unused")
