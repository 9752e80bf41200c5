from pathlib import Path

import pytest

KNOCKOUT = 'attack "Big Bo" with Ice Ball\n'


def test_a_script_plays_to_a_winner(run):
    Path("fight.txt").write_text(KNOCKOUT)
    state = run("play", "duel.yaml", "--script", "fight.txt", "--dice", "3", "--json").json
    assert state["winner"] == "Fort"
    assert state["fighters"]["Big Bo"] == {"warmth": 0, "conditions": [], "out": True}
    assert [event["dice"] for event in state["events"] if event["kind"] == "roll"] == [[3]]


@pytest.mark.parametrize("options", [[], ["--script", "-"]])
def test_a_script_may_be_piped(run, options):
    script = KNOCKOUT + "answer duck\nnext"
    state = run("play", "duel.yaml", *options, "--dice", "3", "--json", stdin=script).json
    assert (state["turn"], state["fighters"]["Big Bo"]["warmth"]) == ("Big Bo", 3)


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16"])
def test_a_script_saved_on_windows_reads_the_same(run, encoding):
    Path("fight.txt").write_bytes(f"# go\r\n\r\n{KNOCKOUT.upper()}".encode(encoding))
    played = run("play", "duel.yaml", "--script", "fight.txt", "--dice", "3", "--json")
    assert played.json["winner"] == "Fort"


def test_with_no_script_it_gives_the_opening(run):
    state = run("play", "duel.yaml", "--json").json
    assert (state["round"], state["turn"], state["pending"]) == (1, "Ann", None)


def test_people_see_the_log_and_then_the_order(run):
    lines = run("play", "duel.yaml", "--dice", "6", stdin="attack big bo").out.splitlines()
    assert "  Ann, throw: 6 on d6 + 2 aim = 8 against target 5: hit [SB-3]" in lines
    assert lines[-2].split() == ["▶", "Ann", "Fort", "████████", "warmth", "3/3"]
    assert lines[-1].endswith("██████░░ warmth 2/3  shivering (1)")


def test_an_error_gives_the_file_the_line_and_the_nearest_name(run):
    Path("fight.txt").write_text("# opening\nnext\nattack Anne\n")
    refusal = run("play", "duel.yaml", "--script", "fight.txt").refusal
    assert "fight.txt, line 3: Unknown fighter 'Anne'. Did you mean 'Ann'?" in refusal


@pytest.mark.parametrize(("dice", "cause"), [("", "Too few"), ("3 3", "Too many"), ("9", "imposs")])
def test_dice_must_fit_the_rolls(run, dice, cause):
    assert cause in run("play", "duel.yaml", "--dice", dice, stdin=KNOCKOUT).refusal


def test_real_dice_are_asked_for(run):
    state = run("play", "duel.yaml", "--real-dice", "--json", stdin=KNOCKOUT + "answer 2").json
    rolls = [event for event in state["events"] if event["kind"] == "roll"]
    assert [(roll["dice"], roll["real"], roll["result"]) for roll in rolls] == [([2], True, "miss")]


def test_a_seed_repeats_a_fight(run):
    first, again, other = (run("play", "snowballs/schoolyard", "--seed", s).out for s in "112")
    assert first == again != other
