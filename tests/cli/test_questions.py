"""`odds`, `check`, `lookup`, `games` and `sheet`."""

from pathlib import Path

import pytest
import snowballs

from fracas import engine


def chances(odds):
    return {
        (o["target"]["warmth"], *o["target"]["conditions"]): o["chance"] for o in odds["outcomes"]
    }


def test_odds_of_the_first_attack(run):
    """Aim 2 hits on 3 to 6, and a 6 also brings shivers."""
    odds = run("odds", "duel.yaml", "ann", "BIG BO", "--json").json
    assert chances(odds) == {(3,): "1/3", (2,): "1/2", (2, "shivering"): "1/6"}


def test_odds_of_a_named_attack_as_a_chart(run):
    lines = run("odds", "duel.yaml", "Ann", "Big Bo", "--attack", "ice ball").out.splitlines()
    assert lines[1] == "Big Bo: unchanged 33.3%, out 66.7%"
    assert lines[2].split() == ["33.3%", "1/3", "██████▌", "miss"]


@pytest.mark.parametrize("words", [["Ann", "--command", "pin"], ["--command", "pin Ann"]])
def test_odds_of_another_action_out_of_turn(run, words):
    assert chances(run("odds", "duel.yaml", "Big Bo", *words, "--json").json) == {
        (3, "pinned"): "1"
    }


def test_odds_of_several_targets(run):
    command = "barrage Tagalong 1 Earmuffs"
    odds = run("odds", "snowballs/schoolyard", "Scarf", "--command", command, "--json").json
    assert [one["fighter"] for one in (odds, *odds["others"])] == ["Tagalong 1", "Earmuffs"]


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        (["odds", "duel.yaml", "Ann"], "needs a target"),
        (["odds", "duel.yaml", "Ann", "Big Bob"], "Did you mean 'Big Bo'?"),
        (["odds", "duel.yaml", "Ann", "Big Bo", "--attack", "Ice Bal"], "Did you mean 'Ice Ball'?"),
        (["odds", "gone.yaml", "Ann", "Bo"], "gone.yaml: There is no such file"),
        (["play", "snowballs/school"], "Did you mean 'snowballs/schoolyard'?"),
        (["check", "duel.yaml", "Ann"], "Snowballs has no checks"),
        (["lookup", "snowball"], "Did you mean 'snowballs'?"),
        (["sheet", "duel.yaml", "--out", "./duel.yaml"], "the file being read"),
        (["sheet", "duel.yaml", "--out", "gone/out.yaml"], "cannot be written"),
    ],
)
def test_bad_input_names_its_cause(run, arguments, cause):
    assert cause in run(*arguments).refusal


class Shiver(snowballs.Freeze):
    def apply(self, scene, frozen):
        return scene.called("chilled" if frozen else "warm")


class Check(engine.Action):
    verb, rule, group, any_time = "check", "SB-8", "check", True

    def step(self, sheet, targets):
        return Shiver()


class Endure(Check):
    verb, any_time = "endure", False

    def step(self, sheet, targets):
        return snowballs.Freeze()


class Melt(engine.Tool):
    """How long a snowball lasts."""

    verb = "melt"
    size: int
    indoors: bool = False

    def run(self):
        minutes = self.size * (1 if self.indoors else 10)
        return engine.Report(f"{minutes} minutes", ("size",), ((str(self.size),),), "SB-11")


@pytest.fixture
def extras(monkeypatch):
    monkeypatch.setattr(snowballs.Snowballs, "actions", (snowballs.Attack, Endure, Check))
    monkeypatch.setattr(snowballs.Snowballs, "tools", (Melt,))


def test_a_check_gives_its_odds_and_a_roll(run, extras):
    """With -1, a d6 is 3 or less on 1 to 4."""
    Path("cy.yaml").write_text("{game: snowballs, name: Cy, aim: 1}")
    made = run("check", "cy.yaml", "cy", "-1", "--dice", "4", "--json").json
    assert {r["label"]: r["chance"] for r in made["results"]} == {"chilled": "2/3", "warm": "1/3"}
    assert made["events"][-1]["text"] == "Cy, cold: 4 on d6 − 1 GM = 3: chilled"


def test_a_check_may_name_another_verb_for_anyone(run, extras):
    assert (
        "Big Bo: warmth 3 → 2" in run("check", "duel.yaml", "big bo", "endure", "--dice", "1").out
    )


def test_a_check_with_odds_does_not_roll(run, extras):
    assert "events" not in run("check", "duel.yaml", "Ann", "--odds", "--json").json


def test_lookup_lists_and_runs_tools(run, extras):
    assert (
        "melt size SIZE [indoors]\n    How long a snowball lasts." in run("lookup", "snowballs").out
    )
    assert run("lookup", "Snowballs", "melt", "3").out == "30 minutes [SB-11]\nsize\n3\n"
    assert run("lookup", "snowballs", "melt 3 indoors", "--json").json["summary"] == "3 minutes"
    assert "Write: melt size" in run("lookup", "snowballs", "melt", "big").refusal


def test_every_listed_example_can_be_played(run):
    listed = run("games", "--json")
    examples = [example["name"] for game in listed.json["games"] for example in game["examples"]]
    assert "snowballs/schoolyard" in examples
    for example in examples:
        assert run("play", example, "--seed", "1", "--json").json["round"] == 1


def test_a_broken_game_does_not_hide_the_others(run, monkeypatch):
    monkeypatch.setattr("fracas.engine.rules.registry.game_ids", lambda: ["broken", "snowballs"])
    listed = run("games")
    assert "Warning: The game 'broken' cannot be loaded" in listed.err
    assert "snowballs/schoolyard  Schoolyard" in listed.out


def test_a_real_file_comes_before_an_example(run):
    Path("snowballs").mkdir()
    Path("duel.yaml").rename("snowballs/schoolyard")
    assert run("play", "snowballs/schoolyard", "--json").json["order"] == ["Ann", "Big Bo"]


def test_a_sheet_has_totals_notes_problems_and_costs(run, monkeypatch):
    game = snowballs.Snowballs
    monkeypatch.setattr(game, "problems", lambda _, sheet: ["aim above 1"] * (sheet.aim > 1))
    monkeypatch.setattr(game, "assumptions", lambda *_: ["No wind."])
    monkeypatch.setattr(game, "costs", lambda _, sheet: engine.Report(f"{sheet.aim} points"))
    sheet = run("sheet", "duel.yaml", "--json").json
    assert [(c["name"], c["warmth"]) for c in sheet["characters"]] == [("Ann", 3), ("Big Bo", 3)]
    assert (sheet["notes"], sheet["problems"]) == (["No wind."], ["Ann: aim above 1"])
    assert sheet["costs"]["Ann"]["summary"] == "2 points"
    shown = run("sheet", "duel.yaml").out
    for text in ("Ice Ball: size 3", "2 points", "Note: No wind.", "Problem: Ann: aim above 1"):
        assert text in shown


@pytest.mark.parametrize("suffix", [".yaml", ".json"])
def test_what_sheet_writes_can_be_used_and_played(run, suffix):
    Path("typed.yaml").write_text("Game: snowballs\nName: No\nAim: '+4'\n")
    Path("fight.yaml").write_text(
        f"game: snowballs\nsides: {{A: [{{use: no{suffix}}}], B: [{{name: Bo, aim: 0}}]}}"
    )
    run("sheet", "typed.yaml", "--out", f"no{suffix}")
    run("sheet", "fight.yaml", "--out", f"whole{suffix}")
    Path(f"no{suffix}").unlink()
    odds = run("odds", f"whole{suffix}", "No", "Bo", "--json").json
    assert chances(odds) == {(2,): "5/6", (2, "shivering"): "1/6"}


def test_people_see_a_zero_only_where_it_was_given(run):
    shown = run("sheet", "duel.yaml").out
    assert "totals   aim 2, warmth 3\n" in shown
    assert "totals   aim 0, warmth 3, ducks 1\n" in shown


def test_an_empty_file_says_so(run):
    Path("empty.yaml").touch()
    assert "holds no fields" in run("sheet", "empty.yaml").refusal


def test_a_misspelt_encounter_is_not_taken_for_a_character(run):
    Path("typo.yaml").write_text("game: snowballs\nside: {}\n")
    assert "Did you mean 'sides'?" in run("sheet", "typo.yaml").refusal
