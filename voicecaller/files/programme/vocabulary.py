"""The regular expressions of vocabulary.toml."""

import re
import tomllib
from functools import cache
from importlib.resources import files

from voicecaller.phrases.numbers import spell
from voicecaller.rules.layouts import CARD_LAYOUTS

_NUMBERS = {spell(number): number for number in range(99, 0, -1)}
_TABLES = tomllib.loads((files(__package__) / "vocabulary.toml").read_text(encoding="utf-8"))
_ENTRIES: dict[str, str | list[str]] = {
    name: entry for table in _TABLES.values() for name, entry in table.items()
} | {
    "number": r"(?:\d+|{})\b".format("|".join(_NUMBERS).replace(" ", "[ -]")),
    "balls": [
        f"{name}|{spell(each.top)}".replace(" ", "<gap>?") for name, each in CARD_LAYOUTS.items()
    ],
}


def _expanded(form: str | list[str]) -> str:
    text = form if isinstance(form, str) else "|".join(form)
    return "(?:{})".format(re.sub(r"<(\w+)>", lambda name: _expanded(_ENTRIES[name[1]]), text))


@cache
def form(text: str) -> re.Pattern[str]:
    """A regular expression in which <name> stands for an entry."""
    return re.compile(_expanded(text), re.IGNORECASE)


@cache
def any_of(table: str, *others: str) -> re.Pattern[str]:
    """A match's `lastgroup` names the entry that it is of."""
    groups = (f"(?P<{name}>{_expanded(entry)})" for name, entry in _TABLES[table].items())
    return re.compile("|".join([*groups, *map(_expanded, others)]), re.IGNORECASE)


def has(text: str, wanted: str) -> bool:
    return bool(form(wanted).search(text))


def number_in(text: str) -> int | None:
    """The first, in figures or in words."""
    if not (found := form(r"\b<number>|\d+").search(text)):
        return None
    number = found[0].lower().replace("-", " ")
    return int(number) if number.isdecimal() else _NUMBERS.get(number)
