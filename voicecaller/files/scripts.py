"""Scripts: one utterance a line, `silence N`, and comments."""

import re
from pathlib import Path

from voicecaller.errors import UserError
from voicecaller.files.text import read_text

SIZE_LIMIT = 1_000_000
LONGEST_SILENCE = 86_400  # Seconds, over the whole script.

Step = str | float  # An utterance, or seconds of silence.


def read_script(path: Path) -> list[Step]:
    steps: list[Step] = []
    silent = 0.0
    for number, line in enumerate(read_text(path, "script", SIZE_LIMIT).split("\n"), 1):
        text = " ".join(line.partition("#")[0].split())
        if not (silence := re.fullmatch(r"(?i)\W*silence\b[:,]?\s*(.*?)[\s.!,;\"']*", text)):
            steps += [text] if any(map(str.isalnum, text)) else []
            continue
        where = f"Line {number} of the script {path}"
        amount = re.fullmatch(r"(?i)(\d*[.,]?\d+)\s*(?:s|secs?|seconds?)?", silence[1])
        if not amount:
            raise UserError(f'{where}: "silence" needs a number of seconds, as in "silence 10".')
        steps.append(float(amount[1].replace(",", ".")))
        silent += float(steps[-1])
        if silent > LONGEST_SILENCE:
            raise UserError(f"{where} brings its silences past the limit of 24 hours.")
    if not steps:
        raise UserError(f"The script {path} is empty.")
    return steps
