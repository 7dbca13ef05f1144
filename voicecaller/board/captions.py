"""What was last said and heard, kept long enough to be read."""

from dataclasses import dataclass, field

from voicecaller.game.events import Call, Heard, Ignored, Report, Said

LEAST_SECONDS = 2.0
CHARACTERS_A_SECOND = 15
MOST_LINES = 400
LONGEST_HEARD = 120


@dataclass
class Captions:
    # By serial number, so that a screen reader is told of each line once, even a repeated one.
    said: dict[int, str] = field(default_factory=dict)
    languages: dict[int, str] = field(default_factory=dict)  # Of those not in English.
    heard: str = ""
    _serial: int = 0
    _began: float = 0.0  # When the latest line did.
    _unread_until: float = 0.0

    def follow(self, t: float, event: Report) -> None:
        match event:
            case Said(text, language):
                if language:  # It stands beside the call that it translates.
                    self._unread_until = max(self._unread_until, t + LEAST_SECONDS)
                self._add(t, text)
                if language:
                    self.languages[self._serial] = language
                self.languages = {n: code for n, code in self.languages.items() if n in self.said}
            case Heard(text):
                self.heard = f"Heard: {text[:LONGEST_HEARD]}"
                self._unread_until = 0.0
            case Ignored(text):
                self.heard = f"Not a command now: {text[:LONGEST_HEARD]}"
            case Call():
                self._unread_until = 0.0

    def _add(self, t: float, text: str) -> None:
        """A short line would flash by, so it stays. With no speaker, so does a whole answer."""
        if t >= self._unread_until:
            self.said.clear()
        at_once = bool(self.said) and t == self._began
        self._serial += 1
        self.said[self._serial] = text
        self.said.pop(self._serial - MOST_LINES, None)
        seconds = sum(map(len, self.said.values())) / CHARACTERS_A_SECOND if at_once else 0.0
        self._began = t
        self._unread_until = max(self._unread_until, t + max(seconds, LEAST_SECONDS))
