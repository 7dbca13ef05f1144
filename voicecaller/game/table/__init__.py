"""The people at the table: who joins and leaves, and what they are called."""
