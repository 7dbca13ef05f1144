"""A card from a picture waits in `State.offered` until the table has checked it."""

from voicecaller.game.inputs import CardOffered
from voicecaller.game.machine.turn import Turn
from voicecaller.game.state import Enrolment, Mode


def offered(turn: Turn, offer: CardOffered) -> None:
    state = turn.state
    if any(each.card.squares == offer.card.squares for each in state.offered):
        return
    state.offered += (offer,)
    if state.mode is Mode.PAUSED:
        take_up(turn)
    elif state.in_round and len(state.offered) == 1:
        turn.announce("picture_waits")


def take_up_if_free(turn: Turn) -> None:
    if turn.state.offered and turn.state.mode is Mode.LOBBY and not turn.state.ended:
        take_up(turn)


def take_up(turn: Turn) -> bool:
    """Ask about the first that is not known already. False if there is none."""
    state = turn.state
    known = {card.squares: card for card in state.deck.cards}
    while state.offered and (twin := known.get(state.offered[0].card.squares)):
        state.offered = state.offered[1:]
        turn.say("picture_known", card=twin)
    if not state.offered:
        return False
    card, doubts = state.offered[0].card, state.offered[0].doubts
    turn.push(Mode.ASK_HOLDER)
    state.spelling = ""
    state.enrolment = Enrolment(game_name=card.game, pictured=True, hosts=False)
    state.enrolment.sheet.settle(card.numbers)
    state.enrolment.doubts = tuple(card.squares[at] for at in doubts if card.squares[at])
    top_row = tuple(filter(None, card.row(0)))
    turn.say("picture_found", game=card.layout.title, numbers=top_row)
    if len(state.offered) > 1:
        turn.say("more_pictures", count=len(state.offered) - 1)
    turn.prompt()
    return True
