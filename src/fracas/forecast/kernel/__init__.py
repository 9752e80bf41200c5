"""Plays fights by looking rows up, in code that numba compiles. It knows no game and holds no rule.

It follows the ordinary engine draw for draw, and a test plays the two in step. At a missing row it
stops; once Python has filled the row, the fight is played again on the same random stream.
"""
