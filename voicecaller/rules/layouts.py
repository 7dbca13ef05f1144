"""Each game as data: its balls, the shape of its cards, and how it is called and printed."""

import json
from dataclasses import astuple, dataclass
from functools import cached_property
from hashlib import sha256
from typing import Literal

from voicecaller.rules.english import ENGLISH
from voicecaller.rules.themes import Item, Theme

Banding = tuple[range, ...]  # The balls that each column may hold.
CallStyle = Literal["lettered", "traditional", "plain"]


# Each layout exists once, and is quick to hash by its identity.
@dataclass(frozen=True, kw_only=True, eq=False)
class Layout:
    name: str
    rows: int
    bandings: tuple[Banding, ...]  # Cards are dealt in the first, and accepted in any.
    patterns: tuple[str, ...]  # Those of rules/patterns.py that the game has.
    stages: tuple[str, ...]  # The patterns of a round, unless others are chosen.
    letters: str = ""  # One to a column.
    free_squares: tuple[int, ...] = ()  # Indexes, row by row.
    numbers_per_row: int | None = None  # Only where the rest of a row is blank.
    call_style: CallStyle = "plain"  # "traditional" is digits or a nickname, then the number.
    has_cards: bool = True
    card_noun: Literal["card", "ticket"] = "card"
    cards_per_strip: int = 1  # A strip of several holds every ball once.
    column_colours: tuple[str, ...] = ()  # CSS names, which are also what people call them.
    cards_per_page: tuple[int, ...] = (1, 2, 4)  # The first is the default.
    theme: Theme | None = None  # The balls stand for its items, and any may lie in any square.

    @property
    def themed(self) -> bool:
        return self.theme is not None

    @property
    def title(self) -> str:
        kind = "themed" if self.themed else "with_cards" if self.has_cards else "without_cards"
        wording: str = ENGLISH["games"][kind]
        return wording.format(name=self.theme.name if self.theme else self.name)

    @cached_property
    def top(self) -> int:
        return self.bandings[0][-1][-1]

    @property
    def balls(self) -> range:
        return range(1, self.top + 1)

    @property
    def columns(self) -> int:
        return len(self.bandings[0])

    @property
    def squares(self) -> range:
        return range(self.rows * self.columns)

    @property
    def numbers_per_card(self) -> int:
        return self.rows * (self.numbers_per_row or self.columns) - len(self.free_squares)

    @property
    def lettered(self) -> bool:
        return bool(self.letters)

    def column_of(self, ball: int, banding: int = 0) -> int:
        """A number that is no ball counts in the nearest column."""
        return self._columns_by_ball[banding][min(max(ball, 1), self.top) - 1]

    def letter(self, ball: int) -> str:
        return self.letters[self.column_of(ball)] if self.letters else ""

    def item(self, ball: int) -> Item | None:
        return self.theme.items[ball - 1] if self.theme and ball in self.balls else None

    def square_text(self, ball: int) -> str:
        """What a card shows for it."""
        return item.name if (item := self.item(ball)) else str(ball)

    def ball_name(self, ball: int) -> str:
        letter = self.letter(ball) if ball in self.balls else ""
        return f"{letter} {self.square_text(ball)}".strip()

    def column_name(self, column: int) -> str:
        """Such as "column B", "the red column" or "column 3"."""
        parts: dict[str, str] = ENGLISH["parts"]
        if self.column_colours:
            return parts["coloured_column"].format(colour=self.column_colours[column])
        return parts["column"].format(name=self.letters[column] if self.letters else column + 1)

    @cached_property
    def _columns_by_ball(self) -> list[list[int]]:
        return [
            [next(at for at, band in enumerate(banding) if ball in band) for ball in self.balls]
            for banding in self.bandings
        ]


def _bands(columns: int, size: int) -> Banding:
    return tuple(range(at * size + 1, (at + 1) * size + 1) for at in range(columns))


_THEMED: dict[str, Layout] = {}


def themed_layout(theme: Theme) -> Layout:
    """From now on `LAYOUTS` finds it. Its name is a checksum, so it never means another theme."""
    checksum = sha256(json.dumps(astuple(theme)).encode()).hexdigest()[:10]
    layout = Layout(
        name=f"theme-{checksum}",
        rows=theme.side,
        bandings=((range(1, len(theme.items) + 1),) * theme.side,),
        patterns=("line", "corners", "two-lines", "blackout"),
        stages=("line",),
        theme=theme,
    )
    return _THEMED.setdefault(layout.name, layout)


class _Layouts(dict[str, Layout]):
    """It lists the games of numbers, and also finds each themed one that has been made."""

    def __missing__(self, name: str) -> Layout:
        return _THEMED[name]

    def __contains__(self, name: object) -> bool:
        return super().__contains__(name) or name in _THEMED


DEFAULT = Layout(
    name="75",
    rows=5,
    bandings=(_bands(5, 15),),
    patterns=("line", "corners", "two-lines", "blackout"),
    stages=("line",),
    letters="BINGO",
    free_squares=(12,),
    call_style="lettered",
)
# Any ball may be in any square of a hand.
RACE = Layout(
    name="race",
    rows=3,
    bandings=((range(1, 100),) * 5,),
    patterns=("race",),
    stages=("race",),
    has_cards=False,
)
LAYOUTS = _Layouts(
    (layout.name, layout)
    for layout in (
        DEFAULT,
        Layout(
            name="90",
            rows=3,
            bandings=(
                (range(1, 10), *(range(low, low + 10) for low in range(10, 80, 10)), range(80, 91)),
                _bands(9, 10),
            ),
            patterns=("line", "two-lines", "full-house"),
            stages=("line", "two-lines", "full-house"),
            numbers_per_row=5,
            call_style="traditional",
            card_noun="ticket",
            cards_per_strip=6,
            cards_per_page=(3, 1, 2, 6),
        ),
        Layout(
            name="30",
            rows=3,
            bandings=(_bands(3, 10),),
            patterns=("blackout", "line"),
            stages=("blackout",),
        ),
        Layout(
            name="80",
            rows=4,
            bandings=(_bands(4, 20),),
            patterns=("line", "corners", "two-lines", "blackout"),
            stages=("line",),
            column_colours=("red", "yellow", "blue", "silver"),
        ),
        RACE,
    )
)
CARD_LAYOUTS = {name: layout for name, layout in LAYOUTS.items() if layout.has_cards}
