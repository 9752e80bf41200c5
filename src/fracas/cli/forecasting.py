"""What `simulate`, `balance` and `sweep` share: options, progress, Ctrl-C and the report."""

import signal
import threading
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from fracas.cli import output
from fracas.errors import CommandError

if TYPE_CHECKING:
    from fracas.forecast.report import Forecast

Fights = Annotated[int | None, typer.Option(metavar="N", help="How many fights to play.")]
Tactics = Annotated[
    list[str] | None,
    typer.Option(metavar="STYLE", help="smart (the default), plain, or SIDE=smart."),
]
Workers = Annotated[int | None, typer.Option(metavar="N", help="Cores to use: all by default.")]
MaxRounds = Annotated[int, typer.Option(metavar="N", help="A longer fight is a draw.")]
Plot = Annotated[Path | None, typer.Option(metavar="FILE", help="Draw it: .png, .svg or .pdf.")]


def style(tactics: list[str] | None) -> str:
    return ",".join(tactics or ["smart"])


def check_writable(*paths: Path | None) -> None:
    """Before the work, so that none is lost to a mistyped folder."""
    for path in filter(None, paths):
        if path.is_dir():
            raise CommandError(f"{path} is a folder. Name a file in it.")
        if not path.parent.is_dir():
            raise CommandError(f"{path} cannot be written: there is no folder {path.parent}.")


@contextmanager
def stopping() -> Iterator[threading.Event]:
    """Ctrl-C sets the event, so that the result so far is kept. A second one quits."""
    stop = threading.Event()

    def on_interrupt(*_: object) -> None:
        stop.set()
        signal.signal(signal.SIGINT, signal.default_int_handler)

    if threading.current_thread() is not threading.main_thread():
        yield stop
        return
    before = signal.signal(signal.SIGINT, on_interrupt)
    try:
        yield stop
    finally:
        signal.signal(signal.SIGINT, before)


@contextmanager
def progress(what: str) -> Iterator[Callable[[int, int | None], None]]:
    """A bar on standard error, when that is a terminal."""
    from rich import progress as bars

    console = output.console(stderr=True)
    columns = (bars.SpinnerColumn(), what, bars.BarColumn(), "{task.completed:,}")
    display = bars.Progress(
        *columns,
        bars.TimeRemainingColumn(),
        console=console,
        transient=True,
        disable=not console.is_terminal,
    )
    with display:
        task = display.add_task(what, total=None)
        yield lambda done, total: display.update(task, completed=done, total=total)


def show_forecast(forecast: "Forecast") -> None:
    output.say((forecast.verdict[:1].upper() + forecast.verdict[1:], "bold"))
    output.say()
    shares: list[list[output.Cell]] = []
    for side, share in forecast.wins.items():
        low, high = forecast.interval(side)
        interval = f"95%: {low:.1%} to {high:.1%}" if forecast.fights else f"exactly {share:.9f}"
        shares.append([side, output.percent(share), (interval, "dim"), (output.bar(share), "cyan")])
    output.table([*shares, ["Draws", output.percent(forecast.draws)]], right=[1])
    if forecast.lengths and forecast.rounds:
        short, usual, long = (forecast.length_at(quantile) for quantile in (0.05, 0.5, 0.95))
        output.say()
        spread = f"{usual} typically, and {short} to {long} in 9 fights of 10"
        output.say(f"Rounds: {forecast.rounds:.1f} on average, {spread}.")
    output.say()
    output.table(
        (
            [name, (fate.side, "dim"), output.percent(fate.down), output.percent(fate.dropped)]
            for name, fate in forecast.fighters.items()
        ),
        header=("Fighter", "Side", "Goes down", "Share of foes dropped"),
        right=[2, 3],
    )
    output.say()
    played = f"{forecast.fights:,} fights, seed {forecast.seed}." if forecast.fights else "Exact."
    output.say((f"{played} {forecast.method}", "dim"))
