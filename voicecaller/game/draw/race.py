"""The race against the computer: both sides are marked for them, so nobody claims."""

from voicecaller.game.draw import stages
from voicecaller.game.events import Call, Closed, Weight
from voicecaller.game.lobby import programme
from voicecaller.game.machine.turn import Turn
from voicecaller.game.round import Win
from voicecaller.game.state import Mode
from voicecaller.game.talk import preferences
from voicecaller.rules import race
from voicecaller.rules.layouts import RACE

AUTOMATIC_SECONDS = 0.3


def mark(turn: Turn, ball: int) -> None:
    round_ = turn.round
    player, computer = race.covered(round_.hands, round_.called)
    turn.emit(Call(ball, len(round_.called), player, computer))
    if not turn.state.automatic:
        turn.say("call", Weight.CALL, ball=ball)
        sides = [side for side, hand in zip(race.SIDES, round_.hands, strict=True) if ball in hand]
        if sides:
            turn.say(f"race_{'_'.join(sides)}_marks", player=player, computer=computer)
    if outcome := race.outcome(round_.hands, round_.called):
        _finish(turn, outcome, player, computer)


def _finish(turn: Turn, outcome: race.Outcome, player: int, computer: int) -> None:
    state, round_ = turn.state, turn.round
    round_.wins = tuple(Win(name=side) for side in outcome.winners)
    round_.score = outcome.score
    stages.remember(turn)
    result = outcome.winners[0] if len(outcome.winners) == 1 else "draw"
    counts = {"player": player, "computer": computer, "calls": len(round_.called)}
    turn.announce(f"race_{result}", score=outcome.score, **counts)
    if outcome.score is not None and (state.best_score is None or outcome.score > state.best_score):
        state.best_score = outcome.score
        turn.announce("new_best")
    elif state.best_score is not None:
        turn.say("best_score", score=state.best_score)
    turn.emit(Closed(RACE.name, outcome.winners, False, result, outcome.score, state.best_score))
    stages.end_round(turn)
    programme.after_round(turn)


def automatic(turn: Turn) -> None:
    if turn.state.game is not RACE:
        preferences.change_pace(turn)
        return
    if not turn.state.in_round:
        stages.start(turn)
    turn.state.automatic = True
    turn.state.new_fault = False
    turn.set_modes(Mode.DRAWING)
    turn.say("automatic")
