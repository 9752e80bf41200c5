import pytest

from tests.systems.hero.ring import Ring, ann, bob, fighter, hex_, strike


@pytest.mark.parametrize(
    ("trade", "attack", "dc", "parry"),
    [("power 2", 23, 27, 20), ("accurate 2", 27, 23, 20), ("all-out 2", 27, 25, 18),
     ("defensive 2", 23, 25, 22), ("power 2 all-out 2", 25, 27, 18)],
)  # fmt: skip
def test_trades(trade, attack, dc, parry):
    """[H-48]"""
    ring = Ring().do(f"attack Bob {trade}", 15, 19)
    assert f"= {attack} against Parry" in ring.said
    assert f"against DC {dc}" in ring.said
    assert f"against Parry {parry}" in ring.next().do("attack Ann", 1).said
    assert "against Parry 20" in ring.next(2).do("attack Ann", 1).said


def test_the_limits_of_a_trade():
    """[H-49]"""
    Ring().refuses("attack Bob power 3", "Without Power Attack")
    assert "DC 30" in Ring(ann(advantages=["Power Attack"])).do("attack Bob power 5", 15, 19).said
    Ring(ann(strike(bonus=1))).refuses("attack Bob power 2", "go under 0")
    Ring(ann(strike(rank=1))).refuses("attack Bob power 2", "more than double")
    Ring(ann(parry=0)).refuses("attack Bob defensive 1", "Parry of 0")


def test_a_trade_lasts_into_an_extra_action():
    ring = Ring().do("attack Bob power 2", 1).do("effort action")
    ring.refuses("attack Bob accurate 1", "already declared")
    assert "− 2 power attack" in ring.do("attack Bob", 1).said


@pytest.mark.parametrize(("die", "needed"), [(1, 21), (10, 30), (11, 21)])
def test_defend_adds_ten_to_a_low_die(die, needed):
    """[H-35]"""
    ring = Ring().do("defend").next().do("attack Ann", 10, die)
    assert f"20 against Parry {needed}: miss" in ring.said


def test_the_attacker_wins_a_tie_with_a_defender_until_its_next_turn():
    ring = Ring(ann(advantages=["Improved Defense"])).do("defend").next()
    assert ring.do("attack Ann", 13, 11, 14).harm("Ann") == (1, ["defending"])
    assert ring.next().conditions("Ann") == []


@pytest.mark.parametrize(
    ("sheet", "words", "bonus"),
    [
        (ann(), "", 5),
        (ann(strike(range="ranged")), "", 2),
        (ann(strike(range="ranged")), "distance 1", 5),
        (ann(advantages=["Improved Aim"]), "", 10),
    ],
)
def test_aim(sheet, words, bonus):
    """[H-30]"""
    ring = Ring(sheet).do("aim Bob").next()
    assert "− 5 aiming" in ring.do("attack Ann", 1).said
    assert f"+ {bonus} aim" in ring.next().do(f"attack Bob {words}", 1).said
    assert ring.conditions("Ann") == []


def test_another_action_spoils_an_aim_and_spares_the_targets_own():
    ring = Ring().do("aim Bob").next().do("aim Ann").next().do("move").do("attack Bob", 1)
    assert "aim =" not in ring.said
    assert ring.conditions() == ["aiming"]


@pytest.mark.parametrize(("die", "bonus"), [(9, "+ 2 aid"), (10, "+ 5 aid"), (1, "attack = 11")])
def test_aid(die, bonus):
    """[H-29]"""
    ring = Ring([ann(), fighter("Cy")]).do("aid Bob ally Cy", die).next()
    assert bonus in ring.do("attack Bob", 1).said


def test_aid_to_defense_lasts_until_the_allys_next_turn_ends():
    ring = Ring([fighter("Cy"), ann()]).next().do("aid Bob ally Cy defense", 5).next()
    assert "Parry 22" in ring.do("attack Cy", 1).said
    assert "Parry 20" in ring.next(3).do("attack Cy", 1).said


def test_a_charge_closes_the_distance():
    """[H-32] 30 feet is 9.14 m, and reach is 2 m."""
    ring = Ring(ann(at=[0, 0]), bob(at=[11, 0])).do("charge Bob", 11)
    assert "− 2 charge = 19" in ring.said
    assert ring.fight.members["Ann"].at == (9, 0)
    Ring(ann(at=[0, 0]), bob(at=[11.2, 0])).refuses("charge Bob", "can cover")
    Ring(ann(conditions=["prone"])).refuses("charge Bob", "only crawl")


def test_the_books_slam():
    """[H-53] Speed 10 and Strength 2, after a full move: rank 11, and 5 for the attacker."""
    flyer = ann(strike(rank=2), speed=10)
    ring = Ring(flyer).do("move").do("slam Bob run-up", 12, 15, 9)
    assert "against DC 26" in ring.said
    assert "against DC 20" in ring.said
    assert (ring.harm(), ring.harm("Ann")) == ((1, []), (1, []))
    assert "DC 23" in Ring(flyer).do("slam Bob cap 8", 12, 15, 9).said
    assert "DC 26" in Ring(ann(immunities=["own-slams"])).do("slam Bob", 12, 15).said
    Ring(flyer).refuses("slam Bob run-up", "`move` first")


def held(die=9, **fields):
    """Ann, with Strength 10, has hit Bob with a grab. His Dodge is 10."""
    return Ring(ann(**{"strength": 10, **fields})).do("grab Bob", 10, die)


def test_a_grab():
    """[H-40] [H-41]"""
    assert held(10).conditions() == []
    assert held(4).conditions() == ["bound"]
    assert (held().conditions(), held().conditions("Ann")) == (
        ["restrained"],
        ["holding", "vulnerable"],
    )
    assert held(advantages=["Improved Grab"]).conditions("Ann") == ["holding"]
    assert "+ 12 Strength" in Ring(ann(), bob(strength=12)).do("grab Bob", 10, 9).said
    held().next().refuses("move", "cannot move")
    held().next(2).refuses("attack Bob", "limbs are busy")
    held().do("effort action").refuses("crush", "later turn")


def test_a_second_grab_tightens_or_loses_the_hold():
    """Restrained, Bob's Dodge is 5."""
    assert held().next(2).do("grab Bob", 5, 14).conditions() == ["bound"]
    assert held().next(2).do("grab Bob", 4).conditions() == ["restrained"]
    ring = held().next(2).do("grab Bob", 5, 15)
    assert ring.conditions() == ring.conditions("Ann") == []


def test_crush_release_and_a_stunned_holder():
    assert held().next(2).do("crush", 14).harm() == (1, ["restrained"])
    assert held().do("release").conditions() == []
    assert held().do("condition Ann stunned").conditions() == []
    Ring().refuses("crush Bob", "holding nobody")


def test_escape():
    """[H-39] Moving away is part of it, at one speed rank less."""
    ring = Ring(ann(strength=5, at=[0, 0]), bob(skills={"acrobatics": 3}, at=[1, 0]))
    ring.do("grab Bob", 10, 4).next()
    assert ring.do("escape", 11).conditions() == ["restrained"]
    assert ring.do("undo").do("escape", 12).conditions() == []
    ring.refuses("move to 6 0", "15 ft")
    ring.do("move to 5 0").do("defend")
    assert "− 5 Improved Hold" in held(advantages=["Improved Hold"]).next().do("escape", 19).said


def test_dragging():
    def holding():
        return Ring(ann(strength=5, at=[0, 0]), bob(at=[1, 0])).do("grab Bob", 10, 4)

    ring = holding().do("drag to -4 0", 14)
    assert [member.at for member in ring.fight.members.values()] == [(-4, 0), (-3, 0)]
    ring = holding().next(2).do("drag to -4 0", 15)
    ring.refuses("drag to -4 0", "pinned")
    ring.refuses("move to -4 0", "`drag` or `release`")
    assert ring.do("release").do("move to -4 0").fight.members["Ann"].at == (-4, 0)


def test_fast_grab_is_offered_after_an_unarmed_hit():
    sheet = {"strength": 10, "advantages": ["Fast Grab"], "prompts": "ask"}
    ring = Ring(ann(**sheet)).do("attack Bob", 10, 15)
    assert ring.do("answer grab", 9).conditions() == ["restrained"]
    assert Ring(ann(strike(weapon=True), **sheet)).do("attack Bob", 10, 15).prompt is None


def test_disarm():
    """[H-37] Damage 10 against Strength 4."""
    armed = bob(strike(weapon=True), strength=4, prompts="ask")
    ring = Ring(ann(), armed).do("disarm Bob", 12, 5, 10).next()
    ring.refuses("attack Ann", "not in hand")
    ring.do("item pick-up").do("attack Ann", 1)
    assert Ring(ann(), armed).do("disarm Bob", 12, 5, 12).prompt is None
    ring = Ring(ann(strike(weapon=True)), armed).do("disarm Bob", 12, 5, 12)
    assert ring.do("answer counter", 5, 5).conditions("Ann") == ["disarmed"]
    assert "− 5 disarm" in Ring(ann(strike(range="ranged"))).do("disarm Bob", 14).said
    skilled = ann(strike(weapon=True), advantages=["Improved Disarm"])
    assert Ring(skilled, armed).do("disarm Bob", 10, 5, 12).prompt is None


def test_trip():
    """[H-47] A tie goes to the higher bonus, and then to a die."""
    assert Ring(ann(skills={"athletics": 2})).do("trip Bob", 12, 8, 10).conditions() == ["prone"]
    assert Ring().do("trip Bob", 12, 8, 8, 11).conditions() == ["prone"]
    assert Ring().do("trip Bob", 12, 8, 8, 10).conditions() == []
    ring = Ring(ann(), bob(prompts="ask")).do("trip Bob", 12, 5, 9).do("answer counter", 9, 5)
    assert ring.conditions("Ann") == ["prone"]
    ring = Ring(ann(advantages=["Improved Trip"]), bob(prompts="ask")).do("trip Bob", 10, 5, 9)
    assert ring.prompt is None


def test_smash():
    """[H-45] Wood has Toughness 3, and a device of 24 points has 4."""
    ring = Ring().do("smash Bob material wood", 15, 12)
    assert "− 5 held item" in ring.said
    assert "is broken" in ring.said
    assert ring.harm() == (0, ["disarmed"])
    ring = Ring().do("smash Bob worn device 24", 10, 10)
    assert "+ 4 device = 14 against DC 25" in ring.said
    assert "is destroyed" in ring.said
    assert ring.harm() == (0, [])


def test_feint():
    """[H-51] For one attack, by the feinter."""
    ring = Ring([ann(skills={"deception": 5}), fighter("Cy")]).do("feint Bob", 10, 14).next()
    assert "Parry 20" in ring.do("attack Bob", 1).said
    assert "Parry 15" in ring.next(2).do("attack Bob", 1).said
    assert "Parry 20" in ring.do("force attack Bob", 1).said


@pytest.mark.parametrize(("die", "conditions"), [(1, []), (3, ["impaired"]), (17, ["disabled"])])
def test_demoralize(die, conditions):
    """[H-50] Against Will 10 and a die of 2, until the end of Ann's next turn."""
    ring = Ring(ann(skills={"intimidation": 10})).do("demoralize Bob", die, 2)
    assert ring.next(2).conditions() == conditions
    assert ring.next().conditions() == []


def team(*others):
    return Ring([*others, ann()])


@pytest.mark.parametrize(
    ("dice", "dc"), [((10, 10, 9), 29), ((15, 10, 10), 32), ((10, 9, 9), 25), ((9, 19, 9), 27)]
)
def test_a_team_attack(dice, dc):
    """[H-55] Ann has rank 10, Cy 12 and Di 8."""
    ring = team(fighter("Cy", strike(rank=12)), fighter("Di", strike(rank=8)))
    ring.do("delay").do("delay").do("team-attack Bob allies Cy Di", *dice, 19)
    assert f"against DC {dc}" in ring.said
    ring.refuses("attack Bob", "standard action is spent")
    assert ring.next(3).fight.turn == "Bob"


def test_a_team_must_delay_and_match():
    team(fighter("Cy")).next().refuses("team-attack Bob allies Cy", "must `delay`")
    for attack in (strike(rank=4), hex_()):
        team(fighter("Cy", attack)).do("delay").refuses("team-attack Bob allies Cy", "same effect")


def test_delay():
    """[H-36] The place in the order moves, and the check against an Affliction waits."""
    ring = Ring(ann(), [bob(), fighter("Cy")]).do(
        "inflict Ann affliction conditions impaired rank 5", 4
    )
    ring.do("delay").next().do("resume Ann")
    assert ring.fight.order == ("Bob", "Ann", "Cy")
    assert ring.do("next", 7).conditions("Ann") == []
    Ring().do("move").refuses("delay", "unused turn")
    Ring(ann(conditions=["stunned"])).refuses("delay", "stunned")


def test_delaying_ends_a_benefit():
    ring = Ring([ann(), fighter("Cy")]).do("aid Bob ally Cy", 9).next().do("delay").do("resume Cy")
    assert "aid" not in ring.do("attack Bob", 1).said


def test_ready():
    """[H-43] One action, with no second end of turn, and the place in the order moves."""
    ring = Ring(ann(), [bob(), fighter("Cy")]).do("condition Ann deaf for 2")
    ring.do("ready attack when Cy moves").refuses("trigger Ann", "must end first")
    ring.next(2).do("move").do("trigger Ann").refuses("defend", "readied action is `attack`")
    assert ring.do("attack Cy", 10, 14).harm("Cy") == (1, [])
    ring.refuses("attack Cy", "spent")
    assert ring.next().fight.turn == "Cy"
    assert ring.fight.order == ("Bob", "Ann", "Cy")
    ring.refuses("trigger Ann", "No action is readied")
    Ring().do("ready").next(3).refuses("trigger Ann", "No action is readied")


def test_a_surprise_round():
    """[H-03] [H-54] The surprised stay so until the round ends, wherever they stand in it."""
    from_file = Ring(ann(conditions=["surprised"]))
    for ring in (from_file, Ring().do("surprise Ann by Bob")):
        ring.refuses("move", "surprised")
        assert "Parry 15" in ring.next().do("attack Ann", 1).said
        ring.refuses("move", "while ambushing")
        assert ring.next().conditions("Ann") == ring.conditions() == []


@pytest.mark.parametrize(
    ("sheet", "feet"),
    [
        ({}, 30),
        ({"speed": 2}, 120),
        ({"conditions": ["staggered"]}, 15),
        ({"conditions": ["prone"]}, 15),
        ({"conditions": ["prone"], "slither": True}, 30),
    ],
)
def test_speed(sheet, feet):
    """[H-42] [H-34]"""
    ring = Ring(ann(**sheet))
    ring.refuses(f"move distance {feet + 1} ft", "can cover")
    ring.do(f"move distance {feet} ft")


def test_sprinting():
    Ring().do("sprint", 15).do("move distance 60 ft").refuses("sprint", "once a turn")
    Ring().do("sprint", 14).refuses("move distance 60 ft", "can cover")


def test_move_by_action_splits_one_move():
    ring = Ring(ann(advantages=["Move-by Action"])).do("move distance 20 ft").do("attack Bob", 1)
    ring.refuses("move distance 11 ft", "can cover")
    ring.do("move distance 10 ft").refuses("move", "No move action")


def test_standing():
    """[H-38] [H-46]"""
    Ring().do("prone").do("stand").do("move").refuses("move", "No move action")
    Ring().do("prone").do("stand quick", 20).do("move").do("move")
    assert Ring().do("prone").do("stand quick", 19).conditions("Ann") == ["prone"]
    Ring(ann(advantages=["Instant Up"])).do("prone").do("stand").do("move").do("move")
    Ring().refuses("stand", "not prone")


def test_prone_fighting():
    ring = Ring(ann(conditions=["prone"], advantages=["Prone Fighting"]))
    assert "attack = 11" in ring.do("attack Bob", 1).said
    assert "attack = 11" in ring.next().do("attack Ann", 1).said


def test_takedown_goes_on_until_a_miss():
    thugs = fighter("Thug", count=3, minion=True)
    ring = Ring(ann(advantages=["Takedown"]), [thugs, bob()]).do("attack Thug 1", 10, 1)
    ring.refuses("attack Bob", "one minion")
    ring.do("attack Thug 2", 10, 1).do("attack Thug 3", 9).refuses("attack Thug 3", "spent")


def test_takedown_2_moves_between_minions():
    thugs = [fighter(name, minion=True, at=[x, 0]) for name, x in (("Cy", 1), ("Di", 8))]
    ring = Ring(ann(advantages=["Takedown 2"], at=[0, 0]), thugs).do("attack Cy", 10, 1)
    assert ring.do("attack Di", 9).fight.members["Ann"].at == (6, 0)


def test_interpose():
    def guarded(**fields):
        return Ring(ann(), [bob(), fighter("Cy", advantages=["Interpose"], **fields)])

    ring = guarded().do("attack Bob interposer Cy", 10, 14)
    assert (ring.harm(), ring.harm("Cy")) == ((0, []), (1, ["interposed"]))
    ring.do("effort action").refuses("attack Bob interposer Cy", "once a round")
    ring = guarded(prompts="ask").do("attack Bob interposer Cy", 10).do("answer no", 14)
    assert (ring.harm(), ring.harm("Cy")) == ((1, []), (0, []))
