"""The words that the kernel reads: a fight's header, its kinds of fighter and their slots."""

import struct
from array import array
from collections.abc import Iterable
from dataclasses import dataclass

from fracas.engine.play.initiative import groups
from fracas.engine.play.order import Go, Order
from fracas.engine.rules.actions import Aim, Spend
from fracas.engine.rules.links import Links
from fracas.engine.rules.status import Moment, Status
from fracas.engine.rules.upkeep import TendLinks, TurnSteps
from fracas.forecast.compiler.layout import Layout
from fracas.forecast.compiler.rows import InexpressibleError, Lookup, Stage, Task
from fracas.forecast.compiler.tracing import Ties
from fracas.forecast.kernel import format as k
from fracas.forecast.matchup import Matchup
from fracas.tactics.choosing import Plan, Profile

_AIMS = {Aim.SELF: k.AIM_SELF, Aim.FOE: k.AIM_FOE, Aim.ALLY: k.AIM_ALLY, Aim.LINKED: k.AIM_LINKED}


@dataclass(eq=False)
class Kind:
    """Fighters that share rows: they are alike, and start alike."""

    profile: Profile
    layout: Layout
    out: bool
    address: int


Kinds = tuple[Kind, ...]


def float_bits(number: float) -> int:
    bits: int = struct.unpack("q", struct.pack("d", number))[0]
    return bits


class Image:
    """It only grows, apart from `patches`, so that a worker's copy can keep up cheaply."""

    def __init__(self, matchup: Matchup) -> None:
        self.words = array("q", [0] * k.HEADER)
        self.patches: list[int] = []
        self.uses: dict[int, tuple[Task | Stage, Kinds]] = {}
        """What each slot is for, by its address."""
        self._records: dict[tuple[int, ...], int] = {}
        self._slots: dict[tuple[Stage, Kinds], int] = {}
        self._directories: dict[tuple[Task, Kind], int] = {}
        self._links: list[Links] = [()]
        fight, profiles = matchup.fight, matchup.tactics.profiles
        kinds: dict[tuple[Profile, Status], Kind] = {}
        for name, member in fight.members.items():
            if (profiles[name], member.status) not in kinds:
                size = k.PLANS + k.PLAN * len(profiles[name].plans)
                address = self._add_aligned(size)
                kind = Kind(profiles[name], Layout(member.status), fight.is_out(name), address)
                kinds[profiles[name], member.status] = kind
        self.kinds = list(kinds.values())
        for kind in self.kinds:
            self._write_kind(kind, matchup)
        self._write_header(
            matchup, [kinds[profiles[n], m.status] for n, m in fight.members.items()]
        )

    def slot(self, stage: Stage, kinds: Kinds) -> int:
        if (stage, kinds) not in self._slots:
            self._slots[stage, kinds] = self._use(self._add_aligned(k.SLOT), stage, kinds)
        return self._slots[stage, kinds]

    def directory(self, task: Task, kind: Kind) -> int:
        if (task, kind) not in self._directories:
            pairs = [*((kind, target) for target in self.kinds), (kind,)]
            start = self._directories[task, kind] = self._add_aligned(k.SLOT * len(pairs))
            for index, kinds in enumerate(pairs):
                self._use(start + index * k.SLOT, task, kinds)
        return self._directories[task, kind]

    def ties_word(self, ties: Ties) -> int:
        self._links += [links for links in dict.fromkeys(ties) if links not in self._links]
        if len(self._links) > 1 << k.TIE_BITS:
            raise InexpressibleError("its fighters are linked in too many ways")
        return self._links.index(ties[0]) | self._links.index(ties[1]) << k.TIE_BITS

    def ties(self, word: int) -> Ties:
        return self._links[word & (1 << k.TIE_BITS) - 1], self._links[word >> k.TIE_BITS]

    def write_layout(self, kind: Kind) -> None:
        self.patch(kind.address + k.FIRST_WORD, kind.layout.first_word(kind.out))
        self.patch(kind.address + k.OVERFLOWS, kind.layout.overflow)
        self.patch(kind.address + k.POOL_BITS, kind.layout.pool)

    def record(self, *words: int) -> int:
        """Equal records are stored once."""
        if words not in self._records:
            self._records[words] = self.add(words)
        return self._records[words]

    def add(self, words: Iterable[int]) -> int:
        address = len(self.words)
        self.words.extend(words)
        return address

    def patch(self, address: int, word: int) -> None:
        self.words[address] = word
        self.patches.append(address)

    def _add_aligned(self, size: int) -> int:
        """Zeros that begin a cache line."""
        self.add([0] * (-len(self.words) % k.SLOT))
        return self.add([0] * size)

    def _use(self, slot: int, task: Task | Stage, kinds: Kinds) -> int:
        self.uses[slot] = task, kinds
        self.words[slot + k.SLOT_KINDS] = kinds[0].address | kinds[-1].address << 32
        return slot

    def _write_kind(self, kind: Kind, matchup: Matchup) -> None:
        game, profile = matchup.fight.game, kind.profile
        turn = TurnSteps.of(game)
        own: dict[int, Task] = {
            k.START: turn.start,
            k.END: turn.end,
            k.WHILE_OUT: turn.while_out,
            k.START_AGAIN: turn.start_again,
            k.END_AGAIN: turn.end_again,
            k.END_ROUND: game.end_round,
            k.WORTH: Lookup.WORTH,
            k.INITIATIVE: Lookup.INITIATIVE,
        }
        for offset, task in own.items():
            self._use(kind.address + offset, task, (kind,))
        words = {
            k.TEND_START: self.directory(TendLinks(Moment.START), kind),
            k.TEND_END: self.directory(TendLinks(Moment.END), kind),
            k.TEND_OUT: self.directory(TendLinks(None), kind),
            k.SMART: profile.smart,
            k.DANGER: float_bits(profile.danger),
            k.ALLEGIANCE: matchup.fight.sides.index(profile.side),
            k.HAS_PLAIN_PLAN: profile.plain_plan is not None,
            k.PLAN_COUNT: len(profile.plans),
        }
        plans = [word for plan in profile.plans for word in self._plan(plan, kind)]
        for offset, word in (*words.items(), *enumerate(plans, k.PLANS)):
            self.words[kind.address + offset] = word
        self.write_layout(kind)

    def _plan(self, plan: Plan, kind: Kind) -> tuple[int, ...]:
        spend = self._use(self._add_aligned(k.SLOT), Spend(plan.action), (kind,))
        aim = _AIMS[plan.action.aim]
        return self.directory(plan.steps, kind), spend, aim, plan.fewest, plan.most

    def _write_header(self, matchup: Matchup, kind_of: list[Kind]) -> None:
        fight = matchup.fight
        number = {name: index for index, name in enumerate(fight.members)}
        rolling, rules = groups(fight), fight.game.initiative_rules()
        group_of = {name: index for index, group in enumerate(rolling) for name in group}
        ties = [(number[a], number[b], self.ties_word(matchup.ties(a, b))) for a, b in fight.links]
        queue = [
            number[name]
            | k.UNDER_WAY * (go is Go.RESUMED)
            | k.ANOTHER_GO * (fight.in_extra_go(name) if go is Go.RESUMED else go is Go.EXTRA)
            for name, go in (matchup.turns_left or Order(())).goes()
        ]
        helps = any(plan.action.aim is Aim.ALLY for c in self.kinds for plan in c.profile.plans)
        header = {
            k.FIGHTERS: len(number),
            k.SIDES: len(fight.sides),
            k.GROUPS: len(rolling),
            k.ROLLED: not fight.fixed_order,
            k.REROLL_TIES: rules.reroll_ties,
            k.EACH_ROUND: rules.each_round,
            k.ENDS_ROUNDS: bool(fight.game.end_round),
            k.REACHES_OUT: helps,
            k.ALONE: len(self.kinds) * k.SLOT,
            k.FIRST_TURNS: -1 if matchup.turns_left is None else len(queue),
            k.KINDS: self.add(kind.address for kind in kind_of),
            k.PLACES: self.add(self.kinds.index(kind) * k.SLOT for kind in kind_of),
            k.GROUPS_OF: self.add(group_of[name] for name in number),
            k.FIRST_TIES: self.add([*(word for tie in ties for word in tie), -1]),
            k.FIRST_ORDER: self.add(number[name] for name in fight.order),
            k.FIRST_QUEUE: self.add(queue),
        }
        for offset, word in header.items():
            self.words[offset] = word
