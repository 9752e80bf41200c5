"""Real dice, as people type them."""

import re

from fracas.dice.rolls import Die
from fracas.errors import DiceError

_COIN_SIDES = {"h": 1, "heads": 1, "t": 0, "tails": 0}


def parse_faces(text: str) -> tuple[int, ...]:
    """Faces parted by spaces or commas: "15 3", "6, 5", "H T H"."""
    faces = []
    for word in filter(None, re.split(r"[\s,;]+", text)):
        if word.casefold() in _COIN_SIDES:
            faces.append(_COIN_SIDES[word.casefold()])
        elif re.fullmatch(r"[0-9]{1,6}", word):
            faces.append(int(word))
        else:
            raise DiceError(
                f'{word[:20]!r} is not a face. Type what each die shows, such as "15 3".'
            )
    return tuple(faces)


def checked_face(face: int, die: Die, purpose: str) -> int:
    """The typed face, if this die can show it."""
    if face == 0 and die.zero_is_highest:
        return die.highest
    if isinstance(face, bool) or face not in die.faces:
        hint = f" ({die.hint})" if die.hint else ""
        raise DiceError(
            f"{face} is impossible for {purpose}: "
            f"the {die.name} shows {die.lowest} to {die.highest}{hint}."
        )
    return face
