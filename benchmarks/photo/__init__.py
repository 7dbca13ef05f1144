"""How well and how cheaply cards are read from pictures."""
