"""The simulator's speed, memory and error beside a plain Python loop. See docs/measurements.md.

python -m benchmarks.odds
"""

import random
import resource
import sys
import time
from concurrent.futures import ProcessPoolExecutor
from multiprocessing import get_context

from voicecaller.files.patterns import choose_patterns, known_patterns
from voicecaller.rules import race
from voicecaller.rules.layouts import RACE
from voicecaller.rules.odds import exact_odds
from voicecaller.rules.simulator import simulate


def pattern(game, name=None):
    return choose_patterns(name, game, known_patterns()[0])[0]


def plain_loop(rounds):
    dice, total = random.Random(1), 0
    for _ in range(rounds):
        call_of = {ball: call for call, ball in enumerate(dice.sample(RACE.balls, RACE.top), 1)}
        total += min(max(map(call_of.get, hand)) for hand in race.deal(dice))
    return total / rounds


def simulated(game, rounds, cards=1):
    return simulate(pattern(game), rounds, cards, seed=1).mean


def exact(game, name=None):
    return exact_odds(pattern(game, name)).mean


CASES = {
    "Race, exact": (exact, "race"),
    "200,000 races, plain Python loop": (plain_loop, 200_000),
    "200,000 races": (simulated, "race", 200_000),
    "2,000,000 races": (simulated, "race", 2_000_000),
    "75-ball two lines, exact": (exact, "75", "two-lines"),
    "75-ball line, 11 cards, 200,000 rounds": (simulated, "75", 200_000, 11),
    "90-ball line, 12 tickets, 200,000 rounds": (simulated, "90", 200_000, 12),
}


def measured(work, *arguments):
    start = time.process_time()
    mean = float(work(*arguments))
    seconds = time.process_time() - start
    peak = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss
    return seconds, peak / (2**20 if sys.platform == "darwin" else 2**10), mean


def main():
    print("| Case | CPU seconds | Peak MiB | Mean calls |\n|---|---|---|---|")
    # A new process for each case, so that each has its own peak.
    with ProcessPoolExecutor(1, get_context("spawn"), max_tasks_per_child=1) as pool:
        for name, case in CASES.items():
            seconds, memory, mean = pool.submit(measured, *case).result()
            print(f"| {name} | {seconds:.2f} | {memory:.0f} | {mean:.3f} |", flush=True)


if __name__ == "__main__":
    main()
