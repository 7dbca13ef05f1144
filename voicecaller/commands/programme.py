"""Show how a programme is read: each game with its stages and prizes, each break and notice."""

import argparse
import json
from pathlib import Path

from voicecaller import folders
from voicecaller.files.patterns import known_patterns
from voicecaller.files.programme import read_programme
from voicecaller.files.text import notice
from voicecaller.rules.layouts import DEFAULT, LAYOUTS
from voicecaller.rules.patterns import Pattern
from voicecaller.rules.programme import Entry, Fixture, Prize


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("file", type=Path, metavar="FILE", help="a text, CSV file or workbook")
    parser.add_argument(
        "--game",
        choices=LAYOUTS,
        type=str.lower,
        default=DEFAULT.name,
        help="the game of lines that name none; 75-ball by default",
    )


def run(args: argparse.Namespace) -> int:
    patterns, problems = known_patterns(folders.home())
    for problem in problems:
        notice(problem)
    games = 0
    for entry in read_programme(args.file.expanduser(), patterns, LAYOUTS[args.game]):
        games += isinstance(entry, Fixture)
        print(json.dumps(_as_dict(entry)) if args.json else _as_text(entry, games), flush=True)
    return 0


def _as_dict(entry: Entry) -> dict[str, object]:
    if not isinstance(entry, Fixture):
        return {"kind": entry.kind, "text": entry.text}
    return {
        "kind": "game",
        "text": entry.text,
        "game": entry.layout.name,
        "theme": entry.layout.theme and entry.layout.theme.name,
        "stages": [
            {
                "pattern": stage.name,
                "prize": prize.text,
                "within": prize.within,
                "otherwise": prize.otherwise,
                "runners_up": prize.runners_up,
            }
            for stage, prize in zip(entry.stages, entry.prizes, strict=True)
        ],
        "winners": entry.winners,
        "skip_unused": entry.skip_unused,
    }


def _as_text(entry: Entry, number: int) -> str:
    if not isinstance(entry, Fixture):
        return f"{entry.kind.capitalize()}: {entry.text}"
    heading = [f"Game {number}: {entry.layout.title}."]
    if entry.winners == "all":
        heading.append("It goes on until everyone has won.")
    elif entry.winners:
        heading.append(f"Winners: {entry.winners}.")
    if entry.skip_unused:
        heading.append("Unused columns are skipped.")
    return "\n  ".join([" ".join(heading), *map(_stage_line, entry.stages, entry.prizes)])


def _stage_line(stage: Pattern, prize: Prize) -> str:
    parts = [stage.title[0].upper() + stage.title[1:]]
    if prize.within is None:
        parts.append(f"Prize: {prize.text}" if prize.text else "No prize")
    else:
        parts.append(f"Jackpot within {prize.within} calls: {prize.text or 'not named'}")
        parts.append(f"After that: {prize.otherwise or 'no prize'}")
    parts += (f"Place {rank}: {text}" for rank, text in enumerate(prize.runners_up, 2) if text)
    return ". ".join(parts) + "."
