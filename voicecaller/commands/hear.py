"""Print what the listener accepts from a recording, with no game."""

import argparse
import json
from collections.abc import Iterable, Iterator
from itertools import chain, repeat
from pathlib import Path

import numpy as np

from voicecaller.audio import BLOCK, RATE, Samples
from voicecaller.audio.files import read_blocks
from voicecaller.hearing.listener import Listener
from voicecaller.hosting.listening import ready_recognisers
from voicecaller.models.catalogue import add_model_options, model_choices
from voicecaller.phrases.commands import ClaimBegun, Command, Expectation, Hearing, Intent

PHASES = {"commands": "drawing", "numbers": "reading", "yes-no": "confirm"}


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("file", type=Path, metavar="FILE", help="a WAV, FLAC, OGG or MP3 recording")
    parser.add_argument(
        "--expect",
        choices=PHASES,
        default="commands",
        help="commands during a 75-ball round (the default), a card read back, or an answer",
    )
    parser.add_argument(
        "--played",
        type=Path,
        metavar="FILE",
        help="what the speaker was playing, from the same starting instant",
    )
    parser.add_argument("--claim-word", metavar="WORD", help="one more word that claims a win")
    add_model_options(parser)


def run(args: argparse.Namespace) -> int:
    heard = read_blocks(args.file)
    played = read_blocks(args.played) if args.played else iter(())
    expectation = Expectation(PHASES[args.expect], claim_word=args.claim_word)
    listener = Listener(ready_recognisers(model_choices(args)), expectation)
    for event in _events(_hearings(listener, heard, played)):
        print(json.dumps(event) if args.json else _line(event), flush=True)
    return 0


def _hearings(
    listener: Listener, heard: Iterable[Samples], played: Iterable[Samples]
) -> Iterator[tuple[float, Hearing]]:
    seconds = 0.0
    blocks = zip(heard, chain(played, repeat(np.zeros(BLOCK, np.float32))), strict=False)
    for count, (microphone, speaker) in enumerate(blocks, 1):
        seconds = count * BLOCK / RATE
        yield from ((seconds, hearing) for hearing in listener.feed(microphone, speaker, None))
    yield from ((seconds, hearing) for hearing in listener.flush())


def _events(hearings: Iterable[tuple[float, Hearing]]) -> Iterator[dict[str, object]]:
    held = False
    for t, hearing in hearings:
        claim = isinstance(hearing, Command) and hearing.intent is Intent.CLAIM
        if not held and (claim or isinstance(hearing, ClaimBegun)):
            yield {"event": "hold", "t": t, "reason": "claim"}
        if isinstance(hearing, Command):
            yield {
                "event": "heard",
                "t": t,
                "text": hearing.text,
                "intent": hearing.intent,
                "numbers": list(hearing.numbers),
            }
        if held and not claim:
            yield {"event": "resume", "t": t}
        held = isinstance(hearing, ClaimBegun)


def _line(event: dict[str, object]) -> str:
    words = {"hold": "Holding for a claim.", "resume": "No clear claim."}
    said = words.get(str(event["event"])) or f'Heard "{event["text"]}": {event["intent"]}.'
    return f"{event['t']:.1f} s: {said}"
