"""The simulator and the real controller, on the same deals."""

import shlex
from fractions import Fraction

import pytest

from testkit.table import PATTERNS, Game
from voicecaller.files.cards_csv import write_csv
from voicecaller.rules.cards import Card
from voicecaller.rules.dealer import Deal, Dealer
from voicecaller.rules.layouts import LAYOUTS, RACE
from voicecaller.rules.odds import RaceOdds
from voicecaller.rules.simulator import deals, simulate, winning_calls

RACES = 12
NAMES = ("line", "two-lines", "corners", "postage-stamp", "x", "blackout", "full-house")
CARD_PATTERNS = [pattern for pattern in PATTERNS if pattern.name in NAMES]


def accepted_cards(game, cards):
    """Every card claims; a doubted card number is confirmed."""
    valid = []
    for card in cards:
        decided = len(game.verdicts)
        game.play(f"bingo / card {card.label}")
        if len(game.verdicts) == decided:
            game.play("yes")
        ((is_valid, _),) = game.verdicts[decided:]
        valid.append(is_valid)
    return valid


@pytest.mark.parametrize("pattern", CARD_PATTERNS, ids=lambda each: f"{each.game}-{each.name}")
def test_the_same_cards_win_on_the_same_call(tmp_path, pattern):
    (batch,) = deals(LAYOUTS[pattern.game], 1, 3, seed=CARD_PATTERNS.index(pattern))
    path = tmp_path / "cards.csv"
    options = f"--game {pattern.game} --pattern {pattern.name} --cards {shlex.quote(str(path))}"
    rounds = batch.cards.tolist(), batch.draws.tolist(), winning_calls(pattern, batch).tolist()
    for table, draw, calls in zip(*rounds, strict=True):
        cards = [
            Card(str(label), tuple(squares), pattern.game) for label, squares in enumerate(table, 1)
        ]
        path.write_bytes(write_csv(cards))
        game = Game(f"{options} --pace manual --draws {','.join(map(str, draw))}")
        game.play(" / ".join(["start", *["next"] * (min(calls) - 2)]))
        assert accepted_cards(game, cards) == [False] * len(cards)
        game.play("next")
        assert game.calls == draw[: min(calls)]
        assert accepted_cards(game, cards) == [call == min(calls) for call in calls]


def test_the_same_races_give_the_same_figures(monkeypatch):
    (batch,) = deals(RACE, RACES, 2, seed=1)
    lengths, results, scores = [], [], []
    for hands, draw in zip(batch.cards.tolist(), batch.draws.tolist(), strict=True):
        deal = Deal(tuple(draw), tuple(map(tuple, hands)))
        monkeypatch.setattr(Dealer, "__call__", lambda *_, deal=deal: deal)
        game = Game("--game race --pace manual").play("automatic / silence 40")
        (closed,) = game.all("closed")
        lengths.append(len(game.calls))
        results.append(closed["result"])
        if "score" in closed:
            scores.append(closed["score"])
    odds = simulate(next(each for each in PATTERNS if each.game == RACE.name), RACES, seed=1)
    assert set(results) == {"player", "computer", "draw"}
    assert odds.on_call == tuple(Fraction(lengths.count(call), RACES) for call in range(100))
    shares = (Fraction(results.count(side), RACES) for side in ("player", "computer", "draw"))
    assert odds.race == RaceOdds(*shares, Fraction(sum(scores), len(scores)))
