"""The claim that the board shows: the one being checked, or else the one just decided."""

from voicecaller.board.grids import Json, card_grid, number_strip
from voicecaller.game.events import Verdict
from voicecaller.game.inputs import Table
from voicecaller.game.model import Balls
from voicecaller.game.round import Round, Win
from voicecaller.rules.claims import standing
from voicecaller.rules.patterns import Pattern

MOST_NAMED = 5  # Of the numbers that were not called.
BY_RULING = "By the host's ruling"


def check(round_: Round, table: Table, refusal: Verdict | None) -> Json | None:
    if claim := round_.claim:
        shown = _evidence(round_, round_.pattern, table, claim.card, claim.read)
        title = f"Checking {_who(claim.name, claim.card) or 'a claim'}"
        return {**shown, "outcome": "open", "title": title, "detail": ""}
    if refusal:
        shown = _evidence(round_, round_.pattern, table, refusal.card, refusal.numbers)
        title = f"Card {refusal.card}: not a win yet" if refusal.card else "Not a win yet"
        return {**shown, "outcome": "refused", "title": title, "detail": _why(refusal, round_)}
    if round_.wins:
        return _won(round_, round_.pattern, table, round_.wins[-1])
    # A closed stage's card stays up until the next ball.
    if round_.results and round_.results[-1].calls == len(round_.called):
        pattern = round_.stages[len(round_.results) - 1]
        return _won(round_, pattern, table, round_.results[-1].wins[-1])
    return None


def _won(round_: Round, pattern: Pattern, table: Table, win: Win) -> Json:
    shown = _evidence(round_, pattern, table, win.card, win.numbers)
    who = _who(win.name, win.card)
    title = f"Winner: {who}" if who else "That wins!"
    detail = BY_RULING if win.ruling else f"With {shown['shape'] or pattern.title}"
    return {**shown, "outcome": "won", "title": title, "detail": detail}


def _evidence(
    round_: Round, pattern: Pattern, table: Table, label: str | None, numbers: Balls
) -> Json:
    if card := round_.deck.card(label):
        shape = standing(card, pattern, round_.called).shape
        grid = card_grid(round_.game, card.squares, round_.called, shape.squares)
        return {"known": True, "grid": grid, "shape": shape.name}
    return {"known": False, "grid": number_strip(numbers, round_.called), "shape": ""}


def _who(name: str | None, card: str | None) -> str:
    if name and card and name.casefold() != card.casefold():
        return f"{name}, card {card}"
    return name or (f"card {card}" if card else "")


def _why(refusal: Verdict, round_: Round) -> str:
    if refusal.ruling:
        return BY_RULING
    if len(refusal.uncalled) > MOST_NAMED:
        return f"{len(refusal.uncalled)} numbers are not called"
    if refusal.uncalled:
        return f"Not called: {', '.join(map(round_.game.ball_name, refusal.uncalled))}"
    return f"Those do not make {round_.pattern.title}"
