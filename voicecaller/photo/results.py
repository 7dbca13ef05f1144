"""What a picture was found to hold."""

from dataclasses import dataclass

from voicecaller.rules.cards import Card


@dataclass(frozen=True)
class PicturedCard:
    card: Card  # Always legal. Its label is its place in the picture, in reading order, from 1.
    doubts: tuple[int, ...] = ()  # Indexes of the squares whose numbers are only a best guess.


@dataclass(frozen=True)
class Reading:
    cards: tuple[PicturedCard, ...]  # No two are alike, but they may be of several games.
    left_out: tuple[str, ...] = ()  # What could not be read and what to do, fit to be spoken.
