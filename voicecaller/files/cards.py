"""Known cards: from a set number, or from a file that is checked card by card."""

import os
import re
from collections.abc import Iterable
from pathlib import Path

from voicecaller.errors import UserError
from voicecaller.files.cards_csv import read_csv
from voicecaller.files.cards_json import read_json
from voicecaller.files.cards_typed import CardFileError, TypedCard, checked
from voicecaller.files.text import read_text
from voicecaller.phrases.templates import without_case_or_accents
from voicecaller.rules.card_sets import card_set
from voicecaller.rules.cards import Card
from voicecaller.rules.games import GAMES, RACE, SEVENTY_FIVE

MOST_CARDS = 10_000
SIZE_LIMIT = 5_000_000
HIGHEST_SET = 9_999_999_999
CARDS_OF_A_BARE_SET = 60
MOST_PROBLEMS_SHOWN = 5
NOT_TEXT = (".xlsx", ".xls", ".ods", ".numbers")


def load_cards(source: str, game: str | None) -> list[Card]:
    """`source` is a CSV, TSV or JSON file, a set number, or SET:COUNT."""
    if game == RACE.name:
        raise UserError("The race deals its own numbers, so it takes no cards.")
    if named := named_set(source):
        return card_set(GAMES[game or SEVENTY_FIVE.name], *named)
    path = Path(os.path.expanduser(source))
    try:
        cards = _distinct_cards(_typed_cards(path))
    except CardFileError as error:
        raise UserError(f"The card file {path} cannot be used. {error}") from None
    if game not in (None, found := cards[0].game):
        raise UserError(
            f"The card file {path} holds {found}-ball cards, but the game is {game}-ball. "
            f"Use --game {found}, or another file."
        )
    return cards


def named_set(source: str) -> tuple[int, int] | None:
    """The set number and count that the source names, unless it is a file."""
    return None if os.path.isfile(source) else parse_set(source, CARDS_OF_A_BARE_SET)


def parse_set(text: str, default_count: int) -> tuple[int, int] | None:
    match = re.fullmatch(r"(?i)\s*(?:set\s*)?(\d{1,99})(?::\s*(-?\d{1,99}))?\s*", text)
    if not match:
        return None
    number, count = int(match[1]), int(match[2] or default_count)
    check_set(number, count)
    return number, count


def check_set(number: int, count: int) -> None:
    if not 0 <= number <= HIGHEST_SET:
        raise UserError(f"A set number runs from 0 to {HIGHEST_SET}, so it cannot be {number}.")
    if not 1 <= count <= MOST_CARDS:
        raise UserError(f"The count of cards must be from 1 to {MOST_CARDS:,}, not {count}.")


def _typed_cards(path: Path) -> Iterable[TypedCard]:
    suffix = path.suffix.lower()
    if suffix in NOT_TEXT:
        raise CardFileError("Save the sheet as CSV, and give that file.")
    if suffix == ".pdf":
        raise CardFileError("It is a PDF. Give the set number that is printed on the cards.")
    text = read_text(path, "card file", SIZE_LIMIT)
    is_json = suffix == ".json" or re.match(r'\s*(\[\s*)?\{\s*"', text)
    return read_json(text) if is_json and text.strip() else read_csv(text)


def _distinct_cards(typed_cards: Iterable[TypedCard]) -> list[Card]:
    """Several faults are reported at once, so that a typist need not find them one run each."""
    cards: list[Card] = []
    problems: list[str] = []
    by_label: dict[str, str] = {}
    by_squares: dict[tuple[int, ...], str] = {}
    for typed in typed_cards:
        if len(cards) == MOST_CARDS:
            raise CardFileError(f"It has more than {MOST_CARDS:,} cards, which is the limit.")
        if len(problems) == MOST_PROBLEMS_SHOWN:
            problems.append("The rest was not checked.")
            break
        try:
            card = checked(typed)
        except CardFileError as error:
            problems.append(f"Card {typed.name}: {error}.")
            continue
        sound = without_case_or_accents(card.label)
        if cards and card.game != cards[0].game:
            problems.append(f"Card {typed.name} is {card.game}-ball, unlike those before it.")
        elif twin := by_squares.get(card.squares):
            problems.append(f"Card {typed.name} is a duplicate of card {twin}, in every square.")
        elif twin := by_label.get(sound):
            problems.append(f"Card {typed.name} has a duplicate label, the same as card {twin}.")
        else:
            by_squares[card.squares] = by_label[sound] = typed.name
            cards.append(card)
    if problems or not cards:
        raise CardFileError("\n".join(problems) or "It holds no cards.")
    return cards
