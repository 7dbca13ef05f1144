"""Put a closed place right: a win that rested on a miscall, or a winner's name."""

from voicecaller.game.events import Amended
from voicecaller.game.machine.outcomes import Next, Outcome
from voicecaller.game.machine.turn import Turn
from voicecaller.game.state import Mode
from voicecaller.game.table import roll
from voicecaller.game.wins import earned, recount
from voicecaller.phrases.commands import Intent


def _undecided(turn: Turn) -> int | None:
    miscalls = turn.round.late_miscalls
    return next((at for at, each in enumerate(miscalls) if each.stands is None), None)


def ask_if_it_stands(turn: Turn) -> None:
    turn.ask_on_top(Mode.ASK_STANDS)


def prompt(turn: Turn) -> None:
    miscall = turn.round.late_miscalls[_undecided(turn) or 0]
    title = turn.round.results[miscall.result].title
    turn.say("ask_stands", winners=miscall.wins, title=title, wrong=miscall.wrong)


def decide(turn: Turn) -> Next:
    round_, at = turn.round, _undecided(turn) or 0
    miscall = round_.late_miscalls[at].model_copy(
        update={"stands": turn.command.intent is Intent.YES}
    )
    round_.late_miscalls = (*round_.late_miscalls[:at], miscall, *round_.late_miscalls[at + 1 :])
    if miscall.stands:
        turn.announce("win_stands")
    else:
        kept = tuple(win for win in round_.results[miscall.result].wins if win not in miscall.wins)
        result = turn.amend_result(miscall.result, kept)
        turn.emit(Amended.of(result))
        turn.announce("win_struck")
        turn.announce("winners" if kept else "no_winner_left", title=result.title, winners=kept)
        struck = {win.card for win in miscall.wins}
        for card in (card for card in earned.watched(turn.state) if card.label in struck):
            for later in range(miscall.result + 1, len(round_.results)):
                recount.give_closed_place(turn, card, later)
        if round_.status == "closed" and not round_.places:
            turn.say("offer_play_on")
    if _undecided(turn) is not None:
        return Mode.ASK_STANDS
    turn.pop_unreported()
    return Outcome.MENDED


def rename(turn: Turn) -> None:
    """The closed place keeps its wins. Only whose one of them was can change."""
    round_, command = turn.state.round, turn.command
    if not (round_ and round_.game.has_cards and round_.results and round_.results[-1].wins):
        turn.say("nobody_won")
        return
    at, wins = len(round_.results) - 1, list(round_.results[-1].wins)
    if not command.players:
        turn.say("which_name")
        return
    if len(command.players) > len(wins) or (command.nth or 0) > len(wins):
        turn.say("too_many_names", count=len(wins))
        return
    names = [roll.admit_winner(turn, name) for name in command.players]
    wrong = [place for place, win in enumerate(wins) if win.name not in names]
    wrong.sort(key=lambda place: (place + 1 == command.nth, not wins[place].name))
    for name in (name for name in reversed(names) if all(win.name != name for win in wins)):
        place = wrong.pop()
        # A doubt about this win must still find it.
        round_.late_miscalls = tuple(
            each.renaming(wins[place], name) for each in round_.late_miscalls
        )
        wins[place] = wins[place].named(name)
    if tuple(wins) != round_.results[at].wins:
        turn.emit(Amended.of(turn.amend_result(at, tuple(wins))))
    turn.announce("winners", title=round_.results[at].title, winners=tuple(wins))
