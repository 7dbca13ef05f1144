"""What was last said and heard, kept long enough to be read."""

from dataclasses import dataclass, field

from voicecaller.game.events import Call, Heard, Ignored, Report, Said

READING_SECONDS = 2.0
LONGEST_SAID = 200  # Characters of several lines together. One line is never cut.
LONGEST_HEARD = 120


@dataclass
class Captions:
    # By serial number, so that a screen reader is told of each line once, even a repeated one.
    said: dict[int, str] = field(default_factory=dict)
    heard: str = ""
    _serial: int = 0
    _unread_until: float = 0.0

    def follow(self, t: float, event: Report) -> None:
        match event:
            case Said(text):
                self._add(t, text)
            case Heard(text):
                self.heard = f"Heard: {text[:LONGEST_HEARD]}"
                self._unread_until = 0.0
            case Ignored(text):
                self.heard = f"Not a command now: {text[:LONGEST_HEARD]}"
            case Call():
                self._unread_until = 0.0

    def _add(self, t: float, text: str) -> None:
        """A short line, or any line when there is no speaker, would flash by; so it stays."""
        if t >= self._unread_until:
            self.said.clear()
        while self.said and len("".join([*self.said.values(), text])) > LONGEST_SAID:
            del self.said[min(self.said)]
        self._serial += 1
        self.said[self._serial] = text
        self._unread_until = t + READING_SECONDS
