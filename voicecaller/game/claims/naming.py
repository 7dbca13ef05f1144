"""Give each open win its name. Further names in one answer are further claims."""

from dataclasses import replace

from voicecaller.game.machine.outcomes import Next, Outcome
from voicecaller.game.machine.turn import Turn
from voicecaller.game.round import Claimant
from voicecaller.game.table import roll
from voicecaller.game.wins import earned
from voicecaller.phrases.commands import Intent

MOST_WAITING = 20


def nameless(turn: Turn) -> int | None:
    """The first win whose name is still to be asked."""
    state, wins = turn.state, turn.round.wins
    places = range(state.names_asked, len(wins) if state.settings.players else 0)
    return next((place for place in places if not wins[place].name), None)


def prompt(turn: Turn) -> None:
    wins = turn.round.wins
    win = wins[nameless(turn) or 0]
    if len(wins) > 1 and win.card:
        turn.say("naming_card", card=win.card)
    elif len(wins) > 1 and win.numbers:
        turn.say("naming_numbers", balls=win.numbers[:5])
    else:
        turn.say("naming")
    for number, name in enumerate(turn.state.settings.players, 1):
        if name in turn.table.unknown_names:
            turn.say("player_number", name=name, number=number)


def player_said(turn: Turn) -> str | None:
    """The first player whom the command names, by name or by number."""
    players, command = turn.state.settings.players, turn.command
    if command.player:
        return roll.as_known(turn, command.player)
    if command.numbers and 1 <= command.numbers[0] <= len(players):
        return players[command.numbers[0] - 1]
    turn.say("no_such_player", count=len(players))
    return None


def queue(turn: Turn, *claimants: Claimant) -> None:
    """Each nameless "me too" is one more. Any other waits only once."""
    waiting = list(turn.round.claimants)
    for each in claimants:
        if (each.certain and not (each.name or each.card)) or each not in waiting:
            waiting.append(each)
    turn.round.claimants = tuple(sorted(waiting, key=lambda each: not each.certain)[:MOST_WAITING])


def queue_the_others(turn: Turn) -> None:
    """All whom the command speaks of, but for the first."""
    command = turn.command
    unnamed = (command.count or 0) - max(len(command.players), 1)
    named = (Claimant(name=roll.as_known(turn, name)) for name in command.more_players)
    queue(turn, *named, *[Claimant()] * min(unnamed, MOST_WAITING))
    turn.command = replace(command, more_players=(), count=None)


def name_heard(turn: Turn) -> Next:
    """A name belongs to a winner who has none yet. Otherwise that player is claiming too."""
    if not (name := player_said(turn)):
        return None
    queue_the_others(turn)
    wins, place = turn.round.wins, nameless(turn)
    if place is None:
        place = next((at for at in reversed(range(len(wins))) if not wins[at].name), None)
    if place is not None:
        return _name(turn, place, name)
    if any(win.name == name for win in wins):
        return _counted_already(turn, name)
    turn.command = replace(turn.command, intent=Intent.CLAIM, player=name, numbers=(), tokens=())
    return Outcome.CLAIMED


def _counted_already(turn: Turn, name: str) -> Next:
    turn.say("counted_for", name=name)
    return Outcome.SETTLED if turn.round.claimants else Outcome.READY


def _name(turn: Turn, place: int, name: str) -> Next:
    round_, name = turn.round, roll.admit_winner(turn, name)
    before, win, after = round_.wins[:place], round_.wins[place], round_.wins[place + 1 :]
    card = round_.deck.card(win.card)
    shares = any(each.name == name for each in before + after)
    if shares or (not win.ruling and earned.has_a_place(round_, card, name)):
        round_.wins = before + after
        if card:  # Or it would be counted again, as nobody's.
            round_.deck = round_.deck.including(replace(card, player=name))
        turn.announce("counted_for" if shares else "has_won_before", name=name)
    else:
        round_.wins = (*before, win.named(name), *after)
        turn.announce("well_done", name=name)
    return Outcome.SETTLED


def no_name(turn: Turn) -> Next:
    turn.state.names_asked = (nameless(turn) or 0) + 1
    return Outcome.SETTLED


def denied(turn: Turn) -> Next:
    return (wrong_name if turn.command.player else no_name)(turn)


def _place_meant(turn: Turn) -> int:
    """The one that a button names, or else the latest that was given a name."""
    wins, nth = turn.round.wins, turn.command.nth
    if nth and nth <= len(wins):
        return nth - 1
    return max((at for at, win in enumerate(wins) if win.name), default=0)


def wrong_name(turn: Turn) -> Next:
    round_, place = turn.round, _place_meant(turn)
    wins, name = round_.wins, turn.command.player and roll.as_known(turn, turn.command.player)
    queue_the_others(turn)
    if name and any(win.name == name for win in wins):
        return _counted_already(turn, name)
    if name:
        return _name(turn, place, name)
    round_.wins = (*wins[:place], wins[place].named(None), *wins[place + 1 :])
    turn.state.names_asked = min(turn.state.names_asked, place)
    return Outcome.SETTLED


def wrong_name_in_check(turn: Turn) -> Next:
    """Of two who were named together, the win that was checked may be the second one's."""
    round_, claim, said = turn.round, turn.claim, turn.command.player
    if not said:
        turn.say("which_name")
        return None
    name = roll.as_known(turn, said)
    queue_the_others(turn)
    if round_.wins and name == claim.name and not (claim.read or claim.card):
        place = _place_meant(turn)
        if other := round_.wins[place].name:
            queue(turn, Claimant(name=other))
        return _name(turn, place, name)
    claim.name = name
    turn.say("thanks", name=name)
    return Outcome.READY
