"""A person draws real balls. The caller is the tray, the voice and the judge."""

from voicecaller.game import claiming, drawing
from voicecaller.game.events import Corrected, Removed
from voicecaller.game.round import Correction
from voicecaller.game.state import Mode
from voicecaller.game.turn import Turn
from voicecaller.phrases.numbers import END, LETTER_TOKENS


def enter(turn: Turn) -> None:
    called = turn.round.called
    if turn.state.mode is not Mode.DRAWING:
        turn.say("not_entered")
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
    state, called, numbers = turn.state, turn.round.called, turn.command.numbers
    if not called:
        turn.say("nothing_called")
        return
    turn.interrupt()
    if state.mode is Mode.RECONCILING and len(numbers) == 1 and numbers[0] not in called:
        # What is being corrected is the ball that came twice, and that was never entered.
        turn.set_modes(Mode.DRAWING)
        enter(turn)
        return
    if state.mode is not Mode.REPLACING:
        state.entry = called[-1]
        turn.push(Mode.REPLACING)
    if len(numbers) > 1:
        _replace(turn, numbers[0])
    elif numbers and numbers[0] not in called:
        _replace(turn, state.entry)
    else:
        state.entry = numbers[0] if numbers else state.entry  # One on the record is the wrong one.
        turn.prompt()


def replacement(turn: Turn) -> None:
    if len(set(turn.command.numbers)) == 1:
        _replace(turn, turn.state.entry)
    else:
        turn.prompt()


def _replace(turn: Turn, wrong: int) -> None:
    called = turn.round.called
    if wrong not in called:
        turn.say("not_on_record", ball=wrong)
        leave_unchanged(turn)
        return
    turn.state.entry = wrong
    if (ball := _ball_said(turn)) == wrong:
        leave_unchanged(turn)
    elif ball in called:
        turn.say("was_called", ball=ball, place=called.index(ball) + 1)
        turn.prompt()
    elif ball:
        _amend(turn, wrong, ball)
        turn.state.call_owed = False
        turn.pop()
        if turn.state.mode is not Mode.DRAWING:
            turn.prompt()


def _amend(turn: Turn, wrong: int, ball: int) -> None:
    round_ = turn.round
    round_.called = tuple(ball if each == wrong else each for each in round_.called)
    round_.corrections += (Correction(wrong=wrong, ball=ball),)
    turn.emit(Corrected(wrong, ball))
    turn.announce("corrected", wrong=wrong, ball=ball)


def names_an_entry(turn: Turn) -> bool:
    """Whether a correction during a check is to the record, and not to what was read."""
    round_, numbers = turn.round, turn.command.numbers
    read = round_.claim.first_line + round_.claim.balls if round_.claim else ()
    named = len(numbers) == 2 and END in turn.command.tokens
    return round_.cage and named and numbers[0] in set(round_.called) - set(read)


def correct_during_check(turn: Turn) -> None:
    """A check is when a miscall comes to light. No win may rest on the wrong ball."""
    round_, wrong = turn.round, turn.command.numbers[0]
    ball = _ball_said(turn)
    if ball is None or ball in round_.called:
        turn.say("record_unchanged")
        turn.prompt()
        return
    _amend(turn, wrong, ball)
    sound = tuple(w for w in round_.wins if w.ruling or (w.numbers and wrong not in w.numbers))
    if sound != round_.wins:
        round_.wins = sound
        turn.announce("win_undone")
    if round_.claim:
        claiming.continue_claim(turn)
    elif round_.wins:
        turn.ask(Mode.SHARING)
    else:
        drawing.dismiss(turn)


def leave_unchanged(turn: Turn) -> None:
    turn.say("record_unchanged")
    drawing.dismiss(turn)


def ask_remove(turn: Turn) -> None:
    ball = turn.command.numbers[0]
    if ball not in turn.round.called:
        turn.say("not_on_record", ball=ball)
        return
    turn.state.entry = ball
    turn.push(Mode.ASK_REMOVE)
    turn.prompt()


def remove(turn: Turn) -> None:
    round_, ball = turn.round, turn.state.entry
    round_.called = tuple(each for each in round_.called if each != ball)
    round_.corrections += (Correction(wrong=ball, ball=None),)
    turn.emit(Removed(ball))
    turn.announce("removed", ball=ball)
    turn.set_modes(*(mode for mode in turn.state.modes[:-1] if mode is not Mode.EXHAUSTED))
    drawing.go_on(turn)
