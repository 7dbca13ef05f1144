"""The players, as they follow from the names, the cards and the results."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass

from voicecaller.game.round import HOST, Result, Win
from voicecaller.game.state import State
from voicecaller.rules.cards import Card


@dataclass(frozen=True)
class Player:
    name: str
    cards: tuple[Card, ...]  # Those in play.
    wins: int
    away: bool


def holder(state: State, card: Card, claimant: str | None = None) -> str | None:
    """The name under which the card wins. A label that is no number will do for one."""
    if card.hosts:
        return card.player or HOST
    written = (card.player or card.label).casefold()
    listed = next((name for name in state.settings.players if name.casefold() == written), None)
    return listed or card.player or claimant or (None if card.label.isdigit() else card.label)


def everyone(state: State, results: Sequence[Result]) -> list[Player]:
    """Each with her wins among these results. A host with no name is there if she has a card."""
    cards, wins = state.cards, Counter[str]()
    for win in (win for result in results for win in result.wins if win.name):
        wins[_key(state, win.name or "")] += 1
    people = [
        Player(name, cards.held_by(name), wins[_key(state, name)], name in state.away)
        for name in (*state.players, *state.away)
    ]
    if cards.hosts and not any(card.player for card in cards.hosts):
        people.append(Player(HOST, cards.hosts, wins[HOST], away=False))
    return people


def _key(state: State, name: str) -> str:
    """The host may have won before she gave her name."""
    return (state.settings.host or HOST if name == HOST else name).casefold()


def this_stage(state: State) -> tuple[Result, ...]:
    """Its places, the open one included."""
    assert state.round
    return (*state.round.places, state.round.open_result)


def without_a_win(state: State, results: Sequence[Result]) -> tuple[str, ...]:
    """Those who are here. Where no guest has a name, each known card stands for a player."""
    names = [each.name for each in everyone(state, results) if not (each.away or each.wins)]
    if not _has_guests(state):
        won = {win.card for result in results for win in result.wins}
        waiting = (card for card in state.cards.cards if not (card.hosts or card.label in won))
        names += (holder(state, c) or f"{c.layout.card_noun} {c.label}" for c in waiting)
    return tuple(names)


def still_to_win(state: State) -> tuple[str, ...]:
    """In the stage that is being played."""
    return without_a_win(state, this_stage(state))


def unknown_winners(state: State, results: Sequence[Result]) -> list[Win]:
    """Each of these is one of those without a win, but nobody said which."""
    by_card = not _has_guests(state)
    wins = (win for result in results for win in result.wins)
    return [win for win in wins if not (win.name or (win.card and by_card))]


def company_known(state: State) -> bool:
    """Whether the caller can tell when everyone has won."""
    return _has_guests(state) or len(state.cards.cards) > len(state.cards.hosts)


def _has_guests(state: State) -> bool:
    return any(name != state.settings.host for name in (*state.players, *state.away))


def enough_winners(state: State) -> bool:
    """Whether the stage is over, with the places that are closed."""
    assert state.round
    places, wanted = state.round.places, state.round.winners_wanted
    if not places:
        return False
    if wanted != "all" and state.round.winners_so_far >= wanted:
        return True
    left = len(without_a_win(state, places))
    if wanted != "all":  # Cards are counted, and a winner may have another.
        left += sum(len(each.cards) > each.wins > 0 for each in everyone(state, places))
    return company_known(state) and left <= len(unknown_winners(state, places))
