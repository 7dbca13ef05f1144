"""What is written by a card: its label and its player, among dates, rooms and titles."""

import re
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, replace
from itertools import count, takewhile

from voicecaller.files.text import notice
from voicecaller.phrases.names import first_names
from voicecaller.phrases.templates import words_of
from voicecaller.printable import one_line
from voicecaller.rules.cards import Card

LONGEST_CAPTION = 300
MOST_WORDS_IN_A_NAME = 4
_MONTH = (
    r"(?:jan(?:uary)?|feb(?:ruary)?|mar(?:ch)?|apr(?:il)?|may|june?|july?|aug(?:ust)?"
    r"|sep(?:t|tember)?|oct(?:ober)?|nov(?:ember)?|dec(?:ember)?)\b\.?"
)
_DAY = r"\d\d?(?:st|nd|rd|th)?\b"
_ASIDE = re.compile(
    rf"""(?ix)
      \S+@\S+ | [£$€]\ ?\d[\d.,]* | \b(?:date|time|tel|phone|e-?mail)\ ?:
    | \b(?: \d{{1,4}}[-/.]\d\d?[-/.]\d{{2,4}}T? | \d\d?:\d\d(?::\d\d)?(?:\ ?[ap]m)?
          | (?:gmt|utc)(?:[+-]\d+)?
          | 0\d{{2,4}}[ -]?\d{{3,4}}[ -]?\d{{3,4}} | (?:un|not\ )?paid
          | (?:mon|tues|wednes|thurs|fri|satur|sun)day(?=,?\ \d|\W*$) )\b
    | (?<!card\ )(?<!ticket\ )\b{_DAY}[ -](?:of\ )?{_MONTH}(?:[, -]+\d{{4}})?
    | \b{_MONTH}\ (?:{_DAY},?\ )?\d{{4}}
    | \b(?!jan\b|april|may|june){_MONTH}\ {_DAY}  # The others are also people.
    """
)
_WHERE = re.compile(r"(?i)\b(?:room|rm|table|seat|flat|bed|age)\b[ .:#]*\d+[a-z]?\b")
_NAMING = re.compile(
    r"(?i)\b(?:(?:player'?s? )?name|player|label|resident|holder|owner|sold to) ?:"
)
_CARD = r"(?:card|ticket)"
_NUMBER_FIRST = re.compile(rf"(?i){_CARD} ?(?:#|no\.?|number)?:? ?(\d{{1,40}})\b(?![-/.]?\w)(.*)")
_LIST_NUMBER = re.compile(r"\(?(\d{1,3})[.)]\s+([^\W\d].*)")
_ORDINAL = r"(?:first|second|third|fourth|fifth|sixth|other|spare|\d(?:st|nd|rd|th))"
_WHICH = rf"(?:{_ORDINAL} {_CARD}|{_CARD} ?#?\d\d?|\((?:{_ORDINAL}|\d\d?)\))"
_OWNED = re.compile(rf"(?i)(\D+?)(?:['\u2019]s)?[ ,:(\u2013-]*{_WHICH}\)?")
_TITLES = {"mr", "mrs", "ms", "miss", "dr", "aunt", "auntie", "uncle", "nan", "gran", "grandma"}
_AROUND = " :,;|*_=[]\u2013\u2014-"


@dataclass(frozen=True)
class Caption:
    name: str = ""
    number: str = ""
    stated: bool = False  # It follows a word such as "Name:".
    only_a_place: bool = False  # Such as "Room 4".
    passed_over: str = ""

    @property
    def label(self) -> str:
        return self.number or self.name

    @property
    def player(self) -> str:
        return self.name if self.number else ""

    @property
    def is_title(self) -> bool:
        return bool(re.search(r"(?i)bingo|!", self.name))

    @property
    def may_be_a_person(self) -> bool:
        words = self.name.split()
        is_sentence = len(words) > 1 and (words[0].istitle() and words[-1].islower())
        plain = not (is_sentence or self.is_title or self.only_a_place)
        return self.stated or (plain and 0 < len(words) <= MOST_WORDS_IN_A_NAME)


def caption_of(cells: Sequence[str]) -> Caption:
    """Where spaces part the numbers, each word of a name is a cell."""
    texts, cells = [""], list(map(one_line, cells))
    for before, cell in zip(["", *cells], cells, strict=False):
        # A cell of several words is a whole remark, and an empty cell ends one.
        apart = not before or " " in before or " " in cell
        texts[-1:] = [texts[-1], cell] if apart else [f"{texts[-1]} {cell}"]
    whole = "\t".join(filter(None, texts))[:LONGEST_CAPTION]
    whole = _ASIDE.sub("\t", whole).lstrip("#" if re.match(r"#+(?!\d)", whole) else "")
    number = ""
    bare = whole.strip(_AROUND + "\t")
    if numbered := _NUMBER_FIRST.match(bare) or _LIST_NUMBER.match(bare):
        number, whole = numbered.groups()
    *before_naming, named = _NAMING.split(whole)
    parts = _parts(_WHERE.sub("\t", named))
    if not number and parts and all(map(_NUMBER_FIRST.fullmatch, parts)):
        parts = []  # "Table 1, card 2" is all needed, to tell it from "Table 2, card 2".
    if not parts:
        place = "" if number else " ".join(_parts(named))
        return Caption(place, number, only_a_place=bool(place))
    name, *rest = parts
    if rest and not number and name.isdigit():
        number, (name, *rest) = name, rest
    elif rest and _OWNED.fullmatch(f"{name} {rest[0]}"):
        name = f"{name} {rest.pop(0)}"
    name = re.sub(rf"(?i)(['\u2019]s|: my) {_CARD}s?$", "", name)
    return Caption(name, number, bool(before_naming), passed_over=", ".join(rest))


def _parts(text: str) -> list[str]:
    parts = (part.strip(_AROUND) for part in text.split("\t"))
    # Brackets may be left behind by what stood in them.
    bare = (re.sub(r"^\((.*)\)$|[ ,]*\($|^\)", r"\1", part).strip() for part in parts)
    return [part for part in bare if re.search(r"\w", part)]


def is_a_person(name: str) -> bool:
    """Surely, by a common first name or a title."""
    words = list(takewhile(str.isalpha, words_of(name)))
    return bool(words) and (words[0] in _TITLES or words[0] in first_names())


def with_holders(cards: Sequence[Card]) -> list[Card]:
    """One name on several cards makes them all that person's, each with a label of its own."""
    names = Counter(card.label.casefold() for card in cards if _is_labelled_by_name(card))
    taken = {card.label.casefold() for card in cards}
    numbers = {name: count(1) for name, times in names.items() if times > 1}
    spelling: dict[str, str] = {}
    held = []
    for card in cards:
        key = card.label.casefold()
        if key in numbers and _is_labelled_by_name(card):
            name = spelling.setdefault(key, card.label)
            number = next(each for each in numbers[key] if f"{key} {each}" not in taken)
            held.append(replace(card, label=f"{name} {number}", player=name))
        else:
            held.append(card if card.player else replace(card, player=_owner(card.label)))
    if spelling:
        several = ", ".join(f"{name} has {names[key]}" for key, name in [*spelling.items()][:10])
        notice(f"Cards with the same name are one person's: {several}. Rename any that are not.")
    return held


def _is_labelled_by_name(card: Card) -> bool:
    is_name = not re.search(r"\d", card.label) and not Caption(card.label).is_title
    return is_name and card.player in (None, card.label)


def _owner(label: str) -> str | None:
    """Of "Ann's second card" or "Ann 2", but not of "Table 2"."""
    if owned := _OWNED.fullmatch(label):
        return owned[1] if Caption(owned[1]).may_be_a_person else None
    numbered = re.fullmatch(r"(\D+?) #?\d", label)
    return numbered[1] if numbered and is_a_person(numbered[1]) else None
