"""How far a programme has got, so that a restart goes on from there.

The saved rounds say what has been won. A skipped game leaves no round, so a small file notes a skip
until the next game has been played. It can never bring back a game that was won.
"""

from datetime import datetime, timedelta
from pathlib import Path
from typing import Literal

from pydantic import AwareDatetime, BaseModel, NonNegativeInt

from voicecaller.files.rounds import SavedRound, read_rounds, round_files
from voicecaller.files.text import write_atomically
from voicecaller.files.winners import LONGEST_BREAK
from voicecaller.rules.programme import (
    Notice,
    Programme,
    Won,
    checksum,
    games_of,
    next_game,
    places_by_checksum,
    stages_left,
)

FILE_NAME = "programme-place.json"
KEPT_FOR = timedelta(hours=12)  # Next week, the same programme starts from its top.


class _Place(BaseModel):
    """Before rounds named their programme, this was written after every game."""

    version: Literal[1] = 1
    played: str  # A checksum of the games before that place.
    place: NonNegativeInt  # Counted in games and breaks.
    saved: AwareDatetime


def progress(home: Path, programme: Programme, now: datetime) -> tuple[int, Won]:
    """The first entry that is still to come, and what has been won."""
    places = places_by_checksum(programme)
    place, won, latest = 0, Won(), None
    for saved in _recent_rounds(home, now):
        round_ = saved.round.given_up() if saved.round.wins else saved.round
        if (at := places.get(round_.entry or "")) is None:
            continue
        from_the_top = at == min(places.values()) and any(other > at for other, _ in won)
        if from_the_top or (latest and _is_past(programme, place, won, saved.started - latest)):
            won = Won()
        won |= {(at, result.pattern) for result in round_.results if result.wins}
        over = round_.status == "closed" or not stages_left(programme, at, won)
        place, latest = at + over, saved.saved
    noted = _noted(home, now)
    if noted and noted.played in places and not (latest and latest > noted.saved):
        place, latest = places[noted.played] + 1, noted.saved
    if latest and _is_past(programme, place, won, now - latest):
        return 0, Won()
    return place, won


def note_skip(home: Path, programme: Programme, place: int, won: Won, now: datetime) -> None:
    """For whenever the place changes. Raises OSError."""
    before = [at for at in games_of(programme) if at < place]
    if before and stages_left(programme, before[-1], won):
        counted = sum(not isinstance(entry, Notice) for entry in programme[:place])
        noted = _Place(played=checksum(programme[:place]), place=counted, saved=now)
        write_atomically(home / FILE_NAME, noted.model_dump_json() + "\n")
    else:
        (home / FILE_NAME).unlink(missing_ok=True)


def _is_past(programme: Programme, place: int, won: Won, since: timedelta) -> bool:
    """A programme that was finished in the morning can be played again in the evening."""
    return next_game(programme, place, won) is None and since > LONGEST_BREAK


def _recent_rounds(home: Path, now: datetime) -> list[SavedRound]:
    """Oldest first."""
    recent = []
    for _, saved in read_rounds(round_files(home)[::-1]):
        if isinstance(saved, SavedRound):
            if abs(now - saved.saved) >= KEPT_FOR:
                break
            recent.append(saved)
    return recent[::-1]


def _noted(home: Path, now: datetime) -> _Place | None:
    try:
        noted = _Place.model_validate_json((home / FILE_NAME).read_bytes())
    except (OSError, ValueError):
        return None
    return noted if abs(now - noted.saved) < KEPT_FOR else None
