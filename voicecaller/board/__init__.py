"""The large-print board: one page, served beside the game, that the game never waits for."""
