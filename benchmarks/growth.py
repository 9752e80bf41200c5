"""Whether ten times the fighters, or ten times the history, costs more than ten times as much.

    python benchmarks/growth.py [GAME ...] [--scale 0.1]

Each figure is a ratio within one run, of processor time in one process that holds the web
application and a real database. Fights of 20 and 200 fighters get 200 commands each; fights of 20
get 2,000 and 20,000. Then both of a pair are measured in turn, over and over: a command, and after
it the page's view for the GM and for a seat, and the win meter as it is drawn at once. Those are
medians. Last, each is opened afresh, as after a restart, for its time and then for the memory that
it holds, by `tracemalloc`.

Work grows tenfold with the fighters, and with the history for opening and for memory. A ratio may
pass 10 by a quarter, for noise.
"""

import argparse
import asyncio
import gc
import sys
import tempfile
import time
import tracemalloc
from collections import defaultdict
from contextlib import closing
from pathlib import Path
from statistics import median
from typing import Any

import httpx
from serving import KEY, crowd, next_command

from fracas.engine.rules.registry import game_ids
from fracas.store.database import Database
from fracas.store.tables import Tables
from fracas.web.server.app import create_app

FIGHTERS = 20
HISTORY = 2_000
SAMPLES = 40
TARGET = 12.5
COLUMNS = ("command", "GM's view", "seat's view", "meter", "opening", "memory")


class Fight:
    def __init__(self, client: httpx.AsyncClient) -> None:
        self.client = client
        self.costs: dict[str, list[float]] = defaultdict(list)

    async def ask(self, what: str, method: str, path: str, **more: Any) -> Any:
        start = time.process_time()
        response = await self.client.request(method, path, **more)
        self.costs[what].append(time.process_time() - start)
        return response.raise_for_status().json()

    async def begin(self, encounter: dict[str, Any], commands: int) -> "Fight":
        self.state = await self.ask("", "POST", "/api/v1/fights", json=encounter)
        self.api, self.ui = (f"/{root}/fights/{self.state['id']}" for root in ("api/v1", "ui"))
        seat = await self.ask("", "POST", f"{self.api}/seats", json={"fighter": "A0"})
        self.seat = {"Authorization": f"Bearer {seat['key']}"}
        for _ in range(commands):
            await self.command()
        self.costs.clear()
        return self

    async def command(self) -> None:
        body = {"command": next_command(self.state), "version": self.state["version"]}
        self.state = await self.ask("command", "POST", f"{self.api}/commands", json=body)

    async def sample(self) -> None:
        await self.command()
        await self.ask("GM's view", "GET", f"{self.ui}?entries=40")
        await self.ask("seat's view", "GET", f"{self.ui}?entries=40", headers=self.seat)
        await self.ask("meter", "POST", f"{self.ui}/meter")

    def reopen(self, database: Database) -> None:
        for _ in range(3):
            gc.collect()
            start = time.process_time()
            Tables(database).latest(self.state["id"])
            self.costs["opening"].append(time.process_time() - start)
        tracemalloc.start()
        tables = Tables(database)
        tables.latest(self.state["id"])
        self.costs["memory"].append(tracemalloc.get_traced_memory()[1])
        tracemalloc.stop()


async def compare(label: str, game: str, sizes: list[tuple[int, int]]) -> bool:
    with tempfile.TemporaryDirectory() as folder, closing(Database(Path(folder))) as database:
        transport = httpx.ASGITransport(create_app(Tables(database), KEY))
        key = {"Authorization": f"Bearer {KEY}"}
        async with httpx.AsyncClient(
            transport=transport, base_url="http://x", headers=key
        ) as client:
            pair = [await Fight(client).begin(crowd(game, n), commands) for n, commands in sizes]
            for fight in pair * SAMPLES:
                await fight.sample()
        for fight in pair:
            fight.reopen(database)
    small, large = ([median(fight.costs[what]) for what in COLUMNS] for fight in pair)
    ratios = [big / usual for usual, big in zip(small, large, strict=True)]
    amounts = [
        *(f"{seconds * 1000:,.1f} ms" for seconds in large[:-1]),
        f"{large[-1] / 1e6:.0f} MB",
    ]
    cells = (f"{ratio:.1f}× {amount}" for ratio, amount in zip(ratios, amounts, strict=True))
    met = max(ratios) <= TARGET
    print(
        f"{game:<12}{label:<9}", *(f"{c:>17}" for c in cells), "" if met else "missed", flush=True
    )
    return met


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__.partition("\n")[0])
    parser.add_argument("games", nargs="*", default=game_ids())
    parser.add_argument("--scale", type=float, default=1, help="of the history, for a short run")
    asked = parser.parse_args()
    history = round(HISTORY * asked.scale)
    pairs = {
        "fighters": [(FIGHTERS, 200), (10 * FIGHTERS, 200)],
        "history": [(FIGHTERS, history), (FIGHTERS, 10 * history)],
    }
    print(f"{'ten times the':>21}", *(f"{what:>17}" for what in COLUMNS))
    met = [
        asyncio.run(compare(k, game, sizes)) for game in asked.games for k, sizes in pairs.items()
    ]
    print(f"Each is a ratio, then the larger fight's own figure. Target: at most {TARGET}×.")
    return 0 if all(met) else 1


if __name__ == "__main__":
    sys.exit(main())
