"""Snowballs: a sixth game that Fracas knows only through its entry point.

SB-1 Initiative is a d6; ties go to the better aim.
SB-2 A turn is one action.
SB-3 A throw hits on d6 + aim of 5 or more, and costs the target its size in warmth.
SB-4 A natural 6 also leaves the target shivering, -1 to throw, until its next turn ends.
SB-5 Once hit, a fighter with a duck left may spend it to make the throw miss.
SB-6 A pin holds a foe, who cannot throw, until the pinner's next turn starts or it is out.
SB-7 At 0 warmth a fighter is out.
SB-8 In a blizzard a fighter rolls a d6 every minute, and loses 1 warmth on a 1 to 3.
SB-9 A barrage throws once at everyone within 3 m of its target. A move covers up to 5 m.
SB-10 Each minute of rest restores 1 warmth.
"""

from dataclasses import dataclass
from typing import ClassVar

from pydantic import Field

from fracas import engine
from fracas.dice import D6, Sum
from fracas.engine import ACTOR, TARGET, Aim, Do, Link, Moment, Question, Total, modifiers

ROLL = Sum(1, D6)
PIN = Link("pin", turns=1, at=Moment.START, source_cause="pinning")
DUCK = Question("Duck the snowball", ("no", "duck"), default="no", always="duck", rule="SB-5")


class Snowball(engine.Named):
    size: int = Field(1, ge=0, le=9)


class Sheet(engine.Sheet):
    aim: int = Field(ge=-5, le=9)
    warmth: int = Field(3, ge=1, le=99)
    ducks: int = Field(0, ge=0, le=9)
    attacks: tuple[Snowball, ...] = (Snowball(name="Snowball"),)


@dataclass(frozen=True, kw_only=True)
class Status(engine.Status):
    warmth: int
    ducks: int = 0


class Options(engine.Model):
    to_hit: int = 5


def chilled(status, amount):
    return status.but(warmth=max(0, status.warmth - amount))


@dataclass(frozen=True)
class Throw(engine.Step):
    size: int

    def assess(self, scene):
        shivering = "shivering" in scene.actor.status.conditions
        working = modifiers((scene.actor.sheet.aim, "aim"), (-shivering, "shivering"))
        return working, scene.options.to_hit

    @staticmethod
    def resolve(numbers, referee):
        working, to_hit = numbers
        throw = referee.roll(ACTOR, "throw", ROLL, working)
        hit = throw.total >= to_hit
        referee.judge("SB-3", "hit" if hit else "miss", against=Total("target", to_hit))
        return hit, hit and throw.value == 6

    def apply(self, scene, outcome):
        hit, icy = outcome
        return scene.followed_by(Land(self.size, icy)) if hit else scene.called("miss")


@dataclass(frozen=True)
class Land(engine.Step):
    size: int
    icy: bool

    def assess(self, scene):
        return scene.target.status.ducks > 0

    @staticmethod
    def resolve(can_duck, referee):
        return can_duck and referee.ask(TARGET, DUCK) == "duck"

    def apply(self, scene, ducked):
        status = scene.target.status
        scene = scene.handing_on(self)
        if ducked:
            return scene.with_target(status.but(ducks=status.ducks - 1)).called("ducked")
        status = chilled(status, self.size)
        status = status.gaining("shivering", turns=1) if self.icy else status
        return scene.with_target(status).called("hit")


class OneAction(engine.Action):
    def spend(self, scene):
        status = scene.actor.status
        scene.require(not status.spent, "SB-2", "A turn is one action.")
        scene.require("pinned" not in status.conditions, "SB-6", "A pinned fighter cannot act.")
        return scene.with_actor(status.spending("action"))


class Attack(OneAction, engine.WithAttack):
    """Throw a snowball."""

    verb = "attack"
    rule = "SB-3"

    def step(self, sheet, targets):
        return Throw(engine.pick("snowball", sheet.attacks, self.attack).size)


class Barrage(OneAction):
    """Throw once at a whole crowd."""

    verb = "barrage"
    rule = "SB-9"
    aim = Aim.FOE
    many = True

    def step(self, sheet, targets):
        return Throw(1)

    def area(self, sheet):
        return engine.Area("around-target", 3)


def pin(scene):
    pinned = scene.target.status
    if scene.link(ACTOR, "pin") is None:
        pinned = pinned.gaining("pinned", cause="pin")
    return scene.with_target(pinned).linking(ACTOR, PIN)


class Pin(OneAction):
    """Hold a foe down."""

    verb = "pin"
    rule = "SB-6"
    aim = Aim.FOE

    def step(self, sheet, targets):
        return Do(pin)


def move(scene):
    scene.require((scene.distance or 0) <= 5, "SB-9", "A move covers 5 m at most.")
    return scene.moving(ACTOR, scene.distance or 0)


class Move(OneAction):
    """Trudge through the snow."""

    verb = "move"
    rule = "SB-9"
    moves = True

    def step(self, sheet, targets):
        return Do(move)


def blizzard(scene):
    storm = engine.Ongoing("blizzard", every=engine.MINUTE, due=engine.MINUTE)
    return scene.with_actor(scene.actor.status.starting(storm))


class Blizzard(engine.Action):
    """Be caught in the storm."""

    verb = "blizzard"
    rule = "SB-8"
    any_time = True
    group = "hazard"

    def step(self, sheet, targets):
        return Do(blizzard)


@dataclass(frozen=True)
class Freeze(engine.Step):
    def assess(self, scene):
        return ()

    @staticmethod
    def resolve(numbers, referee):
        frozen = referee.roll(ACTOR, "cold", ROLL).total <= 3
        referee.judge("SB-8", "chilled" if frozen else "warm enough")
        return frozen

    def apply(self, scene, frozen):
        return scene.with_actor(chilled(scene.actor.status, int(frozen)))


@dataclass(frozen=True)
class Thaw(engine.Effect):
    minutes: int

    def apply(self, scene):
        sheet, status = scene.actor.sheet, scene.actor.status
        return scene.with_actor(status.but(warmth=min(sheet.warmth, status.warmth + self.minutes)))


class Delay(engine.Delay):
    rule = "SB-2"


class Resume(engine.Resume):
    rule = "SB-2"
    moves_in_order = True


class Snowballs(engine.Game):
    id = "snowballs"
    title = "Snowballs"
    tagline = "The last one warm wins."
    sheet_type = Sheet
    status_type = Status
    options_type = Options
    conditions: ClassVar = {"shivering": "-1 to throw.", "pinned": "Cannot act."}
    actions = (Attack, Barrage, Pin, Move, Delay, Resume, Blizzard)

    def fresh(self, sheet):
        return Status(warmth=sheet.warmth, ducks=sheet.ducks)

    def meters(self, fighter):
        return [engine.Meter("warmth", fighter.status.warmth, fighter.sheet.warmth)]

    def defeated(self, fighter):
        return fighter.status.warmth <= 0

    def initiative(self, fighter, referee):
        total = referee.roll(ACTOR, "initiative", ROLL).total
        referee.judge("SB-1")
        return total, fighter.sheet.aim

    def actions_left(self, fighter):
        return () if fighter.status.spent else ("action",)

    def link_holds(self, link, source, target):
        return not self.out(source)

    def falls_due(self, ongoing):
        return (Freeze(),)

    def rest(self, seconds):
        return (Thaw(seconds // engine.MINUTE),)

    def worth(self, fighter):
        return engine.staying_power(fighter.status.warmth, fighter.sheet.warmth)

    def power_traits(self, sheet):
        return ("warmth", "aim")

    def summary(self, sheet):
        return (("Aim", f"{sheet.aim:+}"),)
