"""Rewrite printed text so that an engine reads it as a person would."""

import re
import unicodedata

# Windows reads <tags>, and macOS, eSpeak and Piper read [[commands]].
MARKUP = re.compile(r"[<>\[\]]")


def pronounceable(text: str) -> str:
    composed = unicodedata.normalize("NFC", text)
    # eSpeak obeys control characters.
    printable = "".join(c if c.isprintable() else " " for c in composed)
    return " ".join(MARKUP.sub(" ", printable).split())
