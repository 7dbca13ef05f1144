"""The part of `cards` that lists and changes the cards that were read out to the caller."""

import argparse
import json
from dataclasses import replace
from pathlib import Path

from filelock import FileLock, Timeout

from voicecaller import folders
from voicecaller.errors import UserError
from voicecaller.files.cards_typed import heading
from voicecaller.files.kept_cards import Kept, load_kept, save_kept
from voicecaller.files.players import player_names
from voicecaller.rules.cards import Card

CHANGES = {
    "give": "hand a kept card to the player named by --to",
    "put_aside": "leave a kept card out for the next 12 hours",
    "bring_back": "play a card that was put aside",
    "forget": "delete a kept card",
}
HOST, NOBODY = "me", "nobody"


def add_arguments(parser: argparse.ArgumentParser, group: argparse._ActionsContainer) -> None:
    """`group` holds the options of which only one may be given."""
    group.add_argument("--kept", action="store_true", help="list the kept cards, or write to --out")
    for name, purpose in CHANGES.items():
        group.add_argument(f"--{name.replace('_', '-')}", metavar="CARD", help=purpose)
    parser.add_argument("--to", metavar="NAME", help=f'a player, "{HOST}" or "{NOBODY}"')


def is_wanted(args: argparse.Namespace) -> bool:
    return bool(_change(args) or args.to is not None or (args.kept and args.out is None))


def run(args: argparse.Namespace) -> int:
    if (args.give is None) != (args.to is None):
        raise UserError("--give and --to go together, as in: --give 3 --to Ann")
    if change := _change(args):
        if args.out is not None:
            raise UserError("--out cannot be used while a kept card is changed.")
        card, aside = _apply(folders.home(), change, args)
        gone = change == "forget"
        said = f"Forgot {_name(card)}." if gone else _sentence(card, aside)
        print(json.dumps(_report(card, aside) | {"forgotten": gone}) if args.json else said)
        return 0
    kept = load_kept(folders.home())
    cards = [card for card in kept.cards if args.game in (None, card.game)]
    if not cards and not args.json:
        print('No cards are kept. Say "add my card" between rounds to keep one.')
    for card in cards:
        aside = card.label in kept.aside
        print(json.dumps(_report(card, aside)) if args.json else _sentence(card, aside), flush=True)
    return 0


def of_one_game(game: str | None) -> list[Card]:
    cards = [card for card in load_kept(folders.home()).cards if game in (None, card.game)]
    if not cards:
        raise UserError(f"No cards are kept{' for that game' if game else ''}.")
    if len({card.game for card in cards}) > 1:
        raise UserError("The kept cards are of several games. Choose one with --game.")
    return cards


def _change(args: argparse.Namespace) -> str | None:
    return next((name for name in CHANGES if getattr(args, name) is not None), None)


def _apply(home: Path, change: str, args: argparse.Namespace) -> tuple[Card, bool]:
    """The card afterwards, and whether it is aside."""
    try:
        # A running caller would save its own list over the change.
        with FileLock(home / "caller.lock", timeout=0):
            kept = load_kept(home)
            before = card = _named(kept, getattr(args, change))
            if change == "give":
                card = _given(card, args.to)
            aside = kept.aside
            if change != "give":
                aside = aside | {card.label} if change == "put_aside" else aside - {card.label}
            stay = (each for each in kept.cards if each is not before or change != "forget")
            save_kept(home, Kept(tuple(card if each is before else each for each in stay), aside))
    except Timeout:
        raise UserError("The caller is running. Tell it the change, or quit it first.") from None
    except OSError as error:
        raise UserError(f"The kept cards in {home} cannot be saved: {error.strerror}.") from None
    return card, card.label in aside


def _given(card: Card, to: str) -> Card:
    if (word := to.strip().lower()) in (HOST, NOBODY):
        return replace(card, player=None, hosts=word == HOST)
    player, *others = player_names(to, "--to")
    if others:
        raise UserError("--to takes one name.")
    return replace(card, player=player, hosts=False)


def _named(kept: Kept, name: str) -> Card:
    """By its label, or else by who holds it."""
    wanted = heading(name)
    found = (
        [card for card in kept.cards if card.label == name]
        or [card for card in kept.cards if wanted in (heading(card.label), heading(_name(card)))]
        or [card for card in kept.cards if card.player and heading(card.player) == wanted]
    )
    if len(found) > 1:
        labels = ", ".join(card.label for card in found)
        raise UserError(f"{name} could be any of these cards: {labels}. Give one label.")
    if not found:
        raise UserError(f"No kept card is called {name!r}. List them with --kept.")
    return found[0]


def _name(card: Card) -> str:
    return f"{card.layout.card_noun} {card.label}"


def _sentence(card: Card, aside: bool) -> str:
    name = _name(card)
    holder = "the host's" if card.hosts else f"held by {card.player or 'nobody'}"
    top_row = ", ".join(map(str, filter(None, card.row(0))))
    state = f"{card.layout.title}, {holder}{', put aside' * aside}"
    return f"{name[0].upper()}{name[1:]}: {state}. Top row: {top_row}."


def _report(card: Card, aside: bool) -> dict[str, object]:
    return {
        "label": card.label,
        "game": card.game,
        "player": card.player,
        "hosts": card.hosts,
        "aside": aside,
        "rows": card.rows,
    }
