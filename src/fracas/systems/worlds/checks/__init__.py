"""The dice: how a roll is made, alone or with help."""
