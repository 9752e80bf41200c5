"""The library's public surface, and the programs that the docs show for it."""

import re
from fractions import Fraction

import pytest

import fracas
from tests.support import ROOT


def program(page):
    return re.search(r"```python\n(.*?)```", (ROOT / page).read_text(encoding="utf-8"), re.S)[1]


def test_the_readme_plays_an_attack_and_reads_its_odds_in_under_ten_lines(monkeypatch, capsys):
    monkeypatch.chdir(ROOT)

    exec(program("README.md"), {})

    lines = capsys.readouterr().out.splitlines()
    chances = [Fraction(line.split()[0]) for line in lines if re.match(r"\d+/\d+ ", line)]
    assert sum(chances) == 1
    assert any(" on d20 " in line for line in lines)
    assert len(program("README.md").splitlines()) < 10


def test_the_librarys_page_runs_and_its_own_assertions_hold():
    names = {}

    exec(program("docs/library.md"), names)

    assert names["table"].can_redo


@pytest.mark.parametrize("name", fracas.__all__)
def test_each_public_name_is_there_and_says_what_it_is(name):
    assert getattr(fracas, name).__doc__


def test_each_link_in_the_docs_leads_somewhere():
    pages = [ROOT / "README.md", *(ROOT / "docs").rglob("*.md")]
    broken = [
        f"{page.name}: {target}"
        for page in pages
        for target in re.findall(r"\]\(([^)#:]+)(?:#[^)]*)?\)", page.read_text(encoding="utf-8"))
        if not (page.parent / target).exists()
    ]
    assert broken == []
