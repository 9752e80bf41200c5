"""The rulebook's lists. The data files beside this one have their own licence: see NOTICE.md."""

import tomllib
from dataclasses import dataclass
from pathlib import Path
from typing import Any, Final


def _read(name: str) -> dict[str, Any]:
    return tomllib.loads(Path(__file__).with_name(f"{name}.toml").read_text(encoding="utf-8"))


@dataclass(frozen=True)
class SkillEntry:
    """[W-64] Skills have no levels."""

    group: str
    text: str
    subject: bool = False
    double: bool = False


SKILLS: Final = {name: SkillEntry(**entry) for name, entry in _read("skills").items()}
