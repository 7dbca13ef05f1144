"""The model of a line: the marks of a list, and then pieces, such as a pattern or a sum of money.

Pieces with a fixed form are found anywhere. What lies between them is cut at punctuation, and is a
pattern only if all of it names one, so that "a bottle of house red" is just words.
"""

import re
from collections.abc import Iterator
from dataclasses import dataclass, replace
from enum import StrEnum, auto

from voicecaller.files.programme.names import PatternNames
from voicecaller.files.programme.report import Place
from voicecaller.phrases.numbers import spell
from voicecaller.rules.layouts import CARD_LAYOUTS, RACE


class Kind(StrEnum):
    """Each of the first kinds has a form in _FORMS."""

    WITHIN = auto()
    WINNERS = auto()
    SKIP = auto()
    GAME = auto()
    MONEY = auto()
    NO_PRIZE = auto()
    OTHERWISE = auto()
    JACKPOT = auto()
    PRIZE = auto()  # The word that comes before one.
    ASIDE = auto()  # A time, or the colour of the paper.
    ANY_WAY = auto()  # A line in any direction. It ends as a pattern or an aside.
    PATTERN = auto()
    WORDS = auto()


CHOICES = (Kind.WITHIN, Kind.WINNERS, Kind.SKIP)
PRIZE_WORDS = (Kind.PRIZE, Kind.JACKPOT, Kind.OTHERWISE)


@dataclass(frozen=True)
class Written:
    """A line of a text, or a spreadsheet's row as it would have been typed."""

    place: Place
    text: str
    indent: int = 0
    after_gap: bool = False  # An empty line comes before it.
    shown: str = ""  # A row's own cells.


@dataclass(frozen=True)
class Piece:
    kind: Kind
    text: str
    start: int
    before: str  # The punctuation and joining words since the last piece; empty if none.
    name: str = ""  # A pattern's, without filler.

    @property
    def end(self) -> int:
        return self.start + len(self.text)

    def follows(self, joiner: str) -> bool:
        return bool(re.search(joiner, self.before, re.IGNORECASE))


@dataclass(frozen=True)
class Line:
    written: Written
    numbering: str  # Its style: "word" for "Game 1", "figure", "bare", "letter", or none.
    bullet: bool
    timed: bool
    body: str  # What follows those marks.
    pieces: tuple[Piece, ...]

    @property
    def place(self) -> Place:
        return self.written.place

    @property
    def text(self) -> str:
        return " ".join((self.written.shown or self.written.text).split())

    def first(self, *kinds: Kind) -> Piece | None:
        return next((piece for piece in self.pieces if piece.kind in kinds), None)


DASH = "\u2010-\u2015\\-"
THEN = r"\b(?:then|followed by)\b|[>\u2192]"
NUMBER_WORDS = {spell(number): number for number in range(99, 0, -1)}
_UNITS = "|".join(spell(number) for number in range(1, 10))
_TENS = "|".join(spell(number) for number in range(20, 100, 10))
_NUMBER = rf"(?:\d+|(?:{_TENS})(?:[ -](?:{_UNITS}))?|{'|'.join(map(spell, range(19, 0, -1)))})\b"
_ORDINAL = (
    r"\d\d?(?:st|nd|rd|th)|first|second|third|fourth|fifth|sixth|seventh|eighth|ninth|tenth"
    r"|eleventh|twelfth|last|final|next"
)
_MONTH = (
    r"(?:of )?(?:jan|feb|mar|apr|may|june?|july?|aug|sept?|oct|nov|dec)"
    r"(?:uary|ruary|ch|il|ust|tember|ember|ober)?\b"
)
_CLOCK = r"\d\d?[:.]\d\d(?::\d\d)?(?:\s?(?:[ap]\.?m|hrs)\b\.?|\b)|\d\d?\s?[ap]\.?m\b\.?"
TIME = rf"(?:{_CLOCK}|\d\d?h\d\d\b|[012]\d[0-5]\d(?:\s?hrs)?\b|noon\b|\d\d? o.?clock\b)"
_AMOUNT = r"\d+(?:[.,]\d+)*"
_CALLS = r"(?:calls?|balls|numbers|nos|#s)\b(?: (?:are )?(?:called|drawn))?"
_OR_LESS = r" or (?:less|fewer|under)\b"
_PEOPLE = r"(?:people|players|residents|children|cards)"
_EVERYONE = rf"(?:every(?:one|body)|all(?: the)?(?: {_PEOPLE})?)"
_PLAY_ON = r"(?:(?:play|keep|carry|go|continue|call)(?:ing)?(?: on| going| playing| calling)? )?"
_UNTIL = r"(?:until|till?) (?:we have |there are )?"
_WON = (
    r"(?:(?:has|have) (?:won|(?:had )?(?:a )?(?:bingo|win|prize))|wins?(?: a prize)?|is a winner)"
)
_GAMES = "|".join(
    f"{name}|{spell(layout.top).replace(' ', f'[ {DASH}]?')}"
    for name, layout in CARD_LAYOUTS.items()
)
_COLOUR = "red|blue|green|yellow|pink|orange|purple|white|gr[ae]y|brown|lilac|gold|silver"
_PAPER = "(?:book|page|sheet|paper|card|ticket|border)s?"
_WAY = r"(?:(?:any |a )?(?:(?:horizontal|vertical|diagonal)(?:ly)?|across|down|row|column))"
_ALONE = rf"(?=\s*(?:$|[\t,;:()|{DASH}]))"

_LIMIT = r"(?:(?:with)?in (?:under |(?:less|fewer) than |the first )?|under |(?:less|fewer) than )"

# Where two forms start at the same place, the earlier one counts.
_FORMS = {
    Kind.WITHIN: (
        r"\b(?:(?:only )?(?:if|when) (?:won |called )?|only |won )?"
        rf"(?:{_LIMIT}{_NUMBER} ?{_CALLS}(?:{_OR_LESS})?"
        rf"|(?:{_LIMIT}|on )?{_NUMBER}(?: ?{_CALLS})?{_OR_LESS}(?: {_CALLS})?"
        rf"|(?:within|in) \d\d{_ALONE}"
        rf"|(?:up to |max(?:imum)? )?{_NUMBER} (?:calls|numbers){_ALONE})"
    ),
    Kind.WINNERS: (
        rf"\b{_PLAY_ON}(?:(?:{_UNTIL}|to |up to )?(?:the )?(?:first )?{_NUMBER} (?:winners?|places)"
        rf"|(?:{_UNTIL})?(?:{_EVERYONE}|(?:the )?(?:first )?{_NUMBER} {_PEOPLE}) {_WON}"
        rf"|{_UNTIL}{_NUMBER} {_WON}|winners\s?[:=]\s?(?:{_NUMBER}|{_EVERYONE})|all winners"
        r"|(?:first|1st),? (?:and |& )?(?:second|2nd)(?:,? (?:and |& )?(?:third|3rd))?"
        r" (?:bingos?|places?|winners?))\b"
    ),
    Kind.SKIP: (
        r"\b(?:(?:skip(?:ping)?|leave out|omit|no|without|do(?:n.t| not) call) (?:the |any )?"
        r"(?:unused(?: (?:columns?|numbers|balls|letters))?|(?-i:[BINGO])(?:.?s)?"
        r"(?:(?:,| and| or| &) (?-i:[BINGO])(?:.?s)?)*(?: (?:columns?|numbers))?)"
        r"|skip-unused|unused (?:columns?|numbers|balls) (?:are )?(?:skipped|not called|left out)"
        r"|(?:(?:only|just) call|call(?:ing)? (?:only|just)) (?:the )?(?:(?:needed|used) columns"
        r"|[bingo](?:.?s)?(?:(?:,| and| &) [bingo](?:.?s)?)*(?: (?:columns?|numbers))?)"
        r"|(?:call )?b(?:.?s)? (?:and|&) o(?:.?s)? (?:columns |numbers )?only)\b"
    ),
    Kind.GAME: (
        rf"\b(?:(?:\d+|{_GAMES})[ {DASH}]*ball\b|(?:{_GAMES})[ {DASH}]*(?:balls|number bingo)\b"
        rf"|^(?:{_GAMES})\b(?![ {DASH}]?(?:min|{_MONTH})|[/.]\d|[{DASH}]\d\d)"
        rf"|^(?:the |a )?(?:computer )?{RACE.name}\b(?: against the computer)?(?! night))"
        r"(?: bingo\b| game\b)?"
    ),
    Kind.MONEY: (
        rf"[£$€]\s?{_AMOUNT}"
        rf"|\b{_AMOUNT}\s?(?:[£$€](?!\s?\d)|(?:p|c|pounds?|quid|dollars?|euros?)\b)"
    ),
    Kind.ANY_WAY: rf"\b{_WAY}(?:\W+(?:or |and )?{_WAY}){{2}}(?: lines?)?\b|\bany direction\b",
    Kind.NO_PRIZE: r"\b(?:no prizes?|(?:just )?for fun)\b",
    Kind.OTHERWISE: r"\b(?:otherwise|(?:or )?else|consolation(?: prize)?(?: of| is)?|after that"
    r"|thereafter|if not(?: won)?)\b",
    Kind.JACKPOT: r"\b(?:the )?(?:jackpot|snowball)(?: prize)?(?: of| is)?\b",
    Kind.PRIZE: (
        r"\b(?:(?:the )?(?:(?:first|top|star|grand) (?=prizes?\W+\w))?prizes?\b"
        r"(?![ -](?:giving|draw|bingo|night|table|donated|kindly|presentation)\b)"
        r"(?: is\b| are\b| of\b| will be\b)?"
        r"|(?:the |each )?winners? (?:gets?|receives?|wins?|takes)\b"
        r"|(?:to win|wins|win|pays)\b(?=:? +\S))"
    ),
    Kind.ASIDE: (
        rf"\b(?:(?:at )?\d\d?(?:[:.]\d\d)?\s?[ap]\.?m\b|(?:at )?\d\d?:\d\d\b"
        rf"|(?:about |approx\.? )?\d+ ?min(?:ute)?s?\b"
        rf"|(?:{_COLOUR}) {_PAPER}\b|(?:{_COLOUR}){_ALONE}"
        r"|(?:game|patterns?|stages?|type) ?(?=:))"
    ),
}
_JOINER = (
    rf"[\t,;:=|()\[\]+&>\u2192\u2013\u2014\u2026]|\.(?=\s|\.|$)|(?<=\s)[{DASH}]+|[{DASH}]+(?=\s|>)"
    r"|/(?!\S+\.[a-z])|\b(?:and|then|followed by|for)\b"
)
_CUTS = re.compile(
    "|".join([*(f"(?P<{kind}>{form})" for kind, form in _FORMS.items()), _JOINER]), re.IGNORECASE
)

_NO_BALL = rf"(?!\d+[\s{DASH}]*ball)"
_MARKS = re.compile(
    rf"(?P<timed>{TIME}(?:\s?(?:to|[{DASH}])\s?{TIME})?(?![{DASH}/.]\d)(?![ {DASH}]?ball))"
    rf"|(?P<word>(?:game|round|no|page|book|card|g)\W*{_NO_BALL}(?:\d+[a-z]?\b|{_NUMBER})"
    rf"(?: of \d+\b)?|(?:the )?(?:{_ORDINAL}) (?:game|round)\b"
    rf"|(?:game|round) [a-z](?=\W*[:{DASH}]))"
    rf"|(?P<figure>\d{{1,3}}[a-z]?[.)](?!\d+[./]\d)|\d\d?(?=\s*[:{DASH}]\s|\t)"
    rf"|(?:the )?(?:{_ORDINAL})(?=\s?[:.,){DASH}]))"
    r"|(?P<letter>(?:[a-z]|[ivx]+)[.)]\s)"
    rf"|(?P<bare>\d\d?(?:st|nd|rd|th)?\b(?![/.{DASH}]\d|[ {DASH}]?(?:min|hour|prize|{_MONTH})))"
    r"|(?P<bullet>[^\w\s£$€]|_|o\s)|\s",
    re.IGNORECASE,
)
_NUMBERINGS = ("word", "figure", "letter", "bare")
MOST_RUNS_IN_A_NAME = 3  # As in "B and O", or "horizontal, vertical or diagonal".


def number_in(text: str) -> int | None:
    """The first number, in figures or in words."""
    if not (found := re.search(rf"(?i)(?<![a-z\d]){_NUMBER}|\d+", text)):
        return None
    number = found[0].lower().replace("-", " ")
    return int(number) if number.isdecimal() else NUMBER_WORDS[number]


def scan(written: Written, names: PatternNames) -> Line:
    body, marks = written.text, set[str | None]()
    while (mark := _MARKS.match(body)) and not _is_content(mark, marks, names):
        marks.add(mark.lastgroup)
        body = body[mark.end() :]
    numbering = next((style for style in _NUMBERINGS if style in marks), "")
    bullet = "bullet" in marks and not written.text[0].isalnum()
    return Line(written, numbering, bullet, "timed" in marks, body, tuple(pieces_of(body, names)))


def _is_content(mark: re.Match[str], marks: set[str | None], names: PatternNames) -> bool:
    """A number that starts "30-ball", "4 corners" or "3 winners" is no numbering."""
    if mark.lastgroup not in ("bare", "figure") or mark[0].endswith((".", ")")):
        return False
    first = next(iter(pieces_of(mark.string, names)), None)
    return "word" in marks or bool(first and first.kind is not Kind.WORDS)


def pieces_of(text: str, names: PatternNames) -> list[Piece]:
    cut = list(_cut(text))
    pieces: list[Piece] = []
    while cut:
        taken, piece = _named(cut, text, names)
        del cut[:taken]
        last = pieces[-1] if pieces else None
        if piece.kind is Kind.ANY_WAY:
            said = any(each.kind is Kind.PATTERN for each in pieces)
            piece = replace(piece, kind=Kind.ASIDE if said else Kind.PATTERN, name="line")
        if last and last.kind is Kind.WORDS and _is_plain(piece, text, last, names):
            pieces[-1] = replace(last, text=text[last.start : piece.end])
        else:
            pieces.append(piece)
    return pieces


def _cut(text: str) -> Iterator[Piece]:
    spans: list[tuple[Kind, int, int]] = []
    at = 0
    for cut in _CUTS.finditer(text):
        spans.append((Kind.WORDS, at, cut.start()))
        if cut.lastgroup:
            spans.append((Kind(cut.lastgroup), *cut.span()))
        at = cut.end()
    spans.append((Kind.WORDS, at, len(text)))
    at = 0
    for kind, start, end in spans:
        if any(map(str.isalnum, words := text[start:end])):
            start += len(words) - len(words.lstrip(" -"))
            before = text[at:start].strip(" ")
            yield (piece := Piece(kind, words.strip(" -"), start, before))
            at = piece.end


def _named(cut: list[Piece], text: str, names: PatternNames) -> tuple[int, Piece]:
    """The next piece, as a pattern if it names one, and how many of the cut ones that took."""
    first = cut[0]
    for count in range(min(MOST_RUNS_IN_A_NAME, len(cut)), 0, -1):
        joined = all(piece.before.lower() in (",", "and", "&") for piece in cut[1:count])
        if joined and all(piece.kind is Kind.WORDS for piece in cut[:count]):
            words = text[first.start : cut[count - 1].end]
            if name := names.name_in(words.replace("&", "and")):
                return count, replace(first, kind=Kind.PATTERN, text=words, name=name)
    return 1, first


def _is_plain(piece: Piece, text: str, last: Piece, names: PatternNames) -> bool:
    """Whether it only ends the words before it, as in "a mystery prize" or "house red"."""
    labels = text[piece.end :].lstrip().startswith((":", "=")) or names.is_filler(last.text)
    ends_words = piece.kind in (Kind.PRIZE, Kind.ASIDE) and not piece.before
    return ends_words and not labels and not re.match(r"\s*[£$€]", text[piece.end :])
