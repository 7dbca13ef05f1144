"""A programme as people write it.

sources.py turns a file into lines, with sheets.py for a spreadsheet's columns. line.py cuts each
line into pieces, by the English in vocabulary.toml. outline.py decides which entry it belongs to.
terms.py, game.py and prizes.py make a game's pieces into its stages and prizes.
"""

from collections.abc import Sequence
from pathlib import Path

from voicecaller.errors import UserError
from voicecaller.files.programme.line import scan
from voicecaller.files.programme.names import PatternNames
from voicecaller.files.programme.outline import entries_of
from voicecaller.files.programme.report import Report
from voicecaller.files.programme.sources import SIZE_LIMIT, written_lines
from voicecaller.rules.layouts import DEFAULT, Layout
from voicecaller.rules.patterns import Pattern
from voicecaller.rules.programme import Fixture, Programme

__all__ = ["SIZE_LIMIT", "read_programme"]

EXAMPLE = '"75-ball: four corners; prize: a box of fudge"'


def read_programme(path: Path, patterns: Sequence[Pattern], default: Layout = DEFAULT) -> Programme:
    """`default` is the game where none is named. Each guess is told on standard error."""
    report, names = Report(path), PatternNames(path.parent, patterns)
    lines = [scan(written, names) for written in written_lines(path, names, report)]
    entries = entries_of(lines, names, default, report)
    report.refuse_if_faulty()
    if not any(isinstance(entry, Fixture) for entry in entries):
        raise UserError(f"The programme {path} has no games. Type one to a line, as in {EXAMPLE}.")
    report.tell()
    return entries
