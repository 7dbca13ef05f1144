"""The small words of the language, from grammars/words.toml."""

import tomllib
from pathlib import Path
from typing import Any

from pydantic import BaseModel, ConfigDict

from voicecaller.folders import GRAMMARS


class Data(BaseModel):
    """A table of a file in grammars/, whose comments explain its fields."""

    model_config = ConfigDict(frozen=True, extra="forbid")


class NumberWords(Data):
    zero: str
    oh: str
    free: str
    ball: str
    units: tuple[str, ...]
    teens: tuple[str, ...]
    tens: tuple[str, ...]
    hundred: str
    thousand: str
    joiner: str
    double: str
    triple: str
    amounts: dict[str, int]


class Lists(Data):
    hesitations: tuple[str, ...]
    asides: tuple[str, ...]
    courtesies: tuple[str, ...]
    openers: tuple[str, ...]
    closers: tuple[str, ...]
    idioms: tuple[str, ...]
    between_asked: tuple[str, ...]
    label_openers: tuple[str, ...]
    articles: tuple[str, ...]
    label_marks: tuple[str, ...]
    telling_words: tuple[str, ...]
    counted: tuple[str, ...]
    plural_endings: tuple[str, ...]
    no_kinds: tuple[str, ...]
    two_faced: tuple[str, ...]
    pointers: tuple[str, ...]


class PeopleWords(Data):
    joiners: tuple[str, ...]
    unnamed: tuple[str, ...]
    relations: tuple[str, ...]
    speaker: str
    titles: tuple[str, ...]
    surnames: str


class CardWords(Data):
    ordinals: dict[str, int]
    rows: dict[str, float]
    columns: dict[str, float]


class SentenceWords(Data):
    lead_ups: tuple[str, ...]
    joiners: tuple[str, ...]
    clause_openers: tuple[str, ...]
    binders: tuple[str, ...]
    inquiries: tuple[str, ...]
    polite_requests: tuple[str, ...]
    negations: tuple[str, ...]
    vocatives: tuple[str, ...]
    appeals: tuple[str, ...]
    game_words: tuple[str, ...]
    card_mentions: tuple[str, ...]
    pattern_pointers: tuple[str, ...]


class ReadBackWords(Data):
    free: tuple[str, ...]
    retractions: tuple[str, ...]
    apologies: tuple[str, ...]
    hedges: tuple[str, ...]
    bridges: tuple[str, ...]
    denials: tuple[str, ...]
    restarts: tuple[str, ...]
    not_numbers: tuple[str, ...]
    questions: tuple[str, ...]
    padding: str


class ByEar(Data):
    mumbles: frozenset[str]
    cries: frozenset[str]
    unfinished: tuple[str, ...]
    minor_claims: frozenset[str]
    minor_halts: frozenset[str]
    before_a_number: dict[str, str]
    around_numbers: tuple[str, ...]
    shout_openings: tuple[str, ...]
    unheard: frozenset[str]
    favoured: dict[str, int]


class English(Data):
    numbers: NumberWords
    sound_alikes: dict[str, str]
    homophones: dict[str, str]
    letters: dict[str, str]
    doubled_letters: dict[str, str]
    stand_ins: dict[str, str]
    endings: dict[str, str]
    same: dict[str, str]
    patterns: dict[str, str]
    lists: Lists
    people: PeopleWords
    cards: CardWords
    sentences: SentenceWords
    read_back: ReadBackWords
    by_ear: ByEar


def read_lines(name: str) -> list[str]:
    """The lines of a text file in grammars/, without comments and blanks."""
    lines = (GRAMMARS / name).read_text(encoding="utf-8").splitlines()
    return [line for line in lines if line.strip() and not line.startswith("#")]


def read_toml(path: Path) -> dict[str, Any]:
    return tomllib.loads(path.read_text(encoding="utf-8"))


ENGLISH = English.model_validate(read_toml(GRAMMARS / "words.toml"))
PARTS: dict[str, str] = read_toml(GRAMMARS / "parts.toml")
# By code. The first name of each is the one to say.
LANGUAGES: dict[str, list[str]] = {
    code: names.split("/") for code, names in read_toml(GRAMMARS / "languages.toml").items()
}
