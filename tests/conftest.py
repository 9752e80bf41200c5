"""Registers the toy game, here and in every process that a test starts."""

import os
import sys
from pathlib import Path

from hypothesis import settings

TOY = str(Path(__file__).parent / "toy")
sys.path.insert(0, TOY)
os.environ["PYTHONPATH"] = os.pathsep.join(filter(None, [TOY, os.environ.get("PYTHONPATH")]))

settings.register_profile("seeded", derandomize=True, deadline=None, database=None)
settings.load_profile("seeded")
