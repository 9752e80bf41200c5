"""Stand-in statuses must behave as real ones do, and record no more than a rule reads."""

import math
import operator
from dataclasses import dataclass, replace

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from fracas import engine
from fracas.forecast.compiler.rows import changed
from fracas.forecast.compiler.tracing import Cell, EscapeError, Shift, Span, Trace


@dataclass(frozen=True, kw_only=True)
class Status(engine.Status):
    health: int
    points: int = 0
    stance: str = "low"


def traced(rule, status):
    trace = Trace(status)
    writes = trace.writes(rule(trace.stand_in()))
    return trace.reads, writes


def hit_for_six(status):
    return status.but(health=max(0, status.health - 6))


def test_one_row_serves_every_health_above_the_damage():
    reads, writes = traced(hit_for_six, Status(health=40))

    assert reads == {Cell("health"): Span(7, math.inf)}
    assert writes == ((Cell("health"), Shift(-6)),)


def test_and_one_every_health_that_it_empties():
    reads, writes = traced(hit_for_six, Status(health=4))

    assert reads == {Cell("health"): Span(-math.inf, 6)}
    assert writes == ((Cell("health"), 0),)


def test_testing_one_condition_reads_no_other():
    status = Status(health=1, conditions=frozenset({"prone"}))

    reads, _ = traced(lambda s: s.but(stance="high") if "dazed" in s.conditions else s, status)

    assert reads == {Cell("conditions", "dazed"): False}


def test_a_stand_in_cannot_get_into_a_cache():
    with pytest.raises(EscapeError):
        traced(lambda status: {status.health: status}, Status(health=3))


COMPARISONS = [operator.lt, operator.le, operator.eq, operator.ne, operator.ge, operator.gt]
RULES = [
    hit_for_six,
    *(lambda s, c=c: s.but(points=s.points + 1) if c(s.health + 1, 3) else s for c in COMPARISONS),
    *(lambda s, c=c: s.but(stance="high") if c(3, s.health) else s for c in COMPARISONS),
    lambda s: s.but(health=min(5, s.health + s.points)),
    lambda s: s.but(health=10 - s.health * 2 // 3, points=abs(s.points) % 2),
    lambda s: s.but(health=s.points, points=s.health) if s.health > s.points else s,
    lambda s: s.gaining("dazed", turns=1) if s.points else s.losing("prone"),
    lambda s: s.but(points=len(s.conditions), conditions=frozenset()),
    lambda s: s.but(stance=f"{s.health:+}") if s.conditions & {"prone"} else s,
    lambda s: replace(s, health=s.health - 1),
    lambda s: s.but(points=9) if s == Status(health=2) else s,
]
STATUSES = st.builds(
    Status,
    health=st.integers(-1, 8),
    points=st.integers(-1, 2),
    conditions=st.frozensets(st.sampled_from(["dazed", "prone"])),
)


def reads_alike(status, reads):
    return all(
        seen.low <= cell.of(status) <= seen.high if type(seen) is Span else cell.of(status) == seen
        for cell, seen in reads.items()
    )


@pytest.mark.parametrize("rule", RULES)
@settings(max_examples=25)
@given(status=STATUSES, others=st.lists(STATUSES, min_size=5, max_size=10))
def test_a_row_gives_what_the_rule_gives_wherever_it_holds(rule, status, others):
    reads, writes = traced(rule, status)

    assert reads_alike(status, reads)
    for alike in (s for s in (status, *others) if reads_alike(s, reads)):
        assert changed(alike, writes) == rule(alike)
