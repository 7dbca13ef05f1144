"""Between rounds: list the known cards, hand one on, put it aside or forget it."""

from dataclasses import replace

from voicecaller.game.cards.holders import cards_meant
from voicecaller.game.machine.turn import Turn
from voicecaller.game.state import Mode
from voicecaller.rules.cards import Card

MOST_LISTED = 20


def list_cards(turn: Turn) -> None:
    deck = turn.state.deck
    if not deck:
        turn.say("no_cards_yet")
        return
    held = [card for card in deck.cards if card.player or card.hosts][:MOST_LISTED]
    turn.say("cards_known", count=len(deck.cards))
    for card in held:
        key = "listed_card_aside" if card.label in deck.aside else "listed_card"
        turn.say(key, card=card, label=card.label, title=card.layout.title)


def give(turn: Turn) -> None:
    """With no one named to take it, it is the host's."""
    state, recipient = turn.state, turn.command.recipient
    if card := _one_card(turn):
        state.deck = state.deck.changing(card, replace(card, player=recipient, hosts=not recipient))
        turn.say("given" if recipient else "given_to_host", label=card.label, name=recipient)


def put_aside(turn: Turn) -> None:
    deck = turn.state.deck
    if cards := cards_meant(turn, deck):
        turn.state.deck = deck.with_aside(deck.aside | {card.label for card in cards})
        turn.say("put_aside", cards=cards)


def bring_back(turn: Turn) -> None:
    deck = turn.state.deck
    if cards := cards_meant(turn, deck):
        turn.state.deck = deck.with_aside(deck.aside - {card.label for card in cards})
        turn.say("brought_back", cards=cards)


def ask_forget(turn: Turn) -> None:
    if not (card := _one_card(turn)):
        return
    if card in turn.state.deck.kept:
        turn.state.pending = replace(turn.command, card=card.label)
        turn.ask_on_top(Mode.ASK_FORGET)
    else:
        turn.say("card_from_file", card=card)


def _to_forget(turn: Turn) -> Card:
    assert turn.state.pending
    return next(card for card in turn.state.deck.kept if card.label == turn.state.pending.card)


def prompt_forget(turn: Turn) -> None:
    turn.say("ask_forget", card=_to_forget(turn))


def forget(turn: Turn) -> None:
    card = _to_forget(turn)
    turn.state.deck = turn.state.deck.changing(card, None)
    turn.pop()
    turn.say("forgotten", card=card)


def _one_card(turn: Turn) -> Card | None:
    cards = cards_meant(turn, turn.state.deck)
    if len(cards) > 1:
        turn.say("which_card", labels=tuple(card.label for card in cards))
    return cards[0] if len(cards) == 1 else None
