"""Rewrite printed text so that an engine reads it as a good caller would."""

import re
import unicodedata

from voicecaller.speech.calls import DIGITS

# Windows reads <tags>, and macOS, eSpeak and Piper read [[commands]].
MARKUP = re.compile(r"[<>\[\]]")
# Without a pause, "I 22" is an unstressed pronoun.
LETTER_BEFORE_NUMBER = re.compile(r"\b([BINGO])[ -]?(?=\d\d?\b)")
# Without a pause, "six and two" runs together into "sixty-two".
DIGIT = f"(?:{'|'.join(DIGITS)})"
DIGIT_BEFORE_AND = re.compile(rf"\b({DIGIT})(?= and {DIGIT}\b)", re.IGNORECASE)
# eSpeak stresses "FIFteen" as it does "FIFty". A hyphen stresses the "teen" too.
TEEN = re.compile(r"(?<![^\s(])1([3-9])(?=[.,;:!?)]*(?:\s|$))")
TEEN_STEMS = dict(
    zip("3456789", ["thir", "four", "fif", "six", "seven", "eigh", "nine"], strict=True)
)


def pronounceable(text: str, espeak: bool) -> str:
    """`espeak` says whether eSpeak works out the sounds, as it does for Piper too."""
    # eSpeak obeys control characters.
    text = "".join(c if c.isprintable() else " " for c in unicodedata.normalize("NFC", text))
    text = " ".join(MARKUP.sub(" ", text).split())
    text = LETTER_BEFORE_NUMBER.sub(r"\1, ", text)
    text = DIGIT_BEFORE_AND.sub(r"\1,", text)
    return TEEN.sub(lambda teen: f"{TEEN_STEMS[teen[1]]}-teen", text) if espeak else text
