"""Where two rules meet, and what a command must not drop in silence."""

import pytest

import fracas
from tests.systems.hero.ring import Ring, ann, bob, fighter, hex_, strike


def test_an_affliction_may_impair_one_trait():
    ring = Ring(ann(hex_("Attack Impaired", "attack-disabled"))).do("attack Bob", 9).next()
    assert "− 2 attack impaired = 9" in ring.do("attack Ann", 1).said
    assert "+ 10 Will = 15" in ring.do("check will", 5).said
    assert (
        "− 5 attack disabled = 6"
        in ring.do("force as Ann attack Bob", 4).do("force attack Ann", 1).said
    )
    assert ring.do("next", 10).conditions() == []


def test_an_impaired_ability_takes_its_skills_along_and_only_the_worst_counts():
    ring = Ring().do("condition Ann agility disabled custom")
    assert "− 5 agility disabled = 5" in ring.do("check stealth", 10).said
    assert "disabled" not in ring.do("check athletics", 10).said
    assert (
        "− 5 agility disabled = 5" in ring.do("condition Ann impaired").do("check stealth", 10).said
    )


@pytest.mark.parametrize(
    ("attack", "dc"),
    [(strike(), 19), (strike(range="ranged"), 22), (strike(rank=None, plus=2), 23)],
)
def test_weaken_lowers_an_attack_but_not_the_strength_in_it(attack, dc):
    """Six points are six close ranks, or three ranged. Of Strength 8 + 2, only the 2 can go."""
    ring = Ring(ann(attack, strength=8)).do("inflict Ann weaken weakens attacks rank 10", 4)
    assert f"against DC {dc}" in ring.do("attack Bob", 10, 19).said


@pytest.mark.parametrize(("reach", "term"), [("close", "+ 5 prone"), ("ranged", "− 5 prone")])
def test_the_incapacitated_are_prone(reach, term):
    ring = Ring(ann(strike(range=reach)), bob(conditions=["incapacitated"]))
    assert ring.conditions() == ["incapacitated"]
    assert term in ring.do("attack Bob", 1).said


def test_whoever_comes_round_must_stand_unless_it_rested():
    def felled():
        return Ring(ann(healing=5), bob(toughness=0)).do("attack Bob", 10, 1).do("continue")

    assert felled().do("force heal Bob", 5).conditions() == ["prone"]
    assert felled().do("rest 1 minute").conditions() == []


def test_a_cumulative_trance_deepens_and_any_other_attack_breaks_it():
    def entranced():
        attacks = [hex_("entranced", "compelled", cumulative=True), strike(name="Jab")]
        return Ring(ann(attacks=attacks)).do("attack Bob", 9)

    assert entranced().do("force attack Bob", 9).conditions() == ["compelled"]
    assert entranced().do("force attack Bob with Jab", 1).conditions() == []


def test_the_unaware_perceive_nothing_and_a_sleeper_wakes_on_three_degrees():
    for command in ("check perception", "contest Bob trait persuasion"):
        Ring(ann(conditions=["unaware"])).refuses(command, "while unaware")
    ring = Ring(ann(), bob(conditions=["asleep"]))
    assert ring.do("check Bob perception dc 5", 14).conditions() == ["asleep"]
    assert ring.do("check Bob perception dc 5", 15).conditions() == []


def team(attack=None, **fields):
    """Cy, with rank 12, and Di have delayed until Ann's turn."""
    allies = [fighter("Cy", attack or strike(rank=12), **fields), fighter("Di")]
    return Ring([*allies, ann()]).do("delay").do("delay")


def test_the_main_attacker_of_a_team_chooses_what_its_critical_does():
    """[H-55] [H-10] Rank 12 and one degree of help make 14."""
    ring = team(prompts="ask").do("team-attack Bob allies Cy Di", 10, 20, 9)
    assert ring.prompt["who"] == "Cy"
    ring.do("answer alternate effect").do("answer daze", 13)
    assert "against DC 24" in ring.said
    assert ring.conditions() == ["dazed"]
    assert "against DC 34" in team().do("team-attack Bob allies Cy Di", 10, 20, 9, 19).said


def test_of_equal_ranks_a_critical_leads_the_team():
    assert "against DC 32" in team().do("team-attack Bob allies Cy Di", 20, 9, 10, 19).said


def test_the_odds_of_a_team_attack():
    """All three miss on 1 to 9."""
    odds = fracas.odds(team().fight, "team-attack Bob allies Cy Di")[0]
    assert sum(o.chance for o in odds.results if o.result == "miss") * 20**3 == 9**3


def test_an_area_that_leads_a_team_can_be_dodged():
    """Rank 12 + 2, halved."""
    ring = team(strike(rank=12, area="burst")).do("team-attack Bob allies Cy Di", 10, 9, 14, 19)
    assert "against DC 22" in ring.said


@pytest.mark.parametrize(("trade", "dc"), [("accurate 2", 18), ("power 2", 22)])
def test_a_trade_moves_a_grab_but_not_the_later_escape(trade, dc):
    """[H-48] [H-39]"""
    ring = Ring(ann(strength=10)).do(f"grab Bob {trade}", 12, 7)
    assert f"against DC {dc}" in ring.said
    assert "against DC 20" in ring.next().do("escape", 5).said


def test_an_escape_is_against_the_holders_present_strength():
    """[H-39] Six points are three ranks."""
    ring = Ring(ann(strength=10)).do("grab Bob", 10, 9).next()
    ring.do("inflict Ann weaken weakens strength rank 10", 4)
    assert "against DC 17" in ring.do("escape", 5).said


def test_a_grab_says_when_strength_is_assumed_and_the_bound_cannot_crush():
    ring = Ring(ann(), bob(dodge=0)).do("grab Bob", 10, 9)
    assert "has no `strength`, which counts as 0" in ring.said
    ring.next(2).do("condition Ann bound").refuses("crush", "cannot exert")


@pytest.mark.parametrize(
    "command", ["trip Bob accurate 2", "aid Bob ally Cy defensive 2", "aid Bob ally Cy power 1"]
)
def test_no_trade_is_paid_with_an_effect_that_is_not_there(command):
    """[H-49]"""
    Ring([ann(), fighter("Cy")]).refuses(command, "does not apply")


def test_an_area_uses_up_a_feint():
    """[H-51]"""
    ring = Ring(ann(strike(area="burst"))).do("feint Bob", 15, 5).next(2)
    assert "− 5 feinted" in ring.do("attack Bob", 19, 19).said
    assert "feinted" not in ring.do("force attack Bob", 19, 19).said


def test_weakened_strength_does_not_slow_a_slam():
    """[H-53] Speed 10 is still the higher."""
    ring = Ring(ann(strike(name="Unarmed"), speed=10, immunities=["own-slams"]))
    ring.do("inflict Ann weaken weakens strength rank 10", 4)
    assert "against DC 25" in ring.do("slam Bob", 12, 19).said


@pytest.mark.parametrize("verb", ["charge", "slam"])
def test_intent_kills_a_minion_in_a_charge(verb):
    """[H-24]"""
    ring = Ring(ann(immunities=["own-slams"]), bob(minion=True))
    assert ring.do(f"{verb} Bob lethal", 12).conditions() == ["dead"]


def test_intent_that_cannot_kill_says_so():
    assert "cannot kill outright" in Ring().do("attack Bob lethal", 10, 15).said


def test_extra_effort_raises_healing_and_a_grabbing_effect():
    ring = Ring(ann(healing=5, status={"penalty": 1})).do("effort rank")
    assert ring.do("heal", 4).status("Ann")["penalty"] == 0
    assert "against DC 21" in Ring().do("effort rank").do("grab Bob with Strike", 10, 19).said


def test_extra_effort_tires_when_time_passes_with_no_next_turn():
    assert Ring().do("effort action").do("wait 1 minute").conditions("Ann") == ["fatigued"]
    assert Ring().do("effort action").do("rest 1 hour").conditions("Ann") == []


def test_what_has_no_stamina_recovers_only_by_regeneration():
    """[H-18]"""
    robot = ann(body="construct", status={"penalty": 1})
    assert Ring(robot).do("recover").status("Ann")["penalty"] == 1
    wall = {"name": "Bob", "body": "object", "toughness": 8, "regeneration": 10}
    ring = Ring(ann(), wall).do("attack Bob", 2, 12)
    assert [ring.next().harm() for _ in range(2)] == [(0, ["broken"]), (0, [])]


def test_a_second_exposure_gives_no_fresh_breath():
    """[H-58] [H-66]"""
    ring = Ring().do("expose Bob suffocation").do("wait 10 rounds").do("expose Bob suffocation")
    assert "against DC 10" in ring.do("wait 1 round", 5).said
    ring = Ring().do("expose Bob vacuum shielded exhaling").do("expose Bob vacuum")
    assert ring.do("wait 1 round").conditions() == ["incapacitated"]


@pytest.mark.parametrize(
    ("command", "reason"),
    [
        ("expose Bob thirst severity extreme", "for heat and cold"),
        ("expose Bob heat shielded", "for vacuum"),
        ("fall Bob 30 ft catching-power 5", "needs a `catcher`"),
        ("smash Bob material wood toughness 2", "Give one of"),
        ("attack Bob with Hex routine", "no attack check"),
    ],
)
def test_a_word_that_would_do_nothing_is_refused(command, reason):
    with pytest.raises(fracas.FracasError, match=reason):
        Ring(ann(attacks=[strike(), hex_(name="Hex")])).table.do(command)


def test_nobody_comes_round_while_stamina_is_under_minus_five():
    """[H-64] Twelve points take Stamina 0 to −6. A natural 20 then stabilizes."""
    ring = Ring(ann(healing=10), bob(fortitude=11), low_stamina_dying=True)
    ring.do("radiation Bob rank 14", 1, 20)
    assert ring.conditions() == ["debilitated", "incapacitated"]
    assert ring.do("heal Bob", 10).status()["out"]
    assert ring.do("rest 1 hour").status()["out"]
    assert not ring.do("clear Bob radiation sickness").do("rest 2 minutes").status()["out"]


def test_a_grab_can_be_critical():
    """[H-09] [H-40] Strength 5 gives DC 15, or 20 with a critical hit. Bob's Dodge gives 19."""
    assert Ring(ann(strength=5)).do("grab Bob", 19, 9).conditions() == []
    assert Ring(ann(strength=5)).do("grab Bob", 20, 9).conditions() == ["restrained"]
    assert Ring(ann(strength=5), bob(minion=True)).do("grab Bob", 20).conditions() == ["bound"]


@pytest.mark.parametrize(("condition", "dc"), [("impaired", 18), ("disabled", 15)])
def test_an_escape_is_against_the_holders_routine_check(condition, dc):
    """[H-39]"""
    for die, held in ((dc - 1, ["restrained"]), (dc, [])):
        ring = Ring(ann(strength=10), bob(strength=0)).do("grab Bob", 19, 9).next()
        assert ring.do(f"condition Ann {condition}").do("escape", die).conditions() == held


@pytest.mark.parametrize(("metres", "harm"), [(1, "dead"), (5, "dazed")])
def test_a_shot_finishes_the_defenseless_only_from_close_range(metres, harm):
    """[H-52] 19 is three degrees short of a critical's DC 30, and two short of 25."""
    ring = Ring(ann(strike(range="ranged"), at=[0, 0]), bob(conditions=["bound"], at=[metres, 0]))
    die = 9 + 2  # being bound is -2
    assert harm in ring.do("attack Bob lethal", 5, die).conditions()


def test_a_hold_goes_along_with_a_drag_and_breaks_when_the_two_are_parted():
    """[H-41]"""
    ring = Ring(ann(strength=10, at=[0, 0]), bob(strength=0, at=[1, 0])).do("grab Bob", 19, 9)
    assert ring.do("drag to -4 0", 1).conditions() == ["restrained"]
    assert ring.do("set Ann at -8 0").conditions() == []


def test_rest_does_not_undo_the_heat_but_still_heals_a_bruise():
    """[H-56] [H-20] Three failed checks, an hour apart."""
    ring = Ring(ann(), bob(fortitude=0, status={"penalty": 2})).do("expose Bob heat")
    assert ring.do("rest 3 hours", 2, 2, 2).status()["penalty"] == 0
    assert "incapacitated" in ring.conditions()
    assert ring.do("clear Bob heat").do("rest 3 hours").conditions() == []


def test_thirst_spoils_no_rest_before_it_tells():
    """[H-57]"""
    ring = Ring(ann(), bob(conditions=["fatigued"])).do("expose Bob thirst")
    assert ring.do("rest 1 hour").conditions() == []
