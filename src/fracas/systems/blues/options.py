"""The other readings of the rulebook. All are off by default."""

from fracas import engine


class Options(engine.Model):
    """Rulings that a table may switch on."""

    expertise_plus_3: bool = False
    """Expertise is also a +3 bonus to the roll."""
    stack_modifiers: bool = False
    """Bonuses add up, and so do difficulty modifiers, in place of the largest alone."""
    lethal: bool = False
    """A character at minus its maximum Endurance is dead, without the GM's say."""
    literal_take_average: bool = False
    """Taking the average needs a difficulty of 7 or less."""
    prone_cover_3: bool = False
    """A prone target gives +3 in melee, and one in cover is +3 difficulty."""
    squeeze_roll: bool = False
    """Squeezing or throwing a held foe takes a Prowess roll."""
