"""Keep a live evening on disk, and find it again."""

import errno
from collections.abc import Sequence
from contextlib import suppress
from pathlib import Path

from filelock import FileLock, Timeout

from voicecaller.errors import UserError
from voicecaller.files import rounds
from voicecaller.files.rounds import DamagedError, SavedRound
from voicecaller.files.settings import SettingsFile
from voicecaller.files.text import set_aside
from voicecaller.game.events import Changed, Event, Started
from voicecaller.game.round import Result
from voicecaller.game.rounds import RESULTS_REMEMBERED
from voicecaller.game.state import State

MOST_ROUNDS_READ = 20  # At start-up, in search of the latest winners.


class DiskStore:
    """Holds a lock until it is closed, so that a second caller cannot write here too."""

    def __init__(self, home: Path) -> None:
        self._home = home
        self._lock = FileLock(home / "caller.lock", timeout=1)
        self._path: Path | None = None
        self._latest: SavedRound | None = None
        self._unwritten: dict[Path, SavedRound] = {}
        self._unwritten_settings: dict[str, object] | None = None
        self._failing = False
        self.cards: str | None = None
        self.past: tuple[Result, ...] = ()
        self.problems: list[str] = []
        try:
            self._take_lock()
        except Timeout:
            raise UserError(
                "Another voicecaller is already running with these saved games. "
                "Quit that one, or set VOICECALLER_HOME to another folder."
            ) from None
        except OSError:
            pass  # The first save fails too, and that is announced.
        self._read_latest()

    @property
    def unfinished(self) -> SavedRound | None:
        latest = self._latest
        return latest if latest and latest.round.status == "unfinished" else None

    def restored(self, state: State) -> State:
        saved = self.unfinished
        return state.model_copy(
            update={
                "past": self.past,
                "best_score": self._latest and self._latest.best_score,
                "round": saved and saved.round,
                "saved_age": (rounds.clock() - saved.saved).total_seconds() if saved else 0.0,
            }
        )

    def remember(self, changes: dict[str, object]) -> None:
        """Settings to write with the next save. With none, the file is only created."""
        self._unwritten_settings = (self._unwritten_settings or {}) | changes

    def save(self, state: State, events: Sequence[Event]) -> str | None:
        for event in events:
            if isinstance(event, Changed):
                self.remember({event.setting: event.value})
        self._note_round(state, any(isinstance(event, Started) for event in events))
        if not self._unwritten and self._unwritten_settings is None:
            return None
        was_failing = self._failing
        try:
            self._write()
        except OSError as error:
            self._failing = True
            return None if was_failing else _explain(error)
        self._failing = False
        return "The game is being saved again." if was_failing else None

    @property
    def all_saved(self) -> bool:
        return not self._unwritten

    def close(self) -> None:
        with suppress(OSError):
            self._lock.release()

    def _take_lock(self) -> None:
        if not self._lock.is_locked:
            self._home.mkdir(parents=True, exist_ok=True)
            self._lock.acquire()

    def _note_round(self, state: State, started: bool) -> None:
        latest, now = self._latest, rounds.clock()
        if not state.round or (latest and not started and latest.round == state.round):
            return
        if started or not (latest and self._path):
            if self._path and (skipped := self.unfinished):
                given_up = skipped.round.given_up()
                self._unwritten[self._path] = skipped.model_copy(update={"round": given_up})
            self._path = self._next_path()
        self._latest = self._unwritten[self._path] = SavedRound.model_construct(
            started=latest.started if latest and not started else now,
            saved=now,
            cards=self.cards,
            best_score=state.best_score,
            round=state.round,
        )

    def _next_path(self) -> Path:
        path = rounds.next_round_file(self._home)
        while path in self._unwritten:
            path = path.with_stem(f"{int(path.stem) + 1:06}")
        return path

    def _write(self) -> None:
        self._lock.timeout = 0
        self._take_lock()  # Timeout is an OSError.
        for path, saved in list(self._unwritten.items()):
            rounds.write_round(path, saved)
            del self._unwritten[path]
        if self._unwritten_settings is not None:
            SettingsFile(self._home).save(self._unwritten_settings)
            self._unwritten_settings = None

    def _read_latest(self) -> None:
        newest_first = rounds.round_files(self._home)[::-1][:MOST_ROUNDS_READ]
        for path, saved in rounds.read_rounds(newest_first):
            if isinstance(saved, UserError):
                self.problems.append(_set_aside(path, saved))
                continue
            if not self._latest:
                self._path, self._latest = path, saved
            self.past = (saved.round.results + self.past)[-RESULTS_REMEMBERED:]
            if len(self.past) == RESULTS_REMEMBERED:
                break


def _set_aside(path: Path, error: UserError) -> str:
    with suppress(OSError):
        if isinstance(error, DamagedError):
            return f"A saved round was damaged. I have set it aside, as {set_aside(path).name}."
    return str(error)


def _explain(error: OSError) -> str:
    if error.errno in (errno.ENOSPC, errno.EDQUOT):
        return "The disk is full, so the game cannot be saved. Play goes on. Free some space."
    cause = error.strerror or "another caller is using its folder"
    return f"The game cannot be saved: {cause}. Play goes on. Later, run voicecaller doctor."
