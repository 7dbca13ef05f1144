"""`--theme` and `--size`, for each command that takes them."""

import argparse

from voicecaller.errors import UserError
from voicecaller.files.themes import load_theme
from voicecaller.rules.themes import SIDES

_SIDES = {name: side for side in SIDES for name in (str(side), f"{side}x{side}")}


def add_theme_options(parser: argparse.ArgumentParser) -> None:
    add = parser.add_argument
    add("--theme", metavar="NAME|FILE", help="words, pictures or tunes in place of numbers")
    add(
        "--size",
        choices=_SIDES,
        type=str.lower,
        metavar="3|4|5",
        help="the side of a theme's cards",
    )


def chosen_game(args: argparse.Namespace) -> str | None:
    """The name of the layout that `--theme` or `--game` asks for."""
    if args.theme is None:
        if args.size:
            raise UserError("--size is for the cards of a theme, so it needs --theme.")
        return args.game and str(args.game)
    if args.game:
        raise UserError("--theme cannot be used with --game: a theme is a game of its own.")
    return load_theme(args.theme, _SIDES.get(args.size)).name
