"""Aid, covering fire and the team attack."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from typing import Annotated, NamedTuple, Self

from pydantic import Field

from fracas.engine import (
    ACTOR,
    DELAYING,
    Aim,
    AnyStep,
    Do,
    Effect,
    FighterName,
    Link,
    Moment,
    Pair,
    Total,
    Turn,
    modifiers,
)
from fracas.errors import IllegalActionError
from fracas.systems.hero.character import powers
from fracas.systems.hero.character.sheet import Sheet
from fracas.systems.hero.character.status import Scene
from fracas.systems.hero.checks.d20 import team_bonus
from fracas.systems.hero.combat.attacks import Armed, Harmful, require_usable
from fracas.systems.hero.combat.blows import Blow, Blows, Weapon
from fracas.systems.hero.combat.economy import STANDARD, Costed, pay
from fracas.systems.hero.combat.hits import (
    charged,
    deliver,
    engulf,
    require_line_of_effect,
    with_intent,
)
from fracas.systems.hero.combat.strikes import AID_ATTACK, AID_DEFENSE, Hit, Manner, Shot, Strike

TEAM_SPREAD = 5
COVERING = "covering fire"


@dataclass(frozen=True)
class Assist(Strike):
    """[H-29] An attack check against DC 10 gives an ally +2, or +5 at three degrees."""

    kind: str

    def assess(self, scene: Scene) -> Shot:
        return super().assess(scene)._replace(defense=Total("DC", 10), defending=None)

    def best(self) -> int:
        return 3

    def missed(self, scene: Scene) -> Scene:
        return scene.called("no help")

    def landed(self, scene: Scene, hit: Hit, off_guard: str, /) -> Scene:
        return scene.handing_on(Helped(Link(self.kind, team_bonus(hit.degree), turns=1)))


@dataclass(frozen=True)
class Helped(Effect[Scene]):
    link: Link

    def apply(self, scene: Scene) -> Scene:
        return scene.linking(ACTOR, self.link).called(f"{self.link.kind} {self.link.value:+}")


class Aid(Armed):
    """Help an ally's next attack on this foe, or its defense, until the ally's next turn ends."""

    verb = "aid"
    rule = "H-29"
    barred_trades = ("accurate", "defensive", "power")

    ally: FighterName
    """Who is helped."""
    defense: bool = False
    """Help its Dodge and Parry, not its attack."""

    @classmethod
    def attacks(cls, sheet: Sheet, /) -> Sequence[powers.Attack]:
        return [attack for attack in sheet.totals.attacks if attack.rolled]

    @classmethod
    def offered(cls, sheet: Sheet, /) -> Iterable[Self]:
        return ()

    def step(self, sheet: Sheet, targets: int, /) -> AnyStep:
        kind = AID_DEFENSE if self.defense else AID_ATTACK
        return Assist(self.weapon(sheet), self.manner(), kind)

    def route(self, actor: str, targets: Sequence[str]) -> list[Pair]:
        if self.ally == actor:
            raise IllegalActionError("Aid is for someone else.", self.rule)
        return [(actor, targets[0]), (self.ally, targets[0])]


def _cover(scene: Scene) -> Scene:
    if scene.other is None:
        raise IllegalActionError("Name the ally to cover.", "H-13")
    scene = scene.unlinking(ACTOR, COVERING)
    scene = scene.with_target(scene.target.status.gaining("covered", cause=COVERING))
    return scene.linking(ACTOR, Link(COVERING, turns=1, at=Moment.START, source_cause="firing"))


class CoverFire(Costed):
    """Give an ally partial cover with a Multiattack, until your next turn."""

    verb = "cover-fire"
    rule = "H-13"
    aim = Aim.ALLY

    @classmethod
    def offered(cls, sheet: Sheet, /) -> Iterable[Self]:
        return [cls()] if any(attack.multiattack for attack in sheet.attacks) else []

    def spend(self, scene: Scene, /) -> Scene:
        scene.require(list(self.offered(scene.actor.sheet)), self.rule, "That takes a Multiattack.")
        return super().spend(scene)

    def step(self, sheet: Sheet, targets: int, /) -> AnyStep:
        return Do(_cover)


class Part(NamedTuple):
    """One attacker's hit in a team attack."""

    place: int
    """How many attackers came before."""
    weapon: Weapon
    blows: Blows
    degree: int
    critical: bool = False
    off_guard: str = ""

    @property
    def claim(self) -> tuple[int, bool, int]:
        """Of equal ranks a critical hit leads, or the fewer degrees, so that the better helps."""
        return self.blows[0].rank, self.critical, -self.degree


class Team(NamedTuple):
    """A team attack so far."""

    pattern: Blow
    """The first attack's effect, which the others must match."""
    ranks: tuple[int, ...]
    to_come: int
    manner: Manner
    main: Part | None = None
    """The strongest that has hit."""
    other_degrees: int = 0

    def suits(self, weapon: Weapon) -> bool:
        blow, ranks = weapon.blows[0], (*self.ranks, weapon.rank)
        alike = (blow.effect, blow.defense) == (self.pattern.effect, self.pattern.defense)
        return alike and max(ranks) - min(ranks) <= TEAM_SPREAD

    def counting(self, part: Part) -> "Team":
        if self.main is None:
            return self._replace(main=part)
        main, helper = (part, self.main) if part.claim > self.main.claim else (self.main, part)
        return self._replace(main=main, other_degrees=min(3, self.other_degrees + helper.degree))


def _carry_on(scene: Scene, team: Team) -> Scene:
    """[H-55] The highest rank that hit leads; the other hits' degrees add +2 or +5 to it."""
    if team.to_come:
        return scene.handing_on(Join(team._replace(to_come=team.to_come - 1)))
    if not team.main:
        return scene.called("miss")
    first, *linked = team.main.blows
    lead = first.raised(modifiers((team_bonus(team.other_degrees), "team attack")))
    main = team.main._replace(blows=(lead, *linked))
    return Lead(main, team.manner, (main.place + 1) % len(team.ranks)).apply(scene)


@dataclass(frozen=True)
class Lead(Effect[Scene]):
    """Land the main attack as its own attacker's, who chooses what a critical hit does."""

    main: Part
    manner: Manner
    places_on: int
    """How far round the attackers that one stands from the present actor."""

    def apply(self, scene: Scene) -> Scene:
        if self.places_on:
            return scene.handing_on(Lead(self.main, self.manner, self.places_on - 1))
        main = self.main
        scene, blows = with_intent(scene, main.blows, main.weapon, self.manner)
        if main.weapon.rolled:
            return deliver(scene, blows, main.critical, main.off_guard)
        return engulf(scene, main.weapon, blows, self.manner)


@dataclass(frozen=True)
class Contribute(Strike):
    team: Team

    def threatens(self) -> bool:
        return True

    def best(self) -> int:
        return 3

    def missed(self, scene: Scene) -> Scene:
        return _carry_on(scene, self.team)

    def landed(self, scene: Scene, hit: Hit, off_guard: str, /) -> Scene:
        place, blows = len(self.team.ranks) - 1, charged(scene.actor, self.weapon)
        part = Part(place, self.weapon, blows, hit.degree, hit.critical, off_guard)
        return _carry_on(scene, self.team.counting(part))


@dataclass(frozen=True)
class Join(Effect[Scene]):
    """One attacker's part. An ally takes its delayed turn, with its best attack that fits."""

    team: Team
    weapon: Weapon | None = None
    """The leader's, who has paid already."""

    def apply(self, scene: Scene) -> Scene:
        weapon = self.weapon or self._chosen(scene)
        if self.weapon is None:
            scene = self._resumed(scene, weapon)
        team = self.team._replace(ranks=(*self.team.ranks, weapon.rank))
        if weapon.rolled:
            return scene.followed_by(Contribute(weapon, team.manner, team))
        require_line_of_effect(scene, weapon, team.manner)
        part = Part(len(self.team.ranks), weapon, charged(scene.actor, weapon), degree=1)
        return _carry_on(scene, team.counting(part))

    def _chosen(self, scene: Scene) -> Weapon:
        suitable = filter(self.team.suits, scene.actor.sheet.totals.weapons.values())
        weapon = max(suitable, key=lambda w: (w.rank, w.bonus), default=None)
        if weapon is None:
            reason = "Each ally needs an attack of the same effect and resistance, within 5 ranks."
            raise IllegalActionError(reason, "H-55")
        return weapon

    def _resumed(self, scene: Scene, weapon: Weapon) -> Scene:
        status = scene.actor.status
        scene.require(status.holds(DELAYING), "H-55", "Each ally must `delay` until this turn.")
        require_usable(scene, weapon)
        if not status.holds(DELAYING):
            return scene
        scene = pay(scene.with_actor(status.losing(DELAYING)), STANDARD, TeamAttack.verb)
        return scene.changing_turn(Turn.SEIZE | Turn.MOVE_HERE)


class TeamAttack(Harmful):
    """Combine an attack with those of allies who have delayed. Each then finishes its turn."""

    verb = "team-attack"
    rule = "H-55"

    allies: Annotated[tuple[FighterName, ...], Field(min_length=1, max_length=12)]

    @classmethod
    def offered(cls, sheet: Sheet, /) -> Iterable[Self]:
        return ()

    def step(self, sheet: Sheet, targets: int, /) -> AnyStep:
        weapon = self.weapon(sheet)
        return Join(Team(weapon.blows[0], (), len(self.allies), self.manner()), weapon)

    def route(self, actor: str, targets: Sequence[str]) -> list[Pair]:
        if len({actor, *self.allies}) <= len(self.allies):
            raise IllegalActionError("Name each of the other attackers once.", self.rule)
        # Twice round, so that the main attack can land as its own attacker's.
        return [(attacker, targets[0]) for attacker in (actor, *self.allies) * 2]
