"""How long `fracas roll d20` takes, beside a Python that does nothing.

Run it with the project's Python: .venv/bin/python benchmarks/startup.py
"""

import statistics
import subprocess
import sys
import time

RUNS = 15
BARE = "python -c pass"
COMMANDS = {
    BARE: ["-c", "pass"],
    "fracas roll d20": ["-m", "fracas", "roll", "d20"],
    "fracas roll 4d6kh3 --odds": ["-m", "fracas", "roll", "4d6kh3", "--odds"],
}


def seconds(arguments: list[str]) -> float:
    start = time.perf_counter()
    subprocess.run([sys.executable, *arguments], check=True, stdout=subprocess.DEVNULL)
    return time.perf_counter() - start


def main() -> None:
    # Taking turns spreads any other load on the machine evenly.
    runs = [{name: seconds(words) for name, words in COMMANDS.items()} for _ in range(RUNS)]
    medians = {name: statistics.median(run[name] for run in runs) for name in COMMANDS}
    print(f"{'':28}{'best':>9}{'median':>9}{'ratio':>8}")
    for name, median in medians.items():
        best = min(run[name] for run in runs)
        print(f"{name:28}{best:8.3f}s{median:8.3f}s{median / medians[BARE]:7.1f}×")


if __name__ == "__main__":
    main()
