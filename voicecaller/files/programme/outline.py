"""What each line is: a game, the rest of the game above it, a break or a notice."""

import re
from collections.abc import Sequence
from enum import Enum, auto

from voicecaller.errors import UserError
from voicecaller.files.programme.game import Draft, game_named, layout_of
from voicecaller.files.programme.line import CHOICES, PRIZE_WORDS, Kind, Line
from voicecaller.files.programme.names import PatternNames
from voicecaller.files.programme.report import Report
from voicecaller.rules.layouts import RACE, Layout
from voicecaller.rules.programme import Entry, Interval, Notice, Programme

MOST_ENTRIES = 100  # Of games and breaks, and as many again of notices.

_MEAL = r"(?:teas?|coffees?|lunch|supper|dinner|refreshments?|drinks|snacks?|cuppa|pause|rest)"
_BREAK = re.compile(
    rf"(?i)(?:\w+\W+){{0,2}}{_MEAL}\b|.*\b(?:break|interval|intermission|half[ -]?time|recess)\b"
)
# A line that only speaks of a break.
_NO_BREAK = re.compile(
    r"(?i)\b(?:(?:before|after|during|at|in) (?:the )?(?:break|interval|intermission)\b"
    rf"|(?:before|after|during) (?:the )?{_MEAL}\b|thank)"
)
_NOTICE_LABEL = re.compile(r"(?i)(?:notice|announce(?:ment)?|say)\s*:\s*")
_OTHER_EVENT = re.compile(r"(?i)\b(?:raffle|tombola|quiz|auction|door prize|lucky dip|welcome)\b")
_HEADING = re.compile(
    r"(?i)\b(?:games|session|night|evening|afternoon|morning|tonight|today|programm?e?|half|part"
    r"|club|hall|welcome|\w+day)\b"
)


class Role(Enum):
    GAME = auto()
    REST = auto()  # Of the game above.
    BREAK = auto()
    NOTICE = auto()
    HEADING = auto()  # A notice that names the game of the lines below.


def entries_of(
    lines: Sequence[Line], names: PatternNames, default: Layout, report: Report
) -> Programme:
    groups = _Outline(lines, names, default).groups()
    entries: list[Entry] = []
    # Where the first game names its kind, a line that names none is like the one above.
    first = next((group for role, group in groups if role is Role.GAME), [])
    carried, headed = any(map(game_named, first)), False
    layout = default
    for role, group in groups:
        line = group[0]
        try:
            named = next(map(layout_of, filter(None, map(game_named, group))), None)
        except UserError as error:
            if role in (Role.GAME, Role.HEADING):
                report.fault(line.place, str(error))
                continue
            named = None
        if role is Role.GAME:
            if not (named or headed):
                report.note(f"no game is named, so it is {layout.title}.", line.place)
            entries += _game(group, Draft(named or layout, names, report), report)
            if named and named.has_cards and carried and not headed:
                layout = named
        elif role is Role.BREAK:
            entries.append(Interval(_words(line)))
        else:
            if not _NOTICE_LABEL.match(line.body):
                report.note("taken as a title or a notice, to be announced.", line.place)
            entries.append(Notice(_words(line)))
            if role is Role.HEADING and named:
                layout, headed = named, True
        notices = sum(isinstance(entry, Notice) for entry in entries)
        if max(notices, len(entries) - notices) > MOST_ENTRIES:
            counted = "notices" if notices > MOST_ENTRIES else "games and breaks"
            report.fault(line.place, f"It goes past the limit of {MOST_ENTRIES} {counted}.")
            break
    return tuple(entries)


def _game(lines: list[Line], draft: Draft, report: Report) -> list[Entry]:
    faulty = False
    for line in lines:
        try:
            draft.add(line)
        except UserError as error:
            report.fault(line.place, str(error))
            faulty = True
    try:
        return [] if faulty else [draft.fixture()]
    except UserError as error:
        report.fault(lines[0].place, str(error))
        return []


def _words(line: Line) -> str:
    """Without its bullet and time, which would be tiresome to hear."""
    whole = line.written.shown or (line.numbering and not _NOTICE_LABEL.match(line.body))
    words = line.text if whole or not line.pieces else line.body
    return " ".join(_NOTICE_LABEL.sub("", words, count=1).replace("\t", ", ").split()).strip(
        "-=~_* "
    )


class _Outline:
    def __init__(self, lines: Sequence[Line], names: PatternNames, default: Layout) -> None:
        self._lines = lines
        self._names = names
        self._default = default
        games = [line for line in lines if _names_play(line)]
        self._numberings = {"word"} | {line.numbering for line in games or lines} - {""}
        self._groups: list[tuple[Role, list[Line]]] = []

    def groups(self) -> list[tuple[Role, list[Line]]]:
        for at, line in enumerate(self._lines):
            role = self._role(line, self._lines[at + 1 :])
            if role is Role.REST:
                self._groups[-1][1].append(line)
            else:
                self._groups.append((role, [line]))
        return self._groups

    def _role(self, line: Line, later: Sequence[Line]) -> Role:
        if _NOTICE_LABEL.match(line.body):
            return Role.NOTICE
        numbered = line.numbering in self._numberings
        begun = any(role is Role.GAME for role, _ in self._groups)
        opening = line.pieces[0] if line.pieces else None
        if not (game_named(line) or (opening and opening.kind is Kind.PATTERN)):
            if _is_break(line, begun) and not (numbered and line.first(Kind.PATTERN, Kind.PRIZE)):
                return Role.BREAK
            if not numbered and opening and _OTHER_EVENT.search(opening.text):
                return Role.NOTICE
        if self._groups and self._groups[-1][0] is Role.GAME and self._goes_on(line):
            return Role.REST
        if numbered:
            return Role.GAME
        if game_named(line):
            return Role.HEADING if _is_heading(line, later, begun) else Role.GAME
        if opening and opening.kind in PRIZE_WORDS and not line.first(Kind.PATTERN):
            return Role.NOTICE  # It is the prize of whatever was announced above.
        if self._only_mentions_a_shape(line, begun):
            return Role.NOTICE
        mistyped = any(self._names.is_typo(p.text) for p in line.pieces if p.kind is Kind.WORDS)
        labelled = (prize := line.first(Kind.PRIZE)) and line.body[prize.end :].startswith(":")
        return Role.GAME if line.first(Kind.PATTERN) or labelled or mistyped else Role.NOTICE

    def _only_mentions_a_shape(self, line: Line, begun: bool) -> bool:
        """Of a line with no number, such as the title "Christmas tree bingo"."""
        patterns = [piece for piece in line.pieces if piece.kind is Kind.PATTERN]
        if not patterns or line.first(Kind.MONEY, Kind.PRIZE, *CHOICES):
            return False
        if any(self._names.is_usual(piece.name) for piece in patterns):
            return False
        among_numbered = any(each.numbering for each in self._lines if _names_play(each))
        if not begun:
            return among_numbered or "bingo" in line.body.lower()
        return among_numbered and line.pieces[0].kind is Kind.WORDS

    def _goes_on(self, line: Line) -> bool:
        """Whether the line is the rest of the game above it."""
        above = self._groups[-1][1]
        head, opening = above[0], line.pieces[0] if line.pieces else None
        indented = line.written.indent > head.written.indent
        if not opening or line.timed or line.numbering == "word":
            return False
        if line.numbering and line.numbering == head.numbering and not indented:
            return False
        patterns = [p for each in above for p in each.pieces if p.kind is Kind.PATTERN]
        if game_named(line):
            return bool(head.numbering) and not any(map(game_named, above)) and not patterns
        if not line.first(Kind.PATTERN):
            if opening.kind in (*PRIZE_WORDS, *CHOICES, Kind.NO_PRIZE):
                return True
            only_money = all(piece.kind is Kind.MONEY for piece in line.pieces)
            beneath = indented or only_money or (line.bullet and not head.bullet)
            return not any(each.pieces for each in above) or (
                beneath and not line.written.after_gap
            )
        if _is_race(head):
            return False
        if opening.kind is Kind.PRIZE or (not patterns and (head.numbering or indented)):
            return True
        if not patterns:
            return not head.first(*PRIZE_WORDS) and not line.numbering
        # Beneath a game's own line, a bigger pattern is its next stage.
        beneath = indented or bool(head.numbering) or not head.first(Kind.PATTERN)
        apart = opening.kind is Kind.WORDS or (line.written.after_gap and not indented)
        return beneath and not apart and self._outgrows(line, patterns[-1].name)

    def _outgrows(self, line: Line, earlier_name: str) -> bool:
        piece = line.first(Kind.PATTERN)
        assert piece
        earlier, later = (self._names.find(n, self._default) for n in (earlier_name, piece.name))
        return not (earlier and later) or later.outgrows(earlier)


def _names_play(line: Line) -> bool:
    return bool(game_named(line) or line.first(Kind.PATTERN))


def _is_race(line: Line) -> bool:
    return bool((game := game_named(line)) and RACE.name in game.text.lower())


def _is_break(line: Line, begun: bool) -> bool:
    title = not begun and re.search(r"(?i)\b(?:bingo|program(?:me)?)\b", line.body)
    return bool(_BREAK.match(line.body)) and not (title or _NO_BREAK.search(line.body))


def _is_heading(line: Line, later: Sequence[Line], begun: bool) -> bool:
    """Such as "90-ball bingo", above a list of games."""
    game = game_named(line)
    assert game
    below = next(filter(lambda each: _names_play(each) or each.numbering == "word", later), None)
    if not below or line.first(Kind.PATTERN, Kind.PRIZE, *CHOICES) or _is_race(line):
        return False
    if any(_HEADING.search(piece.text) for piece in line.pieces if piece.kind is Kind.WORDS):
        return True
    if len(line.pieces) > 1 and line.pieces[1].follows(":"):
        return False
    if below.written.indent > line.written.indent and below.numbering in ("", "letter"):
        return False
    if not (its_game := game_named(below)):
        return below.numbering not in ("", "letter") or "bingo" in game.text.lower()
    same = its_game.text[:2].lower() == game.text[:2].lower()
    return not begun and bool(below.numbering) and (same or "bingo" in game.text.lower())
