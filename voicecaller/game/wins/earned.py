"""What the record says about the known cards. Nothing here speaks or changes anything."""

from collections.abc import Collection, Iterable

from voicecaller.game.people import holder
from voicecaller.game.round import Result, Round, Win
from voicecaller.game.state import State
from voicecaller.rules.cards import Card
from voicecaller.rules.claims import standing
from voicecaller.rules.patterns import Pattern


def watched(state: State) -> tuple[Card, ...]:
    """The cards that win without a claim."""
    assert state.round
    cards = state.round.cards
    return cards.cards if state.settings.spot_winners else cards.hosts


def is_complete(card: Card, pattern: Pattern, called: set[int]) -> bool:
    enough = len(called.intersection(card.squares)) >= pattern.fewest_balls
    return enough and not standing(card, pattern, called).missing


def win_of(state: State, card: Card, pattern: Pattern, called: Collection[int]) -> Win:
    numbers = standing(card, pattern, called).numbers
    return Win(name=holder(state, card), card=card.label, numbers=numbers)


def is_among(card: Card, name: str | None, wins: Iterable[Win]) -> bool:
    """Whether one of these wins is this card's, even if it was only read out, or its holder's."""
    return any(
        win.card == card.label
        or (name is not None and win.name == name)
        or (not win.card and win.numbers and set(win.numbers) <= set(card.squares))
        for win in wins
    )


def balls_of(round_: Round, result: Result) -> set[int]:
    return set(round_.called[: result.calls])


def has_a_place(round_: Round, card: Card | None, name: str | None) -> bool:
    """A card wins once in a stage. A winner wins again only with another known card."""
    for result in round_.places:
        if card and is_among(card, None, result.wins):
            return True
        if name and any(win.name == name for win in result.wins):
            shared = not card or is_complete(card, round_.pattern, balls_of(round_, result))
            if shared or round_.winners_wanted == "all":
                return True
    return False


def uncounted(state: State, cards: Iterable[Card]) -> list[Card]:
    """Those that have earned the open place and are not yet in it."""
    round_ = state.round
    assert round_
    called = set(round_.called)
    complete = (card for card in cards if is_complete(card, round_.pattern, called))
    return [
        card
        for card in complete
        if not is_among(card, name := holder(state, card), round_.wins)
        and not has_a_place(round_, card, name)
    ]


def still_sound(round_: Round, win: Win, result: Result, wrong: int) -> Win | None:
    """The win as it stands now that `wrong` has left the record, or None if it rested on it."""
    if win.ruling and wrong not in win.numbers:
        return win
    if card := round_.deck.card(win.card):
        found = standing(card, round_.stages[result.stage], balls_of(round_, result))
        return None if found.missing else win.model_copy(update={"numbers": found.numbers})
    # A win with no numbers was decided by the balls that remained, and those have changed.
    return win if win.numbers and wrong not in win.numbers else None
