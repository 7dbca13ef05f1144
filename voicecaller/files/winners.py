"""The saved rounds as tables: an evening's winners, and each person's attendance and wins."""

from collections.abc import Iterable, Sequence
from dataclasses import astuple, dataclass, fields
from datetime import timedelta

from voicecaller.files.rounds import SavedRound
from voicecaller.files.tables import csv_bytes
from voicecaller.game.round import Result
from voicecaller.printable import one_line

COLUMNS = ("date", "game", "pattern", "prize", "winners")
# Longer than a break for a meal, and shorter than the gap from a morning's bingo to an evening's.
LONGEST_BREAK = timedelta(hours=3)


@dataclass
class Person:
    name: str
    evenings: int = 0
    games: int = 0
    wins: int = 0  # Each stage or place counts once, even if two of her cards shared it.
    last_played: str = ""  # A date.


def evenings_of(rounds: Iterable[SavedRound]) -> list[list[SavedRound]]:
    """Each run of rounds, even if it went past midnight."""
    evenings: list[list[SavedRound]] = []
    for saved in rounds:
        if not evenings or abs(saved.started - evenings[-1][-1].saved) > LONGEST_BREAK:
            evenings.append([])
        evenings[-1].append(saved)
    return evenings


def last_evening(rounds: Sequence[SavedRound]) -> list[SavedRound]:
    """The latest that has a winner."""
    won = (each for each in reversed(evenings_of(rounds)) if any(map(places_won, each)))
    return next(won, [])


def places_won(saved: SavedRound) -> list[Result]:
    """With any win that was checked just before the caller was stopped."""
    return [result for result in saved.round.given_up().results if result.wins]


def winners_csv(rounds: Iterable[SavedRound]) -> bytes:
    """One row for each stage or place that was won, with the prize that it earned."""
    rows = [
        (
            f"{saved.started:%Y-%m-%d}",
            saved.round.game.title,
            result.title + (f" (place {result.rank})" if result.rank > 1 else ""),
            result.prize or "",
            ", ".join(result.winners),
        )
        for saved in rounds
        for result in places_won(saved)
    ]
    return csv_bytes([COLUMNS, *(map(one_line, row) for row in rows)])


def people_of(rounds: Iterable[SavedRound]) -> list[Person]:
    """By name, in its latest spelling. The race is against the computer, and does not count."""
    people: dict[str, Person] = {}
    for evening in evenings_of(rounds):
        came: set[str] = set()
        for saved in evening:
            round_ = saved.round
            if not (round_.game.has_cards and (round_.called or round_.results)):
                continue
            places = [[win.name for win in result.wins if win.name] for result in places_won(saved)]
            names = (*round_.present, *(name for place in places for name in place))
            for key, name in {name.casefold(): name for name in names}.items():
                person = people.setdefault(key, Person(name))
                person.name, person.last_played = one_line(name), f"{saved.started:%Y-%m-%d}"
                person.evenings += key not in came
                person.games += 1
                person.wins += sum(key in map(str.casefold, place) for place in places)
                came.add(key)
    return [people[key] for key in sorted(people)]


def people_csv(people: Iterable[Person]) -> bytes:
    return csv_bytes([[field.name for field in fields(Person)], *map(astuple, people)])
