"""Decide a claim. One card wins once."""

from voicecaller.game.events import Verdict
from voicecaller.game.machine.outcomes import Next, Outcome
from voicecaller.game.machine.turn import Turn
from voicecaller.game.model import Balls
from voicecaller.game.people import holder
from voicecaller.game.round import HOST, Win
from voicecaller.game.state import Mode
from voicecaller.game.table import roll
from voicecaller.game.wins import earned, recount


def accept(turn: Turn, win: Win, key: str, **values: object) -> Next:
    """Count a win, unless it is one that was already counted."""
    round_ = turn.round
    win = _on_held_card(turn, win)
    card = round_.deck.card(win.card)
    if any(earlier.is_for(win.name, win.card) for earlier in round_.wins):
        return already_counted(turn)
    if not win.ruling and earned.has_a_place(round_, card, win.name):
        turn.announce("has_won_before" if win.name else "card_won_before", name=win.name)
        return Outcome.SETTLED
    earlier = (*round_.wins, *(each for result in round_.places for each in result.wins))
    if not turn.claim.another_card and any(_may_be_same(turn, win, each) for each in earlier):
        return Mode.ASK_ANOTHER_CARD
    if win.name and not (card and holder(turn.state, card)):
        win = win.named(roll.admit_winner(turn, win.name))
    recount.count(turn, win)
    turn.announce(key, **values)
    if win.name and win.name != HOST and not (card and card.player and "card" in values):
        turn.announce("well_done", name=win.name)
    return Outcome.SETTLED


def accept_unread(turn: Turn) -> Next:
    """A whole card that has none of the balls that remain."""
    return accept(turn, Win(name=turn.claim.name), "good_whole_card")


def _on_held_card(turn: Turn, win: Win) -> Win:
    """Someone whose card is known may read it out all the same."""
    if win.card or not win.numbers:
        return win
    round_, numbers = turn.round, set(win.numbers)
    found = [
        card
        for card in round_.cards.cards
        if (card.player or card.hosts)
        and numbers <= set(card.squares)
        and any(
            numbers == {card.squares[at] for at in shape.squares} - {0}
            for shape in round_.pattern.shapes
        )
    ]
    if len(found) != 1 or turn.claim.another_card:
        return win
    name = holder(turn.state, found[0])
    if win.name not in (None, name):
        return win
    return win.model_copy(update={"card": found[0].label, "name": name})


def _may_be_same(turn: Turn, win: Win, earlier: Win) -> bool:
    """Whether nothing that the caller knows shows these to be two cards."""
    if win.ruling or (win.card and earlier.card):
        return False
    if not (win.numbers and earlier.numbers):
        return not (win.name and earlier.name)
    for one, other in (win, earlier), (earlier, win):
        if (card := turn.round.deck.card(one.card)) and set(other.numbers) <= set(card.squares):
            return True
    lines = [line for line in (turn.claim.first_line, turn.claim.sheet.balls) if line]
    return any(set(line) <= set(earlier.numbers) for line in lines)


def already_counted(turn: Turn) -> Next:
    turn.announce("already_counted")
    return Outcome.SETTLED


def refuse(
    turn: Turn, key: str, uncalled: Balls = (), numbers: Balls = (), **values: object
) -> Next:
    claim = turn.claim
    turn.emit(Verdict(False, uncalled, numbers, claim.card, claim.ruling is not None, claim.name))
    turn.announce(key, balls=uncalled, title=turn.round.pattern.title, **values)
    return Outcome.SETTLED
