"""One model on its way: found or downloaded, then loaded, on a thread of its own."""

import threading
import time
from collections.abc import Callable, Sequence
from contextlib import suppress
from pathlib import Path
from typing import Any, Generic, TypeVar

from voicecaller.errors import UserError
from voicecaller.models.memory import give_back_freed_memory
from voicecaller.models.model import Choice, Model

LOAD_LIMIT_S = 60.0  # A load takes about a second; this leaves room for a slow memory card.
TURN_S = 10.0  # The longest wait for another model to load.
# How long a download may take to show promise, while another model could do the work.
PATIENCE_S, PATIENCE_AFTER_A_MISS_S = 5.0, 1.0
LONGEST_WAIT_S = 300.0

T = TypeVar("T")
_on_this_thread = threading.local()


def still_wanted() -> bool:
    """A long load asks this between its steps, and raises UserError if the answer is no."""
    closed = getattr(_on_this_thread, "closed", None)
    return not (closed and closed.is_set())


class Arrival(Generic[T]):
    """Raises UserError at once if the folder that the user chose will not do."""

    def __init__(self, model: Model, chosen: Choice, load: Callable[[Path], T]) -> None:
        self.model = model
        self.loaded: T | None = None
        self.problem: str | None = None  # Why it will not come, with the remedy.
        self.share = 0.0  # Of its download.
        self._users_own = model.chosen_by_user(chosen)
        self._folder = model.installed(chosen)
        self._load = load
        self._error: Exception | None = None
        self._began = 0.0
        self._loading_since: float | None = None
        self._missed = model.cached.with_name(f"{model.cache_name}.missed")
        self._patience = PATIENCE_S
        self._closed = threading.Event()
        self._thread = threading.Thread(target=self._run, daemon=True)

    def start(self, after: "Sequence[Arrival[Any]]" = ()) -> None:
        """It lets those load first: loads at the same time add up their peaks of memory."""
        self._after = after
        self.problem = self.model.missing_package()
        if self.problem:
            return
        with suppress(OSError):
            if self.downloading and self._missed.exists():
                self._patience = PATIENCE_AFTER_A_MISS_S
        self._began = time.monotonic()
        self._thread.start()

    @property
    def downloading(self) -> bool:
        return self._folder is None and self.problem is None

    def pending(self) -> bool:
        """It may yet come. Gives up a load that hangs, and raises what must end the program."""
        if self._error:
            raise self._error
        since = self._loading_since
        if since is not None and time.monotonic() - since > LOAD_LIMIT_S:
            self._loading_since = None
            self.problem = self.model.hung
        return self.loaded is None and self.problem is None

    def stop_waiting_if_slow(self) -> None:
        """The download itself goes on, for the next start."""
        seconds = time.monotonic() - self._began
        if self.downloading and seconds > self._patience + self.share * LONGEST_WAIT_S:
            self.problem = self.model.not_downloaded("it took too long")
            self._note_miss()

    def close(self) -> None:
        """Python must not be taken down around a native library that is still at work."""
        self._closed.set()
        if self.problem != self.model.hung:
            self._wait_for_load(LOAD_LIMIT_S)

    def _wait_for_load(self, seconds: float) -> None:
        if self._thread.is_alive() and self._folder:
            self._thread.join(seconds)

    def _run(self) -> None:
        _on_this_thread.closed = self._closed
        try:
            self._folder = folder = self._folder or self.model.fetch(self._progress)
        except UserError as error:
            self._note_miss()
            self.problem = str(error)
            return
        for earlier in self._after:
            earlier._wait_for_load(TURN_S)
        if self.problem or self._closed.is_set():
            return
        self._loading_since = time.monotonic()
        try:
            # First, or the fault would be blamed on the folder, or show only in mid-game.
            if broken := self.model.broken_package():
                self.problem = broken
            else:
                self.loaded = self._load(folder)
        except UserError as error:
            if self._users_own:
                self._error = error
            else:
                self.problem = str(error)
        except (ImportError, OSError, MemoryError) as error:
            cause = str(error).rstrip(".") or "there is too little memory"
            self.problem = f"The {self.model.title} does not load on this computer: {cause}."
        except Exception as error:  # A fault of ours, which must not be lost with this thread.
            self._error = error
        finally:
            self._loading_since = None
            give_back_freed_memory()

    def _progress(self, share: float) -> None:
        if not self.share:
            self._missed.unlink(missing_ok=True)
        self.share = share

    def _note_miss(self) -> None:
        with suppress(OSError):
            self._missed.touch()
