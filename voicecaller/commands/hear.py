"""Print what the listener accepts from a recording, with no game."""

import argparse
import sys
from collections.abc import Iterable, Iterator
from dataclasses import replace
from itertools import chain, repeat
from pathlib import Path

from voicecaller.audio import BLOCK, RATE, Samples
from voicecaller.audio.files import read_blocks
from voicecaller.commands.game_options import with_flags
from voicecaller.commands.replay import EXPLAIN_HELP
from voicecaller.errors import UserError
from voicecaller.events import Event, Explanation
from voicecaller.files.cards import load_all_cards
from voicecaller.files.patterns import choose_patterns, known_patterns
from voicecaller.folders import home
from voicecaller.game.cards.deck import Deck
from voicecaller.game.expectation import listening_for
from voicecaller.game.machine.modes import MACHINE
from voicecaller.game.settings import Settings
from voicecaller.game.state import Mode
from voicecaller.hearing.listener import Listener
from voicecaller.hearing.report import Considered
from voicecaller.hosting.listening import ready_recognisers
from voicecaller.hosting.reporting import explanation, without_a_game
from voicecaller.hosting.sentence_model import understanding_on_demand
from voicecaller.hosting.simulated_output import SILENCE
from voicecaller.models.catalogue import add_model_options, model_choices
from voicecaller.phrases.commands import ClaimBegun, Expectation, Hearing, Topic
from voicecaller.rules.layouts import DEFAULT, LAYOUTS, RACE
from voicecaller.terminal.lines import print_json, print_timed
from voicecaller.terminal.plot import Plot

NOTHING_HEARD = "Nothing was accepted. Add --explain to see why, or choose a moment with --expect."
WHOLE_CARD = "card"
MOMENTS = {
    "commands": Topic.DRAWING,
    "numbers": Topic.READING,
    "yes-no": Topic.CONFIRM,
    "names": Topic.NAMING,
    "anyone-else": Topic.SHARING,
    WHOLE_CARD: Topic.READING,
    **{topic.value: topic for topic in Topic},
}


def add_arguments(parser: argparse.ArgumentParser) -> None:
    add = parser.add_argument
    add("file", type=Path, metavar="FILE", help="a recording")
    moments = f"the moment of the game to listen as: {', '.join(MOMENTS)}; default: commands"
    add("--expect", choices=MOMENTS, default="commands", metavar="MOMENT", help=moments)
    add("--game", choices=LAYOUTS, type=str.lower, help="75-ball by default")
    add("--pattern", metavar="NAME", help="the pattern in play: a name or a grid file")
    add("--cage", action="store_true", help="a person draws real balls and says them")
    add("--cards", action="append", metavar="FILE", help="known cards: a file, SET or SET:COUNT")
    add("--players", metavar="Ann,Bob", help="names that may be said")
    add("--claim-word", metavar="WORD", help="one more word that claims a win")
    played = "what the speaker was playing, from the same starting instant"
    add("--played", type=Path, metavar="FILE", help=played)
    add("--explain", action="store_true", help=EXPLAIN_HELP)
    add("--plot", type=Path, metavar="OUT.png", help="draw the sound, and the fate of each burst")
    add_model_options(parser)


def run(args: argparse.Namespace) -> int:
    shown = 0
    for event in _hear(args):
        (print_json if args.json else print_timed)(event)
        shown += 1
    if not (shown or args.json):
        news = "No sound stood out from the room's noise." if args.explain else NOTHING_HEARD
        print(news, file=sys.stderr)
    return 0


def events(args: argparse.Namespace) -> list[Event]:
    return list(_hear(args))


def _hear(args: argparse.Namespace) -> Iterator[Event]:
    expectation = _expectation(args)
    played = chain(read_blocks(args.played) if args.played else (), repeat(SILENCE))
    blocks: Iterator[tuple[Samples, Samples]] = zip(read_blocks(args.file), played, strict=False)
    plot = Plot(args.plot, args.file.name, with_overheard=args.explain) if args.plot else None
    for event in _listen(args, expectation, plot.tracing(blocks) if plot else blocks):
        if plot:
            plot.mark(event)
        if args.explain or not isinstance(event, Explanation):
            yield event
    if plot:
        plot.save()


def _expectation(args: argparse.Namespace) -> Expectation:
    cards = load_all_cards(args.cards or [], args.game)
    game = args.game or (cards[0].game if cards else DEFAULT.name)
    deck, topic = Deck(given=tuple(cards)).in_play(game), MOMENTS[args.expect]
    players = tuple(dict.fromkeys((*with_flags(Settings(), args).players, *deck.holders)))
    if args.cage and game == RACE.name:
        raise UserError("--cage is for card games. The race draws its own balls.")
    if topic is Topic.NAMING and not players:
        raise UserError(f"--expect {args.expect} needs the names, as in --players Ann,Bob.")
    known = known_patterns(home())[0]
    in_play = choose_patterns(args.pattern, game, known)[0]
    patterns = [each for each in dict.fromkeys([*known, in_play]) if each.game == game != RACE.name]
    moment = listening_for(topic, game, args.cage or topic is Topic.SET_CHECK)
    if args.expect == WHOLE_CARD:
        intents = MACHINE.intents((Mode.LOBBY, Mode.ENROLLING), args.cage)
        moment = replace(moment, intents=intents, enrolling=True)
    return replace(
        moment,
        claim_word=args.claim_word,
        players=players,
        cards=deck.labels,
        patterns=tuple((said, each.name) for each in patterns for said in each.spoken),
        lines=in_play.lines,
        whole_card=in_play.whole_card,
    )


def _listen(
    args: argparse.Namespace, expectation: Expectation, blocks: Iterable[tuple[Samples, Samples]]
) -> Iterator[Event]:
    bursts: list[Considered] = []
    choices = model_choices(args)
    understanding = understanding_on_demand(choices)
    listener = Listener(ready_recognisers(choices), expectation, bursts.append, understanding)
    held = False
    for t, hearings in _hearings(listener, blocks):
        while bursts:
            yield explanation(t, bursts.pop(0))
        for hearing in hearings:
            yield from without_a_game(t, hearing, held)
            held = isinstance(hearing, ClaimBegun)


def _hearings(
    listener: Listener, blocks: Iterable[tuple[Samples, Samples]]
) -> Iterator[tuple[float, list[Hearing]]]:
    t = 0.0
    for count, (microphone, speaker) in enumerate(blocks, 1):
        t = count * BLOCK / RATE
        yield t, listener.feed(microphone, speaker, None)
    yield t, listener.flush()
