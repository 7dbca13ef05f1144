"""python -m benchmarks.hearing --speech DIR [--release DIR ...] [--share 0.1] [ROW ...]"""

import argparse
import sys
from collections import Counter
from dataclasses import dataclass
from functools import partial
from pathlib import Path

import numpy as np

from benchmarks.hearing import command_trials, costs, enrolment, number_trials, read_backs
from benchmarks.hearing.released import Release
from benchmarks.hearing.remembered import Remembered, remembered
from benchmarks.hearing.tutorial import tutorial
from testkit import listening, model
from testkit.scenes import Kitchens


@dataclass(frozen=True)
class Run:
    kitchens: Kitchens
    listeners: list  # The product, then its baselines.
    args: argparse.Namespace

    def count(self, full):
        return max(1, round(full * self.args.share))

    def side_by_side(self, trials):
        """For each listener, this run's share of the trials with what it heard in them."""
        share = self.args.share
        chosen = (t for at, t in enumerate(trials) if at * share % 1 < share - 1e-9)
        heard = [[(t, listen(t.scene, t.expectation)) for listen in self.listeners] for t in chosen]
        return list(zip(*heard, strict=True))


def row(title, *cells):
    print(f"| {title} | {' | '.join(cells)} |", flush=True)


def fates(run, results):
    """The shares of the trials that went rightly, were asked about, and had a wrong command."""
    counts = Counter()
    for trial, found in results:
        obeyed, asked = listening.commands(found), any(trial.is_asked(h) for _, h in found)
        right = obeyed and trial.passed(obeyed)
        fate = "right" if right else "wrong" if obeyed else "asked" if asked else "none"
        counts[fate] += 1 / len(results)
        if run.args.errors and fate != ("right" if trial.wanted else "none"):
            print(f"{trial.name}: {fate} {[each.text for each in obeyed]}", file=sys.stderr)
    return counts


def heard(measure, run):
    results = run.side_by_side(measure.trials(run.kitchens))
    shares = [fates(run, each) for each in results]
    cells = [f"{s['right']:.1%} / {s['asked']:.1%} / {s['wrong']:.1%}" for s in shares]
    row(f"{measure.title}: obeyed / asked / mistaken ({len(results[0])})", *cells)


def ignored(measure, run):
    results = run.side_by_side(measure.trials(run.kitchens))
    cells = [f"{s['wrong']:.1%} / {s['asked']:.1%}" for s in map(partial(fates, run), results)]
    row(f"{measure.title}: obeyed / asked ({len(results[0])})", *cells)


def numbers(measure, run):
    cells = []
    for each in run.side_by_side(measure.trials(run.kitchens)):
        said = Counter(result for stream, found in each for result in stream.results(found))
        right, doubtful = said["right", False] + said["right", True], said["right", True]
        doubtful += said["wrong", True]
        shares = f"{right / said.total():.1%} / {doubtful / said.total():.0%}"
        cells.append(f"{shares} / {said['wrong', False]}")
    row(f"{measure.title}: right / doubtful / wrong without doubt ({said.total()})", *cells)


def noise(run):
    for awaited, expectation in number_trials.AWAITED.items():
        results = run.side_by_side(number_trials.noise_alone(run.kitchens, expectation))
        cells = [sum(len(listening.commands(found)) for _, found in each) for each in results]
        row(f"Obeyed in {len(results[0])} minutes of noise, awaiting {awaited}", *map(str, cells))


def talk(run):
    results = run.side_by_side(command_trials.talk(run.kitchens))
    hours = sum(trial.scene.seconds for trial, _ in results[0]) / 3600
    cells = []
    for each in results:
        obeyed = [command for _, found in each for command in listening.commands(found)]
        claims = sum(map(listening.is_claim, obeyed))
        brief = sum(len(listening.holds(found)) for _, found in each) - claims
        brief += sum(command_trials.is_question(h) for _, found in each for _, h in found)
        cells.append(" / ".join(f"{n / hours:.1f}" for n in (claims, len(obeyed), brief)))
    title = f"Talk, an hour: claims / all commands / questions and holds ({hours * 60:.0f} minutes)"
    row(title, *cells)


def delay(run):
    results = run.side_by_side(command_trials.plain_bingo(run.kitchens))
    delays = [
        np.median([at[0] - trial.scene.end for trial, f in each if (at := listening.holds(f))])
        for each in results
    ]
    title = f'End of "Bingo" to the hold, median ({len(results[0])})'
    row(title, *(f"{seconds:.2f} s" for seconds in delays))


def claims(run):
    seeds = range(800, 800 + run.count(400))  # The errors of those before have been studied.
    played = [
        [read_backs.claims(listen, run.kitchens, seed) for seed in seeds]
        for listen in run.listeners
    ]
    for title, kind, wrong in (
        ("True wins refused", slice(0, 1), False),
        ("False wins accepted, every other ball called", slice(1, None), True),
    ):
        cells = []
        for lines in played:
            verdicts, spoken = zip(*(each for line in lines for each in line[kind]), strict=True)
            cells.append(
                f"{verdicts.count(wrong)} of {len(verdicts)}; {verdicts.count(None)} undecided; "
                f"{np.mean(spoken):.1f} utterances each"
            )
        row(title, *cells)


def cards(run):
    cells = []
    for listen in run.listeners:
        done = [enrolment.enrol(listen, run.kitchens, seed) for seed in range(run.count(40))]
        cells.append(
            f"{np.mean([bool(d.right) and d.questions <= 3 for d in done]):.0%}; "
            f"{sum(d.right is True for d in done)} right in the end; "
            f"{sum(d.right is False for d in done)} wrong"
        )
    row(f"Cards enrolled exactly right with at most three questions ({len(done)})", *cells)


def cpu(run):
    minutes = max(2, run.count(10))
    ours, theirs = costs.processor_seconds(run.kitchens, minutes)
    title = f"Processor time for {minutes} minutes of clatter, start-up included"
    row(title, f"{ours:.1f} s ({ours / theirs:.2f} times)", f"tutorial: {theirs:.1f} s")


def reply(run):
    delays = costs.reply_delays(run.kitchens, run.count(12), run.args.release)
    title = f"End of a five-number read-back to its numbers, median ({run.count(12)})"
    row(title, *(f"{seconds:.2f} s" for seconds in delays))


def quickening(run):
    ours, theirs = costs.moonshine_seconds(run.kitchens)
    row("Moonshine's free search of a read-back", f"{ours:.2f} s", f"as published: {theirs:.2f} s")


def memory(run):
    found = costs.memory(run.kitchens, run.args.models, run.count(3))
    cell = f"{' / '.join(map(str, found['used']))} MB; peak {found['peak']} MB"
    row("Memory after each 4 minutes of talk", cell)


ROWS = {name: partial(heard, each) for name, each in command_trials.HEARD.items()}
ROWS |= {name: partial(ignored, each) for name, each in command_trials.IGNORED.items()}
ROWS |= {name: partial(numbers, each) for name, each in number_trials.MEASURES.items()}
ROWS |= {f.__name__: f for f in (noise, talk, delay, claims, cards, cpu, reply, quickening, memory)}


def main():
    parser = argparse.ArgumentParser(prog="python -m benchmarks.hearing")
    add = parser.add_argument
    add("rows", nargs="*", metavar="ROW", help=f"only these: {', '.join(ROWS)}")
    add("--speech", type=Path, required=True, help="see docs/measurements.md")
    add("--shouts", type=Path, help="the files that shouts.tsv lists, as OWNER/REPOSITORY/PATH")
    add("--tuning", action="store_true", help="use the tuning voices, rooms and noises")
    add("--share", type=float, default=1.0, help="run this share of each row's trials")
    add("--models", choices=("both", "vosk", "moonshine"), default="both")
    add("--tutorial", action="store_true", help="run the tutorial recipe too")
    add("--release", type=Path, action="append", default=[], help="run this checkout too")
    add("--remember", action="store_true", help="keep transcripts, to try another decision quickly")
    add("--errors", action="store_true", help="list the trials that went wrong")
    args = parser.parse_args()
    if unknown := set(args.rows) - set(ROWS):
        parser.error(f"there is no row called {unknown.pop()}")
    if not (args.speech / "talk").is_dir():
        parser.error(f"{args.speech} has no folder called talk")
    rows = args.rows or list(ROWS)
    if not args.shouts and any(name.startswith("shouts") for name in rows):
        parser.error("the rows of real shouts need --shouts")
    folders = model.model_folder(), model.moonshine_folder(), model.meaning_folder(), model.CACHE
    baselines = [Release(tree, *folders) for tree in args.release] + [tutorial] * args.tutorial
    baselines = [remembered(each) if args.remember else each for each in baselines]
    ours = partial(listening.listen, models=args.models, wrap=args.remember and Remembered)
    kitchens = Kitchens(args.speech, held_out=not args.tuning, shouts=args.shouts)
    row("Measure (trials)", f"voicecaller ({args.models})", *(b.__name__ for b in baselines))
    row(*["---"] * (2 + len(baselines)))
    for name in rows:
        ROWS[name](Run(kitchens, [ours, *baselines], args))


main()
