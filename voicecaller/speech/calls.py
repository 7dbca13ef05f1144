"""The words of a call, which are both spoken and printed."""

import tomllib
from functools import cache
from pathlib import Path

from voicecaller.rules.games import SEVENTY_FIVE

DIGITS = ("zero", "one", "two", "three", "four", "five", "six", "seven", "eight", "nine")


def call_text(ball: int, game: str, double: bool, nicknames: bool) -> str:
    """`double` adds the digits. Nicknames belong to 90-ball, and the number always follows."""
    digits = [DIGITS[int(digit)] for digit in str(ball)]
    if game == "75":
        letter = SEVENTY_FIVE.letter(ball)
        call = f"{letter}, {ball}."
        return f"{call} {letter}, {' '.join(digits)}." if double else call
    if game == "90":
        lead = "On its own" if ball < 10 else " and ".join(digits).capitalize()
        call = f"{lead}, {ball}." if double else f"Number {ball}."
        return f"{_nicknames()[str(ball)]}. {call}" if nicknames else call
    return f"{ball}."


@cache
def _nicknames() -> dict[str, str]:
    return tomllib.loads(Path(__file__).with_name("nicknames.toml").read_text(encoding="utf-8"))
