"""Check a claim against a card that the caller knows."""

from voicecaller.game import readback, verdicts
from voicecaller.game.round import Win
from voicecaller.game.state import Mode
from voicecaller.game.turn import Turn
from voicecaller.rules.claims import standing

MOST_MISSING_NAMED = 10


def name_claimant(turn: Turn) -> None:
    if not (name := verdicts.player_said(turn)):
        return
    turn.claim.name = name
    if not turn.claim.balls and (card := turn.table.card(name, turn.round.game)):
        _check_card(turn, card.label)
    else:
        turn.say("thanks", name=name)
        turn.prompt()


def name_card(turn: Turn) -> None:
    command, game = turn.command, turn.round.game
    label = command.name or str(command.numbers[0])
    if card := turn.table.card(label, game):
        _check_card(turn, card.label)
        return
    turn.claim.card = None
    turn.say("no_such_card" if turn.table.labels(game) else "no_cards", card=label)
    turn.ask(Mode.READING)


def _check_card(turn: Turn, label: str) -> None:
    turn.claim.card = label
    card = turn.table.card(label, turn.round.game)
    assert card
    if turn.command.doubtful or standing(card, turn.round.pattern, turn.round.called).missing:
        turn.ask(Mode.ASK_CARD)
    else:
        card_confirmed(turn)


def card_confirmed(turn: Turn) -> None:
    round_, claim = turn.round, turn.claim
    card = turn.table.card(claim.card or "", round_.game)
    assert card
    found = standing(card, round_.pattern, round_.called)
    shape = found.shape.name or round_.pattern.title
    if found.missing:
        key = "refused_card" if len(found.missing) <= MOST_MISSING_NAMED else "refused_card_far"
        count = len(found.missing)
        verdicts.refuse(
            turn, key, found.missing, found.numbers, card=card.label, shape=shape, count=count
        )
        return
    owner = next((p for p in turn.state.settings.players if _same(p, card.label)), None)
    name = owner or claim.name or (None if card.label.isdigit() else card.label)
    win = Win(name=name, card=card.label, numbers=found.numbers)
    verdicts.accept(turn, win, "good_card", card=card.label, shape=shape)


def _same(one: str, other: str) -> bool:
    return one.casefold() == other.casefold()


def other_card(turn: Turn) -> None:
    """The card's number was misheard. A lone number now is the right one."""
    turn.claim.card = None
    if len(turn.command.numbers) == 1:
        name_card(turn)
    elif turn.command.numbers:
        readback.hear_numbers(turn)
    else:
        turn.say("misheard")
        turn.ask(Mode.READING)


def another_card(turn: Turn) -> None:
    """The same numbers have won already, and the table says that this card is a different one."""
    turn.claim.another_card = True
    if turn.claim.card:
        card_confirmed(turn)
    else:
        readback.review(turn)
