"""What the table's benchmarks share: a real `fracas serve`, and a fight that never ends."""

import re
import subprocess
import sys
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager
from itertools import cycle, islice
from pathlib import Path
from typing import Any

import httpx
import psutil

import fracas
from fracas.engine.rules.registry import find_game

KEY = "bench"


class Server(httpx.Client):
    """The GM's client, which can also weigh the server."""

    def __init__(self, url: str, pid: int) -> None:
        key = {"Authorization": f"Bearer {KEY}"}
        super().__init__(base_url=url, headers=key, timeout=300, trust_env=False)
        self.process = psutil.Process(pid)

    def seconds(self) -> float:
        """Of processor time so far, without the forecasting process's."""
        return sum(self.process.cpu_times()[:2])

    def megabytes(self) -> float:
        """Resident now, with the forecasting process."""
        both = [self.process, *self.process.children()]
        return sum(process.memory_info().rss for process in both) / 1e6

    def peak_megabytes(self) -> float:
        """The most that it has held resident, without the forecasting process. Linux only."""
        status = Path(f"/proc/{self.process.pid}/status").read_text()
        return int(re.findall(r"VmHWM:\s*(\d+)", status)[0]) * 1024 / 1e6


@contextmanager
def served() -> Iterator[Server]:
    with tempfile.TemporaryDirectory() as folder:
        command = [sys.executable, "-m", "fracas", "serve"]
        options = ["--port", "0", "--data", folder, "--key", KEY, "--no-browser"]
        with subprocess.Popen([*command, *options], stdout=subprocess.PIPE, text=True) as server:
            try:
                url = re.findall(r"http://[\d.:]+", server.stdout.readline())[0]
                with Server(url, server.pid) as client:
                    yield client
            finally:
                server.terminate()


def crowd(game: str, fighters: int) -> dict[str, Any]:
    """Two even sides, copied from the game's first example."""
    example = fracas.load(next(iter(find_game(game).examples().values())))
    sheets = [member.sheet.written() for member in example.members]

    def side(letter: str) -> list[dict[str, Any]]:
        copies = islice(cycle(sheets), fighters // 2)
        return [sheet | {"name": f"{letter}{n}"} for n, sheet in enumerate(copies)]

    return {"game": game, "seed": 1, "sides": {"A": side("A"), "B": side("B")}}


def next_command(state: dict[str, Any]) -> str:
    """Attack, and end the turn. To keep everyone in the fight, undo a blow that drops a foe."""
    if not state["command"].startswith("force"):
        if state["command"] == "undo":
            return "next"
        foes = state["sides"]["B" if state["turn"].startswith("A") else "A"]
        return f"force attack {foes[state['version'] // 2 % len(foes)]}"
    return "undo" if any(status["out"] for status in state["fighters"].values()) else "next"
