"""Rulings on values: an entry, a round, the cut, and the standings of a whole game."""
