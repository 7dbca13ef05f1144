"""What the writer of a programme is told: every faulty line at once, or else every guess."""

from pathlib import Path
from typing import NamedTuple

from voicecaller.errors import UserError
from voicecaller.files.text import notice


class Place(NamedTuple):
    number: int
    unit: str = "line"  # Or "row".

    def __str__(self) -> str:
        return f"{self.unit} {self.number}"


class Report:
    def __init__(self, path: Path) -> None:
        self._path = path
        self._faults: dict[Place, str] = {}
        self._notes: dict[str, list[Place]] = {}

    def fault(self, place: Place, reason: str) -> None:
        self._faults.setdefault(place, reason)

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
