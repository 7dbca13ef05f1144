"""From hypotheses to a command, or to a rejection with its reason."""
