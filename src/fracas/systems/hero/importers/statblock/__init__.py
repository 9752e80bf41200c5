"""Stat blocks, as books, PDFs, web pages and forums print them."""

from fracas.systems.hero.importers.statblock.reader import StatBlock

__all__ = ["StatBlock"]
