"""The claim that the board shows: the one being checked, or else the one just decided."""

from collections.abc import Sequence

from voicecaller.board.grids import Json, card_grid, number_strip, ordinal, sentence
from voicecaller.game.events import Verdict
from voicecaller.game.model import Balls
from voicecaller.game.round import Result, Round, Win
from voicecaller.rules.claims import standing
from voicecaller.rules.patterns import Pattern
from voicecaller.speech.wording import joined

MOST_NAMED = 5  # Of the numbers that were not called.
MOST_HEADLINED = 8  # More winners are counted here, and named in the list of winners.
BY_RULING = "By the host's ruling"


def check(round_: Round, refusal: Verdict | None) -> Json | None:
    if claim := round_.claim:
        shown = _evidence(round_, round_.pattern, claim.card, claim.read)
        title = f"Checking {_who(round_, claim.name, claim.card) or 'a claim'}"
        return {**shown, "outcome": "open", "title": title, "detail": ""}
    if refusal:
        shown = _evidence(round_, round_.pattern, refusal.card, refusal.numbers)
        who = sentence(_who(round_, refusal.player, refusal.card))
        who = who or ("The other claim" if round_.wins else "")
        title = f"{who}: not a win yet" if who else "Not a win yet"
        return {**shown, "outcome": "refused", "title": title, "detail": _why(refusal, round_)}
    if round_.wins:
        return _won(round_, round_.open_result)
    # A closed stage's card stays up until the next ball.
    for result in round_.results[-1:]:
        if result.wins and result.calls == len(round_.called):
            return _won(round_, result)
    return None


def _won(round_: Round, result: Result) -> Json:
    """Every winner is named, over the card of the latest."""
    pattern, wins, latest = round_.stages[result.stage], result.wins, result.wins[-1]
    shown = _evidence(round_, pattern, latest.card, latest.numbers)
    who = _who(round_, latest.name, latest.card)
    detail = BY_RULING if latest.ruling else f"With {shown['shape'] or pattern.title}"
    if len(wins) == 1:
        title = f"Winner: {who}" if who else "That wins!"
    else:
        title = _shared(round_, wins)
        detail = f"{who or f'Winner {len(wins)}'}: {detail[0].lower()}{detail[1:]}"
    if result.rank > 1:
        detail += f", in {ordinal(result.rank)} place"
    return {**shown, "outcome": "won", "title": title, "detail": detail}


def _shared(round_: Round, wins: Sequence[Win]) -> str:
    names = list(filter(None, (win.name or _who(round_, None, win.card) for win in wins)))
    if not names or len(names) > MOST_HEADLINED:
        return f"{len(wins)} winners"
    others = [f"{len(wins) - len(names)} more"] if len(names) < len(wins) else []
    return f"Winners: {joined(names + others)}"


def _evidence(round_: Round, pattern: Pattern, label: str | None, numbers: Balls) -> Json:
    if card := round_.deck.card(label):
        shape = standing(card, pattern, round_.called).shape
        grid = card_grid(round_.game, card.squares, round_.called, shape.squares)
        return {"known": True, "grid": grid, "shape": shape.name}
    return {"known": False, "grid": number_strip(round_.game, numbers, round_.called), "shape": ""}


def _who(round_: Round, name: str | None, label: str | None) -> str:
    card = f"{round_.game.card_noun} {label}" if label else ""
    if name and label and name.casefold() != label.casefold():
        return f"{name}, {card}"
    return name or card


def _why(refusal: Verdict, round_: Round) -> str:
    if refusal.ruling:
        return BY_RULING
    if len(refusal.uncalled) > MOST_NAMED:
        return (
            f"{len(refusal.uncalled)} {'items' if round_.game.themed else 'numbers'} are not called"
        )
    if refusal.uncalled:
        return f"Not called: {', '.join(map(round_.game.ball_name, refusal.uncalled))}"
    return f"Those do not make {round_.pattern.title}"
