"""Scripts: one utterance a line, `silence N`, and comments."""

import re
from pathlib import Path

from voicecaller.errors import UserError
from voicecaller.files.text import read_text

SIZE_LIMIT = 1_000_000
LONGEST_SILENCE = 86_400  # Seconds, over the whole script.

Step = str | float  # An utterance, or seconds of silence.

_SECONDS = re.compile(r"(?i)(\d+(?:[.,]\d+)?|[.,]\d+) ?(?:s|secs?|seconds?)?")
# A "#" is a number sign in "card #1", and in a line that is only "#1". Any other starts a comment.
_NUMBER_SIGN = re.compile(
    r"(?i)(?:\b(?:card|ticket|seat|player|number)(?: is)?:? ?#(?:[a-z]?-?\d| \d+ ?(?=#|$)))"
    r"|^#\d+\.? ?(?=#|$)"
)


def is_script(path: Path) -> bool:
    return path.suffix.lower() == ".txt"


def read_script(path: Path) -> list[Step]:
    steps: list[Step] = []
    silent = 0.0
    for number, line in enumerate(read_text(path, "script", SIZE_LIMIT).split("\n"), 1):
        text = _without_comment(line)
        if not (silence := re.match(r"(?i)\W*silence\b[:,]?\s*", text)):
            steps += [text] if any(map(str.isalnum, text)) else []
            continue
        where = f"Line {number} of the script {path}"
        amount = _SECONDS.fullmatch(text[silence.end() :].rstrip(" .!,;\"'"))
        if not amount:
            raise UserError(f'{where}: "silence" needs a number of seconds, as in "silence 10".')
        steps.append(float(amount[1].replace(",", ".")))
        silent += float(steps[-1])
        if silent > LONGEST_SILENCE:
            raise UserError(f"{where} brings its silences past the limit of 24 hours.")
    if not steps:
        raise UserError(f"The script {path} is empty.")
    return steps


def _without_comment(line: str) -> str:
    line = " ".join(line.split())
    signs_gone = _NUMBER_SIGN.sub(lambda sign: sign[0].replace("#", " "), line)
    return line[: len(signs_gone.partition("#")[0])].strip()
