"""Tuning Python's garbage collector for a process that is given over to forecasts."""

import gc


def collect_rarely() -> None:
    """Rows and states are many, long-lived and never garbage, so scanning them is time lost."""
    gc.set_threshold(100_000, 20, 100)
