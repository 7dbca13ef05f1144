"""Which known cards a command means."""

from collections.abc import Sequence

from voicecaller.game.cards.deck import Deck
from voicecaller.game.machine.turn import Turn
from voicecaller.game.people import holder
from voicecaller.game.round import Round
from voicecaller.game.state import State
from voicecaller.rules.cards import Card
from voicecaller.rules.claims import standing


def nearest(round_: Round, cards: Sequence[Card]) -> Card:
    return min(cards, key=lambda card: len(standing(card, round_.pattern, round_.called).missing))


def cards_meant(turn: Turn, deck: Deck) -> tuple[Card, ...]:
    """Those that the command names, or else the host's. If there are none, the table is told."""
    command = turn.command
    if command.card:
        cards = tuple(
            filter(None, [turn.state.cards.card(command.card) or deck.card(command.card)])
        )
        if not cards:
            say_why_not(turn, command.card)
        return cards
    cards = deck.held_by(command.player) if command.player else deck.hosts
    if not cards:
        key = "no_card_for" if command.player else "no_hosts_card"
        turn.say(
            "cards_of_absent" if command.player in turn.state.away else key, name=command.player
        )
    elif command.nth:
        cards = tuple(card for card in cards if card.game == turn.state.game.name) or cards
        if command.nth > len(cards):
            turn.say("no_such_nth", count=len(cards))
        return cards[command.nth - 1 : command.nth]
    return cards


def say_why_not(turn: Turn, label: str) -> None:
    """That card is not in play."""
    state = turn.state
    card = state.deck.card(label)
    if card and (name := holder(state, card)) in state.away:
        turn.say("cards_of_absent", name=name)
    elif card and card.label in state.deck.aside:
        turn.say("put_aside", cards=(card,))
    elif not card and any(each.card.label == label for each in state.offered):
        turn.say("picture_not_checked")
    else:
        turn.say("no_such_card" if state.deck else "no_cards", card=label)


def spares(state: State) -> list[Card]:
    """Nobody is known to hold them. The last is the likeliest to be lying unused."""
    round_ = state.round if state.in_round else None
    results = (*round_.results, round_.open_result) if round_ else ()
    won = {win.card for result in results for win in result.wins}
    free = [
        card
        for card in state.deck.cards
        if card.game == state.game.name and card.label not in won and not holder(state, card)
    ]
    return sorted(free, key=lambda card: card.label in state.deck.aside)
