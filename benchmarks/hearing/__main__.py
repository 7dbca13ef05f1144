"""python -m benchmarks.hearing --speech DIR [--quick] [--models vosk|moonshine] [ROW ...]"""

import argparse
import time
from collections import Counter
from dataclasses import dataclass
from functools import partial
from pathlib import Path

import numpy as np

from benchmarks.hearing import command_trials, costs, enrolment, number_trials, read_backs
from benchmarks.hearing.tutorial import tutorial
from testkit import listening
from testkit.scenes import Kitchens

QUICK_SHARE = 0.1
QUICK_ROWS = ("clatter", "studio", "digits", "an4", "hard", "lines", "wrapped", "claims")
QUICK_ROWS += ("computer", "bingo", "yes-no", "other", "talk", "delay", "cpu")


@dataclass(frozen=True)
class Run:
    kitchens: Kitchens
    listeners: tuple  # The product, then the baseline if it is wanted.
    models: str
    share: float  # Of each row's trials.
    release: Path | None

    def count(self, full):
        return max(1, round(full * self.share))

    def some(self, trials):
        """This share of the trials, spread evenly."""
        return (t for at, t in enumerate(trials) if at * self.share % 1 < self.share - 1e-9)

    def side_by_side(self, trials):
        """Each trial with each listener's hearings, and their shares of a core in per cent."""
        results, spent = [], np.zeros(len(self.listeners))
        for trial in self.some(trials):
            found = []
            for index, listen in enumerate(self.listeners):
                began = time.process_time()
                found.append(listen(trial.scene, trial.expectation))
                spent[index] += time.process_time() - began
            results.append((trial, found))
        by_listener = [[(t, found[at]) for t, found in results] for at in range(len(spent))]
        return by_listener, 100 * spent / sum(trial.scene.seconds for trial, _ in results)


def row(title, goal, ours, theirs="not run"):
    print(f"| {title} | {goal} | {ours} | {theirs} |", flush=True)


def commands(name, run):
    measure = (command_trials.HEARD | command_trials.IGNORED)[name]
    results, _ = run.side_by_side(measure.trials(run.kitchens))
    passed = [np.mean([t.passed(listening.commands(f)) for t, f in each]) for each in results]
    cells = [f"{share if name in command_trials.HEARD else 1 - share:.1%}" for share in passed]
    row(f"{measure.title} ({len(results[0])})", measure.reach, *cells)


def numbers(name, run):
    title, goal, streams = number_trials.MEASURES[name]
    cells = []
    for each in run.side_by_side(streams(run.kitchens))[0]:
        said = Counter(result for stream, found in each for result in stream.results(found))
        right, doubtful = said["right", False] + said["right", True], said["right", True]
        doubtful += said["wrong", True]
        cells.append(
            f"{right / said.total():.1%} right; {doubtful / said.total():.0%} doubtful; "
            f"{said['wrong', False]} wrong without doubt"
        )
    row(f"{title} ({said.total()})", goal, *cells)


def clatter(run):
    for awaited, expectation in number_trials.AWAITED.items():
        results, _ = run.side_by_side(number_trials.noise_alone(run.kitchens, expectation))
        cells = [sum(len(listening.commands(found)) for _, found in each) for each in results]
        title = f"Obeyed in {len(results[0])} minutes of noise, waiting for {awaited}"
        row(title, "at most 1 in 30 minutes", *cells)


def talk(run):
    results, percents = run.side_by_side(command_trials.talk(run.kitchens))
    hours = sum(trial.scene.seconds for trial, _ in results[0]) / 3600
    cells = []
    for each in results:
        obeyed = [command for _, found in each for command in listening.commands(found)]
        claims = sum(map(listening.is_claim, obeyed))
        brief = sum(len(listening.holds(found)) for _, found in each) - claims
        brief += sum(command_trials.is_question(h) for _, found in each for _, h in found)
        cells.append(" / ".join(f"{n / hours:.1f}" for n in (len(obeyed), claims, brief)))
    title = f"Talk, an hour: commands / claims / questions and holds ({hours * 60:.0f} minutes)"
    row(title, "3 / 1 / 10", *cells)
    row("Share of one core, constant talk", "", *(f"{percent:.1f}%" for percent in percents))


def delay(run):
    results, _ = run.side_by_side(command_trials.plain_bingo(run.kitchens))
    delays = [
        np.median([at[0] - trial.scene.end for trial, f in each if (at := listening.holds(f))])
        for each in results
    ]
    title = f'End of "Bingo" to the hold, median ({len(results[0])})'
    row(title, "at most 0.2 times", *(f"{seconds:.2f} s" for seconds in delays))


def claims(run):
    """The baseline reads a tenth as many lines, since each takes it many more utterances."""
    played = [
        [read_backs.claims(listen, run.kitchens, seed) for seed in range(run.count(lines))]
        for listen, lines in zip(run.listeners, (400, 40), strict=False)
    ]
    for title, goal, kind, wrong in (
        ("True wins refused", "under 1%, with the undecided", slice(0, 1), False),
        ("False wins accepted, every other ball called", "none in 2,000", slice(1, None), True),
    ):
        cells = []
        for lines in played:
            verdicts, spoken = zip(*(each for line in lines for each in line[kind]), strict=True)
            cells.append(
                f"{verdicts.count(wrong)} of {len(verdicts)}; {verdicts.count(None)} undecided; "
                f"{np.mean(spoken):.1f} utterances each"
            )
        row(title, goal, *cells)


def cards(run):
    cells = []
    for listen in run.listeners:
        done = [enrolment.enrol(listen, run.kitchens, seed) for seed in range(run.count(40))]
        cells.append(
            f"{np.mean([bool(d.right) and d.questions <= 3 for d in done]):.0%}; "
            f"{sum(d.right is True for d in done)} right in the end; "
            f"{sum(d.right is False for d in done)} wrong; "
            f"{np.mean([d.utterances for d in done]):.1f} utterances each"
        )
    title = f"Cards enrolled exactly right with at most three questions ({len(done)})"
    row(title, "95%; none wrong", *cells)


def cpu(run):
    minutes = max(2, run.count(10))
    ours, theirs = costs.processor_seconds(run.kitchens, minutes)
    title = f"Processor time for {minutes} minutes of clatter, start-up included"
    row(title, "at most 1.3 times", f"{ours:.1f} s ({ours / theirs:.2f} times)", f"{theirs:.1f} s")


def reply(run):
    ours, theirs = costs.reply_delays(run.kitchens, run.count(12), run.release)
    title = f"End of a five-number read-back to its numbers, median ({run.count(12)})"
    before = [f"{theirs:.2f} s in the earlier release"] if run.release else []
    row(title, "at most twice the earlier release's", f"{ours:.2f} s", *before)


def memory(run):
    found = costs.memory(run.kitchens, run.models, run.count(6))
    cell = f"{' / '.join(map(str, found['used']))} MB; peak {found['peak']} MB"
    row("Memory after each 4 minutes of talk", "500 MB; 260 with Vosk alone", cell)


def plot(run):
    from benchmarks.hearing.plot import draw

    draw(run.kitchens, Path("docs/hearing.svg"))


ROWS = {name: partial(commands, name) for name in command_trials.HEARD | command_trials.IGNORED}
ROWS |= {name: partial(numbers, name) for name in number_trials.MEASURES}
ROWS |= {f.__name__: f for f in (clatter, talk, delay, claims, cards, cpu, reply, memory, plot)}


def main():
    parser = argparse.ArgumentParser(prog="python -m benchmarks.hearing")
    parser.add_argument("rows", nargs="*", metavar="ROW", help=f"only these: {', '.join(ROWS)}")
    parser.add_argument("--speech", type=Path, required=True, help="see docs/measurements.md")
    parser.add_argument("--tuning", action="store_true", help="use the tuning voices and rooms")
    parser.add_argument("--quick", action="store_true", help="a tenth of the main rows' trials")
    parser.add_argument("--share", type=float, help="run this share of each row's trials, up to 1")
    parser.add_argument("--models", choices=("both", "vosk", "moonshine"), default="both")
    parser.add_argument("--no-baseline", action="store_true", help="leave out the tutorial recipe")
    parser.add_argument("--release", type=Path, help="a checkout of b78e4ac, for the row 'reply'")
    args = parser.parse_args()
    if unknown := set(args.rows) - set(ROWS):
        parser.error(f"there is no row called {unknown.pop()}")
    if not (args.speech / "talk").is_dir():
        parser.error(f"{args.speech} has no folder called talk")
    listeners = (partial(listening.listen, models=args.models), tutorial)
    run = Run(
        Kitchens(args.speech, held_out=not args.tuning),
        listeners[:1] if args.no_baseline else listeners,
        args.models,
        args.share or (QUICK_SHARE if args.quick else 1.0),
        args.release,
    )
    row("Measure (trials)", "Goal", f"voicecaller ({args.models})", "Tutorial recipe")
    print("|---|---|---|---|")
    for name in args.rows or (QUICK_ROWS if args.quick else ROWS):
        ROWS[name](run)


main()
