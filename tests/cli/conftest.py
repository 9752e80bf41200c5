import io
import json
from dataclasses import dataclass

import pytest

from fracas.cli import main

DUEL = """\
game: snowballs
order: [Ann, Big Bo]
sides:
  Fort: [{name: Ann, aim: 2, attacks: [{name: Snowball}, {name: Ice Ball, size: 3}]}]
  Hill: [{name: Big Bo, aim: 0, ducks: 1}]
"""


@dataclass
class Ran:
    status: int
    out: str
    err: str

    @property
    def json(self):
        assert self.status == 0, self.err
        return json.loads(self.out)

    @property
    def refusal(self):
        assert (self.status, self.out) == (2, "")
        return self.err


@pytest.fixture
def run(capsys, monkeypatch, tmp_path):
    """Runs a command in a folder that holds duel.yaml."""
    monkeypatch.chdir(tmp_path)
    monkeypatch.delenv("FORCE_COLOR", raising=False)
    (tmp_path / "duel.yaml").write_text(DUEL)

    def run(*arguments, stdin=""):
        monkeypatch.setattr("sys.stdin", io.TextIOWrapper(io.BytesIO(stdin.encode())))
        return Ran(main(arguments), *capsys.readouterr())

    return run
