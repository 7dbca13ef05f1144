"""Before a cage round: check that every ball is there once."""

from voicecaller.game.events import Weight
from voicecaller.game.machine.turn import Turn
from voicecaller.game.state import Mode

MOST_MISSING_NAMED = 15


def begin(turn: Turn) -> None:
    turn.state.set_seen = ()
    turn.ask_on_top(Mode.SET_CHECK)


def begin_again(turn: Turn) -> None:
    turn.state.set_seen = ()
    turn.prompt()


def prompt(turn: Turn) -> None:
    turn.say("set_check", count=turn.state.game.top - len(turn.state.set_seen))


def check_balls(turn: Turn) -> None:
    state, game = turn.state, turn.state.game
    balls = turn.command.numbers
    turn.say("set_echo", balls=balls)
    for ball in dict.fromkeys(balls):
        if ball not in game.balls:
            turn.say("no_such_ball", ball=ball, top=game.top)
        elif ball in state.set_seen:
            turn.say("set_twice", Weight.CALL, ball=ball)
        else:
            state.set_seen += (ball,)
    if len(state.set_seen) == game.top:
        end(turn)


def end(turn: Turn) -> None:
    missing = tuple(ball for ball in turn.state.game.balls if ball not in turn.state.set_seen)
    if not missing:
        turn.announce("set_complete")
    elif len(missing) > MOST_MISSING_NAMED:
        turn.say("set_many_missing", count=len(missing), balls=missing[:3])
    else:
        turn.say("set_missing", balls=missing)
    turn.pop()
    turn.prompt()
