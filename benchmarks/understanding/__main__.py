"""python -m benchmarks.understanding [--set NAME] [--speech DIR] [--released DIR] [ROW ...]"""

import argparse
import json
import os
import subprocess
import sys
import tempfile
from collections import Counter
from pathlib import Path

import numpy as np

from benchmarks.understanding.lines import FOLDER, expectation, lines
from testkit import listening
from testkit.scenes import Kitchens
from testkit.voices import say
from voicecaller.phrases.commands import ClaimUnclear, Command, Unsure
from voicecaller.phrases.understanding import Understanding

RELEASED = Path(__file__).with_name("released.py")


def outcome(hearings):
    """What was obeyed, and whether the table would hear a question or an apology."""
    obeyed = [(h.intent.reported, h.all_numbers) for h in hearings if isinstance(h, Command)]
    asks = (isinstance(h, Unsure | ClaimUnclear) or getattr(h, "addressed", 0) for h in hearings)
    return obeyed, any(asks)


def typed(chosen, understanding):
    for line in chosen:
        yield outcome([understanding.understand(line.phrase, expectation(line.moment), True)])


def scenes(chosen, args):
    """Each line once, in one of the voices, rooms and noises by turns."""
    kitchens = Kitchens(args.speech, held_out=args.set != "tuning")
    for line in chosen:
        voice = kitchens.voices[line.place % len(kitchens.voices)]
        yield kitchens.said(say(voice, line.phrase), line.place)


def spoken(chosen, args, models):
    for line, scene in zip(chosen, scenes(chosen, args), strict=True):
        found = listening.listen(scene, expectation(line.moment), models=models)
        yield outcome([hearing for _, hearing in found])


def released(chosen, args, aloud):
    """The same lines through a checkout of the first release, in a process of its own."""
    moments = [expectation(line.moment) for line in chosen]
    with tempfile.TemporaryDirectory() as scratch:
        for place, scene in enumerate(scenes(chosen, args) if aloud else ()):
            np.save(Path(scratch, f"{place}.npy"), scene.heard)
        cases = [(x.phrase, m.phase, m.game, m.cage) for x, m in zip(chosen, moments, strict=True)]
        sounds = [scratch, listening.model_folder()] if aloud else []
        done = subprocess.run(
            [sys.executable, "-P", RELEASED, *sounds],
            input=json.dumps(cases).encode(),
            env=os.environ | {"PYTHONPATH": str(args.released)},
            stdout=subprocess.PIPE,
            check=True,
        )
    return json.loads(done.stdout)


def second_release(chosen, args):
    done = subprocess.run(
        [sys.executable, "-P", RELEASED.with_name("second_release.py")],
        input=json.dumps([(line.phrase, line.moment) for line in chosen]).encode(),
        env=os.environ | {"PYTHONPATH": str(args.second)},
        stdout=subprocess.PIPE,
        check=True,
    )
    return json.loads(done.stdout)


ROWS = {
    "typed": ("Typed", lambda chosen, _: typed(chosen, listening.understanding())),
    "listed": ("Typed, no sentence model", lambda chosen, _: typed(chosen, Understanding())),
    "typed-released": ("Typed, first release", lambda *given: released(*given, aloud=False)),
    "typed-second": ("Typed, second release", second_release),
    "spoken": ("In a kitchen", lambda *given: spoken(*given, "both")),
    "vosk": ("In a kitchen, no Moonshine", lambda *given: spoken(*given, "vosk")),
    "moonshine": ("In a kitchen, no Vosk", lambda *given: spoken(*given, "moonshine")),
    "spoken-released": ("In a kitchen, first release", lambda *given: released(*given, aloud=True)),
}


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
    add("rows", nargs="*", metavar="ROW", help=f"of: {', '.join(ROWS)}; default: the first two")
    add("--set", choices=[path.stem for path in FOLDER.glob("*.tsv")], default="tuning")
    add("--speech", type=Path, help="real noise in place of pink; see docs/measurements.md")
    add("--released", type=Path, metavar="DIR", help="a checkout of the first release")
    add("--second", type=Path, metavar="DIR", help="a checkout of the second, aa651af")
    add("--every", type=int, default=1, metavar="N", help="take only one line in N")
    add("--errors", action="store_true", help="list the lines that went wrong")
    args = parser.parse_args()
    if unknown := set(args.rows) - set(ROWS):
        parser.error(f"there is no row called {unknown.pop()}")
    if not args.released and any("released" in name for name in args.rows):
        parser.error("the first release's rows need --released")
    if not args.second and "typed-second" in args.rows:
        parser.error("the second release's row needs --second")
    chosen = lines(args.set)[:: args.every]
    print(
        "| (Commands, lines of talk) | Understood | Asked | Mistaken | Talk obeyed | Talk asked |"
    )
    print("|---|---|---|---|---|---|")
    for name in args.rows or ("typed", "listed"):
        title, run = ROWS[name]
        report(title, chosen, run(chosen, args), args.errors)


main()
