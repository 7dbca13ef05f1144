"""List the known cards, hand one on, put it aside or forget it."""

from dataclasses import replace

from voicecaller.game.cards.holders import cards_meant, spares
from voicecaller.game.machine.outcomes import Next, Outcome
from voicecaller.game.machine.turn import Turn
from voicecaller.game.state import Mode
from voicecaller.game.table import roll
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


def deal_in(turn: Turn, card: Card) -> None:
    """A round has its own copy of the cards, which must get this one as it is now."""
    if turn.state.in_round and card.game == turn.round.game_name:
        turn.round.deck = turn.round.deck.including(card)


def _hand_over(turn: Turn, card: Card, name: str | None) -> None:
    """With no name, it is the host's."""
    state, host = turn.state, turn.state.settings.host
    new = replace(card, player=name or host or None, hosts=name in (None, host))
    state.deck = state.deck.changing(card, new).with_aside(state.deck.aside - {card.label})
    state.away = tuple(each for each in state.away if each != new.player)
    deal_in(turn, new)
    roll.note_attendance(turn)


def give(turn: Turn) -> None:
    if card := _one_card(turn):
        name = turn.command.recipient and roll.as_known(turn, turn.command.recipient)
        _hand_over(turn, card, name)
        turn.say("given" if name else "given_to_host", label=card.label, name=name)


def give_spares(turn: Turn) -> None:
    state = turn.state
    names = tuple(roll.as_known(turn, name) for name in turn.command.players)
    new = tuple(name for name in names if name not in state.players)
    late = roll.welcome(turn, new)
    takers: list[str | None] = [*names]
    for name in takers + [None] * bool(turn.command.count or not names):
        if not (free := spares(state)):
            turn.say("no_spare")
            break
        _hand_over(turn, free[-1], name)
        turn.say("spare_given" if name else "given_to_host", label=free[-1].label, name=name)
    if late:
        roll.offer_calls(turn, late)


def put_aside(turn: Turn) -> Next:
    """It is also the way to take back the open win of a card that was learned wrongly."""
    state = turn.state
    if not (cards := cards_meant(turn, state.deck)):
        return None
    turn.say("put_aside", cards=cards)
    labels = {card.label for card in cards}
    state.deck = state.deck.with_aside(state.deck.aside | labels)
    if state.in_round:
        round_ = turn.round
        round_.deck = round_.deck.with_aside(frozenset(labels)).in_play(round_.game_name)
        if any(win.card in labels for win in round_.wins):
            round_.wins = tuple(win for win in round_.wins if win.card not in labels)
            turn.announce("win_undone")
            return Outcome.SETTLED
    return None


def bring_back(turn: Turn) -> None:
    state = turn.state
    if not (cards := cards_meant(turn, state.deck)):
        return
    if absent := next((card.player for card in cards if card.player in state.away), None):
        turn.say("cards_of_absent", name=absent)
        return
    state.deck = state.deck.with_aside(state.deck.aside - {card.label for card in cards})
    for card in cards:
        deal_in(turn, card)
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
    turn.say("forgotten", card=card)
    turn.state.deck = turn.state.deck.changing(card, None)
    turn.pop()


def _one_card(turn: Turn) -> Card | None:
    cards = cards_meant(turn, turn.state.deck)
    if len(cards) > 1:
        turn.say("which_card", labels=tuple(card.label for card in cards))
    return cards[0] if len(cards) == 1 else None
