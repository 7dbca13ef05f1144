"""Text from users' files, made safe to print: a terminal obeys control characters."""

import re
import unicodedata

# Colours, cursor moves and window titles go whole, so that no "[31m" is left to be spoken.
_SEQUENCES = r"\x1b\[[0-?]{0,40}[ -/]?[@-~]|\x1b\][^\x07\x1b\n]{0,200}(?:\x07|\x1b\\)"
_CONTROLS = r"[\x00-\x08\x0e-\x1b\x7f-\x84\x86-\x9f\u202a-\u202e\u2066-\u2069]"
_SPACING_CONTROLS = r"[\x0b-\x0d\x1c-\x1f\x85]"


def printable(text: str) -> str:
    """Without control characters, other than tabs and newlines."""
    return re.sub(_SPACING_CONTROLS, " ", re.sub(f"{_SEQUENCES}|{_CONTROLS}", "", text))


def one_line(text: str) -> str:
    """A name or phrase with single spaces, and no invisible characters either."""
    if not text.isprintable():
        text = "".join(each for each in printable(text) if each.isprintable() or each.isspace())
    return unicodedata.normalize("NFC", " ".join(text.split()))
