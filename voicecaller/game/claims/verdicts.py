"""Decide a claim. One card wins once."""

from voicecaller.game.cards.holders import holder
from voicecaller.game.claims import sharing
from voicecaller.game.events import Verdict
from voicecaller.game.machine.turn import Turn
from voicecaller.game.model import Balls
from voicecaller.game.round import Win
from voicecaller.game.state import Mode


def accept(turn: Turn, win: Win, key: str, **values: object) -> None:
    """Count a win, unless it is one that was already counted."""
    round_ = turn.round
    win = _on_held_card(turn, win)
    if any(_same_winner(win, earlier) for earlier in round_.wins):
        already_counted(turn)
    elif not turn.claim.another_card and any(_may_be_same(turn, win, w) for w in round_.wins):
        turn.ask(Mode.ASK_ANOTHER_CARD)
    else:
        count(turn, win)
        turn.announce(key, **values)
        if win.name and win.name != turn.claim.name and "card" not in values:
            turn.announce("well_done", name=win.name)
        sharing.after_check(turn)


def count(turn: Turn, win: Win) -> None:
    turn.round.wins += (win,)
    turn.emit(Verdict(True, (), win.numbers, win.card, win.ruling, win.name))


def _on_held_card(turn: Turn, win: Win) -> Win:
    """Someone whose card is known may read it out all the same."""
    if win.card or not win.numbers:
        return win
    round_, numbers = turn.round, set(win.numbers)
    found = [
        card
        for card in round_.deck.cards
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


def _same_winner(win: Win, earlier: Win) -> bool:
    return bool((win.card and win.card == earlier.card) or (win.name and win.name == earlier.name))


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


def already_counted(turn: Turn) -> None:
    turn.announce("already_counted")
    sharing.after_check(turn)


def refuse(
    turn: Turn, key: str, uncalled: Balls = (), numbers: Balls = (), **values: object
) -> None:
    claim = turn.claim
    turn.emit(Verdict(False, uncalled, numbers, claim.card, claim.ruling is not None, claim.name))
    turn.announce(key, balls=uncalled, title=turn.round.pattern.title, **values)
    sharing.after_check(turn)
