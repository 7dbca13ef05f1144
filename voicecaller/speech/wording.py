"""Turn the controller's lines into the text that is spoken and printed.

In lines.toml, `{value:style}` names one of the styles below. `{count:ball|balls}` is a count and
its noun; with a list in place of the count, it is the word alone.
"""

import tomllib
from collections.abc import Sequence
from functools import cache
from pathlib import Path
from string import Formatter
from typing import Any

from voicecaller.game.events import Say
from voicecaller.game.settings import Settings
from voicecaller.rules.games import GAMES
from voicecaller.speech.calls import DIGITS, call_text

AGES = ((86_400, "day"), (3_600, "hour"), (60, "minute"))


def words(line: Say, settings: Settings) -> str:
    if line.key in ("call", "call_again"):
        ball = line.values["ball"]
        assert isinstance(ball, int)
        return call_text(ball, line.game, settings.double_calls, settings.nicknames)
    return _Styles(line.game).format(templates()[line.key], **line.values)


@cache
def templates() -> dict[str, str]:
    return tomllib.loads(Path(__file__).with_name("lines.toml").read_text(encoding="utf-8"))


class _Styles(Formatter):
    def __init__(self, game: str) -> None:
        self._game = GAMES[game]

    def format_field(self, value: Any, style: str) -> str:
        match style:
            case "":
                return str(value)
            case "ball":
                return self._game.ball_name(value)
            case "balls":
                return joined([self._game.ball_name(ball) for ball in value])
            case "digits":
                return " ".join(DIGITS[int(digit)] for digit in str(value))
            case "list":
                return ", ".join(map(str, value))
            case "and":
                return joined(value)
            case "then":
                return ", then ".join(value)
            case "choices":
                return "; ".join(example.rstrip("?") for example in value)
            case "cards":
                return joined([f"card {label}" for label in value])
            case "age":
                return _age(value)
            case "winners":
                return _winners(value, "is", "are")
            case "winners_were":
                return _winners(value, "was", "were")
        one, several = style.split("|")
        if isinstance(value, tuple):
            return one if len(value) == 1 else several
        return f"{value:g} {one if value == 1 else several}"


def joined(items: Sequence[str]) -> str:
    return " and ".join(filter(None, [", ".join(items[:-1]), *items[-1:]]))


def _age(seconds: float) -> str:
    for length, unit in AGES:
        if count := int(max(0, seconds) // length):
            return f"{count} {unit}{'s' * (count > 1)} ago"
    return "less than a minute ago"


def _winners(value: tuple[Any, ...], singular: str, plural: str) -> str:
    *names, unnamed = value
    if not names:
        return (
            f"there {singular} one winner" if unnamed == 1 else f"there {plural} {unnamed} winners"
        )
    if unnamed:
        names.append("one other" if unnamed == 1 else f"{unnamed} others")
    subject = f"the winner {singular}" if len(names) == 1 else f"the winners {plural}"
    return f"{subject} {joined(names)}"
