"""Print how many calls a win takes: exactly for one card, or by simulation for several."""

import argparse
import json
import math
import sys
import time
from dataclasses import asdict
from fractions import Fraction

from voicecaller import folders
from voicecaller.commands.theme_options import add_theme_options, chosen_game
from voicecaller.errors import UserError
from voicecaller.files.patterns import choose_patterns, known_patterns
from voicecaller.rules.layouts import DEFAULT, LAYOUTS, RACE
from voicecaller.rules.odds import Odds, exact_odds
from voicecaller.rules.patterns import Pattern, usable_balls
from voicecaller.rules.simulator import MOST_CARDS_IN_PLAY, simulate

DEFAULT_ROUNDS = 100_000
MOST_ROUNDS = 1_000_000_000
FIRST_PROGRESS_SECONDS = 1.0
PROGRESS_SECONDS = 5.0
CALLS_PER_LINE = 5


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--game", choices=LAYOUTS, help=f"default: {DEFAULT.name}")
    add_theme_options(parser)
    parser.add_argument(
        "--pattern", metavar="NAME", help="a name or a grid file; several, with commas between"
    )
    parser.add_argument(
        "--skip-unused", action="store_true", help="leave out columns that the pattern cannot use"
    )
    parser.add_argument("--simulate", type=int, metavar="N", help="play this many rounds")
    parser.add_argument(
        "--cards", type=int, metavar="N", help="cards in play; more than one is always simulated"
    )
    parser.add_argument("--seed", type=int, metavar="N", help="repeat a simulation")


def run(args: argparse.Namespace) -> int:
    _check(args)
    known, problems = known_patterns(folders.home())
    for problem in problems:
        print(problem, file=sys.stderr)
    patterns = choose_patterns(args.pattern, chosen_game(args) or DEFAULT.name, known)
    cards = args.cards or 1
    rounds = args.simulate or (DEFAULT_ROUNDS if cards > 1 else None)
    draws = [(each, usable_balls([each]) if args.skip_unused else ()) for each in patterns]
    if rounds:
        progress = _Progress(rounds * len(patterns))
        results = [
            simulate(each, rounds, cards, args.seed, progress.add, balls) for each, balls in draws
        ]
    else:
        results = [exact_odds(each, balls) for each, balls in draws]
    stages = list(zip(patterns, results, strict=True))
    if args.json:
        reports = [_report(*stage, cards, rounds) for stage in stages]
        whole = {**reports[0], "stages": reports} if len(reports) > 1 else reports[0]
        print(json.dumps(whole, default=float), flush=True)
    else:
        print("\n\n".join("\n".join(_sentences(*stage, cards, rounds)) for stage in stages))
    return 0


def _check(args: argparse.Namespace) -> None:
    if args.game == RACE.name and args.cards is not None:
        raise UserError("The race is always you against the computer, so it takes no --cards.")
    for option, most in (("simulate", MOST_ROUNDS), ("cards", MOST_CARDS_IN_PLAY)):
        if (value := getattr(args, option)) is not None and not 1 <= value <= most:
            raise UserError(f"--{option} must be from 1 to {most:,}, not {value}.")
    if args.seed is not None and args.seed < 0:
        raise UserError(f"--seed must be 0 or more, not {args.seed}.")


class _Progress:
    """Whole lines, far apart: a screen reader would read out every redraw of a bar."""

    def __init__(self, total: int) -> None:
        self._total = total
        self._done = 0
        self._due = time.monotonic() + FIRST_PROGRESS_SECONDS

    def add(self, rounds: int) -> None:
        self._done += rounds
        if time.monotonic() >= self._due and self._done < self._total:
            self._due = time.monotonic() + PROGRESS_SECONDS
            share = 100 * self._done // self._total
            print(f"Simulated {share}% of {self._total:,} rounds.", file=sys.stderr, flush=True)


def _report(pattern: Pattern, odds: Odds, cards: int, rounds: int | None) -> dict[str, object]:
    return {
        "game": pattern.game,
        "pattern": pattern.name,
        "simulated": rounds,
        "mean": odds.mean,
        "mean_error": _mean_error(odds, rounds),
        "median": odds.median,
        **(asdict(odds.race) if odds.race else {"cards": cards, "shared": odds.shared}),
        "within": dict(enumerate(odds.within[1:], 1)),
    }


def _mean_error(odds: Odds, rounds: int | None) -> float | None:
    """The standard error, where there is a sample to take it from."""
    return math.sqrt(odds.variance / (rounds - 1)) if rounds and rounds > 1 else None


def _sentences(pattern: Pattern, odds: Odds, cards: int, rounds: int | None) -> list[str]:
    layout = pattern.layout
    subject = f"{layout.title}, {pattern.title}, with {_counted(cards, layout.card_noun)}"
    method = f"From {_counted(rounds, 'simulated round')}" if rounds else "Exact odds"
    error = _mean_error(odds, rounds)
    margin = f", give or take {max(2 * error, 0.01):.2f}" if error else ""
    lines = [
        f"{'The race' if odds.race else subject}. {method}.",
        f"The first win takes {float(odds.mean):.2f} calls on average{margin}.",
        f"Half of all rounds are won by call {odds.median}, "
        f"and nine in ten by call {odds.calls_for(Fraction(9, 10))}.",
    ]
    if (called := len(odds.on_call) - 1) < layout.top:
        lines.insert(1, f"Unused columns are skipped, which leaves {called} balls.")
    if race := odds.race:
        lines += [
            f"You win: {_chance(race.player)}.",
            f"The computer wins: {_chance(race.computer)}.",
            f"A draw: {_chance(race.draw)}.",
        ]
        if race.mean_score is not None:
            lines.append(f"Your wins score {float(race.mean_score):.2f} on average.")
    elif cards > 1:
        lines.append(f"A shared win: {_chance(odds.shared)}.")
    return lines + [
        f"Within {calls} calls: {_chance(chance)}."
        for calls, chance in enumerate(odds.within)
        if calls % CALLS_PER_LINE == 0 and 0 < chance < 1
    ]


def _counted(count: int, noun: str) -> str:
    return f"{count:,} {noun}{'' if count == 1 else 's'}"


def _chance(chance: Fraction) -> str:
    """Never rounded to impossible or certain, and never a row of zeros or digits to sit through."""
    if chance in (0, 1):  # Only in a simulation.
        return "every round" if chance else "no round"
    if chance > Fraction(9_999, 10_000):
        return "over 99.99%"
    if chance >= Fraction(1, 1000):
        return f"{float(chance):.2%}"
    one_in = float(f"{float(1 / chance):.3g}")
    if one_in >= 1e12:
        return "less than 1 in a trillion"
    for size, name in ((1e9, "billion"), (1e6, "million")):
        if one_in >= size:
            return f"1 in {one_in / size:g} {name}"
    return f"1 in {one_in:,.0f}"
