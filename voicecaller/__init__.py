"""An offline, hands-free bingo caller.

The public names are these three, and the classes of `voicecaller.events`. See docs/testing.md.
"""

import os
from collections.abc import Iterable
from os import PathLike
from typing import TYPE_CHECKING

from voicecaller.errors import UserError

if TYPE_CHECKING:  # Every command imports this package, so the rest waits until it is used.
    from voicecaller.events import Event

__all__ = ["UserError", "hear", "replay"]

# Or onnxruntime reports to its makers, from the moment that it is imported.
os.environ["ORT_DISABLE_TELEMETRY"] = "1"

_Option = str | float | PathLike[str] | Iterable[str | int] | None


def replay(path: str | PathLike[str], **options: _Option) -> "list[Event]":
    """Run a game against a recording or a script, as `voicecaller replay` does.

    Options are named as on the command line: `pace="manual", draws=[3, 18], cage=True`.
    Raises UserError, whose message names the cause, if a file or an option cannot be used.
    """
    from voicecaller.commands import calling, replay

    return replay.events(calling.with_keywords(replay, path, options))


def hear(path: str | PathLike[str], **options: _Option) -> "list[Event]":
    """What the listener accepts from a recording, as `voicecaller hear` prints it.

    Options are named as on the command line: `expect="numbers", game=90, explain=True`.
    Raises UserError, whose message names the cause, if a file or an option cannot be used.
    """
    from voicecaller.commands import calling, hear

    return hear.events(calling.with_keywords(hear, path, options))
