"""Balls, cards, patterns, claim checks and odds. No I/O."""
