"""A round in play: its stages, and balls from the program or a cage."""
