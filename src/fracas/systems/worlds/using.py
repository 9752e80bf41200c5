"""Using a power, a spell or a vehicle on oneself or a friend, and ending it."""

from dataclasses import dataclass, replace
from typing import Final, Self

from pydantic import Field

from fracas.engine import (
    ACTOR,
    ROUND_SECONDS,
    TARGET,
    Action,
    Aim,
    AnyStep,
    Effect,
    Link,
    Model,
    Name,
    Role,
    duration,
)
from fracas.errors import CommandError
from fracas.names import choose, find, folded
from fracas.systems.worlds.abilities import BOOST, Ability, in_use
from fracas.systems.worlds.body import SHRUNK, Body, body, reshaped, usual
from fracas.systems.worlds.catalogue import POWERS
from fracas.systems.worlds.combat import Purloining
from fracas.systems.worlds.economy import acting, determined, standing_still
from fracas.systems.worlds.harm import fallen
from fracas.systems.worlds.healing import laying_on_hands
from fracas.systems.worlds.invoking import Invoke
from fracas.systems.worlds.levels import CM, PHYSICAL, WK, Trait, level, value
from fracas.systems.worlds.magic import HOLDING, TAPPING, Cast, dropped, duration_of, maintaining
from fracas.systems.worlds.measures import SCALES, metres, rank_covering
from fracas.systems.worlds.sheet import Sheet
from fracas.systems.worlds.situation import side
from fracas.systems.worlds.status import PHASED, STUNNED, UNCONSCIOUS, Active, Scene
from fracas.systems.worlds.trials import BEST, PASS_OR_FAIL, Lasting, Rolling, Trial, challenge

FORMS: Final = ("Shapeshift", "Alternate Form", "Control Size")
LINGERING: Final = "stuck on: "
_QUICK: Final = {
    "Alternate Form": "Instant Transformation",
    "Control Size": "Instant Grow / Shrink",
}
_SHARED_BY: Final = {
    "Invisibility": "Make Others Invisible",
    "Control Phase": "Phase Others",
    "Mental Armor": "Extended Mental Armor",
}
_TOUCHES: Final = ("Heal", "Teleport", "Interdimensional Travel")


def usable(now: Body) -> dict[str, Ability]:
    """Its powers and spells, but for plain attacks and those that come on with a vehicle."""
    return {
        ability.name: ability
        for ability in reversed(now.known)
        if ability.power in POWERS
        and (ability.entry.attack is None or ability.entry.switch or ability.entry.creatures)
        and not (ability.gear and ability.needs != ability.entry.switch)
    }


def _passive(ability: Ability) -> bool:
    """Whether it works by being there, with no action."""
    entry = ability.entry
    bodily = entry.group in ("sense", "physical") and ability.power != "Heal"
    return bool(entry.protects) or bodily or ability.power in ("Speed", "Climb")


def _lasts(ability: Ability) -> bool:
    """Whether it stays on once used, as against doing its work there and then."""
    return bool(ability.entry.switch or (ability.source and _passive(ability)))


def _reach(ability: Ability, rank: int) -> str:
    """[W-88] [W-89] What a power's level comes to."""
    if ability.entry.creatures:
        traits = ", ".join(f"{trait}: {level(rank)}" for trait in PHYSICAL)
        made = f"{{name: Creature, {traits}, perception: Pr, intelligence: Pr}}"
        return f"can raise a creature: add SIDE {made}"
    volume = value(rank) * SCALES["Volume"].per_point
    return {
        "Jump": f"can leap {metres(rank):,} m",
        "Teleport": f"can cross {metres(rank):,} m",
        "FTL Travel": f"travels at {10 * value(rank):,} times the speed of light",
        "Interdimensional Travel": f"can reach {value(rank):,} places, with as many passengers",
        "Control Earth": f"can shape {volume:,} m3 from {metres(rank):,} m away",
        "Control Water": f"can shape {volume:,} m3 from {metres(rank):,} m away",
    }.get(ability.power, "")


@dataclass(frozen=True)
class Work(Effect[Scene]):
    """What a power does for its user, or for the friend that is named."""

    ability: Ability
    rank: int

    def cast_at(self, rank: int, result: int) -> AnyStep:
        return replace(self, rank=rank)

    def apply(self, scene: Scene) -> Scene:
        ability, who = self.ability, ACTOR if scene.other is None else TARGET
        if ability.power == "Heal":
            return laying_on_hands(scene, who, self.rank)
        if _lasts(ability) or (who is TARGET and ability.power in _SHARED_BY):
            return self._turned_on(scene, who)
        if ability.power in ("Jump", "Teleport") and scene.distance:
            reason = f"{ability.name} reaches {metres(self.rank):,} m."
            scene.require(scene.distance <= metres(self.rank), "W-89", reason)
            scene = scene.moving(ACTOR, scene.distance) if who is ACTOR else scene
        if ability.power == "Teleport" and who is TARGET:
            trip = rank_covering(scene.distance, "Distance") if scene.distance else self.rank
            return scene.followed_by(Arrive(trip))
        if reach := _reach(ability, self.rank):
            return scene.noting(ACTOR, "W-88" if ability.entry.creatures else "W-89", reach)
        return scene if ability.source else scene.followed_by(Exercise(ability))

    def _turned_on(self, scene: Scene, who: Role) -> Scene:
        ability, fighter = self.ability, scene.fighter(who)
        name, seconds = ability.switch or folded(ability.name), self._seconds()
        if seconds == 0:
            return scene.noting(ACTOR, "W-72", "the spell lasts only a heartbeat")
        shared = who is TARGET and ability.power == "Mental Armor" and not ability.source
        status = fighter.status
        if ability.source or who is TARGET or ability.power in FORMS:
            status = status.activating(Active(name, ability.power, self.rank - shared, ability.of))
        kept_up = ability.source in ("within", "purloined")
        if kept_up and who is TARGET:
            status = status.gaining(name, cause=HOLDING + name)
            scene = scene.linking(ACTOR, Link(HOLDING + name))
        elif seconds and not kept_up:
            # The user's own clock also ticks at the end of this turn.
            status = status.timed(name, seconds + ROUND_SECONDS * (who is ACTOR))
        else:
            status = status.suffering(PHASED, CM) if name == PHASED else status.gaining(name)
        flaw = ability.limited("Side Effect")
        if flaw and flaw.form == "lingers":  # [W-91]
            status = status.timed(LINGERING + name, value(self.rank) * ROUND_SECONDS)
        status = reshaped(fighter, status)
        scene.require(status.health > 0 or status.fallen, "W-86", "It is too hurt for that body.")
        scene = scene.with_status(who, status if status.health > 0 else fallen(status))
        if ability.source:
            lasts = f"for {duration(seconds)}" if seconds else "until it is dismissed"
            scene = scene.noting(who, "W-72", f"has {ability.name} at {level(self.rank)} {lasts}")
        return maintaining(scene, ability, seconds) if kept_up else scene

    def _seconds(self) -> int | None:
        if self.ability.power == "Cleansing Light of Day":
            return (value(self.rank) - 1) * ROUND_SECONDS
        return duration_of(self.rank) if self.ability.source else None


@dataclass(frozen=True)
class Exercise(Rolling):
    """[W-69] A power with no numbers of its own is a level to roll."""

    ability: Ability

    def trial(self, scene: Scene) -> Trial:
        name = self.ability.name
        return Trial("W-69", side(scene, ACTOR, name, (self.ability.rank, name)), challenge(CM))

    def after(self, scene: Scene, result: int) -> Scene:
        return scene.called(PASS_OR_FAIL[result + BEST])


@dataclass(frozen=True)
class Arrive(Rolling):
    """[W-89] A teleporter's passenger checks Endurance against the distance."""

    trip: int

    def trial(self, scene: Scene) -> Trial:
        roll = side(scene, TARGET, "teleport shock", Trait.ENDURANCE, resisting=True)
        return Trial(
            "W-89", roll, challenge(self.trip), (*[STUNNED] * 4, *["steady"] * 3), who=TARGET
        )

    def after(self, scene: Scene, result: int) -> Scene:
        return scene if result > 0 else scene.followed_by(Lasting.of(TARGET, "W-89", STUNNED))


@dataclass(frozen=True)
class Begin(Effect[Scene]):
    order: "Use"

    def apply(self, scene: Scene) -> Scene:
        now, status = body(scene.actor), scene.actor.status
        gear = {g.name: g for g in scene.actor.sheet.belongings() if g.switched}
        powers = usable(now)
        name = choose("power, spell or vehicle", self.order.power, [*gear, *powers])
        if name in gear:
            scene.require(scene.other is None, "W-58", "Gear lends itself only to its user.")
            return scene.with_actor(status.gaining(in_use(gear[name])))
        ability = self._shaped(scene, powers[name])
        self.order.check_victim(scene, ability.source)
        self._check(scene, ability, now)
        if ability.entry.slow and _QUICK[ability.power] not in now.powers:
            scene = standing_still(scene, "W-86", ability.name)
        work = Work(ability, ability.rank)
        return scene.followed_by(
            Invoke(ability, Cast(ability, work, False) if ability.source else work)
        )

    def _shaped(self, scene: Scene, ability: Ability) -> Ability:
        """With the form or the size that was asked for."""
        into = self.order.into
        if ability.power == "Control Size":
            size = choose("size", into or ability.of or "large", ("large", SHRUNK))
            scene.require(
                folded(ability.of) in ("", size), "W-85", f"It can only become {ability.of}."
            )
            scene.require(ability.rank >= WK, "W-85", "Control Size does nothing below Weak.")
            return replace(ability, of=size)
        if ability.power != "Shapeshift":
            if into:
                raise CommandError("`into` is for Shapeshift and Control Size.")
            return ability
        if not into and not ability.of:
            raise CommandError("Say what it becomes: use Shapeshift into Bear.")
        try:
            return replace(ability, of=scene.actor.sheet.form(into or ability.of).name)
        except ValueError as error:
            raise CommandError(str(error)) from None

    def _check(self, scene: Scene, ability: Ability, now: Body) -> None:
        who = ACTOR if scene.other is None else TARGET
        if who is TARGET:
            scene.require(
                _can_give(ability, now), "W-69", f"{ability.name} works only on its user."
            )
        conditions = scene.fighter(who).status.conditions
        if ability.switch:
            fresh = ability.switch not in conditions
            fresh = fresh and HOLDING + ability.switch not in scene.actor.status.conditions
            scene.require(fresh, "W-69", f"{ability.name} is already on. `dismiss` it first.")


class _PowerFirst(Model):
    """A base only so that `power` is the first parameter, which needs no keyword."""

    power: Name
    """A power, a feat, a spell or a piece of gear."""


class Use(Purloining, _PowerFirst):
    """Use a power, cast a spell on oneself, or board a vehicle."""

    verb = "use"
    rule = "W-69"
    moves = True

    into: Name | None = Field(None, examples=["Bear", "Wolf", "large", "small"])
    """The creature for Shapeshift; large or small for Control Size."""
    story: bool = False
    """Spend Story Points to make sure of it."""

    @classmethod
    def offered(cls, sheet: Sheet) -> list[Self]:
        forms = [cls(power=gear.name) for gear in sheet.belongings() if gear.switched]
        for name, ability in reversed(usable(usual(sheet)).items()):
            if ability.power == "Control Size" and not ability.of:
                forms += [cls(power=name, into="large"), cls(power=name, into=SHRUNK)]
            elif ability.power == "Shapeshift" and not ability.of:
                forms.append(cls(power=name, into="Bear"))
            elif ability.switch or not (
                _passive(ability) or name == "Magic" or ability.entry.group == "feat"
            ):
                forms.append(cls(power=name))
        return forms

    @classmethod
    def tactics(cls, sheet: Sheet) -> list[Self]:
        powers = usable(usual(sheet))
        helpful = [
            form
            for form in cls.offered(sheet)
            if (ability := powers.get(form.power)) is None
            or (ability.source != "purloined" and (ability.power == "Heal" or helps(ability)))
        ]
        return helpful[:3]

    def spend(self, scene: Scene) -> Scene:
        scene = acting(scene)
        return determined(scene) if self.story else scene

    def step(self, sheet: Sheet, targets: int) -> AnyStep:
        return Begin(self)


class Aid(Use):
    """Heal a friend, teleport it, or cast a spell on it."""

    verb = "aid"
    aim = Aim.ALLY
    moves = False

    power: Name = Field(alias="with")
    """The power or the spell."""

    @classmethod
    def offered(cls, sheet: Sheet) -> list[Self]:
        now = usual(sheet)
        gifts = [name for name, ability in usable(now).items() if _can_give(ability, now)]
        return [cls.read({"with": name}) for name in reversed(gifts)]


def _can_give(ability: Ability, now: Body) -> bool:
    """Spells can be given, and powers that work by touch or have a feat for sharing."""
    shared = _SHARED_BY.get(ability.power) in now.powers or (ability.source and _lasts(ability))
    return ability.power in _TOUCHES or bool(shared and ability.power not in FORMS)


def helps(ability: Ability) -> bool:
    """Whether having it on makes a fighter more dangerous or harder to hurt."""
    entry = ability.entry
    others = ("Invisibility", "Extra Attacks", "Cleansing Light of Day", BOOST, *FORMS)
    return bool(
        entry.protects or entry.gives or (entry.switch and entry.attack) or ability.power in others
    )


@dataclass(frozen=True)
class End(Effect[Scene]):
    """[W-86] End something. Whoever is too hurt for its own body passes out, at 1 Health Point."""

    condition: str

    def apply(self, scene: Scene) -> Scene:
        fighter = scene.actor
        status = reshaped(fighter, dropped(fighter, self.condition))
        if self.condition == TAPPING:
            status = status.but(purloined=None)
        if status.health > 0 or status.fallen:
            return scene.with_actor(status)
        faint = Lasting.of(ACTOR, "W-86", UNCONSCIOUS, 10)
        return scene.with_actor(status.but(health=1)).followed_by(faint)


@dataclass(frozen=True)
class Stop(Effect[Scene]):
    typed: str | None

    def apply(self, scene: Scene) -> Scene:
        now, conditions = body(scene.actor), scene.actor.status.conditions
        names = {gear.name: in_use(gear) for gear in scene.actor.sheet.belongings()}
        names |= {a.name: a.switch or folded(a.name) for a in now.known if a.power in POWERS}
        names["victim"] = TAPPING
        on = {name: c for name, c in names.items() if c in conditions or HOLDING + c in conditions}
        scene.require(on, "W-69", "It has nothing on to dismiss.")
        if not on:
            return scene
        if self.typed is None and len(on) > 1:
            raise CommandError(f"Say which to dismiss: {', '.join(on)}.")
        typed = self.typed or next(iter(on))
        condition = find(typed, on.values()) or on[choose("power", typed, on)]
        scene.require(
            LINGERING + condition not in conditions, "W-91", "It cannot be turned off yet."
        )
        return scene.followed_by(End(condition))


class Dismiss(Action):
    """End a power or a spell, leave a vehicle, or let a tapped victim go. It takes no action."""

    verb = "dismiss"
    rule = "W-69"

    power: Name | None = None
    """Needed if more than one is on."""

    @classmethod
    def offered(cls, sheet: Sheet) -> list[Self]:
        lasting = any(map(_lasts, usual(sheet).known)) or any(
            g.switched for g in sheet.belongings()
        )
        return [cls()] if lasting else []

    def step(self, sheet: Sheet, targets: int) -> AnyStep:
        return Stop(self.power)
