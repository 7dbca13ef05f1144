"""What the writer of a programme is told: every faulty line at once, or else every guess."""

from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import NamedTuple

from voicecaller.errors import UserError
from voicecaller.files.programme.vocabulary import has
from voicecaller.files.text import notice


class Place(NamedTuple):
    number: int
    unit: str = "line"  # Or "row" or "column".

    def __str__(self) -> str:
        return f"{self.unit} {self.number}"


class Report:
    def __init__(self, path: Path) -> None:
        self._path = path
        self._faults: dict[Place, str] = {}
        self._notes: dict[str, list[Place]] = {}

    def fault(self, place: Place, reason: str) -> None:
        self._faults.setdefault(place, reason)

    @contextmanager
    def faults_of(self, place: Place) -> Iterator[None]:
        try:
            yield
        except UserError as error:
            self.fault(place, str(error))

    def is_faulty(self, place: Place) -> bool:
        return place in self._faults

    def leave_out(self, words: str, place: Place) -> None:
        self._guess(words, f"{words!r} is left out.", place)

    def take_as_prize(self, words: str, place: Place) -> None:
        self._guess(words, "the words beside the pattern are taken as its prize.", place)

    def _guess(self, words: str, guess: str, place: Place) -> None:
        """Words that speak of how to play are too important to guess at."""
        if has(words, "<of_play>"):
            hint = 'If it is a prize, put "prize:" before it. Put a comma between stages.'
            self.fault(place, f"It is not clear what {words!r} means. {hint}")
        self.note(guess, place)

    def note(self, guess: str, place: Place | None = None) -> None:
        places = self._notes.setdefault(guess, [])
        if place and place not in places:
            places.append(place)

    def refuse_if_faulty(self) -> None:
        start, faults = f"The programme {self._path} cannot be used", sorted(self._faults.items())
        if len(faults) == 1:
            raise UserError(f"{start}, because of {faults[0][0]}. {faults[0][1]}")
        if faults:
            each = "".join(f"\n{str(place).capitalize()}: {reason}" for place, reason in faults)
            raise UserError(f"{start}, because of {_listed([place for place, _ in faults])}.{each}")

    def tell(self) -> None:
        for guess, places in self._notes.items():
            where = f"{_listed(places).capitalize()} of" if places else "In"
            notice(f"{where} the programme {self._path}: {guess}")


def _listed(places: list[Place]) -> str:
    *others, last = sorted(places)
    if not others:
        return str(last)
    return f"{last.unit}s {', '.join(str(place.number) for place in others)} and {last.number}"
