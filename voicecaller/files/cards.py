"""Known cards: from a set number, or from a file that is checked card by card."""

import os
import re
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import islice
from pathlib import Path

from voicecaller.errors import UserError
from voicecaller.files.cards_blocks import read_blocks, resembles_cards
from voicecaller.files.cards_captions import caption_of, is_a_person, with_holders
from voicecaller.files.cards_csv import has_a_card_to_a_row, read_rows
from voicecaller.files.cards_json import read_json
from voicecaller.files.cards_lists import has_lists, read_lists, unpacked
from voicecaller.files.cards_themed import read_themed_json, read_themed_rows
from voicecaller.files.cards_typed import TypedCard, checked
from voicecaller.files.tables import Row, TableError, text_rows, word_rows
from voicecaller.files.text import notice, read_bytes, read_text
from voicecaller.files.themes import load_theme
from voicecaller.files.workbooks import SUFFIXES, named_sheets
from voicecaller.phrases.names import sound_alike
from voicecaller.rules.card_sets import card_set
from voicecaller.rules.cards import Card
from voicecaller.rules.layouts import CARD_LAYOUTS, DEFAULT, LAYOUTS, Layout

MOST_CARDS = 10_000
SIZE_LIMIT = 5_000_000
HIGHEST_SET = 9_999_999_999
CARDS_OF_A_BARE_SET = 60
MOST_PROBLEMS_SHOWN = 5
_JSON = re.compile(r'\s*(\[\s*)?(\{\s*"|\[\s*(\[|\d+\s*,))')
_SET = re.compile(
    rf"(?i)(?:({'|'.join(CARD_LAYOUTS)})(?:[ -]?ball[ :/]*|/)|(.+)/(?=[^/]*:))?"
    r"(?:set\s*)?(\d{1,99})(?::\s*(-?\d{1,99}))?"
)


@dataclass(frozen=True)
class NamedSet:
    number: int
    count: int
    game: str | None = None

    def cards(self, game: str | None) -> list[Card]:
        """A set that names no game is dealt for this one."""
        return card_set(LAYOUTS[self.game or game or DEFAULT.name], self.number, self.count)


def load_cards(source: str, game: str | None, players: Sequence[str] = ()) -> list[Card]:
    return load_all_cards([source], game, players)


def load_all_cards(
    sources: Sequence[str], game: str | None, players: Sequence[str] = ()
) -> list[Card]:
    """Each source is a file or a set, such as 4821, 4821:12, 90/4821:12 or kitchen/4821:12.

    Some of the cards must be for `game`, if one is given. `players` hold the first cards of each
    set, as `cards --players` printed them. Labels are distinct within a game.
    """
    if sources and game and not LAYOUTS[game].has_cards:
        raise UserError("The race deals its own numbers, so it takes no cards.")
    loaded = {source: _cards_of(source, game, players) for source in sources}
    if game and loaded and all(cards[0].game != game for cards in loaded.values()):
        source, (first, *_) = next(iter(loaded.items()))
        what, other = ("set", "set") if named_set(source) else ("card file", "file")
        title = first.layout.title
        held = f"cards of {title}" if first.layout.themed else f"{title} cards"
        flag = "--theme" if first.layout.themed else f"--game {first.game}"
        raise UserError(
            f"The {what} {source} holds {held}, but the game is "
            f"{LAYOUTS[game].title}. Use {flag}, or another {other}."
        )
    cards = [card for each in loaded.values() for card in each]
    if len(cards) > MOST_CARDS:
        raise UserError(f"There are more than {MOST_CARDS:,} cards in all, which is the limit.")
    names = [f"{card.label} of {source}" for source, each in loaded.items() for card in each]
    if len(loaded) > 1 and (clash := next(_clashes(cards, names), None)):
        raise UserError(f"Those cards cannot be used together. {clash}")
    return cards


def handed_out(cards: Sequence[Card], players: Sequence[str]) -> list[Card]:
    """The first card to the first player, and so on. Those left over are nobody's."""
    names = [*players, *[None] * len(cards)]
    return [replace(card, player=name) for card, name in zip(cards, names, strict=False)]


def named_set(source: str) -> NamedSet | None:
    """The set that the source names, unless it is a file."""
    return None if os.path.isfile(source) else parse_set(source, CARDS_OF_A_BARE_SET)


def parse_set(text: str, default_count: int) -> NamedSet | None:
    if not (match := _SET.fullmatch(text.strip())):
        return None
    number, count = int(match[3]), int(match[4] or default_count)
    check_set(number, count)
    return NamedSet(number, count, load_theme(match[2]).name if match[2] else match[1])


def check_set(number: int, count: int) -> None:
    if not 0 <= number <= HIGHEST_SET:
        raise UserError(f"A set number runs from 0 to {HIGHEST_SET}, so it cannot be {number}.")
    if not 1 <= count <= MOST_CARDS:
        raise UserError(f"The count of cards must be from 1 to {MOST_CARDS:,}, not {count}.")


def _cards_of(source: str, game: str | None, players: Sequence[str]) -> list[Card]:
    if named := named_set(source):
        return handed_out(named.cards(game), players)
    path = Path(os.path.expanduser(source))
    try:
        return _distinct_cards(_typed_cards(path, LAYOUTS[game or DEFAULT.name]))
    except TableError as error:
        raise UserError(f"The card file {path} cannot be used. {error}") from None


def _typed_cards(path: Path, game: Layout) -> Iterable[TypedCard]:
    suffix = path.suffix.lower()
    if suffix == ".numbers":
        raise TableError("Export the sheet as Excel or CSV, and give that file.")
    if suffix == ".pdf":
        raise TableError("It is a PDF. Give the set number that is printed on the cards.")
    if suffix in SUFFIXES:
        sheets = dict(named_sheets(read_bytes(path, "card file", SIZE_LIMIT)))
        if game.themed:
            return (card for rows in sheets.values() for card in read_themed_rows(rows, game))
        return _workbook_cards(sheets)
    text = read_text(path, "card file", SIZE_LIMIT)
    if text.strip() and (suffix == ".json" or _JSON.match(text)):
        return read_themed_json(text, game) if game.themed else read_json(text)
    if game.themed:
        return read_themed_rows(word_rows(text), game)
    return _sheet_cards(text_rows(text))


def _sheet_cards(rows: list[Row]) -> Iterator[TypedCard]:
    if has_a_card_to_a_row(rows):
        return read_rows(rows)
    rows = list(map(unpacked, rows))
    return read_lists(rows) if has_lists(rows) else read_blocks(rows)


def _holds_cards(rows: list[Row]) -> bool:
    loose = list(map(unpacked, rows))
    return has_a_card_to_a_row(rows) or has_lists(loose) or resembles_cards(loose)


def _workbook_cards(sheets: dict[str, list[Row]]) -> Iterator[TypedCard]:
    """If no sheet seems to hold cards, all are read, so that their faults are named."""
    sheets = {name: rows for name, rows in sheets.items() if rows}
    wanted = [name for name, rows in sheets.items() if len(sheets) > 1 and _holds_cards(rows)]
    for name, rows in sheets.items():
        if wanted and name not in wanted:
            notice(f"The sheet {name} holds no cards, so it was left out.")
            continue
        is_holder = is_a_person(name) or (len(wanted) > 1 and _may_be_a_holder(name))
        for card in _sheet_cards(rows):
            if is_holder and card.label is None and not card.player:
                notice(f"The card at {card.place} has no name, so it is taken as {name}'s.")
                yield replace(card, player=name)
            else:
                yield card


def _may_be_a_holder(sheet: str) -> bool:
    is_generic = re.search(r"(?i)\d|sheet|card|ticket|spare|game|page|day\b", sheet)
    return not is_generic and caption_of([sheet]).may_be_a_person


def _distinct_cards(typed_cards: Iterable[TypedCard]) -> list[Card]:
    """Several faults are reported at once, so that a typist need not find them one run each."""
    cards: list[Card] = []
    names: list[str] = []
    problems: list[str] = []
    for count, typed in enumerate(typed_cards, 1):
        if len(cards) == MOST_CARDS:
            raise TableError(f"It has more than {MOST_CARDS:,} cards, which is the limit.")
        if len(problems) == MOST_PROBLEMS_SHOWN:
            problems.append("The rest was not checked.")
            break
        if typed.label is None:
            typed = replace(typed, label=str(count))
        try:
            card = checked(typed)
        except TableError as error:
            problems.append(f"Card {typed.name}: {error}.")
            continue
        if cards and card.game != cards[0].game:
            problems.append(f"Card {typed.name} is {card.layout.title}, unlike those before it.")
        else:
            cards.append(card)
            names.append(typed.name)
    cards = with_holders(cards)
    problems += islice(_clashes(cards, names), max(MOST_PROBLEMS_SHOWN - len(problems), 0))
    if problems:
        raise TableError("\n".join(problems))
    if not cards:
        raise TableError(
            "It holds no cards. Type each as it looks, under its name, or one card to a row "
            "under a header such as card,B1,I1,N1,G1,O1,B2 or card,R1C1,R1C2."
        )
    return cards


def _clashes(cards: list[Card], names: list[str]) -> Iterator[str]:
    """What could be mistaken for something else. `names` are the cards' names in a message."""
    by_squares: dict[tuple[int, ...], str] = {}
    by_label: dict[tuple[str, str], str] = {}
    for card, name in zip(cards, names, strict=True):
        if twin := by_squares.get(card.squares):
            yield f"Card {name} is a duplicate of card {twin}, in every square."
        elif twin := by_label.get((card.game, card.label)):
            yield f"Card {name} has a duplicate label, the same as card {twin}."
        else:
            by_squares[card.squares] = by_label[card.game, card.label] = name
    for game in dict.fromkeys(card.game for card in cards):
        if alike := sound_alike(label for of_game, label in by_label if of_game == game):
            first, second = (by_label[game, label] for label in alike)
            yield f"Cards {first} and {second} have labels that sound alike. Change one."
    if alike := sound_alike(dict.fromkeys(card.player for card in cards if card.player)):
        yield (
            f"The players {alike[0]} and {alike[1]} sound alike. "
            "Spell one person the same way each time, and give two people different names."
        )
