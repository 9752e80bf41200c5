"""What a sweep varies: `Bastion.toughness=6..14`, `options.damage=flat,margin`."""

import re
from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from typing import Any

from fracas.engine.encounter import Encounter
from fracas.engine.model import Model, choices_of
from fracas.errors import CommandError, LimitError
from fracas.names import find, unknown

MAX_POINTS = 1_000

Value = int | str
Place = tuple[str | int, ...]


@dataclass(frozen=True)
class Axis:
    path: str
    values: tuple[Value, ...]
    places: tuple[Place, ...]
    """Where each value goes in `spelt_out` data."""

    def put(self, data: dict[str, Any], value: Value) -> None:
        for *way, last in self.places:
            holder: Any = data
            for part in way:
                holder = holder[part]
            holder[last] = value


def spelt_out(encounter: Encounter, paths: list[str]) -> dict[str, Any]:
    """The encounter's data, with an entry of its own for any one of a crowd that a path names."""
    data = encounter.written()
    data.setdefault("options", {})
    for side, entries in data["sides"].items():
        data["sides"][side] = [one for entry in entries for one in _split(entry, paths)]
    return data


def _split(entry: dict[str, Any], paths: list[str]) -> list[dict[str, Any]]:
    names = _names(entry)
    if not any(path.casefold().startswith(f"{n}.".casefold()) for path in paths for n in names):
        return [entry]
    return [{k: v for k, v in entry.items() if k != "count"} | {"name": name} for name in names]


def _names(entry: Mapping[str, Any]) -> list[str]:
    count = entry.get("count", 1)
    return [f"{entry['name']} {n + 1}" for n in range(count)] if count > 1 else [entry["name"]]


def read_axis(typed: str, encounter: Encounter, data: dict[str, Any]) -> Axis:
    path, equals, values = typed.rpartition("=")
    if not equals or not values.strip():
        raise CommandError(f"{typed!r} gives no values. Write NAME.FIELD=6..14, or =a,b,c.")
    known: dict[str, list[tuple[Place, list[Any]]]] = {}
    for name, place, choices in _fields(encounter, data):
        known.setdefault(name, []).append((place, choices))
    found = find(path.strip(), known)
    if found is None:
        raise CommandError(_unknown_path(path.strip(), known))
    places = tuple(dict.fromkeys(place for place, _ in known[found]))
    for place in places:
        _open(data, encounter, place)
    return Axis(found, _values(values, known[found][0][1]), places)


def _unknown_path(path: str, known: Mapping[str, object]) -> str:
    owners = list(dict.fromkeys(name.rpartition(".")[0] for name in known))
    owner = find(path.rpartition(".")[0], owners) or owners[0]
    fields = [name for name in known if name.rpartition(".")[0] == owner]
    return (
        f"{unknown('path', path, known)} Valid paths: {', '.join(fields)}. "
        f"There are more under: {', '.join(other for other in owners if other != owner)}."
    )


def _fields(encounter: Encounter, data: dict[str, Any]) -> Iterator[tuple[str, Place, list[Any]]]:
    """Each path, where it leads, and its fixed choices. A side's name stands for all on it."""
    sheets = {member.name: member.sheet for member in encounter.members}
    for side, entries in data["sides"].items():
        for index, entry in enumerate(entries):
            base: Place = ("sides", side, index)
            own = [("count", ("count",), []), *_model_fields(sheets[_names(entry)[0]])]
            for owner in (entry["name"], side):
                for name, place, choices in own:
                    yield f"{owner}.{name}", (*base, *place), choices
    for name, place, choices in _model_fields(encounter.game.options):
        yield f"options.{name}", ("options", *place), choices


def _model_fields(model: Model) -> Iterator[tuple[str, Place, list[Any]]]:
    for field, info in type(model).model_fields.items():
        key, value = info.alias or field, getattr(model, field)
        if isinstance(value, Model):
            yield from ((f"{key}.{n}", (key, *p), c) for n, p, c in _model_fields(value))
        elif not isinstance(value, tuple) and field != "name":
            yield key, (key,), choices_of(info.annotation)
        for index, item in enumerate(value if isinstance(value, tuple) else ()):
            for name, place, choices in _model_fields(item) if isinstance(item, Model) else ():
                yield (
                    f"{key}.{getattr(item, 'name', index + 1)}.{name}",
                    (key, index, *place),
                    choices,
                )


def _open(data: dict[str, Any], encounter: Encounter, place: Place) -> None:
    """Write out a nested field that was left at its default, so that a part of it can be set."""
    if place[0] == "sides" and len(place) > 4:
        entry = data["sides"][place[1]][place[2]]
        sheet = next(m.sheet for m in encounter.members if m.name == _names(entry)[0])
        entry[place[3]] = sheet.model_dump(mode="json")[str(place[3])]


def _values(typed: str, choices: list[Any]) -> tuple[Value, ...]:
    values: list[Value] = []
    for part in (part.strip().replace("−", "-") for part in typed.split(",")):
        span = re.fullmatch(
            r"([+-]?\d{1,9})\s*\.\.\s*([+-]?\d{1,9})(?:\s*:\s*([1-9]\d{0,8}))?", part
        )
        if span:
            first, last, step = int(span[1]), int(span[2]), int(span[3] or 1)
            way = 1 if last >= first else -1
            values += range(first, last + way, step * way)[: MAX_POINTS + 1]
        elif ".." in part:
            values += _between(part, [str(choice) for choice in choices])
        else:
            values.append(int(part) if re.fullmatch(r"[+-]?\d{1,9}", part) else part)
    return tuple(dict.fromkeys(values))


def _between(part: str, choices: list[str]) -> list[str]:
    first, last = (find(end.strip(), choices) for end in part.split("..", 1))
    if first is None or last is None or choices.index(first) > choices.index(last):
        raise CommandError(f"{part!r} is not a range. Write 6..14, 0..20:5, or list a,b,c.")
    return choices[choices.index(first) : choices.index(last) + 1]


def check_points(axes: list[Axis]) -> None:
    points = 1
    for axis in axes:
        points *= len(axis.values)
    if points > MAX_POINTS:
        raise LimitError(f"A sweep has {MAX_POINTS:,} points at most. Take steps: 0..100:5.")
