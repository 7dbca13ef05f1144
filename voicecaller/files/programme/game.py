"""Make a game of its lines. A prize is for the stage before it, unless it says otherwise."""

from collections.abc import Sequence
from dataclasses import replace
from itertools import pairwise, zip_longest
from typing import Literal

from voicecaller.errors import UserError
from voicecaller.files.programme.line import Kind, Line, Piece, pieces_of
from voicecaller.files.programme.names import PatternNames
from voicecaller.files.programme.prizes import prizes_of, rank_of
from voicecaller.files.programme.report import Report
from voicecaller.files.programme.terms import FOR, Offer, Term, TermReader
from voicecaller.files.programme.vocabulary import form, has, number_in
from voicecaller.game.settings import MOST_PLAYERS
from voicecaller.rules.layouts import DEFAULT, Layout
from voicecaller.rules.patterns import Pattern
from voicecaller.rules.programme import Fixture, Prize


def fixture_of(
    lines: Sequence[Line], layout: Layout, names: PatternNames, report: Report
) -> Fixture | None:
    """None if it has faults, which are then in the report."""
    game = _Game(layout, names, report, any(line.has(Kind.WITHIN) for line in lines))
    for line in lines:
        with report.faults_of(line.place):
            game.add(line)
    if not any(report.is_faulty(line.place) for line in lines):
        with report.faults_of(lines[0].place):
            return game.fixture(lines)
    return None


def with_usual_prizes(game: Fixture, line: Line, names: PatternNames, report: Report) -> Fixture:
    """From a line such as "Line £5, house £10 on every game", unless the game has its own."""
    if set(game.prizes) != {Prize()} or not game.layout.has_cards:
        return game
    pieces = tuple(pieces_of(form("<every_game>").sub("", line.body), names))
    # Its patterns may be those of 75-ball or 90-ball, and a smaller card has only some of them.
    named = [piece.name for piece in pieces if piece.kind is Kind.PATTERN]
    fits = all(names.find(name, game.layout) for name in named)
    offers = _Game(game.layout if fits else DEFAULT, names, report, line.has(Kind.WITHIN))
    try:
        offers.add(replace(line, pieces=pieces))
        prizes = offers.prizes_for(game.stages)
    except UserError:
        return game  # It is only announced, like any notice.
    if set(prizes) != {Prize()}:
        report.note("its prizes go to each game that has none of its own.", line.place)
    return replace(game, prizes=prizes)


class _Game:
    def __init__(self, layout: Layout, names: PatternNames, report: Report, limited: bool) -> None:
        self._layout, self._names, self._report = layout, names, report
        self._reader = TermReader(layout, names, report, limited)
        self._whole: list[Term] = []  # What was said before any stage.
        self._stages: dict[Pattern, list[Term]] = {}
        self._open = self._whole
        self._winners: int | Literal["all"] | None = None
        self._skip_unused: bool | None = None

    def add(self, line: Line) -> None:
        terms = self._reader.read(line)
        if self._stages and any(map(_is_stage, terms)):
            if not line.written.indent:
                self._report.note("taken as a further stage of the game above.", line.place)
            for offer in (term for term in terms if isinstance(term, Offer)):
                offer.own = True
        money_leads = _money_leads(terms)
        for last, term in zip([None, *terms], terms, strict=False):
            if isinstance(term, Offer) or term.kind is Kind.WITHIN:
                self._open.append(term)
            elif term.kind is Kind.PATTERN:
                self._begin_stage(term, last, money_leads)
            elif term.kind is Kind.WINNERS:
                self._winners = _winners(term.text)
            elif term.kind is Kind.SKIP:
                self._skip_unused = True
            elif term.kind is Kind.GAME and self._names.layout(term.text) is not self._layout:
                raise UserError("It names two games. Give each its own line.")

    def _begin_stage(self, piece: Piece, last: Term | None, money_leads: bool) -> None:
        pattern = self._names.pattern(piece.name, self._layout)
        if isinstance(last, Piece) and last.name and piece.follows("<listed>"):
            _check_order(self._names.pattern(last.name, self._layout), pattern)
        earlier, self._open = self._open, self._stages.setdefault(pattern, [])
        if not isinstance(last, Offer):
            return
        if piece.follows(FOR) or (money_leads and last.is_money):
            last.own = True
            earlier.remove(last)
            self._open.append(last)
        elif earlier is self._whole and _is_name(last) and piece.follows("<listed>"):
            raise UserError(self._names.unknown(last.text, self._layout))

    def fixture(self, lines: Sequence[Line]) -> Fixture:
        layout = self._layout
        self._settle_names(any(line.game for line in lines))
        if not self._stages and not any(line.game for line in lines):
            self._report.note("no pattern is named, so it is the usual one.", lines[0].place)
        stages = self._stages or {self._names.pattern(name, layout): [] for name in layout.stages}
        for earlier, later in pairwise(stages):
            _check_order(earlier, later)
        prizes = prizes_of(self._whole, stages, self._report)
        places = max(len(prize.runners_up) for prize in prizes) + 1
        winners = self._winners or (places if places > 1 else None)
        if not layout.has_cards and (winners or self._skip_unused):
            raise UserError("The race has one winner, and uses every ball.")
        text = "; ".join(line.text for line in lines)
        return Fixture(
            tuple(stages), prizes=prizes, winners=winners, skip_unused=self._skip_unused, text=text
        )

    def prizes_for(self, stages: Sequence[Pattern]) -> tuple[Prize, ...]:
        """Those of another game's stages."""
        own = self._stages or {stage: [] for stage in stages}
        sums = [term.text for term in self._whole if isinstance(term, Offer) and term.is_money]
        if len(own) == 1 and len(form("<money>").findall(" ".join(sums))) > 1:
            raise UserError("It has several prizes for one stage.")
        prizes = dict(zip(own, prizes_of(self._whole, own, self._report), strict=True))
        alike = (self._names.find(stage.name, self._layout) for stage in stages)
        return tuple(prizes.get(stage, Prize()) if stage else Prize() for stage in alike)

    def _settle_names(self, game_named: bool) -> None:
        """Words before a pattern are the game's own name. With none, they were meant as one.

        A game with only a few patterns is not likely to have one mistyped, as in "90-ball - wine".
        """
        for offer in [term for term in self._whole if isinstance(term, Offer) and _is_name(term)]:
            few_patterns = game_named and self._layout is not DEFAULT
            if has(offer.text, "<money>") and (self._stages or few_patterns):
                continue
            if self._stages or (few_patterns and not offer.before):
                self._whole.remove(offer)
                self._report.leave_out(offer.text, offer.place)
            elif not few_patterns or has(offer.before, r":|^\s*$"):
                hint = 'a prize, put "prize:"' if game_named else 'to be announced, put "notice:"'
                name = form(r"\s<dash>|[\t,;:(]").split(offer.text)[0].strip()
                unknown = self._names.unknown(name, self._layout)
                raise UserError(f"{unknown} If it is {hint} before it.")


def _is_stage(term: Term | None) -> bool:
    return isinstance(term, Piece) and term.kind is Kind.PATTERN


def _is_name(offer: Offer) -> bool:
    return not (offer.label or offer.is_money or has(offer.before, FOR))


def _money_leads(terms: list[Term]) -> bool:
    """As in "£5 line, £10 house", where every sum is just before a stage."""
    after_sums = [
        following
        for term, following in zip_longest(terms, terms[1:])
        if isinstance(term, Offer) and term.is_money
    ]
    leading = all(_is_stage(each) and not has(each.before, "<listed>|;") for each in after_sums)
    return leading and len(after_sums) >= min(sum(map(_is_stage, terms)), 2)


def _check_order(earlier: Pattern, later: Pattern) -> None:
    if not later.outgrows(earlier):
        raise UserError(
            f"On one draw, {later.title} cannot follow {earlier.title}, since each stage "
            "must be bigger than the last. Change their order, or give each its own line."
        )


def _winners(text: str) -> int | Literal["all"]:
    places = form("<rank>").findall(text)
    count = rank_of(places[-1]) if len(places) > 1 else number_in(text)
    if count is not None and not 1 <= count <= MOST_PLAYERS:
        raise UserError(f"A game can have from 1 to {MOST_PLAYERS} winners, not {count}.")
    return count or "all"
