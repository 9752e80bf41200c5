"""Tab completion: what `fracas` offers, and each shell's script in that shell."""

import os
import select
import shutil
import subprocess
import sys
from pathlib import Path

import pytest


@pytest.mark.parametrize(
    ("typed", "offered"),
    [
        (["sim"], ["simulate"]),
        (["--v"], ["--version"]),
        (["simulate", "duel.yaml", "--ex"], ["--exact"]),
        (["play", "snow"], ["snowballs/schoolyard"]),
        (["serve", "--port", "0", "snow"], ["snowballs/schoolyard"]),
        (["play", "--json", "snow"], ["snowballs/schoolyard"]),
        (["play", "duel.yaml", "--script", "snow"], []),
        (["ledger", "a.yaml", ""], []),
        (["play", "duel.yaml", "--seed", ""], []),
        (["lookup", "sno"], ["snowballs"]),
        (["lookup", "hero", "diff"], ["difficulty"]),
        (["sheet", "--game", "rou"], ["rough-magic"]),
        (["balance", "duel.yaml", "--vary", ""], ["count", "power"]),
        (["balance", "duel.yaml", "--side", ""], ["Fort", "Hill"]),
        (["simulate", "--tactics", "p"], ["plain"]),
        (["odds", "duel.yaml", "Ann", "Big"], ["Big\\ Bo"]),
        (["odds", "duel.yaml", "Ann", "'Big Bo'", "--attack", "I"], ["Ice\\ Ball"]),
        (["odds", "missing.yaml", ""], []),
    ],
)
def test_what_is_offered(run, monkeypatch, typed, offered):
    monkeypatch.setenv("_FRACAS_COMPLETE", "complete_bash")
    monkeypatch.setenv("COMP_WORDS", " ".join(["fracas", *typed]))
    monkeypatch.setenv("COMP_CWORD", str(len(typed)))
    ran = run()
    assert (ran.status, ran.out.strip().splitlines(), ran.err) == (0, offered, "")


def test_an_unknown_shell_is_refused(run):
    assert "bash, zsh, fish" in run("completion", "cmd").refusal


def tabbed(shell, lines):
    """Type each line into a real shell, whose `fracas` then records the words that it was given."""
    Path("bin").mkdir()
    Path("bin/fracas").write_text(
        "#!/bin/sh\n"
        "case ${_FRACAS_COMPLETE:-$1} in complet*)\n"
        f'exec "{sys.executable}" -m fracas "$@";; esac\n'
        'printf "%s|" "$@" >>ran; echo >>ran\n'
    )
    Path("bin/fracas").chmod(0o755)
    here = str(Path.cwd())
    path = f"{here}/bin{os.pathsep}{os.environ['PATH']}"
    environment = {
        "PATH": path,
        "HOME": here,
        "TERM": "dumb",
        "PYTHONPATH": os.environ["PYTHONPATH"],
    }
    keyboard, terminal = os.openpty()
    with subprocess.Popen(
        shell,
        stdin=terminal,
        stdout=terminal,
        stderr=terminal,
        env=environment,
        preexec_fn=lambda: os.login_tty(0),
    ) as process:
        os.write(keyboard, "".join(f"{line}\n" for line in [*lines, "exit"]).encode())
        for _ in range(3000):
            if process.poll() is not None:
                break
            if select.select([keyboard], [], [], 0.02)[0]:
                os.read(keyboard, 65536)
        process.kill()
    os.close(keyboard)
    os.close(terminal)
    return Path("ran").read_text().splitlines()


@pytest.mark.parametrize(
    ("shell", "setting_up"),
    [
        (["bash", "--norc"], 'eval "$(fracas completion bash)"'),
        (["zsh", "-f"], 'eval "$(fracas completion zsh)"'),
        (["fish", "--no-config"], "fracas completion fish | source"),
    ],
    ids=["bash", "zsh", "fish"],
)
def test_tab_in_a_real_shell(run, shell, setting_up):
    if not shutil.which(shell[0]):
        pytest.skip(f"needs {shell[0]}")
    Path("my fight.yaml").touch()
    lines = [setting_up, "fracas play snow\t--script my\t", "fracas odds duel.yaml B\t"]
    assert tabbed(shell, lines) == [
        "play|snowballs/schoolyard|--script|my fight.yaml|",
        "odds|duel.yaml|Big Bo|",
    ]
