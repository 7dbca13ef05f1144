"""The options that `play` and `replay` share, and the evening that they describe."""

import argparse
import re
import secrets
from contextlib import suppress
from dataclasses import replace
from pathlib import Path
from typing import NamedTuple

from pydantic import ValidationError

from voicecaller import folders, photo
from voicecaller.commands.theme_options import add_theme_options, chosen_game
from voicecaller.errors import UserError
from voicecaller.files.cards import NamedSet, load_all_cards, named_set
from voicecaller.files.patterns import choose_patterns
from voicecaller.files.programme import read_programme
from voicecaller.files.themes import known_themes
from voicecaller.game.cards.deck import Deck
from voicecaller.game.expectation import listening_for
from voicecaller.game.inputs import CardOffered, Table
from voicecaller.game.settings import MOST_PLAYERS, Settings, name_problem
from voicecaller.game.state import Plan, State
from voicecaller.models.catalogue import add_model_options
from voicecaller.phrases.commands import Intent, Topic
from voicecaller.phrases.items import with_numerals
from voicecaller.phrases.phrasebook import phrasebook
from voicecaller.phrases.templates import spoken, words_of
from voicecaller.rules.cards import Card
from voicecaller.rules.dealer import Dealer
from voicecaller.rules.layouts import CARD_LAYOUTS, DEFAULT, LAYOUTS, Layout
from voicecaller.rules.patterns import Pattern, standard_patterns
from voicecaller.rules.programme import Fixture, Programme

WANTED = {
    "pace": 'seconds from 1 to 60, or "manual"',
    "winners": f'a whole number from 1 to {MOST_PLAYERS}, or "all"',
    "also_in": "the code of a language, such as es for Spanish",
    "host": "a name of up to 40 characters",
    "volume": "a whole number from 1 to 10",
    "speech_rate": "a whole percentage from 50 to 200",
    "players": f"up to {MOST_PLAYERS} different names of up to 40 characters, with commas between",
}


def add_game_options(parser: argparse.ArgumentParser) -> None:
    add = parser.add_argument
    add("--game", choices=LAYOUTS, type=str.lower, help="75-ball by default")
    add_theme_options(parser)
    add("--pattern", metavar="NAME", help="a name or a grid file; several, for stages on one draw")
    add("--pace", metavar="SECONDS|manual", help="quiet time after each call, 1 to 60; default 8")
    add("--seed", type=int, metavar="N", help="make the draw repeatable")
    add("--draws", metavar="22,5,61", help="draw these balls first")
    add("--programme", type=Path, metavar="FILE", help="an evening's games, prizes and breaks")
    add("--cards", action="append", metavar="FILE", help="a file, a picture, SET or SET:COUNT")
    add("--players", metavar="Ann,Bob", help="names for the winners")
    add("--host", metavar="NAME", help="what to call the host")
    add("--winners", metavar="N|all", help="play on until so many cards have won; default 1")
    add("--also-in", metavar="CODE", help="repeat each call in this language, such as es")
    add("--claim-word", metavar="WORD", help="one more word that claims a win")
    add_model_options(parser)
    add("--voice", metavar="NAME", help="a voice that `voicecaller doctor` lists")
    add("--volume", metavar="N", help="1 to 10; default 8")
    add("--speech-rate", metavar="PERCENT", help="50 to 200; default 100")
    switches = ((name, f) for name, f in Settings.model_fields.items() if f.annotation is bool)
    for name, field in switches:
        purpose = str(field.description)
        flag = f"--{name.replace('_', '-')}"
        add(flag, action=argparse.BooleanOptionalAction, help=purpose[0].lower() + purpose[1:])


def with_flags(settings: Settings, args: argparse.Namespace) -> Settings:
    flags = {name: getattr(args, name, None) for name in Settings.model_fields}
    given = {name: value for name, value in flags.items() if value is not None}
    try:
        return Settings.model_validate(settings.model_dump() | given)
    except ValidationError as error:
        name = str(error.errors()[0]["loc"][0])
        flag = name.replace("_", "-")
        if problem := name_problem(error):
            raise UserError(f"--{flag} cannot be used. {problem}") from None
        raise UserError(f"--{flag} takes {WANTED[name]}, not {given[name][:80]!r}.") from None


class Evening(NamedTuple):
    state: State
    table: Table
    notices: list[str]  # What cannot be used: a theme, last time's cards, or some in a picture.


def evening(args: argparse.Namespace, settings: Settings, patterns: list[Pattern]) -> Evening:
    """`settings` has the flags in it already."""
    if args.programme and args.pattern:
        raise UserError("--pattern cannot be used with --programme, which names its own patterns.")
    if args.claim_word is not None:
        _check_claim_word(args.claim_word)
    args = argparse.Namespace(**vars(args) | {"game": chosen_game(args)})
    programme: Programme = ()
    if args.programme:
        programme = read_programme(args.programme, patterns, LAYOUTS[args.game or DEFAULT.name])
    fixtures = [item for item in programme if isinstance(item, Fixture)]
    themes, notices = known_themes(folders.home())
    cards = _cards(args, settings, fixtures, notices)
    offered = _pictured(args, notices)
    all_cards = [*cards, *(each.card for each in offered)]
    stages = fixtures[0].stages if fixtures else _stages(args, settings, all_cards, patterns)
    game = stages[0].layout
    if args.cage and not game.has_cards and not fixtures:
        raise UserError("--cage is for the games with cards. The race draws its own balls.")
    if args.cage and args.draws:
        raise UserError("--draws cannot be used with --cage, where a person draws the balls.")
    if args.draws:
        settings = settings.model_copy(update={"cage": False})
    staged = (*stages, *(stage for item in fixtures for stage in item.stages))
    in_use = [card.layout for card in all_cards] + [stage.layout for stage in staged]
    themes += [each for each in in_use if each.themed]
    # The later of two themes with one name is the one that is chosen by voice.
    games = reversed(dict.fromkeys(reversed(themes)))
    listed = (*patterns, *(each for game in games for each in standard_patterns(game)), *staged)
    known = {(pattern.game, pattern.name): pattern for pattern in listed}
    seed = secrets.randbits(128) if args.seed is None else args.seed
    dealer = Dealer(seed, _draws(args.draws or "", game))
    deck = Deck(given=tuple(cards))
    state = State(plan=Plan(stages=stages), settings=settings, deck=deck, offered=offered)
    return Evening(state, Table(dealer, tuple(known.values()), args.claim_word, programme), notices)


def remembered_flags(args: argparse.Namespace, state: State) -> dict[str, object]:
    """The players and cards of numbers are kept for next time. Other flags last for one run."""
    kept: dict[str, object] = {}
    if args.players is not None:
        kept["players"] = state.settings.players
    if args.cards is not None and not any(card.layout.themed for card in state.deck.given):
        kept["cards"] = tuple(_lasting(source, state) for source in _files_and_sets(args))
    return kept


def _lasting(source: str, state: State) -> str:
    """The source as it can be found again, from another folder or in another game."""
    if not (named := named_set(source)):
        return str(Path(source).expanduser().resolve())
    dealt = (name for name in CARD_LAYOUTS if _dealt_for(named, name, state))
    return f"{named.game or next(dealt)}-ball:{named.number}:{named.count}"


def _dealt_for(named: NamedSet, game: str, state: State) -> bool:
    first = replace(named, count=1).cards(game)[0]
    return any(card.squares == first.squares for card in state.deck.given)


def _files_and_sets(args: argparse.Namespace) -> list[str]:
    return [source for source in args.cards if source and not photo.is_picture(source)]


def _pictured(args: argparse.Namespace, notices: list[str]) -> tuple[CardOffered, ...]:
    """They need a yes from the table, and are then kept like cards that were read out."""
    offered: dict[tuple[int, ...], CardOffered] = {}
    for source in filter(photo.is_picture, args.cards or ()):
        reading = photo.read_file(Path(source).expanduser())
        notices += reading.left_out
        for each in reading.cards:
            card = replace(each.card, label=str(len(offered) + 1))
            offered.setdefault(card.squares, CardOffered(card, each.doubts))
    return tuple(offered.values())


def _cards(
    args: argparse.Namespace, settings: Settings, fixtures: list[Fixture], notices: list[str]
) -> list[Card]:
    if args.cards is None:
        try:
            return load_all_cards(settings.cards, None)
        except UserError as error:
            notices.append(f"I cannot load last time's cards. {error}")
            return []
    sources = _files_and_sets(args)
    games = {item.layout.name for item in fixtures if item.layout.has_cards}
    game = (games.pop() if len(games) == 1 else None) if fixtures else args.game
    sets = list(map(named_set, sources))
    if game is None and settings.game in CARD_LAYOUTS and not args.pattern and not fixtures:
        game = settings.game if all(named and not named.game for named in sets) else None
    # Only a set of one card each is taken to be the one that `cards --players` printed.
    one_each = all(named.count == len(settings.players) for named in sets if named)
    return load_all_cards(sources, game, settings.players if args.players and one_each else ())


def _stages(
    args: argparse.Namespace, settings: Settings, cards: list[Card], patterns: list[Pattern]
) -> tuple[Pattern, ...]:
    """What the flags say comes first, then what is remembered, as far as it fits the flags."""
    of_cards = cards[0].game if cards else None
    if game := args.game or (of_cards if args.cards else None):
        return choose_patterns(args.pattern, game, patterns)
    if (game := settings.game or of_cards) and (game in CARD_LAYOUTS or not args.cage):
        with suppress(UserError):
            return choose_patterns(args.pattern, game, patterns)
    return choose_patterns(args.pattern, DEFAULT.name, patterns)


def _check_claim_word(word: str) -> None:
    if not 1 <= len(spoken(words_of(word))) <= 4:
        raise UserError(f"--claim-word takes a word, not {word[:80]!r}.")
    for topic in (Topic.DRAWING, Topic.READING):
        command = phrasebook(listening_for(topic)).parse(word)
        if command and command.intent is not Intent.CLAIM:
            raise UserError(f"--claim-word cannot be {word!r}, which has another meaning here.")


def _draws(text: str, game: Layout) -> tuple[int, ...]:
    balls: list[int] = []
    if game.theme and not re.fullmatch(r"[\d\s,;]*", text):
        text = with_numerals(text, tuple(item.name for item in game.theme.items))
    for item in filter(None, re.split(r"[\s,;]+", text)):
        if not re.fullmatch(r"[0-9]{1,9}", item) or int(item) not in game.balls:
            raise UserError(f"--draws has {item[:20]!r}, but the balls are 1 to {game.top}.")
        if int(item) in balls:
            raise UserError(f"--draws has {item} twice, and a ball is drawn only once.")
        balls.append(int(item))
    return tuple(balls)
