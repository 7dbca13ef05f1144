"""A theme gives names to the balls 1 to N. Saved rounds hold these fields."""

from dataclasses import dataclass

SIDES = (3, 4, 5)  # Of a card, in squares.
FEWEST_ITEMS = SIDES[0] ** 2
MOST_ITEMS = 200
LONGEST_NAME = 60
LONGEST_CLUE = 300


@dataclass(frozen=True)
class Item:
    name: str
    clue: str = ""
    picture: str = ""  # The whole path of a file, which may since have gone.
    clip: str = ""


@dataclass(frozen=True)
class Theme:
    name: str
    items: tuple[Item, ...]
    side: int

    def __post_init__(self) -> None:
        if self.side not in SIDES or not self.side**2 <= len(self.items) <= MOST_ITEMS:
            raise ValueError("the theme's items do not suit its cards")


def usual_side(items: int) -> int:
    """The biggest card that holds about half of the items or fewer, so that cards differ."""
    return max((side for side in SIDES if 2 * side**2 <= items), default=SIDES[0])
