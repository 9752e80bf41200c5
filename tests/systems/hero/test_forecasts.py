import random

import pytest

import fracas
from fracas.systems.hero import Hero
from fracas.systems.hero.character.sheet import Sheet
from fracas.systems.hero.combat.attacks import Attack
from tests.engine import chaos
from tests.systems.hero.ring import Ring, ann, bob, hex_, strike


def test_tactics_skip_an_outdone_attack_and_trade_only_with_the_advantage():
    attacks = [strike(name="Jab", rank=4), strike(bonus=4), strike(name="Blow"), hex_(name="Hex")]
    sheet = Sheet.read(ann(attacks=attacks, advantages=["Power Attack", "All-out Attack"]))
    assert [form.written() for form in Attack.tactics(sheet)] == [
        {"with": "Blow"}, {"with": "Hex"}, {"with": "Blow", "power": 5}
    ]  # fmt: skip


def test_worth_falls_with_each_harm():
    def worth(**fields):
        return Hero().worth(Ring(ann(), bob(**fields)).fight.members["Bob"].fighter)

    assert 1 == worth() > worth(status={"penalty": 1}) > worth(conditions=["staggered"]) > 0
    assert 1 > worth(conditions=["vulnerable"]) > worth(conditions=["defenseless"])


@pytest.mark.parametrize("seed", range(4))
def test_a_status_that_skips_its_conditions_has_none_to_skip(seed):
    """The fast path of an attack trusts `eventful`, whatever commands have gone before."""
    rng, game = random.Random(seed), Hero()
    table = fracas.start(fracas.load(game.examples()["showcase"]), seed=seed)
    for _ in range(150):
        fight, kind = table.fight, rng.choice((Attack, rng.choice(game.actions)))
        action = "force " + chaos.action_command(rng, fight, kind)
        try:
            table.do(rng.choice((action, action, "next", chaos.gm_command(rng, fight))))
        except fracas.FracasError:
            continue
        if table.fight.pending or table.fight.ended:
            table.do("undo")
        for member in table.fight.members.values():
            assert member.status.eventful or not member.status.reviewed().eventful
