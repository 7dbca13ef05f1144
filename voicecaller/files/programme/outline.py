"""What each line is: a game, the rest of the game above it, a break or a notice."""

from collections.abc import Sequence
from enum import Enum, auto

from voicecaller.files.programme.game import fixture_of, with_usual_prizes
from voicecaller.files.programme.line import CHOICES, LABELS, Kind, Line
from voicecaller.files.programme.names import PatternNames
from voicecaller.files.programme.report import Report
from voicecaller.files.programme.vocabulary import form, has
from voicecaller.rules.layouts import RACE, Layout
from voicecaller.rules.programme import Entry, Interval, Notice, Programme

MOST_ENTRIES = 100  # Of games and breaks, and as many again of notices.


class Role(Enum):
    GAME = auto()
    REST = auto()  # Of the game above.
    BREAK = auto()
    NOTICE = auto()
    HEADING = auto()  # A notice that names the game of the lines below.
    PRIZES = auto()  # A notice that gives the prizes of every game that has none of its own.


def entries_of(
    lines: Sequence[Line], names: PatternNames, default: Layout, report: Report
) -> Programme:
    outline = _Outline(lines, names, default)
    entries: list[Entry] = []
    # Where the first game names its kind, a line that names none is like the one above.
    first = next((group for role, group in outline.groups if role is Role.GAME), [])
    layout, carried, headed = default, any(line.game for line in first), False
    usual_prizes = next((group[0] for role, group in outline.groups if role is Role.PRIZES), None)
    for role, group in outline.groups:
        line = group[0]
        with report.faults_of(line.place):
            named = _layout_named(group, names) if role in (Role.GAME, Role.HEADING) else None
            if role is Role.GAME:
                if not (named or headed):
                    report.note(f"no game is named, so it is {layout.title}.", line.place)
                if outline.numbered and not line.numbering:
                    report.note("it has no number, but is taken as a game.", line.place)
                if game := fixture_of(group, named or layout, names, report):
                    if usual_prizes and not any(has(each.body, "<no_prize>") for each in group):
                        game = with_usual_prizes(game, usual_prizes, names, report)
                    entries += [game] * line.copies
                if named and named.has_cards and not named.themed and carried and not headed:
                    layout = named
            elif role is Role.BREAK:
                entries.append(Interval(_words(line)))
            else:
                if not has(line.body, "<notice_label>"):
                    report.note("taken as a title or a notice, to be announced.", line.place)
                entries.append(Notice(_words(line)))
                if role is Role.PRIZES:
                    usual_prizes = line
                if named:
                    report.note(f"the games below are taken to be {named.title}.", line.place)
                    layout, headed = named, True
        notices = sum(isinstance(entry, Notice) for entry in entries)
        if max(notices, len(entries) - notices) > MOST_ENTRIES:
            counted = "notices" if notices > MOST_ENTRIES else "games and breaks"
            report.fault(line.place, f"It goes past the limit of {MOST_ENTRIES} {counted}.")
            break
    return tuple(entries)


def _layout_named(lines: list[Line], names: PatternNames) -> Layout | None:
    return next((names.layout(line.game.text) for line in lines if line.game), None)


def _words(line: Line) -> str:
    """Without its bullet and time, which would be tiresome to hear."""
    whole = line.written.shown or (line.numbering and not has(line.body, "<notice_label>"))
    words = form("<notice_label>").sub("", line.text if whole or not line.pieces else line.body)
    return " ".join(words.replace("\t", ", ").split()).strip("-=~_* ")


class _Outline:
    def __init__(self, lines: Sequence[Line], names: PatternNames, default: Layout) -> None:
        self._names = names
        self._default = default
        games = list(filter(_names_play, lines))
        self._numberings = {line.numbering for line in games or lines} - {""} | {"titled"}
        self.numbered = any(line.numbering for line in games)
        self._openings = {
            _opening(line) for line in games if line.has(Kind.PATTERN) and not line.numbering
        }
        self.groups: list[tuple[Role, list[Line]]] = []
        for at, line in enumerate(lines):
            role = self._role(line, lines[at + 1 :])
            if role is Role.REST:
                self.groups[-1][1].append(line)
            else:
                self.groups.append((role, [line]))

    def _role(self, line: Line, later: Sequence[Line]) -> Role:
        if has(line.body, "<notice_label>"):
            return Role.NOTICE
        numbered = line.numbering in self._numberings
        if not (line.numbering or line.game) and _offers_for_every_game(line):
            return Role.PRIZES
        begun = any(role is Role.GAME for role, _ in self.groups)
        if line.pieces and not (line.game or line.opens_with(Kind.PATTERN, *LABELS)):
            if _is_break(line, begun) and not (numbered and line.has(Kind.PATTERN, Kind.PRIZE)):
                return Role.BREAK
            if not numbered and has(line.pieces[0].text, "<other_event>"):
                return Role.NOTICE
        if self.groups and self.groups[-1][0] is Role.GAME and self._goes_on(line):
            return Role.REST
        if line.game and not numbered:
            return Role.HEADING if _is_heading(line, later, begun) else Role.GAME
        return Role.GAME if numbered or self._is_game(line, begun) else Role.NOTICE

    def _is_game(self, line: Line, begun: bool) -> bool:
        """Of a line that has no number and names no kind of game."""
        patterns = [piece.name for piece in line.pieces if piece.kind is Kind.PATTERN]
        if (_has_title(line) and begun) or (not patterns and _opening(line) in self._openings):
            return True
        if line.opens_with(Kind.PRIZE) and self.numbered:
            return False
        if not patterns:
            # One that opens with a prize belongs to whatever was announced above.
            mistyped = any(self._names.is_typo(piece.text) for piece in line.pieces)
            return not line.opens_with(*LABELS) and (mistyped or has(line.body, r"\bprize:"))
        if line.has(Kind.MONEY, *LABELS, *CHOICES):
            return True
        # It may only mention a pattern, as the title "Christmas tree bingo" does.
        if line.opens_with(Kind.WORDS) and self.numbered:
            return False
        titled = not begun and (self.numbered or has(line.body, "<title>"))
        return not titled or any(map(self._names.is_usual, patterns))

    def _goes_on(self, line: Line) -> bool:
        """Whether the line is the rest of the game above it."""
        above = self.groups[-1][1]
        head = above[0]
        indented = line.written.indent > head.written.indent
        numbered_alike = line.numbering and line.numbering == head.numbering and not indented
        if not line.pieces or "timed" in line.marks or line.numbering == "titled" or numbered_alike:
            return False
        stages = [piece for each in above for piece in each.pieces if piece.kind is Kind.PATTERN]
        if line.game:
            return bool(head.numbering) and not stages and not any(each.game for each in above)
        if not line.has(Kind.PATTERN):
            bulleted = "bullet" in line.marks and "bullet" not in head.marks
            beneath = indented or bulleted or not line.has(Kind.WORDS)
            return (
                line.opens_with(*LABELS, *CHOICES)
                or not any(each.pieces for each in above)
                or (beneath and not line.written.after_gap)
            )
        if _is_race(head):
            return False
        if line.opens_with(Kind.PRIZE) or (not stages and (head.numbering or indented)):
            return True
        if not stages:
            return not head.has(*LABELS) and not line.numbering
        # Beneath a game's own line, a bigger pattern is its next stage.
        beneath = indented or bool(head.numbering) or not head.has(Kind.PATTERN)
        apart = line.opens_with(Kind.WORDS, Kind.JACKPOT) or line.written.after_gap
        stage = next(piece for piece in line.pieces if piece.kind is Kind.PATTERN)
        earlier, later = (self._names.find(p.name, self._default) for p in (stages[-1], stage))
        bigger = not (earlier and later) or later.outgrows(earlier)
        return beneath and bigger and (indented or not apart)


def _names_play(line: Line) -> bool:
    return bool(line.game or line.has(Kind.PATTERN))


def _offers_for_every_game(line: Line) -> bool:
    rest = form("<every_game>").sub("", line.body)
    priced = line.has(Kind.MONEY) and line.has(Kind.PATTERN, Kind.PRIZE)
    return rest != line.body and (priced or has(rest, r"^\W*prizes?\s*(?::|<dash>)"))


def _opening(line: Line) -> tuple[str, ...]:
    """Lines that start alike, as with "First to get ...", are games alike."""
    return tuple(line.body.lower().split()[:2])


def _has_title(line: Line) -> bool:
    """Such as "Bonus game: ...", which is as good as a number."""
    return len(line.pieces) > 1 and has(line.pieces[0].text, "<game_title>")


def _is_race(line: Line) -> bool:
    return bool(line.game and has(line.game.text, rf"\b{RACE.name}\b"))


def _is_break(line: Line, begun: bool) -> bool:
    title = not begun and has(line.body, "<title>")
    return has(line.body, "<interval>") and not (title or has(line.body, "<no_interval>"))


def _is_heading(line: Line, later: Sequence[Line], begun: bool) -> bool:
    """Such as "90-ball bingo", above a list of games."""
    below = next((each for each in later if _names_play(each) or each.numbering == "titled"), None)
    if not (below and line.game) or line.has(Kind.PATTERN, Kind.PRIZE, *CHOICES) or _is_race(line):
        return False
    if any(has(piece.text, "<section>") for piece in line.pieces if piece.kind is Kind.WORDS):
        return True
    if line.opens_with(Kind.GAME) and any(piece.follows(":") for piece in line.pieces):
        return False
    numbered, titled = below.numbering not in ("", "letter"), has(line.body, "<title>")
    if not below.game:
        return numbered or (titled and below.written.indent <= line.written.indent)
    return not begun and numbered and (titled or below.game.text[:2] == line.game.text[:2])
