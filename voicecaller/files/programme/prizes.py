"""Share the prizes that a game's lines offer among its stages."""

from dataclasses import replace

from voicecaller.errors import UserError
from voicecaller.files.programme.line import Kind, Piece
from voicecaller.files.programme.report import Report
from voicecaller.files.programme.terms import Offer, Term
from voicecaller.files.programme.vocabulary import form, has, number_in
from voicecaller.rules.patterns import Pattern
from voicecaller.rules.programme import Prize

LONGEST_PRIZE = 120
_RANKS = ("first", "second", "third", "fourth", "fifth")


def rank_of(place: str) -> int:
    return number_in(place) or next(n for n, rank in enumerate(_RANKS, 1) if has(place, rank))


def prizes_of(
    whole: list[Term], stages: dict[Pattern, list[Term]], report: Report
) -> tuple[Prize, ...]:
    """`whole` is what was said before any stage, and counts as the last one's. Raises UserError."""
    *earlier, last = stages.values()
    last = whole + last
    *others, final = (_prize(*each, report) for each in zip(stages, (*earlier, last), strict=True))
    offer = last[0] if len(last) == 1 else None
    if not (others and isinstance(offer, Offer) and final.text) or offer.own or any(earlier):
        return (*others, final)
    # The only prize of several stages may be a list, or be meant for each of them.
    if len(parts := _parts(offer)) == len(stages):
        if not offer.is_money:
            report.note("its prizes are taken as one for each stage.", offer.place)
        return tuple(map(Prize, parts))
    if offer.is_money and len(parts) > 1:
        raise UserError(f"It has {len(parts)} prizes for {len(stages)} stages.")
    return (final,) * len(stages) if offer.label or whole else (*others, final)


def _parts(offer: Offer) -> list[str]:
    """Of a list, such as "£5, £10 and £20" or "jam / wine"."""
    if offer.is_money:
        return form("<money>").findall(offer.text)
    plural = offer.label and has(offer.label.text, "prizes")
    return form(r"\s*(?:/|,? then " + (r"|;|,? and |, )\s*" if plural else r")\s*")).split(
        _text(offer)
    )


def _prize(stage: Pattern, terms: list[Term], report: Report) -> Prize:
    by_rank: dict[int, list[Offer]] = {}
    for offer in terms:
        if isinstance(offer, Offer) and not form("<nothing>").fullmatch(offer.text):
            placed = offer.label and offer.label.kind is Kind.PLACE and offer.label.text
            by_rank.setdefault(rank_of(placed) if placed else 1, []).append(offer)
    offers = by_rank.pop(1, [])
    ranks = range(2, max(by_rank, default=1) + 1)
    prize = Prize(runners_up=tuple(_one_of(by_rank.get(n, []), report) or "" for n in ranks))
    limits = [(at, term) for at, term in enumerate(terms) if isinstance(term, Piece)]
    if not limits:
        for offer in offers:
            if offer.labelled(Kind.JACKPOT):
                report.note("the jackpot has no limit of calls, so it is the prize.", offer.place)
        return replace(prize, text=_one_of(offers, report))
    if len({_calls(limit, stage) for _, limit in limits}) > 1:
        raise UserError("A stage can have only one limit on its calls.")
    at, limit = limits[0]
    # The jackpot is the prize that is called so, or else the one beside the limit.
    unsure = [offer for offer in offers if not offer.labelled(Kind.OTHERWISE)]
    jackpots = (
        [offer for offer in offers if offer.labelled(Kind.JACKPOT)]
        or [offer for offer in unsure if limit.touches and offer in terms[at - 1 : at]]
        or [o for o in unsure if limit.follows(r"\(") and o in terms[at:] and ")" not in o.before]
        or unsure
    )
    return replace(
        prize,
        text=_one_of(jackpots, report),
        within=_calls(limit, stage),
        otherwise=_one_of([offer for offer in offers if offer not in jackpots], report),
    )


def _calls(limit: Piece, stage: Pattern) -> int:
    calls = (number_in(limit.text) or 0) - has(limit.text, "(?<!or )(?:under|before)|than")
    if not stage.fewest_balls <= calls <= stage.layout.top:
        raise UserError(
            f"A jackpot for {stage.title} needs a limit from {stage.fewest_balls} to "
            f"{stage.layout.top} calls, not {calls}."
        )
    return calls


def _one_of(offers: list[Offer], report: Report) -> str | None:
    """Beside what is plainly a prize, other words are left out."""
    if not offers:
        return None
    plain = [offer for offer in offers if offer.label or offer.is_money]
    best, *rivals = plain or [offer for offer in offers if "(" not in offer.before] or offers
    if rivals:
        raise UserError(
            f"It has two prizes for one stage, {best.text!r} and {rivals[0].text!r}. Give each "
            'its pattern or its limit of calls, or put both after one "prize:".'
        )
    if len(best.text) > LONGEST_PRIZE:
        raise UserError(f"Its prize is longer than {LONGEST_PRIZE} characters.")
    for offer in offers:
        if offer is not best:
            report.leave_out(offer.text, offer.place)
    if not plain:
        report.take_as_prize(best.text, best.place)
    return _text(best)


def _text(offer: Offer) -> str:
    return " ".join(offer.text.split()) + ")" * (offer.text.count("(") - offer.text.count(")"))
