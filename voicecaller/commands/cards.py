"""Write cards as a large-print PDF, as CSV or as JSON."""

import argparse
import json
import os
import secrets
import shlex
from pathlib import Path

from voicecaller.errors import UserError
from voicecaller.files.cards import check_set, load_cards, named_set, parse_set
from voicecaller.files.cards_csv import write_csv
from voicecaller.files.cards_json import write_json
from voicecaller.files.cards_pdf import PAPERS, write_pdf
from voicecaller.files.text import write_atomically
from voicecaller.rules.card_sets import card_set
from voicecaller.rules.cards import Card
from voicecaller.rules.games import GAMES, NINETY, SEVENTY_FIVE

FORMATS = (".pdf", ".csv", ".json")
DEFAULT_COUNT = 12
NEW_SETS = range(1000, 10_000)  # Short enough to read out and remember.


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--game", choices=(SEVENTY_FIVE.name, NINETY.name), help="default: 75")
    parser.add_argument(
        "--count", type=int, metavar="N", help=f"cards or tickets; default: {DEFAULT_COUNT}"
    )
    parser.add_argument("--out", required=True, metavar="FILE", help="a .pdf, .csv or .json file")
    source = parser.add_mutually_exclusive_group()
    source.add_argument("--set", "--seed", metavar="N", help="a set number; default: a new set")
    source.add_argument("--cards", metavar="FILE", help="print or convert this file's cards")
    parser.add_argument("--paper", type=str.lower, choices=PAPERS, default="a4", help="default: a4")
    parser.add_argument(
        "--per-page",
        type=int,
        metavar="N",
        help="75-ball: 1 (default), 2 or 4; 90-ball: 1, 2, 3 (default) or 6",
    )


def run(args: argparse.Namespace) -> int:
    path = Path(os.path.expanduser(args.out))
    suffix = path.suffix.lower()
    if suffix not in FORMATS:
        raise UserError(f"The name of the file {path} must end in .pdf, .csv or .json.")
    if args.cards is None or named_set(args.cards):
        number, cards = _numbered_cards(args)
    else:
        number, cards = None, _cards_of_file(args, path)
    set_name = None if number is None else f"{number}:{len(cards)}"
    if suffix == ".pdf":
        _save(path, write_pdf(cards, set_name, args.paper, args.per_page))
    else:
        _save(path, write_csv(cards) if suffix == ".csv" else write_json(cards, number))
    game = cards[0].game
    if args.json:
        report = {"file": str(path), "game": game, "count": len(cards), "set": number}
        print(json.dumps(report), flush=True)
        return 0
    noun = "card" if len(cards) == 1 else "cards"
    of_set = "" if number is None else f" of set {number}"
    print(f"Wrote {len(cards):,} {noun}{of_set}, for {game}-ball, to {path}.")
    print(f"To play: voicecaller play --game {game} --cards {set_name or shlex.quote(args.cards)}")
    return 0


def _numbered_cards(args: argparse.Namespace) -> tuple[int, list[Card]]:
    name = args.cards or (str(secrets.choice(NEW_SETS)) if args.set is None else args.set)
    if not (named := parse_set(name, DEFAULT_COUNT)):
        raise UserError(f"A set number is a whole number, such as 4821, not {name!r}.")
    number, count = named[0], named[1] if args.count is None else args.count
    check_set(number, count)
    return number, card_set(GAMES[args.game or SEVENTY_FIVE.name], number, count)


def _cards_of_file(args: argparse.Namespace, out: Path) -> list[Card]:
    if args.count is not None:
        raise UserError("All of a file's cards are written, so --cards FILE takes no --count.")
    cards = load_cards(args.cards, args.game)
    if os.path.exists(out) and out.samefile(os.path.expanduser(args.cards)):
        raise UserError(f"Writing to {out} would replace the file being read. Choose another name.")
    return cards


def _save(path: Path, data: bytes) -> None:
    try:
        write_atomically(path, data)
    except OSError as error:
        raise UserError(f"The file {path} cannot be written: {error.strerror}.") from None
