"""The game as a pure function. machine/modes.py shows the whole of it."""
