"""Around the rounds: the evening, and the choice of game, players and programme."""
