"""An evening's winners as a table, for a noticeboard."""

from collections.abc import Iterable, Sequence
from datetime import timedelta

from voicecaller.files.rounds import SavedRound
from voicecaller.files.tables import csv_bytes
from voicecaller.printable import one_line

COLUMNS = ("date", "game", "pattern", "prize", "winners")
# Longer than a break for a meal, and shorter than the gap from a morning's bingo to an evening's.
LONGEST_BREAK = timedelta(hours=3)


def last_evening(rounds: Sequence[SavedRound]) -> list[SavedRound]:
    """The latest run of rounds that has a winner, even if it went past midnight."""
    evenings: list[list[SavedRound]] = []
    for saved in rounds:
        if not evenings or abs(saved.started - evenings[-1][-1].saved) > LONGEST_BREAK:
            evenings.append([])
        evenings[-1].append(saved)
    won = (each for each in reversed(evenings) if any(saved.round.results for saved in each))
    return next(won, [])


def winners_csv(rounds: Iterable[SavedRound]) -> bytes:
    """One row for each stage that was won."""
    rows = [
        (
            f"{saved.started:%Y-%m-%d}",
            saved.round.game.title,
            result.title,
            saved.round.prize or "",
            ", ".join(result.winners),
        )
        for saved in rounds
        for result in saved.round.results
        if result.wins
    ]
    return csv_bytes([COLUMNS, *(map(one_line, row) for row in rows)])
