"""Make the pieces of a game's lines into its stages, prizes and choices."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, field
from itertools import pairwise
from typing import Literal

from voicecaller.errors import UserError
from voicecaller.files.programme.line import PRIZE_WORDS, THEN, Kind, Line, Piece, number_in
from voicecaller.files.programme.names import PatternNames
from voicecaller.files.programme.prizes import Offer, Stake, prizes_of
from voicecaller.files.programme.report import Report
from voicecaller.rules.layouts import DEFAULT, LAYOUTS, RACE, Layout
from voicecaller.rules.patterns import Pattern
from voicecaller.rules.programme import Fixture

MOST_WINNERS = 100
_STAGES = rf"[,+&/]|\band\b|{THEN}"
_LISTED = f"{_STAGES}|;"
_PRIZE_HINT = 'If it is a prize, put "prize:" before it.'


def layout_of(piece: Piece) -> Layout:
    if RACE.name in piece.text.lower():
        return RACE
    if (name := str(number_in(re.sub(r"(?i)\W|ball.*", " ", piece.text)))) in LAYOUTS:
        return LAYOUTS[name]
    games = ", ".join(each.title for each in LAYOUTS.values())
    raise UserError(f"There is no game called {piece.text}. Choose from: {games}.")


def game_named(line: Line) -> Piece | None:
    """A game's name inside a prize, as in "a 90-ball set", does not count."""
    prize = line.first(Kind.PRIZE)
    games = (piece for piece in line.pieces if piece.kind is Kind.GAME)
    return next((p for p in games if not prize or p.start < prize.start or p.follows(";")), None)


@dataclass
class Draft:
    """A game so far. To add a choice, give it a Kind and a form in line.py, and take it here."""

    layout: Layout
    names: PatternNames
    report: Report
    lines: list[Line] = field(default_factory=list)
    stages: dict[Pattern, Stake] = field(default_factory=dict)
    winners: int | Literal["all"] | None = None
    skip_unused: bool | None = None
    _whole: Stake = field(default_factory=Stake)  # What came before any pattern.
    _stake: Stake | None = None  # That of the pattern last named.
    _open: Offer | None = None  # The prize whose words are being read.
    _prizes_lead: bool = False  # As in "£5 line, £10 house".
    _labels: list[tuple[Line, Piece]] = field(default_factory=list)  # Words before any pattern.

    def add(self, line: Line) -> None:
        """Raises UserError."""
        self.lines.append(line)
        self._open = None
        for piece, following in zip(line.pieces, (*line.pieces[1:], None), strict=False):
            if self._open and self._open.ends_before(piece):
                self._open = None
            self._take(line, piece, following)

    def fixture(self) -> Fixture:
        """Raises UserError."""
        self._settle_labels()
        usual = {self.names.pattern(name, self.layout): Stake() for name in self.layout.stages}
        stages = self.stages or usual
        for earlier, later in pairwise(stages):
            _check_order(earlier, later)
        prizes = prizes_of(self._whole, list(stages.values()), self.report)
        for stage, prize in zip(stages, prizes, strict=True):
            if (
                prize.within is not None
                and not stage.fewest_balls <= prize.within <= stage.layout.top
            ):
                raise UserError(
                    f"A jackpot for {stage.title} needs a limit from {stage.fewest_balls} to "
                    f"{stage.layout.top} calls, not {prize.within}."
                )
        if not self.layout.has_cards and (self.winners or self.skip_unused):
            raise UserError("The race has one winner, and uses every ball.")
        return Fixture(
            tuple(stages),
            prizes=prizes,
            winners=self.winners,
            skip_unused=self.skip_unused,
            text="; ".join(line.text for line in self.lines),
        )

    def _take(self, line: Line, piece: Piece, following: Piece | None) -> None:
        stake, offer = self._stake or self._whole, self._open
        in_prize = bool(offer and offer.label)
        match piece.kind:
            case Kind.GAME if piece is game_named(line):
                self._open = None
            case Kind.GAME if not offer:
                if layout_of(piece) is not self.layout:
                    raise UserError("It names two games. Give each its own line.")
            case Kind.WITHIN:
                stake.limit_to(_calls(piece.text), offer if not piece.before else None)
                self._open = None
            case Kind.WINNERS if not in_prize or piece.follows(r"[,;.(\t-]"):
                self.winners, self._open = _winners(piece.text), None
            case Kind.SKIP:
                self.skip_unused, self._open = True, None
            case Kind.NO_PRIZE if not (offer and offer.text):
                self._open = None
            case Kind.JACKPOT | Kind.OTHERWISE if line.first(Kind.WITHIN) or stake.within:
                self._label(line, piece, stake)
            case Kind.JACKPOT | Kind.OTHERWISE if not (self.stages or in_prize):
                pass  # The game's own name, as in "Jackpot: full house".
            case Kind.PRIZE if not (in_prize and offer and offer.text) or _labels(line, piece):
                self._label(line, piece, stake)
            case Kind.ASIDE if not in_prize and not (offer and not piece.before):
                self._open = None
            case Kind.PATTERN if self._is_stage(line, piece, following):
                self._begin_stage(piece)
            case _:
                self._take_words(line, piece, following)

    def _label(self, line: Line, piece: Piece, stake: Stake) -> None:
        offer = self._open
        if offer and offer.text and piece.kind is Kind.JACKPOT and not piece.before:
            offer.label = Kind.JACKPOT  # As in "£500 jackpot".
        elif not (offer and not offer.text and piece.kind is Kind.PRIZE):
            self._open = Offer(line, piece.kind, plural="prizes" in piece.text.lower())
            stake.offers.append(self._open)

    def _is_stage(self, line: Line, piece: Piece, following: Piece | None) -> bool:
        """Many a shape is also a prize: a picture frame, a candle, a kite."""
        offer, usual = self._open, self.names.is_usual(piece.name)
        has_prize = bool(following and following.kind in (Kind.MONEY, *PRIZE_WORDS))
        if offer and offer.label:
            if not offer.text:
                return usual and following is not None
            several = sum(each.kind is Kind.PATTERN for each in line.pieces) > 1
            if piece.follows(r"\bfor\b"):
                return usual and (several or not game_named(line))
            return usual or has_prize or piece.follows(THEN if self.stages else ";")
        if usual or not self.stages or piece is line.pieces[0] or piece.follows(THEN):
            return True
        if offer:
            return (
                piece.follows("[,;/]") and following is not None and not following.follows(_LISTED)
            )
        if piece.follows(_LISTED):
            return True
        found = self.names.find(piece.name, self.layout)
        if found in self.stages:
            return True
        if found and found.outgrows([*self.stages][-1]) and not re.match(r"(?i)an? ", piece.text):
            raise UserError(
                f'{piece.text!r} may be a stage or a prize. Put "then" or "prize:" before it.'
            )
        return False

    def _begin_stage(self, piece: Piece) -> None:
        pattern = self.names.pattern(piece.name, self.layout)
        earlier, offer = self._stake or self._whole, self._open
        if pattern in self.stages and piece.follows(_LISTED) and not earlier.offers and not offer:
            _check_order([*self.stages][-1], pattern)
        first = not self.stages
        self._stake, self._open = self.stages.setdefault(pattern, Stake()), None
        if not offer:
            return
        leads = offer.is_money and (self._prizes_lead or (first and not offer.label))
        if leads or piece.follows(r"\bfor\b") or not offer.text:
            earlier.offers.remove(offer)
            self._stake.offers.append(offer)
            offer.own = True
            self._prizes_lead = bool(offer.text)
            self._open = None if offer.text else offer

    def _take_words(self, line: Line, piece: Piece, following: Piece | None) -> None:
        """Words are a prize, unless they come before any pattern, or may be meant as one."""
        offer, names = self._open, self.names
        if piece.kind in (Kind.WORDS, Kind.PATTERN) and not (
            offer and (offer.label or not piece.before)
        ):
            if names.is_filler(piece.text):
                return
            if names.is_typo(piece.text) or piece.follows(THEN):
                raise UserError(names.unknown(piece.text, self.layout))
            if self.stages and not offer and names.is_about_shape(piece.text):
                self._describe(line, piece)
                return
            is_for = following and following.kind is Kind.PATTERN and following.follows(r"\bfor\b")
            if not (self.stages or offer or is_for or piece.follows(r"\bfor\b")):
                self._take_label(line, piece, following)
                return
        stake = self._stake or self._whole
        starts_another = piece.kind is Kind.MONEY and (
            (following and following.kind is Kind.WITHIN and piece.before)
            or (following and following.follows(r"\bfor\b") and following.kind is Kind.PATTERN)
        )
        if not offer or (offer.text and starts_another):
            offer = self._open = Offer(line, bracketed=piece.follows(r"[(\[]"))
            stake.offers.append(offer)
        offer.extend(piece)

    def _describe(self, line: Line, piece: Piece) -> None:
        """Such as "any row". One that narrows the pattern must not be passed over."""
        last = [*self.stages][-1]
        words = " ".join(re.findall(r"\w+", piece.text.lower().replace("only", "")))
        names = (f"{words} {last.name}", f"{last.title} {words}")
        if found := next(filter(None, (self.names.find(n, self.layout) for n in names)), None):
            self.stages[found] = self.stages.pop(last)
        elif re.search(r"\b(?:any|all|every|whole)\b", words):
            self.report.note(f"{piece.text!r} is taken to describe the pattern.", line.place)
        else:
            raise UserError(self.names.unknown(f"{last.title} {piece.text}", self.layout))

    def _take_label(self, line: Line, piece: Piece, following: Piece | None) -> None:
        if following and following.kind is Kind.PATTERN and following.follows(_STAGES):
            raise UserError(self.names.unknown(piece.text, self.layout))
        self._labels.append((line, piece))

    def _settle_labels(self) -> None:
        """Beside a pattern they are the game's own name. With none, they were meant as one."""
        for line, piece in self._labels:
            game = game_named(line)
            if self.stages or (game and piece.start < game.start and self.layout is not DEFAULT):
                self.report.note(f"{piece.text!r} is left out.", line.place)
            elif game and self.layout is not DEFAULT and not piece.follows(":|^$"):
                self._open = self._open or Offer(line, bracketed=piece.follows(r"[(\[]"))
                if self._open not in self._whole.offers:
                    self._whole.offers.append(self._open)
                self._open.extend(piece)
            else:
                hint = _PRIZE_HINT if game else 'If it is to be announced, put "notice:" before it.'
                raise UserError(f"{self.names.unknown(piece.text, self.layout)} {hint}")


def _labels(line: Line, piece: Piece) -> bool:
    return line.body[piece.end :].lstrip().startswith((":", "="))


def _check_order(earlier: Pattern, later: Pattern) -> None:
    if not later.outgrows(earlier):
        raise UserError(
            f"On one draw, {later.title} cannot follow {earlier.title}, since each stage "
            "must be bigger than the last. Change their order, or give each its own line."
        )


def _calls(text: str) -> int:
    calls = number_in(text) or 0
    return calls - 1 if re.search(r"(?i)(?<!or )under|than", text) else calls


def _winners(text: str) -> int | Literal["all"]:
    places: Sequence[str] = re.findall(r"(?i)first|second|third|1st|2nd|3rd", text)
    count = len(places) if len(places) > 1 else number_in(text)
    if count is not None and not 1 <= count <= MOST_WINNERS:
        raise UserError(f"A game can have from 1 to {MOST_WINNERS} winners, not {count}.")
    return count or "all"
