"""Write cards as a large-print PDF, as CSV or as JSON, or manage the kept cards."""

import argparse
import json
import os
import secrets
import shlex
from dataclasses import replace
from pathlib import Path

from voicecaller import photo
from voicecaller.commands import cards_of_picture, kept_cards
from voicecaller.commands.theme_options import add_theme_options, chosen_game
from voicecaller.errors import UserError
from voicecaller.files.cards import check_set, handed_out, load_cards, named_set, parse_set
from voicecaller.files.cards_csv import write_csv
from voicecaller.files.cards_json import write_json
from voicecaller.files.cards_pdf import PAPERS, write_pdf
from voicecaller.files.players import player_names
from voicecaller.files.text import write_output
from voicecaller.rules.cards import Card
from voicecaller.rules.layouts import CARD_LAYOUTS, DEFAULT, LAYOUTS

FORMATS = (".pdf", ".csv", ".json")
DEFAULT_COUNT = 12
NEW_SETS = range(1000, 10_000)  # Short enough to read out and remember.


def add_arguments(parser: argparse.ArgumentParser) -> None:
    add = parser.add_argument
    add("--game", choices=CARD_LAYOUTS, help=f"default: {DEFAULT.name}")
    add_theme_options(parser)
    add("--count", type=int, metavar="N", help=f"default: {DEFAULT_COUNT}, or one for each player")
    add("--out", metavar="FILE", help="a .pdf, .csv or .json file")
    add("--players", metavar="Ann,Bob", help="names for the first cards, in order")
    add("--paper", type=str.lower, choices=PAPERS, default="a4", help="default: a4")
    per_page = (
        f"{layout.title}: {', '.join(map(str, layout.cards_per_page))}"
        for layout in CARD_LAYOUTS.values()
    )
    add("--per-page", type=int, metavar="N", help=f"{'; '.join(per_page)}; the first is default")
    source = parser.add_mutually_exclusive_group()
    source.add_argument("--set", "--seed", metavar="N", help="a set number; default: a new set")
    source.add_argument(
        "--cards", metavar="FILE", help="print or convert the cards of a file or picture"
    )
    kept_cards.add_arguments(parser, source)


def run(args: argparse.Namespace) -> int:
    args.game = chosen_game(args)
    if kept_cards.is_wanted(args):
        return kept_cards.run(args)
    if args.out is None:
        raise UserError("Give --out FILE to write cards, or --kept to list the kept ones.")
    path = Path(os.path.expanduser(args.out))
    suffix = path.suffix.lower()
    if suffix not in FORMATS:
        raise UserError(f"The name of the file {path} must end in .pdf, .csv or .json.")
    players = () if args.players is None else player_names(args.players)
    number, cards = _chosen_cards(args, path, len(players) or DEFAULT_COUNT)
    layout = cards[0].layout
    if len(players) > len(cards):
        raise UserError(f"There are {len(players)} players, but only {len(cards)} cards.")
    cards = handed_out(cards, players) if players else cards
    set_name = None if number is None else f"{number}:{len(cards)}"
    if suffix == ".pdf":
        write_output(path, write_pdf(cards, set_name, args.paper, args.per_page))
    else:
        write_output(path, write_csv(cards) if suffix == ".csv" else write_json(cards, number))
    if args.json:
        report = {"file": str(path), "game": layout.name, "count": len(cards), "set": number}
        print(json.dumps(report | ({"players": players} if players else {})), flush=True)
        return 0
    noun = layout.card_noun + "s" * (len(cards) > 1)
    of_set = "" if number is None else f" of set {number}"
    print(f"Wrote {len(cards):,} {noun}{of_set}, for {layout.title}, to {path}.")
    if not args.kept:
        print(_how_to_play(args, cards, number, players))
    return 0


def _chosen_cards(args: argparse.Namespace, out: Path, count: int) -> tuple[int | None, list[Card]]:
    """The set's number, if they are of a set, and the cards."""
    if args.kept or (args.cards is not None and not named_set(args.cards)):
        if args.count is not None:
            raise UserError("All of those cards are written, so they take no --count.")
        return None, kept_cards.of_one_game(args.game) if args.kept else _cards_of_file(args, out)
    name = args.cards or (str(secrets.choice(NEW_SETS)) if args.set is None else args.set)
    if not (named := parse_set(name, count)):
        raise UserError(f"A set number is a whole number, such as 4821, not {name!r}.")
    if args.game and named.game not in (None, args.game):
        raise UserError(f"The set {name} is not for {_game_flags(args, args.game)}.")
    named = named if args.count is None else replace(named, count=args.count)
    check_set(named.number, named.count)
    return named.number, named.cards(args.game)


def _cards_of_file(args: argparse.Namespace, out: Path) -> list[Card]:
    source = Path(os.path.expanduser(args.cards))
    if os.path.exists(out) and os.path.exists(source) and out.samefile(source):
        raise UserError(f"Writing to {out} would replace the file being read. Choose another name.")
    if args.theme or not photo.is_picture(source):
        return load_cards(args.cards, args.game)
    cards = cards_of_picture.sure_cards(source, args.game)
    if not args.json:
        print(*map(cards_of_picture.shown, cards), sep="\n\n", end="\n\n")
    return cards


def _game_flags(args: argparse.Namespace, game: str) -> str:
    if not (theme := LAYOUTS[game].theme):
        return f"--game {game}"
    return f"--theme {shlex.quote(args.theme or theme.name)}" + f" --size {theme.side}" * bool(
        args.size
    )


def _how_to_play(
    args: argparse.Namespace, cards: list[Card], number: int | None, players: tuple[str, ...]
) -> str:
    play = f"To play: voicecaller play {_game_flags(args, cards[0].game)} --cards"
    has_spares = len(cards) > len(players)
    if number is None and photo.is_picture(args.cards) and not photo.is_picture(args.out):
        return f"{play} {shlex.quote(args.out)}"
    if not players:
        return f"{play} {shlex.quote(args.cards) if number is None else f'{number}:{len(cards)}'}"
    if (number is None or has_spares) and not args.out.lower().endswith(".pdf"):
        return f"{play} {shlex.quote(args.out)}"
    to_csv = "write these cards to a .csv file too, and give that to --cards."
    if number is None:
        return f"To play with those names, {to_csv}"
    # A set goes with --players only when it has one card for each of them.
    named = f"{play} {number}:{len(players)} --players {shlex.quote(','.join(players))}"
    return named + f"\nFor the caller to know the spare cards as well, {to_csv}" * has_spares
