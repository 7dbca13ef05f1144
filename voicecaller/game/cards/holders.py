"""Whose a known card is, and which card a command means."""

from collections.abc import Sequence

from voicecaller.game.cards.deck import Deck
from voicecaller.game.machine.turn import Turn
from voicecaller.game.round import HOST, Round
from voicecaller.game.state import State
from voicecaller.rules.cards import Card
from voicecaller.rules.claims import standing


def holder(state: State, card: Card, claimant: str | None = None) -> str | None:
    """The name under which the card wins. A label that is no number will do for one."""
    if card.hosts:
        return card.player or HOST
    written = (card.player or card.label).casefold()
    listed = next((name for name in state.settings.players if name.casefold() == written), None)
    return listed or card.player or claimant or (None if card.label.isdigit() else card.label)


def nearest(round_: Round, cards: Sequence[Card]) -> Card:
    return min(cards, key=lambda card: len(standing(card, round_.pattern, round_.called).missing))


def cards_meant(turn: Turn, deck: Deck) -> tuple[Card, ...]:
    """Those that the command names, or else the host's. If there are none, the table is told."""
    command = turn.command
    if command.card:
        found = turn.state.cards.card(command.card) or deck.card(command.card)
        cards: tuple[Card, ...] = (found,) if found else ()
        key = "no_such_card" if deck else "no_cards"
    elif command.player:
        cards, key = deck.held_by(command.player), "no_card_for"
    else:
        cards, key = deck.hosts, "no_hosts_card"
    if not cards:
        turn.say(key, card=command.card, name=command.player)
    return cards
