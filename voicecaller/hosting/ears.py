"""Get the listener ready."""

import threading
from collections.abc import Callable
from dataclasses import replace
from pathlib import Path
from typing import TYPE_CHECKING

from voicecaller.errors import UserError
from voicecaller.game.expectation import expectation
from voicecaller.hearing.model import find_model
from voicecaller.hosting.loop import Loop

if TYPE_CHECKING:
    from voicecaller.hearing.listener import Listener

PROGRESS_STEPS = 4


def load_listener(model: Path, loop: Loop) -> "Listener":
    from voicecaller.hearing.listener import Listener

    return Listener(model, expectation(loop.state, loop.table))


def attach(listener: "Listener", loop: Loop) -> None:
    names = loop.state.settings.players
    unknown = frozenset(name for name in names if not listener.knows(name))
    loop.table = replace(loop.table, unknown_names=unknown)
    loop.listen_with(listener)


class LoadingEars:
    """Downloads and loads the model on a thread, so that the caller can speak meanwhile."""

    def __init__(self, model: Path | None, loop: Loop, notify: Callable[[str], None]) -> None:
        self.downloading = model is None
        self.listener: Listener | None = None
        self.missing = False
        self.error: Exception | None = None  # The user's own model or claim word will not do.
        self._notify = notify
        self._steps_told = 0
        threading.Thread(target=self._load, args=(model, loop), daemon=True).start()

    def _load(self, model: Path | None, loop: Loop) -> None:
        try:
            if model is None:
                self._notify("First I must download my speech model, which is 41 megabytes.")
                model = find_model(None, self._progress)
        except UserError as error:
            self._notify(f"{error} Until then I cannot hear, but typing works.")
            self.missing = True
            return
        finally:
            self.downloading = False
        try:
            self.listener = load_listener(model, loop)
        except Exception as error:  # The loop's thread raises it.
            self.error = error

    def _progress(self, share: float) -> None:
        if (steps := int(share * PROGRESS_STEPS)) > self._steps_told:
            self._steps_told = steps
            self._notify(f"{steps * 100 // PROGRESS_STEPS} per cent downloaded.")
