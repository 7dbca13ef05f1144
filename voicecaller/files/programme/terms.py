"""Reduce a game's line to its terms: stages, choices, and offers, which are all its other words."""

from dataclasses import dataclass, replace
from itertools import zip_longest

from voicecaller.errors import UserError
from voicecaller.files.programme.line import LABELS, Kind, Line, Piece, announces
from voicecaller.files.programme.names import PatternNames
from voicecaller.files.programme.report import Place, Report
from voicecaller.files.programme.vocabulary import form, has
from voicecaller.rules.layouts import Layout

FOR = r"\bfor\b"


@dataclass(eq=False)
class Offer:
    """Words that may be a prize."""

    place: Place
    before: str
    label: Piece | None = None  # The word that announced it.
    text: str = ""
    own: bool = False  # It is for one stage alone.

    @property
    def is_money(self) -> bool:
        """One sum, or a list of them."""
        return bool(form(r"<money>(?:(?:\W|and|then)+<money>)*").fullmatch(self.text))

    def labelled(self, kind: Kind) -> bool:
        return self.label is not None and self.label.kind is kind


Term = Piece | Offer


@dataclass
class TermReader:
    layout: Layout
    names: PatternNames
    report: Report
    has_limit: bool  # Without one, "jackpot" and "or else" may be a prize's own words.
    stage: Piece | None = None  # The last one read.

    def read(self, line: Line) -> list[Term]:
        """Raises UserError."""
        terms: list[Term] = []
        for piece, following in zip_longest(line.pieces, line.pieces[1:]):
            last = terms[-1] if terms else None
            offer = (
                last if isinstance(last, Offer) and self._goes_on(last, piece, following) else None
            )
            kind = self._kind(line, piece, following, offer)
            if kind in LABELS:
                leads = following and following.kind in (Kind.WORDS, Kind.MONEY)
                leads = leads and not following.follows("[,;()]|<then>")
                if not (offer and (not offer.text or (piece.touches and not leads))):
                    terms.append(Offer(line.place, piece.before, piece))
                elif not (offer.label and kind is Kind.PRIZE):
                    offer.label = piece  # As in "£500 jackpot".
            elif kind is not Kind.WORDS:
                self.stage = piece if kind is Kind.PATTERN else self.stage
                terms.append(piece)
            elif not (offer and (offer.label or piece.touches)) and self._is_mistyped(piece):
                raise UserError(self.names.unknown(piece.text, self.layout))
            elif offer:
                offer.text += piece.before + piece.text if offer.text else piece.text
            elif isinstance(last, Piece) and last.name and self.names.is_about_shape(piece.text):
                terms[-1] = self._described(last, piece.text, line.place)
            elif not self.names.is_filler(piece.text):
                terms.append(Offer(line.place, piece.before, text=piece.text))
        return [term for term in terms if term.text]

    def _goes_on(self, offer: Offer, piece: Piece, following: Piece | None) -> bool:
        """Whether the piece is near enough to be more of that offer."""
        if not offer.text:
            return True
        if piece.before.count(")") > offer.text.count("(") - offer.text.count(")"):
            return False
        if piece.kind is not Kind.MONEY:
            return bool(offer.label) or not piece.follows("<then>")
        claimed = following and (
            (following.kind in (Kind.WITHIN, Kind.JACKPOT, Kind.OTHERWISE) and not piece.touches)
            or (following.kind is Kind.PATTERN and following.follows(FOR))
        )
        return not claimed and bool(offer.label or self.stage or offer.is_money)

    def _kind(self, line: Line, piece: Piece, following: Piece | None, offer: Offer | None) -> Kind:
        """Its own kind, or WORDS where it is part of a prize, as in "prize: a picture frame"."""
        in_prize = bool(offer and offer.label and offer.text)
        match piece.kind:
            case Kind.PATTERN:
                counts = self._is_stage(line, piece, following, offer)
            case Kind.GAME:
                counts = piece is line.game or not offer
            case Kind.WINNERS:
                apart = in_prize and piece.follows(r"[,;.(\t]|<dash>")
                counts = apart or not (offer and offer.label)
            case Kind.JACKPOT | Kind.OTHERWISE:
                counts = self.has_limit or not (offer and (offer.label or piece.touches))
            case Kind.PRIZE:
                counts = not in_prize or announces(following)
            case Kind.ASIDE:
                counts = not offer or not (offer.label or piece.touches)
            case _:
                counts = piece.kind is not Kind.MONEY
        return piece.kind if counts else Kind.WORDS

    def _is_stage(
        self, line: Line, piece: Piece, following: Piece | None, offer: Offer | None
    ) -> bool:
        """Many a shape is also a prize: a picture frame, a candle, a kite."""
        usual = self.names.is_usual(piece.name)
        if offer and offer.label:
            if not offer.text:
                return (usual and bool(following)) or not (self.stage or offer.labelled(Kind.PRIZE))
            if piece.follows(FOR):
                listed = following is not None and following.follows("<listed>")
                return usual and (listed or not (self.stage or line.game))
            priced = following is not None and following.kind in (Kind.MONEY, *LABELS)
            return usual or priced or piece.follows("<then>" if self.stage else ";")
        if usual or not self.stage or piece is line.pieces[0] or piece.follows("<then>"):
            return True
        if offer:
            priced = following is not None and not following.follows("<listed>|;")
            return priced and piece.follows("[,;/]")
        found, last = (self.names.find(each.name, self.layout) for each in (piece, self.stage))
        if piece.follows("<listed>|;") or found == last:
            return True
        if found and last and found.outgrows(last) and not has(piece.text, "^an? "):
            raise UserError(
                f'{piece.text!r} may be a stage or a prize. Put "then" or "prize:" before it.'
            )
        return False

    def _is_mistyped(self, piece: Piece) -> bool:
        """Whether these words were meant as a pattern."""
        words = piece.kind is Kind.WORDS and not self.names.is_filler(piece.text)
        return words and (self.names.is_typo(piece.text) or piece.follows("<then>"))

    def _described(self, stage: Piece, words: str, place: Place) -> Piece:
        """Such as "any row". Words that narrow the pattern must not be passed over."""
        if name := self.names.narrowed(stage.name, words, self.layout):
            return replace(stage, name=name)
        if not has(words, r"\b(?:any|all|every|whole)\b"):
            raise UserError(self.names.unknown(f"{stage.name} {words}", self.layout))
        self.report.note(f"{words!r} is taken to describe the pattern.", place)
        return stage
