"""Rewrite printed text so that an engine reads it as a good caller would."""

import re
import unicodedata

from voicecaller.speech.english import DIGITS

# Windows reads <tags>, and macOS, eSpeak and Piper read [[commands]].
MARKUP = re.compile(r"[<>\[\]]")
# Without a pause, "I 22" is an unstressed pronoun.
LETTER_BEFORE_NUMBER = re.compile(r"\b([BINGO])[ -]?(?=\d\d?\b)")
# Without a pause, "six and two" runs together into "sixty-two".
DIGIT = f"(?:{'|'.join(DIGITS)})"
DIGIT_BEFORE_AND = re.compile(rf"\b({DIGIT})(?= and {DIGIT}\b)", re.IGNORECASE)
# A lone digit is so short that it needs a longer pause after its letter.
LETTER_BEFORE_DIGIT = re.compile(rf"\bB,(?= (?:\d|{DIGIT})\.(?:\s|$))")
TWO_DIGITS = re.compile(r"(?<![^\s(])\d\d(?=[.,;:!?)]*(?:\s|$))")
# eSpeak stresses "FIFteen" as it does "FIFty". A hyphen stresses the "teen" too.
TEENS = ["thir-teen", "four-teen", "fif-teen", "six-teen", "seven-teen", "eigh-teen", "nine-teen"]
# Said as two words, 79 comes close to "seventeen nine". A hyphen blurs 59 and 89 instead.
RESPELT = dict(enumerate(TEENS, 13)) | {79: "seventy-nine"}


def pronounceable(text: str, espeak: bool) -> str:
    """`espeak` says whether eSpeak works out the sounds, as it does for Piper too."""
    # eSpeak obeys control characters.
    text = "".join(c if c.isprintable() else " " for c in unicodedata.normalize("NFC", text))
    text = " ".join(MARKUP.sub(" ", text).split())
    text = LETTER_BEFORE_NUMBER.sub(r"\1, ", text)
    text = LETTER_BEFORE_DIGIT.sub("B:", text)
    text = DIGIT_BEFORE_AND.sub(r"\1,", text)
    if espeak:
        text = TWO_DIGITS.sub(lambda number: RESPELT.get(int(number[0]), number[0]), text)
    return text
