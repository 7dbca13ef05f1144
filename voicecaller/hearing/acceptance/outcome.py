"""What acceptance can decide."""

from dataclasses import dataclass

from voicecaller.phrases.commands import Command, Unsure


@dataclass(frozen=True)
class Rejection:
    reason: str  # For people to read: "not a voice".
    addressed: bool = False  # It was probably meant for the caller.


Outcome = Command | Unsure | Rejection
