"""Answer questions about the balls that have been called."""

from itertools import groupby

from voicecaller.game.machine.turn import Turn
from voicecaller.game.model import Balls

RECENT = 5
MOST_ASKED = 5
BALLS_IN_A_BREATH = 5


def _called(turn: Turn) -> Balls:
    """Between rounds, those of the last one. If there are none, the table is told."""
    round_ = turn.state.round
    if round_ and round_.called and round_.game is turn.state.game:
        return round_.called
    turn.say("nothing_called")
    return ()


def recent(turn: Turn) -> None:
    if called := _called(turn):
        balls = called[-(turn.command.count or RECENT) :]
        turn.say("recent" if len(balls) > 1 else "last_call", balls=balls, ball=balls[-1])


def previous(turn: Turn) -> None:
    """Each time it is asked, it goes one further back."""
    if called := _called(turn):
        back = turn.state.looked_back + 1
        if back < len(called):
            turn.state.looked_back = back
            turn.say("previous", ball=called[-back - 1], after=called[-back])
        else:
            turn.say("first_call", ball=called[0])


def was_called(turn: Turn) -> None:
    for ball in dict.fromkeys(turn.command.all_numbers[:MOST_ASKED]):
        say_whether_called(turn, ball)


def say_whether_called(turn: Turn, ball: int) -> None:
    round_, game = turn.state.round, turn.state.game
    if round_ and ball in round_.called:
        key = "was_last_call" if ball == round_.called[-1] else "was_called"
        turn.say(key, ball=ball, place=round_.called.index(ball) + 1)
    elif ball in game.balls:
        turn.say("not_called", ball=ball)
    else:
        turn.say("no_such_ball", ball=ball, top=game.top)


def read_record(turn: Turn) -> None:
    if not (called := _called(turn)):
        return
    game, balls = turn.state.game, sorted(called)
    asked = (turn.command.letter or "").upper()
    one_column = bool(asked) and asked in game.letters
    if not one_column:
        turn.say("record", count=len(called))
    for letter in asked if one_column else game.letters:
        column = tuple(ball for ball in balls if game.letter(ball) == letter)
        turn.say("column" if column else "column_empty", letter=letter, numbers=column)
    if not game.lettered:
        for _, decade in groupby(balls, lambda ball: ball // 10):
            turn.say("numbers", numbers=tuple(decade))
    if not one_column:
        turn.say("record_end")


def read_in_order(turn: Turn) -> None:
    if called := _called(turn):
        turn.say("record_in_order", count=len(called))
        for start in range(0, len(called), BALLS_IN_A_BREATH):
            turn.say("balls", balls=called[start : start + BALLS_IN_A_BREATH])
        turn.say("record_end")
