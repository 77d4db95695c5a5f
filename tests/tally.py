"""Counting the calls of a game's rules, without the count looking like a change to them."""

from collections import Counter

from nimlib.games.snapshot import sealed


@sealed
class Tally(Counter):
    def add(self, position):
        self[position] += 1
