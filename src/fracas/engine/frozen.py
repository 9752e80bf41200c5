"""Cheap changed copies of frozen dataclasses."""

from typing import Any, ClassVar, Self


class Frozen:
    """Base of the engine's frozen dataclasses."""

    __dataclass_fields__: ClassVar[dict[str, Any]]

    def but(self, **changes: Any) -> Self:
        """A copy with these fields changed.

        Unlike `dataclasses.replace` it reads no other field, so the simulator can see which
        fields a rule really depends on.
        """
        for name in changes:
            if name not in self.__dataclass_fields__:
                raise TypeError(f"{type(self).__name__} has no field {name!r}")
        copy = object.__new__(type(self))
        copy.__dict__.update(self.__dict__, **changes)
        return copy
