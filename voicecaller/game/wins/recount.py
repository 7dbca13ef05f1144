"""Make the winners follow from the record. `Turn.run` calls this after every change to it."""

from voicecaller.game.events import Amended, Verdict
from voicecaller.game.machine.outcomes import Next, Outcome
from voicecaller.game.machine.turn import Turn
from voicecaller.game.round import Correction, LateMiscall, Win
from voicecaller.game.state import Mode
from voicecaller.game.wins import earned
from voicecaller.rules.cards import Card
from voicecaller.rules.claims import standing

MOST_WINS_NAMED = 12


def recount(turn: Turn) -> Next:
    """An outcome takes the place of that of the step which made the change."""
    state, round_ = turn.state, turn.state.round
    if not (round_ and round_.game.has_cards) or Mode.OFFER in state.modes:
        return None
    doubts = len(round_.late_miscalls)
    for correction in turn.new_corrections:
        _undo_open_wins(turn, correction.wrong)
        _review_closed_places(turn, correction)
    outcome = _count_watched_cards(turn) if state.in_round else None
    # New winners put an end to any open question, so a doubt that is undecided is raised again.
    to_raise = round_.late_miscalls[0 if outcome else doubts :]
    return Outcome.WIN_IN_DOUBT if any(each.stands is None for each in to_raise) else outcome


def _undo_open_wins(turn: Turn, wrong: int) -> None:
    round_ = turn.round
    sound = [earned.still_sound(round_, win, round_.open_result, wrong) for win in round_.wins]
    for win, now in zip(round_.wins, sound, strict=True):
        if not now:
            turn.state.names_asked = 0
            turn.announce("win_undone_for" if win.name else "win_undone", name=win.name)
    round_.wins = tuple(filter(None, sound))


def _review_closed_places(turn: Turn, correction: Correction) -> None:
    """A closed win stands until the host says otherwise. One that the miscall hid is added."""
    round_, wrong, ball = turn.round, correction.wrong, correction.ball
    for at, result in enumerate(round_.results):
        kept = (each for each in round_.late_miscalls if each.stands is not False)
        doubted = [win for each in kept if each.result == at for win in each.wins]
        now = [(win, earned.still_sound(round_, win, result, wrong)) for win in result.wins]
        turn.amend_result(at, tuple(sound or win for win, sound in now))
        rested = tuple(win for win, sound in now if not sound and win not in doubted)
        if rested:
            round_.late_miscalls += (LateMiscall(wrong=wrong, ball=ball, result=at, wins=rested),)
    for at, result in enumerate(round_.results):
        pattern, without = round_.stages[result.stage], earned.balls_of(round_, result) - {ball}
        for card in earned.watched(turn.state):
            if ball in card.squares and not earned.is_complete(card, pattern, without):
                give_closed_place(turn, card, at)


def give_closed_place(turn: Turn, card: Card, at: int) -> None:
    """If the record says that the card had won by then. It gives up any later place."""
    round_, result = turn.round, turn.round.results[at]
    pattern, called = round_.stages[result.stage], earned.balls_of(round_, result)
    if not earned.is_complete(card, pattern, called):
        return
    win = earned.win_of(turn.state, card, pattern, called)
    places = {
        index: each for index, each in enumerate(round_.results) if each.stage == result.stage
    }
    so_far = [won for index, each in places.items() if index <= at for won in each.wins]
    if earned.is_among(card, win.name, so_far):
        return
    for index, later in places.items():
        if index > at and (rest := _without(later.wins, card)) != later.wins:
            turn.emit(Amended.of(turn.amend_result(index, rest)))
    if result.stage == round_.stage:
        round_.wins = _without(round_.wins, card)
    turn.emit(Amended.of(turn.amend_result(at, (*result.wins, win))))
    turn.announce("win_found_late", card=card, title=result.title)


def _without(wins: tuple[Win, ...], card: Card) -> tuple[Win, ...]:
    return tuple(win for win in wins if win.card != card.label)


def _count_watched_cards(turn: Turn) -> Next:
    state, round_ = turn.state, turn.round
    if not (cards := earned.uncounted(state, earned.watched(state))):
        return None
    if not round_.claim:
        lasting = [mode for mode in state.modes if not turn.machine[mode].yields]
        turn.set_modes(*lasting, *[Mode.SHARING] * (turn.machine[lasting[-1]].hold != "claim"))
    before, names = len(round_.wins), set[str | None]()
    for card in cards:
        win = earned.win_of(state, card, round_.pattern, round_.called)
        if win.name and win.name in names:
            continue
        names.add(win.name)
        count(turn, win)
        if len(cards) <= MOST_WINS_NAMED:
            shape = standing(card, round_.pattern, round_.called).shape.name or round_.pattern.title
            turn.announce("good_hosts_card" if card.hosts else "good_card", card=card, shape=shape)
    if len(cards) > MOST_WINS_NAMED:
        state.names_asked = len(round_.wins)
        turn.announce("many_cards_win", count=len(round_.wins))
    claim = round_.claim
    if claim and not any(win.is_for(claim.name, claim.card) for win in round_.wins[before:]):
        return None
    turn.set_modes(*(mode for mode in state.modes if not turn.machine[mode].yields))
    return Outcome.SETTLED


def count(turn: Turn, win: Win) -> None:
    turn.round.wins += (win,)
    turn.emit(Verdict(True, (), win.numbers, win.card, win.ruling, win.name))
