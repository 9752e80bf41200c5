"""How long a command takes over HTTP with 20 fighters, and whether history slows it.

    python benchmarks/table.py [GAME ...]

It starts a real `fracas serve` on a temporary folder, so each command is synced to the disk before
it is answered. One fight is played for 2,000 commands, which gives the 95th percentile. One
command is too noisy to time, so the 2,000th against the 20th is a ratio of medians: the next
commands of that fight, each timed in turn with one from a fight that is 10 to 30 commands old.
"""

import sys
import time
from statistics import median, quantiles
from typing import Any

import httpx
from serving import crowd, next_command, served

from fracas.engine.rules.registry import game_ids

FIGHTERS = 20
COMMANDS = 2000
YOUNG_FIGHTS = 10
P95_TARGET_MS = 50
GROWTH_TARGET = 1.5


class Player:
    def __init__(self, client: httpx.Client, encounter: dict[str, Any]) -> None:
        self.client = client
        self.state = client.post("/api/v1/fights", json=encounter).raise_for_status().json()

    def timed(self) -> float:
        """Milliseconds for the next command."""
        body = {"command": next_command(self.state), "version": self.state["version"]}
        start = time.perf_counter()
        response = self.client.post(f"/api/v1/fights/{self.state['id']}/commands", json=body)
        elapsed = time.perf_counter() - start
        self.state = response.raise_for_status().json()
        return elapsed * 1000


def measure(client: httpx.Client, game: str) -> bool:
    encounter = crowd(game, FIGHTERS)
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
