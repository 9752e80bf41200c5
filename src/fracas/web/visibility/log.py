"""The log as a seat is told it. Each event is built anew, from the parts that it may have."""

import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from functools import cached_property

from fracas.engine.commands.calls import parameters
from fracas.engine.commands.players import is_for_players
from fracas.engine.log.events import Event, Secret, Term
from fracas.engine.play.fight import Fight, Member
from fracas.engine.reading.durations import duration
from fracas.engine.rules.actions import Action
from fracas.table.history import Entry
from fracas.web.visibility import veiling
from fracas.web.visibility.sight import Sight
from fracas.web.visibility.typed_names import Hush, hush


def told(entry: Entry, sight: Sight) -> list[list[Event]]:
    """In parts, so that what an unseen fighter does is not read as part of another's action."""
    tellings = [_Telling(sight, entry.before, entry.fight, run) for run in _runs(entry.events)]
    waiting = entry.before.pending if entry.before else None
    quiet = hush(sight, entry.fight, waiting, () if entry.seat else entry.events)
    parts = [list(tellings[0].rulings()) if tellings else []]
    for telling in tellings:
        events = [shown for event in telling.run if (shown := telling.event(event))]
        if events and parts[-1] and telling.is_unseen_action:
            parts.append([])
        parts[-1] += [_hushed(event, quiet) for event in events] if quiet else events
    return parts


def _runs(events: Iterable[Event]) -> list[list[Event]]:
    runs: list[list[Event]] = []
    for event in events:
        if not runs or event.kind in ("action", "gm", "turn"):
            runs.append([])
        runs[-1].append(event)
    return runs


def shows_numbers(sight: Sight, secret: Secret) -> bool:
    """Whether target numbers and workings are shown, which may be a foe's whoever rolls."""
    return "numbers" in sight.shared and not secret


@dataclass(frozen=True)
class _Telling:
    sight: Sight
    before: Fight | None
    after: Fight
    run: list[Event]
    """An action, a ruling or a turn, and what followed from it."""

    @property
    def is_unseen_action(self) -> bool:
        return self.run[0].kind == "action" and self._seen(self.run[0].who) is None

    def rulings(self) -> Iterator[Event]:
        """What the GM did, told from its effects: its own words may say anything.

        So one who is revealed arrives just as one who is added.
        """
        if self.before is None:
            return
        if self.before.members is not self.after.members:
            yield from self._comings_and_goings(self.before)
        if (waited := self.after.waited - self.before.waited) > 0:
            yield Event(kind="gm", what=f"lets {duration(waited)} pass")

    def _comings_and_goings(self, before: Fight) -> Iterator[Event]:
        was = {m.id: m for m in before.members.values() if self.sight.sees(m)}
        for member in self.after.members.values():
            earlier = was.pop(member.id, None)
            if earlier is member or not self.sight.sees(member):
                continue
            if earlier is None:
                yield Event(kind="gm", who=member.name, what=f"joins {member.side}")
            elif earlier.name != member.name:
                yield Event(
                    kind="gm", who=earlier.name, what="is now called", targets=(member.name,)
                )
            elif earlier.side != member.side:
                yield Event(kind="gm", who=member.name, what=f"goes over to {member.side}")
        yield from (Event(kind="gm", who=gone.name, what="is removed") for gone in was.values())

    def event(self, event: Event) -> Event | None:
        match event.kind:
            case "round":
                return Event(kind="round", value=event.value)
            case "order":
                return self._order(event)
            case "end":
                return self._end(event)
        member = self._seen(event.who)
        if member is None or (
            event.secret == "all" and event.kind != "change" and not member.hidden
        ):
            return None
        bare = Event(kind=event.kind, who=event.who, rule=event.rule)
        match event.kind:
            case "turn":
                return bare.but(what=event.what)
            case "action":
                deed = _deed(event, member, self._kind(event))
                return bare.but(what=deed, targets=self._names(event.targets))
            case "roll":
                return self._roll(event, member, bare)
            case "choice":
                return self._choice(event, member, bare)
            case "note":
                return self._note(event, member, bare)
            case "change":
                return self._change(event, member, bare)
            case "link":
                return self._link(event, member, bare)
        return None

    def _seen(self, name: str | None) -> Member | None:
        """The fighter, if it was in sight all through the command."""
        fights = filter(None, (self.after, self.before))
        found = [fight.members[name] for fight in fights if name and name in fight.members]
        return found[0] if found and all(map(self.sight.sees, found)) else None

    def _names(self, names: tuple[str, ...]) -> tuple[str, ...]:
        return tuple(name for name in names if self._seen(name))

    def _order(self, event: Event) -> Event | None:
        order = self._names(event.targets)
        if self.before and self.before.round and order == self._names(self.before.order):
            return None
        return Event(kind="order", targets=order)

    def _end(self, event: Event) -> Event:
        sides = (m.side for m in self.after.members.values() if self.sight.sees(m))
        if not event.result or event.result in sides:
            return Event(kind="end", result=event.result)
        return Event(kind="end", what="The fight is over")

    def _roll(self, event: Event, member: Member, bare: Event) -> Event:
        """A foe rolls behind the screen: even how many dice it throws is one of its numbers."""
        open_roll = self.sight.knows(member, "modifiers")
        purpose = event.what if open_roll else veiling.purpose(event.what)
        shown = bare.but(what=purpose, result=veiling.verdict(event.result, open_roll))
        if open_roll:
            shown = shown.but(
                roll=event.roll,
                dice=event.dice,
                real=event.real,
                value=event.value,
                modifiers=tuple(map(_without_reason, event.modifiers)),
                total=event.total,
            )
        if not shows_numbers(self.sight, event.secret):
            return shown
        return shown.but(
            against=event.against,
            target_number=event.target_number,
            target_modifiers=tuple(map(_without_reason, event.target_modifiers)),
            result=event.result,
        )

    def _choice(self, event: Event, member: Member, bare: Event) -> Event | None:
        if not self.sight.knows(member):
            return None
        whole = self._shows_all(event)
        return bare.but(
            what=event.what if whole else veiling.question(event.what), result=event.result
        )

    def _note(self, event: Event, member: Member, bare: Event) -> Event | None:
        friend = member.id in self.sight.friends
        own = self._among_friends and not veiling.compares(event.what, event.result)
        if own or self._shows_all(event):
            terms = tuple(map(_without_reason, event.modifiers))
            return bare.but(
                what=event.what, result=event.result, total=event.total, modifiers=terms
            )
        # A foe's measures are among its numbers: how far it can move, or be thrown.
        what = veiling.remark(event.what) if friend else veiling.wordy(event.what)
        what = what if event.total is None else veiling.heading(what)
        result = veiling.verdict(event.result, friend)
        if event.secret and not member.hidden:  # it may name a hidden attacker's weapon
            what = ""
        if result:
            return bare.but(what=what, result=result) if what else bare.but(what=result)
        plain = what and event.total is None and (friend or self._follows_a_friend())
        return bare.but(what=what) if plain else None

    def _kind(self, action: Event) -> type[Action] | None:
        """None for the GM's own actions, whose every word is the GM's."""
        verb = action.what.partition(" ")[0]
        kinds = self.after.game.actions
        return next((kind for kind in kinds if kind.verb == verb and is_for_players(kind)), None)

    def _is_friend(self, name: str | None) -> bool:
        member = self._seen(name)
        return member is not None and member.id in self.sight.friends

    def _follows_a_friend(self) -> bool:
        """What a friend's action does to a foe is there for all to see."""
        return self.run[0].kind == "action" and self._is_friend(self.run[0].who)

    @cached_property
    def _among_friends(self) -> bool:
        """True if the numbers can only be the party's own, as in a move or a healing."""
        named = {name for event in self.run for name in (event.who, *event.targets) if name}
        own = self._follows_a_friend() and self._kind(self.run[0]) is not None
        return own and all(map(self._is_friend, named))

    def _shows_all(self, event: Event) -> bool:
        """A rule's prose mixes target numbers with the totals of rolls."""
        return shows_numbers(self.sight, event.secret) and "modifiers" in self.sight.shared

    def _change(self, event: Event, member: Member, bare: Event) -> Event | None:
        shown = bare.but(
            changes=event.changes if self.sight.knows(member) else (),
            gained=tuple(self.sight.conditions(event.gained, self.after)),
            lost=tuple(self.sight.conditions(event.lost, self.after)),
            out=event.out,
        )
        if shown != bare:
            return shown
        if self.run[0].kind == "gm":
            return None
        # A blow that told can be seen to, though not by how much.
        for meter in self.after.game.meters(member.fighter)[:1]:
            for change in (change for change in event.changes if change.field == meter.name):
                worse = (change.after > change.before) == meter.rising
                return bare.but(kind="note", what="takes damage" if worse else "looks better")
        return None

    def _link(self, event: Event, member: Member, bare: Event) -> Event | None:
        other = self._seen(event.targets[0])
        if other is None:
            return None
        value = event.value if self.sight.knows(member) and self.sight.knows(other) else None
        return bare.but(what=event.what, targets=event.targets, value=value, result=event.result)


def _deed(event: Event, member: Member, kind: type[Action] | None) -> str:
    """The verb and what it uses. An action's other words hold ranks, difficulties and remarks."""
    verb = event.what.partition(" ")[0]
    attacks = (f" with {attack.name}" for attack in getattr(member.sheet, "attacks", ()))
    if used := max((used for used in attacks if used in event.what), key=len, default=""):
        return verb + used
    keywords = parameters(kind) if kind else {}
    for keyword, parameter in keywords.items():
        if keyword == "with" or (parameter.info.is_required() and not parameter.names):
            ends = "|".join(f" {other}(?: |$)" for other in keywords)
            if found := re.search(f" {keyword} .+?(?={ends}|$)", event.what):
                return verb + veiling.wordy(found[0])
    return verb


def _hushed(event: Event, quiet: Hush) -> Event:
    return event.but(
        what=quiet(event.what),
        result=quiet(event.result),
        against=quiet(event.against),
        modifiers=tuple(Term(term.value, quiet(term.source)) for term in event.modifiers),
        target_modifiers=tuple(Term(t.value, quiet(t.source)) for t in event.target_modifiers),
    )


def _without_reason(term: Term) -> Term:
    return Term(term.value, "GM") if term.source.startswith("GM (") else term
