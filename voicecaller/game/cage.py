"""A person draws real balls. The caller is the tray, the voice and the judge."""

from voicecaller.game import drawing
from voicecaller.game.events import Corrected, Removed, Weight
from voicecaller.game.round import Correction
from voicecaller.game.state import Mode
from voicecaller.game.turn import Turn
from voicecaller.phrases.numbers import END, LETTER_TOKENS, readings

MOST_MISSING_NAMED = 15


def enter(turn: Turn) -> None:
    called = turn.round.called
    if turn.state.mode is not Mode.DRAWING:
        turn.prompt()
    elif (ball := _ball_said(turn)) is None:
        pass
    elif ball not in called:
        drawing.call(turn, ball)
    elif ball != called[-1]:
        _reconcile(turn, ball)


def _ball_said(turn: Turn) -> int | None:
    """The command's last ball, or None once the host has been told what is wrong with it."""
    game, ball, tokens = turn.state.game, turn.command.numbers[-1], turn.command.tokens
    while END in tokens:
        tokens = tokens[tokens.index(END) + 1 :]
    letter = tokens[0].upper() if tokens and tokens[0] in LETTER_TOKENS and game.lettered else None
    if ball not in game.balls:
        turn.say("no_such_ball", ball=ball, top=game.top)
    elif letter and letter != game.letter(ball):
        turn.say("wrong_letter", said=letter, ball=ball, letter=game.letter(ball))
    else:
        return ball
    return None


def _reconcile(turn: Turn, ball: int) -> None:
    turn.set_modes(Mode.DRAWING, Mode.RECONCILING)
    turn.announce("ball_twice", ball=ball, place=turn.round.called.index(ball) + 1)
    turn.prompt()


def correction(turn: Turn) -> None:
    if not turn.round.called:
        turn.say("nothing_called")
        return
    turn.interrupt()
    if turn.state.mode is not Mode.REPLACING:
        turn.push(Mode.REPLACING)
    if turn.command.numbers:
        _replace(turn, turn.command.numbers[0] if len(turn.command.numbers) > 1 else None)
    else:
        turn.prompt()


def replace_last(turn: Turn) -> None:
    if len(set(turn.command.numbers)) == 1:
        _replace(turn, None)
    else:
        turn.prompt()


def _replace(turn: Turn, wrong: int | None) -> None:
    round_ = turn.round
    wrong = round_.called[-1] if wrong is None else wrong
    if wrong not in round_.called:
        turn.say("not_on_record", ball=wrong)
        leave_unchanged(turn)
    elif (ball := _ball_said(turn)) is None:
        if wrong != round_.called[-1]:  # A lone ball said next would replace the wrong entry.
            leave_unchanged(turn)
    elif ball == wrong:
        leave_unchanged(turn)
    elif ball in round_.called:
        _reconcile(turn, ball)
    else:
        round_.called = tuple(ball if each == wrong else each for each in round_.called)
        round_.corrections += (Correction(wrong=wrong, ball=ball),)
        turn.emit(Corrected(wrong, ball))
        turn.announce("corrected", wrong=wrong, ball=ball)
        turn.state.call_owed = False
        turn.pop()
        if turn.state.mode is not Mode.DRAWING:
            turn.prompt()


def leave_unchanged(turn: Turn) -> None:
    turn.say("record_unchanged")
    drawing.dismiss(turn)


def ask_remove(turn: Turn) -> None:
    ball = turn.command.numbers[0]
    if ball not in turn.round.called:
        turn.say("not_on_record", ball=ball)
        return
    turn.state.removing = ball
    turn.push(Mode.ASK_REMOVE)
    turn.prompt()


def remove(turn: Turn) -> None:
    round_, ball = turn.round, turn.state.removing
    round_.called = tuple(each for each in round_.called if each != ball)
    round_.corrections += (Correction(wrong=ball, ball=None),)
    turn.emit(Removed(ball))
    turn.announce("removed", ball=ball)
    turn.set_modes(*(mode for mode in turn.state.modes[:-1] if mode is not Mode.EXHAUSTED))
    drawing.go_on(turn)


def begin_set_check(turn: Turn) -> None:
    turn.state.set_seen = ()
    turn.push(Mode.SET_CHECK)
    turn.prompt()


def check_balls(turn: Turn) -> None:
    state, game = turn.state, turn.state.game
    balls = readings(turn.command.tokens, game)[0].balls
    turn.say("set_echo", balls=balls)
    for ball in dict.fromkeys(balls):
        if ball not in game.balls:
            turn.say("no_such_ball", ball=ball, top=game.top)
        elif ball in state.set_seen:
            turn.say("set_twice", Weight.CALL, ball=ball)
        else:
            state.set_seen += (ball,)
    if len(state.set_seen) == game.top:
        end_set_check(turn)


def end_set_check(turn: Turn) -> None:
    missing = tuple(ball for ball in turn.state.game.balls if ball not in turn.state.set_seen)
    if not missing:
        turn.announce("set_complete")
    elif len(missing) > MOST_MISSING_NAMED:
        turn.say("set_many_missing", count=len(missing), balls=missing[:3])
    else:
        turn.say("set_missing", balls=missing)
    turn.pop()
    turn.prompt()
