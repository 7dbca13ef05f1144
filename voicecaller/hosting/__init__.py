"""Join the game to the world: one loop, fed by a live table, a recording or a script."""
