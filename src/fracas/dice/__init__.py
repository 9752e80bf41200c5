"""Dice: the rolls that rules ask for, and the faces that people type."""

from fracas.dice.rolls import COIN, D6, D20, MAX_DEPTH, Die, Draw, Roll, Sum, weights
from fracas.dice.typed import parse_faces

__all__ = ["COIN", "D6", "D20", "MAX_DEPTH", "Die", "Draw", "Roll", "Sum", "parse_faces", "weights"]
