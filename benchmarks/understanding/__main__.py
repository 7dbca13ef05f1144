"""python -m benchmarks.understanding [--set NAME] [--second DIR]: typed wordings.

benchmarks.hearing has them spoken.
"""

import argparse
import json
import os
import subprocess
import sys
from collections import Counter
from pathlib import Path

from benchmarks.understanding.lines import FOLDER, expectation, lines
from testkit import listening
from voicecaller.phrases.commands import ClaimUnclear, Command, Unsure
from voicecaller.phrases.understanding import Understanding

RELEASED = Path(__file__).with_name("second_release.py")


def outcome(hearings):
    """What was obeyed, and whether the table would hear a question or an apology."""
    obeyed = [(h.intent.reported, h.all_numbers) for h in hearings if isinstance(h, Command)]
    asks = (isinstance(h, Unsure | ClaimUnclear) or getattr(h, "addressed", 0) for h in hearings)
    return obeyed, any(asks)


def typed(chosen, understanding):
    for line in chosen:
        yield outcome([understanding.understand(line.phrase, expectation(line.moment), True)])


def second_release(chosen, args):
    done = subprocess.run(
        [sys.executable, "-P", RELEASED],
        input=json.dumps([(line.phrase, line.moment) for line in chosen]).encode(),
        env=os.environ | {"PYTHONPATH": str(args.second)},
        stdout=subprocess.PIPE,
        check=True,
    )
    return json.loads(done.stdout)


def report(title, chosen, outcomes, show_errors):
    counts = Counter()
    for line, (obeyed, asked) in zip(chosen, outcomes, strict=True):
        fate = "met" if line.met_by(obeyed) else "wrong" if obeyed else "asked" if asked else "none"
        counts[line.is_talk, fate] += 1
        if show_errors and fate != ("none" if line.is_talk else "met"):
            print(
                f"{line.moment}: {line.phrase!r}, {line.intent}: {fate} {obeyed}", file=sys.stderr
            )
    talk = sum(line.is_talk for line in chosen)
    meant = len(chosen) - talk
    cells = [f"{counts[False, fate] / meant:.1%}" for fate in ("met", "asked", "wrong")]
    cells += [f"{counts[True, fate] / talk:.1%}" for fate in ("wrong", "asked")]
    print(f"| {title} ({meant}, {talk}) | {' | '.join(cells)} |", flush=True)


def main():
    parser = argparse.ArgumentParser(prog="python -m benchmarks.understanding")
    add = parser.add_argument
    add("--set", choices=[path.stem for path in FOLDER.glob("*.tsv")], default="tuning")
    add("--second", type=Path, metavar="DIR", help="run this checkout of aa651af too")
    add("--every", type=int, default=1, metavar="N", help="take only one line in N")
    add("--errors", action="store_true", help="list the lines that went wrong")
    args = parser.parse_args()
    chosen = lines(args.set)[:: args.every]
    print(
        "| (Commands, lines of talk) | Understood | Asked | Mistaken | Talk obeyed | Talk asked |"
    )
    print("|---|---|---|---|---|---|")
    report("Typed", chosen, typed(chosen, listening.understanding()), args.errors)
    report("With no sentence model", chosen, typed(chosen, Understanding()), False)
    if args.second:
        report("aa651af", chosen, second_release(chosen, args), False)


main()
