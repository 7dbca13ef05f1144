"""Share the prizes that a game's lines offer among its stages."""

import re
from dataclasses import dataclass, field, replace

from voicecaller.errors import UserError
from voicecaller.files.programme.line import Kind, Line, Piece
from voicecaller.files.programme.report import Report
from voicecaller.rules.programme import Prize

LONGEST_PRIZE = 120


@dataclass(eq=False)
class Offer:
    """The words of one prize."""

    line: Line
    label: Kind | None = None  # The kind of word that announced it, if any did.
    plural: bool = False  # That word was "prizes".
    bracketed: bool = False
    own: bool = False  # It was said to be for its pattern, as in "£5 for a line".
    pieces: list[Piece] = field(default_factory=list)

    def extend(self, piece: Piece) -> None:
        self.pieces.append(piece)

    @property
    def _span(self) -> str:
        return self.line.body[self.pieces[0].start : self.pieces[-1].end] if self.pieces else ""

    @property
    def _open_brackets(self) -> int:
        return self._span.count("(") - self._span.count(")")

    @property
    def text(self) -> str:
        return " ".join(self._span.split()) + ")" * self._open_brackets

    @property
    def is_money(self) -> bool:
        return bool(self.pieces) and all(piece.kind is Kind.MONEY for piece in self.pieces)

    def ends_before(self, piece: Piece) -> bool:
        """At the end of the brackets that it stands in."""
        return piece.before.count(")") > self._open_brackets


@dataclass
class Stake:
    """All that is said of one stage's prize."""

    offers: list[Offer] = field(default_factory=list)
    within: int | None = None

    def limit_to(self, calls: int, jackpot: Offer | None) -> None:
        if self.within not in (None, calls):
            raise UserError("A stage can have only one limit on its calls.")
        self.within = calls
        if jackpot and jackpot.text:
            jackpot.label = Kind.JACKPOT


def prizes_of(whole: Stake, stakes: list[Stake], report: Report) -> tuple[Prize, ...]:
    """`whole` is what was said before any pattern. Raises UserError."""
    *earlier, last = stakes
    for_the_game = any(offer.text for offer in whole.offers)
    last = Stake(whole.offers + last.offers, last.within or whole.within)
    prizes = [_prize(stake, report) for stake in (*earlier, last)]
    offers = [offer for offer in last.offers if offer.text]
    text = prizes[-1].text
    if not (earlier and text and len(offers) == 1) or any(prize.text for prize in prizes[:-1]):
        return tuple(prizes)
    (offer,) = offers
    if len(parts := _parts(offer)) == len(stakes):
        return tuple(replace(prize, text=part) for prize, part in zip(prizes, parts, strict=True))
    if offer.is_money and len(parts) > 1:
        raise UserError(f"It has {len(parts)} prizes for {len(stakes)} stages.")
    # One prize for the game as a whole is each stage's, but a jackpot is only the last one's.
    if (offer.label or for_the_game) and not (offer.own or last.within):
        return tuple(replace(prize, text=text) for prize in prizes)
    return tuple(prizes)


def _parts(offer: Offer) -> list[str]:
    """A list of prizes, such as "£5, £10 and £20" or "jam / wine"."""
    if offer.is_money:
        return [piece.text for piece in offer.pieces]
    listed = r"\s*(?:[/;]|,? then |,? and |, )\s*" if offer.plural else r"\s*(?:/|,? then )\s*"
    return re.split(listed, offer.text)


def _prize(stake: Stake, report: Report) -> Prize:
    offers = [o for o in stake.offers if o.text.lower() not in ("", "none", "nothing", "n/a")]
    if stake.within is None:
        return Prize(_one_of(offers, report))
    jackpots = [offer for offer in offers if offer.label is Kind.JACKPOT]
    jackpots = jackpots or [offer for offer in offers if offer.label is not Kind.OTHERWISE]
    others = [offer for offer in offers if offer not in jackpots]
    return Prize(_one_of(jackpots, report), stake.within, _one_of(others, report))


def _one_of(offers: list[Offer], report: Report) -> str | None:
    if not offers:
        return None
    *others, best = sorted(offers, key=_sureness)
    if others and _sureness(others[-1]) == _sureness(best):
        raise UserError(
            f"It has two prizes for one stage, {others[-1].text!r} and {best.text!r}. "
            'Name each one\'s pattern, or put both after one "prize:".'
        )
    if len(best.text) > LONGEST_PRIZE:
        raise UserError(f"Its prize is longer than {LONGEST_PRIZE} characters.")
    for offer in others:
        report.note(f"{offer.text!r} is left out.", offer.line.place)
    if not (best.label or best.is_money):
        report.note("the words beside the pattern are taken as its prize.", best.line.place)
    return best.text


def _sureness(offer: Offer) -> tuple[bool, bool, bool]:
    return offer.label is not None, offer.is_money, not offer.bracketed
