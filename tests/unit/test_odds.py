import json
import math
import tracemalloc
from decimal import Decimal
from fractions import Fraction
from itertools import combinations

import numpy as np
import pytest

from voicecaller.cli import main
from voicecaller.commands import odds as command
from voicecaller.files.patterns import choose_patterns, known_patterns
from voicecaller.rules.cards import Card, problem
from voicecaller.rules.layouts import CARD_LAYOUTS, LAYOUTS
from voicecaller.rules.odds import exact_odds
from voicecaller.rules.simulator import deals, simulate

PATTERNS, _ = known_patterns()


def pattern(game, name=None):
    return choose_patterns(name, game, PATTERNS)[0]


@pytest.fixture
def odds(capsys, tmp_path, monkeypatch):
    monkeypatch.setenv("VOICECALLER_HOME", str(tmp_path))

    def run(arguments, status=0):
        assert main(["odds", *arguments.split()]) == status
        out, run.errors = capsys.readouterr()
        return json.loads(out) if "--json" in arguments else out

    return run


@pytest.mark.parametrize(
    ("game", "name", "figures"),
    [
        ("75", "line", {"within 20": "0.022874", "within 25": "0.063961", "mean": "41.368574"}),
        ("75", "line", {"on 4": "0.00000329", "on 10": "0.00033478", "on 15": "0.0016552"}),
        ("75", "two-lines", {"on 18": "0.0000391", "mean": "49.770690"}),
        ("75", "corners", {"mean": "60.800000"}),
        ("75", "blackout", {"mean": "72.960000"}),
        ("90", "line", {"within 50": "0.139289864"}),
        ("90", "full-house", {"mean": "85.312500", "median": "87"}),
        ("30", "blackout", {"mean": "27.900000"}),
        # The last of k numbers comes on call k * 81 / (k + 1), on average.
        ("80", "corners", {"mean": "64.800000"}),
        ("80", "blackout", {"mean": "76.235294"}),
        ("80", "line", {"within 4": "0.00000632279"}),  # Ten lines, in 1,581,580 sets of four.
        ("race", "race", {"mean": "90.988", "median": "92", "mean_score": "8.512"}),
        ("race", "race", {"within 50": "0.000021", "within 75": "0.02106"}),
        ("race", "race", {"player": "0.4578", "computer": "0.4578", "draw": "0.08435"}),
    ],
)
def test_known_figures_to_their_last_digit(odds, game, name, figures):
    report = odds(f"--game {game} --pattern {name} --json")
    within = report["within"]
    for call in range(2, LAYOUTS[game].top + 1):
        report[f"within {call}"] = within[str(call)]
        report[f"on {call}"] = within[str(call)] - within[str(call - 1)]
    for figure, expected in figures.items():
        assert Decimal(report[figure]).quantize(Decimal(expected)) == Decimal(expected), figure


@pytest.mark.parametrize("each", PATTERNS, ids=lambda each: f"{each.game}-{each.name}")
def test_simulation_meets_the_exact_odds(each):
    exact, simulated = exact_odds(each), simulate(each, 20_000, seed=1)
    assert exact.within[each.fewest_balls - 1] == 0 < exact.within[each.fewest_balls]
    assert exact.within[-1] == simulated.within[-1] == 1
    assert abs(simulated.mean - exact.mean) < 4 * math.sqrt(exact.variance / 20_000)
    assert simulated.within == pytest.approx(exact.within, abs=0.015)
    if exact.race:
        for figure in ("player", "computer", "draw", "mean_score"):
            expected = float(getattr(exact.race, figure))
            assert getattr(simulated.race, figure) == pytest.approx(expected, rel=0.06)


def test_a_users_overlapping_grids_by_inclusion_and_exclusion(odds, tmp_path):
    grids = ["XXX" + "." * 22, ".XXXX" + "." * 20, "..X.." * 5]
    rows = [grid[at : at + 5] for grid in grids for at in range(0, 25, 5)]
    (tmp_path / "patterns").mkdir()
    (tmp_path / "patterns" / "mine.txt").write_text("\n".join(rows))
    shapes = [{at for at in range(25) if grid[at] == "X"} - {12} for grid in grids]
    for calls, chance in odds("--pattern mine --json")["within"].items():
        expected = sum(
            (-1) ** (count + 1) * Fraction(math.comb(int(calls), size), math.comb(75, size))
            for count in (1, 2, 3)
            for size in (len(set().union(*some)) for some in combinations(shapes, count))
        )
        assert chance == float(expected)


def test_skipped_columns_shorten_the_draw(odds):
    # The last of 4 numbers among 30 balls comes on call 4 * 31 / 5, on average.
    exact = odds("--pattern corners --skip-unused --json")
    assert (exact["mean"], len(exact["within"])) == (24.8, 30)
    simulated = odds("--pattern corners --skip-unused --simulate 20000 --seed 1 --json")
    assert simulated["within"] == pytest.approx(exact["within"], abs=0.015)
    assert "leaves 30 balls" in odds("--pattern corners --skip-unused")
    # As at the table, each stage skips what it cannot use itself.
    stages = odds("--pattern corners,x --skip-unused --json")["stages"]
    assert [len(stage["within"]) for stage in stages] == [30, 60]
    assert odds("--skip-unused") == odds("")


def test_cards_on_one_draw_are_not_independent():
    corners = pattern("75", "corners")
    # Given the draw, a card has its corners if its two B and its two O numbers are among those out.
    expected = sum(
        Fraction(math.comb(15, b) * math.comb(15, o) * math.comb(45, 40 - b - o), math.comb(75, 40))
        * (1 - (1 - Fraction(math.comb(b, 2) * math.comb(o, 2), math.comb(15, 2) ** 2)) ** 30)
        for b in range(16)
        for o in range(16)
    )
    multiplied = 1 - (1 - exact_odds(corners).within[40]) ** 30
    assert abs(simulate(corners, 20_000, 30, seed=1).within[40] - expected) < 0.01
    assert multiplied - expected > 0.05


@pytest.mark.parametrize("game", CARD_LAYOUTS)
def test_simulated_tables_are_legal(game):
    (batch,) = deals(LAYOUTS[game], 50, 12, seed=1)
    assert (np.sort(batch.draws) == list(LAYOUTS[game].balls)).all()
    for table in batch.cards.tolist():
        cards = {Card("", tuple(squares), game) for squares in table}
        assert [problem(card) for card in cards] == [None] * 12


def test_tickets_of_one_strip_never_share_a_win():
    assert simulate(pattern("90"), 2000, 6, seed=1).shared == 0
    assert simulate(pattern("90"), 2000, 12, seed=1).shared > 0


def test_memory_does_not_grow_with_the_rounds():
    def peak(rounds):
        tracemalloc.start()
        try:
            simulate(pattern("race"), rounds, seed=1)
            return tracemalloc.get_traced_memory()[1]
        finally:
            tracemalloc.stop()

    assert peak(170_000) < peak(17_000) + 100_000


def test_a_seed_repeats_a_simulation_and_progress_stays_off_standard_output(odds, monkeypatch):
    arguments = "--game race --simulate 10000 --json --seed"
    monkeypatch.setattr(command, "FIRST_PROGRESS_SECONDS", 0)
    first = odds(f"{arguments} 1")
    assert odds.errors == "Simulated 81% of 10,000 rounds.\n"
    assert first == odds(f"{arguments} 1") != odds(f"{arguments} 2")
    assert first["player"] + first["computer"] + first["draw"] == pytest.approx(1)


def test_ninety_ball_gives_every_stage(odds):
    report = odds("--game 90 --json")
    assert [stage["pattern"] for stage in report["stages"]] == ["line", "two-lines", "full-house"]
    assert report["mean"] == report["stages"][0]["mean"]


def test_plain_output_is_sentences(odds):
    lines = odds("--game race").splitlines()
    assert {"You win: 45.78%.", "Within 50 calls: 1 in 47,800."} <= set(lines)
    assert all(line.endswith(".") and "  " not in line for line in lines)
    assert "Within 70 calls: over 99.99%." in odds("")
    assert "with 2 cards. From 100,000 simulated rounds." in odds("--cards 2")
    assert "From 1 simulated round." in odds("--game race --simulate 1")


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        ("--simulate 0", "--simulate must be"),
        ("--cards 1001", "1 to 1,000"),
        ("--simulate 5 --seed -1", "--seed"),
        ("--game race --cards 3", "no --cards"),
        ("--game 90 --pattern x", "no pattern called"),
    ],
)
def test_a_mistake_is_named(odds, arguments, cause):
    assert odds(arguments, status=2) == ""
    assert cause in odds.errors
