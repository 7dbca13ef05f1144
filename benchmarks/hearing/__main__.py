"""python -m benchmarks.hearing --speech DIR [ROW ...]"""

import argparse
import json
import subprocess
import sys
import time
from collections import Counter
from dataclasses import replace
from functools import partial
from pathlib import Path

import numpy as np

from benchmarks.hearing import command_trials, number_trials, plot, read_backs
from benchmarks.hearing.tutorial import tutorial
from testkit import listening
from testkit.scenes import Kitchens

LISTENERS = (listening.listen, tutorial)
HEARD = command_trials.HEARD | number_trials.HEARD


def row(title, reach, *cells):
    print("|", " | ".join([title, reach, *cells]), "|", flush=True)


def side_by_side(all_trials):
    """Each trial with both listeners' hearings. They take turns, so both meet the same load."""
    results, spent = [], np.zeros(2)
    for trial in all_trials:
        found = []
        for index, listen in enumerate(LISTENERS):
            began = time.process_time()
            found.append(listen(trial.scene, trial.expectation))
            spent[index] += time.process_time() - began
        results.append((trial, found))
    return results, 100 * spent / sum(trial.scene.seconds for trial, _ in results)


def processor_row(during, percents):
    ours, theirs = percents
    cell = f"{ours:.1f}% ({ours / theirs:.2f} times)"
    row(f"Share of one core, {during}", "at most 1.5 times", cell, f"{theirs:.1f}%")


def measure(name, kitchens, _):
    measure = (HEARD | command_trials.IGNORED)[name]
    results, percents = side_by_side(measure.trials(kitchens))
    cells = []
    for index in range(2):
        passed = np.mean([t.passed(listening.commands(found[index])) for t, found in results])
        cells.append(f"{passed if name in HEARD else 1 - passed:.1%}")
    row(f"{measure.title} ({len(results)})", measure.reach, *cells)
    if name in PROCESSOR_TIMED:
        processor_row(PROCESSOR_TIMED[name], percents)


def talk(kitchens, _):
    for held_out in dict.fromkeys([kitchens.held_out, False]):
        results, percents = side_by_side(command_trials.talk(replace(kitchens, held_out=held_out)))
        hours = sum(trial.scene.seconds for trial, _ in results) / 3600
        cells = []
        for index in range(2):
            heard = [found[index] for _, found in results]
            obeyed = [command for each in heard for command in listening.commands(each)]
            claims = sum(map(listening.is_claim, obeyed))
            brief = sum(len(listening.holds(each)) for each in heard) - claims
            cells.append(" / ".join(f"{n / hours:.1f}" for n in (len(obeyed), claims, brief)))
        readers = f"{hours * 60:.0f} minutes of {'held-out' if held_out else 'tuning'} readers"
        row(f"Talk, an hour: commands / claims / brief holds ({readers})", "3 / 1 / 10", *cells)
        if held_out == kitchens.held_out:
            processor_row("constant talk", percents)


def delay(kitchens, _):
    results, _ = side_by_side(command_trials.plain_bingo(kitchens))
    ours, theirs = (
        np.median([t[0] - trial.scene.end for trial, f in results if (t := listening.holds(f[i]))])
        for i in range(2)
    )
    title = f'End of "Bingo" to the hold, median ({len(results)})'
    row(title, "at most 0.35 times", f"{ours:.2f} s ({ours / theirs:.2f} times)", f"{theirs:.2f} s")


def claims(kitchens, args):
    """The tutorial recipe plays a fifth as many, since each takes it many more utterances."""
    for true, count in (True, args.claims * 2 // 5), (False, args.claims):
        cells = []
        for listen, played in zip(LISTENERS, (count, count // 5), strict=True):
            results = [read_backs.claim(listen, kitchens, seed, true) for seed in range(played)]
            verdicts = Counter(verdict for verdict, _ in results)
            spoken = np.mean([spoken for _, spoken in results])
            cells.append(
                f"{verdicts[not true]} of {played}; {verdicts[None]} undecided; "
                f"{spoken:.1f} utterances each"
            )
        title = "True wins refused" if true else "False wins accepted"
        row(f"{title}, five-number read-backs", "under 1%" if true else "none in 500", *cells)


def memory(kitchens, _):
    command = [sys.executable, "-m", "benchmarks.hearing.memory", kitchens.speech, "3"]
    used = json.loads(subprocess.check_output(command))
    cell = f"{' / '.join(map(str, used['hourly']))} MB; peak {used['peak']} MB"
    row("Memory after 1 / 2 / 3 hours of talk", "under 350 MB, flat", cell, "not run")


PROCESSOR_TIMED = {"bingo": "a shout every 3 s", "over-10": "calls and their echo"}
ROWS = {name: partial(measure, name) for name in HEARD | command_trials.IGNORED} | {
    "talk": talk,
    "delay": delay,
    "claims": claims,
    "memory": memory,
    "plot": lambda kitchens, _: plot.draw(kitchens, Path("docs/hearing.svg")),
}


def main():
    parser = argparse.ArgumentParser(prog="python -m benchmarks.hearing")
    parser.add_argument("rows", nargs="*", metavar="ROW", help=f"only these: {', '.join(ROWS)}")
    parser.add_argument("--speech", type=Path, required=True, help="see docs/hearing.md")
    parser.add_argument("--tuning", action="store_true", help="use the tuning voices and rooms")
    parser.add_argument("--claims", type=int, default=500, help="how many false claims to read")
    args = parser.parse_args()
    if unknown := set(args.rows) - set(ROWS):
        parser.error(f"there is no row called {unknown.pop()}")
    if not (args.speech / "talk").is_dir():
        parser.error(f"{args.speech} has no folder called talk")
    row("Measure (trials)", "Goal", "voicecaller", "Tutorial recipe")
    print("|---|---|---|---|")
    for name in args.rows or ROWS:
        ROWS[name](Kitchens(args.speech, held_out=not args.tuning), args)


main()
