"""How long a command takes over HTTP with 20 fighters, and whether history slows it.

    python benchmarks/table.py [GAME ...]

It starts a real `fracas serve` on a temporary folder, so each command is synced to the disk before
it is answered. One fight is played for 2,000 commands, which gives the 95th percentile. One
command is too noisy to time, so the 2,000th against the 20th is a ratio of medians: the next
commands of that fight, each timed in turn with one from a fight that is 10 to 30 commands old.
"""

import re
import subprocess
import sys
import tempfile
import time
from collections.abc import Iterator
from contextlib import contextmanager
from itertools import cycle, islice
from statistics import median, quantiles
from typing import Any

import httpx

import fracas
from fracas.engine.registry import find_game, game_ids

FIGHTERS = 20
COMMANDS = 2000
YOUNG_FIGHTS = 10
P95_TARGET_MS = 50
GROWTH_TARGET = 1.5


@contextmanager
def served() -> Iterator[httpx.Client]:
    with tempfile.TemporaryDirectory() as folder:
        command = [sys.executable, "-c", "from fracas.cli import main; main()", "serve"]
        options = ["--port", "0", "--data", folder, "--key", "bench", "--no-browser"]
        with subprocess.Popen([*command, *options], stdout=subprocess.PIPE, text=True) as server:
            try:
                url = re.findall(r"http://[\d.:]+", server.stdout.readline())[0]
                key = {"Authorization": "Bearer bench"}
                with httpx.Client(base_url=url, headers=key, timeout=60, trust_env=False) as client:
                    yield client
            finally:
                server.terminate()


def crowd(game: str) -> dict[str, Any]:
    """Two sides of ten, copied from the game's first example."""
    example = fracas.load(next(iter(find_game(game).examples().values())))
    sheets = [member.sheet.written() for member in example.members]

    def side(letter: str) -> list[dict[str, Any]]:
        copies = islice(cycle(sheets), FIGHTERS // 2)
        return [sheet | {"name": f"{letter}{n}"} for n, sheet in enumerate(copies)]

    return {"game": game, "seed": 1, "sides": {"A": side("A"), "B": side("B")}}


class Player:
    """Attacks and ends turns. To keep everyone in the fight, it undoes a blow that drops a foe."""

    def __init__(self, client: httpx.Client, encounter: dict[str, Any]) -> None:
        self.client = client
        self.state = client.post("/api/v1/fights", json=encounter).raise_for_status().json()

    def choose(self) -> str:
        state = self.state
        if not state["command"].startswith("force"):
            if state["command"] == "undo":
                return "next"
            foes = state["sides"]["B" if state["turn"].startswith("A") else "A"]
            return f"force attack {foes[state['version'] // 2 % len(foes)]}"
        return "undo" if any(status["out"] for status in state["fighters"].values()) else "next"

    def timed(self) -> float:
        """Milliseconds for the next command."""
        body = {"command": self.choose(), "version": self.state["version"]}
        start = time.perf_counter()
        response = self.client.post(f"/api/v1/fights/{self.state['id']}/commands", json=body)
        elapsed = time.perf_counter() - start
        self.state = response.raise_for_status().json()
        return elapsed * 1000


def measure(client: httpx.Client, game: str) -> bool:
    encounter = crowd(game)
    veteran = Player(client, encounter)
    times = [veteran.timed() for _ in range(COMMANDS)]
    young, old = [], []
    for _ in range(YOUNG_FIGHTS):
        newcomer = Player(client, encounter)
        for _ in range(10):
            newcomer.timed()
        for _ in range(20):
            young.append(newcomer.timed())
            old.append(veteran.timed())
    p95, growth = quantiles(times, n=20)[-1], median(old) / median(young)
    met = p95 < P95_TARGET_MS and growth <= GROWTH_TARGET
    verdict = "" if met else "  missed"
    print(f"{game:<14}{median(times):>7.1f} ms{p95:>7.1f} ms{growth:>15.2f}{verdict}")
    return met


def main() -> int:
    print(f"{'game':<14}{'median':>10}{'95th':>10}{'2,000th / 20th':>17}")
    with served() as client:
        met = [measure(client, game) for game in sys.argv[1:] or game_ids()]
    print(f"Targets: 95th under {P95_TARGET_MS} ms; ratio at most {GROWTH_TARGET}.")
    return 0 if all(met) else 1


if __name__ == "__main__":
    sys.exit(main())
