"""The options that `play` and `replay` share, and the evening that they describe."""

import argparse
import re

from pydantic import ValidationError

from voicecaller.errors import UserError
from voicecaller.files.cards import load_cards
from voicecaller.files.patterns import choose_patterns
from voicecaller.game.inputs import Table
from voicecaller.game.settings import MOST_PLAYERS, Settings
from voicecaller.game.state import Plan, State
from voicecaller.models.catalogue import add_model_options
from voicecaller.phrases.commands import Expectation, Intent
from voicecaller.phrases.phrasebook import phrasebook
from voicecaller.phrases.templates import spoken, words_of
from voicecaller.rules.dealer import Dealer
from voicecaller.rules.games import GAMES, RACE, SEVENTY_FIVE, Game
from voicecaller.rules.patterns import Pattern

SWITCHES = ("double_calls", "chime", "nicknames", "hints")
WANTED = {
    "pace": 'seconds from 1 to 60, or "manual"',
    "volume": "a whole number from 1 to 10",
    "speech_rate": "a whole percentage from 50 to 200",
    "players": f"up to {MOST_PLAYERS} different names of up to 40 characters, with commas between",
}


def add_game_options(parser: argparse.ArgumentParser) -> None:
    add = parser.add_argument
    add("--game", choices=GAMES, type=str.lower, help="75-ball by default")
    add("--pattern", metavar="NAME", help="a name or a grid file; several, for stages on one draw")
    add("--pace", metavar="SECONDS|manual", help="quiet time after each call, 1 to 60; default 8")
    add("--seed", type=int, metavar="N", help="make the draw repeatable")
    add("--draws", metavar="22,5,61", help="draw these balls first")
    add("--cage", action="store_true", help="a person draws real balls and says them")
    add("--cards", metavar="FILE", help="known cards: a file, a set number, or SET:COUNT")
    add("--players", metavar="Ann,Bob", help="names for the winners")
    add("--claim-word", metavar="WORD", help="one more word that claims a win")
    add_model_options(parser)
    add("--voice", metavar="NAME", help="a voice that `voicecaller doctor` lists")
    add("--volume", metavar="N", help="1 to 10; default 8")
    add("--speech-rate", metavar="PERCENT", help="50 to 200; default 100")
    for name in SWITCHES:
        purpose = str(Settings.model_fields[name].description)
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
        raise UserError(f"--{flag} takes {WANTED[name]}, not {given[name][:80]!r}.") from None


def evening(
    args: argparse.Namespace, settings: Settings, patterns: list[Pattern]
) -> tuple[State, Table, Dealer]:
    cards = tuple(load_cards(args.cards, args.game)) if args.cards is not None else ()
    game = GAMES[args.game] if args.game else cards[0].game if cards else SEVENTY_FIVE
    if args.cage and game is RACE:
        raise UserError("--cage is for 75-ball and 90-ball. The race draws its own balls.")
    if args.cage and args.draws:
        raise UserError("--draws cannot be used with --cage, where a person draws the balls.")
    if args.claim_word is not None:
        _check_claim_word(args.claim_word)
    stages = choose_patterns(args.pattern, game.name, patterns)
    known = {(pattern.game, pattern.name): pattern for pattern in (*patterns, *stages)}
    dealer = Dealer(args.seed, _draws(args.draws or "", game))
    state = State(plan=Plan(stages=stages, cage=args.cage), settings=settings)
    return state, Table(dealer, tuple(known.values()), cards, args.claim_word), dealer


def _check_claim_word(word: str) -> None:
    if not 1 <= len(spoken(words_of(word))) <= 4:
        raise UserError(f"--claim-word takes a word, not {word[:80]!r}.")
    for phase in ("drawing", "reading"):
        command = phrasebook(Expectation(phase)).parse(word)
        if command and command.intent is not Intent.CLAIM:
            raise UserError(f"--claim-word cannot be {word!r}, which has another meaning here.")


def _draws(text: str, game: Game) -> tuple[int, ...]:
    balls: list[int] = []
    for item in filter(None, re.split(r"[\s,;]+", text)):
        if not re.fullmatch(r"[0-9]{1,9}", item) or int(item) not in game.balls:
            raise UserError(f"--draws has {item[:20]!r}, but the balls are 1 to {game.top}.")
        if int(item) in balls:
            raise UserError(f"--draws has {item} twice, and a ball is drawn only once.")
        balls.append(int(item))
    return tuple(balls)
