"""Put a cage's record right, at any point of a round. No win may rest on a wrong ball."""

from dataclasses import replace

from voicecaller.game.cards import watching
from voicecaller.game.claims import opening, readback, sharing
from voicecaller.game.draw import calling, stages
from voicecaller.game.events import Corrected, Removed
from voicecaller.game.machine.turn import Turn
from voicecaller.game.round import Correction, Win
from voicecaller.game.state import Mode
from voicecaller.phrases.commands import Command, Intent
from voicecaller.rules.claims import standing


def ball_said(turn: Turn) -> int | None:
    """The command's last ball, or None once the host has been told what is wrong with it."""
    game, ball = turn.state.game, turn.command.numbers[-1]
    letters = [token.upper() for token in turn.command.tokens if _is_letter(turn, token)]
    if ball not in game.balls:
        turn.say("no_such_ball", ball=ball, top=game.top)
    elif letters and game.letter(ball) not in letters:
        turn.say("wrong_letter", said=letters[0], ball=ball, letter=game.letter(ball))
    else:
        return ball
    return None


def _is_letter(turn: Turn, token: str) -> bool:
    """An O after a digit is a zero."""
    zero = token == "o" and turn.command.tokens[0] != token
    return len(token) == 1 and token.upper() in turn.state.game.letters and not zero


def correction(turn: Turn) -> None:
    state, called, command = turn.state, turn.round.called, turn.command
    if not called:
        turn.say("nothing_called")
        return
    wrong, numbers = command.wrong, command.numbers
    mended = [each.ball for each in turn.round.corrections[-1:]]
    if (
        wrong is None
        and list(numbers) == mended == list(called[-1:])
        and state.mode is not Mode.REPLACING
    ):
        turn.say("already_corrected", ball=called[-1])
        return
    turn.interrupt()
    if wrong is None and len(set(numbers)) > 1:
        wrong = numbers[0]
    new = bool(numbers) and wrong is None and numbers[0] not in called
    if state.mode is Mode.RECONCILING and new and (ball := ball_said(turn)):
        # What is being corrected is the ball that came twice, and that was never entered.
        calling.call(turn, ball)
        return
    if state.mode is not Mode.REPLACING:
        state.entry = called[-1]
        turn.push(Mode.REPLACING)
    if numbers and (wrong is not None or new):
        _replace(turn, wrong or state.entry)
    else:
        named = wrong or (numbers[0] if numbers else None)  # One on the record is the wrong one.
        state.entry = named if named in called else state.entry
        turn.prompt()


def prompt_replacing(turn: Turn) -> None:
    last = turn.state.entry == turn.round.called[-1]
    turn.say("replacing" if last else "replacing_earlier", ball=turn.state.entry)


def replacement(turn: Turn) -> None:
    if len(set(turn.command.numbers)) == 1:
        _replace(turn, turn.state.entry)
    elif turn.round.claim:
        turn.pop()
        turn.obey(turn.command)
    else:
        turn.prompt()


def _replace(turn: Turn, wrong: int) -> None:
    called = turn.round.called
    if wrong not in called:
        turn.say("not_on_record", ball=wrong)
        leave_unchanged(turn)
        return
    turn.state.entry = wrong
    if (ball := ball_said(turn)) == wrong:
        leave_unchanged(turn)
    elif ball in called:
        turn.say("was_called", ball=ball, place=called.index(ball) + 1)
        turn.prompt()
    elif ball:
        turn.emit(Corrected(wrong, ball))
        turn.announce("corrected", wrong=wrong, ball=ball)
        turn.state.call_owed = False
        _amend(turn, wrong, ball)


def leave_unchanged(turn: Turn) -> None:
    turn.say("record_unchanged")
    stages.dismiss(turn)


def ask_remove(turn: Turn) -> None:
    called, numbers = turn.round.called, turn.command.numbers
    if not called:
        turn.say("nothing_called")
    elif (ball := numbers[0] if numbers else called[-1]) not in called:
        turn.say("not_on_record", ball=ball)
    else:
        turn.state.entry = ball
        turn.ask_on_top(Mode.ASK_REMOVE)


def prompt_remove(turn: Turn) -> None:
    turn.say("ask_remove", ball=turn.state.entry)


def remove(turn: Turn) -> None:
    turn.emit(Removed(turn.state.entry))
    turn.announce("removed", ball=turn.state.entry)
    _amend(turn, turn.state.entry, None)


def _amend(turn: Turn, wrong: int, ball: int | None) -> None:
    """Change the record, end the open question, and take up what lay under it."""
    state, round_ = turn.state, turn.round
    round_.called = tuple(filter(None, (ball if each == wrong else each for each in round_.called)))
    round_.corrections += (Correction(wrong=wrong, ball=ball),)
    had_wins = len(round_.wins)
    round_.wins = tuple(filter(None, (_still_sound(turn, win, wrong) for win in round_.wins)))
    if len(round_.wins) < had_wins:
        state.names_asked = 0
        turn.announce("win_undone")
    if any(wrong in win.numbers for result in round_.results for win in result.wins):
        turn.say("closed_win_stands")
    if round_.remaining:
        state.modes = tuple(mode for mode in state.modes if mode is not Mode.EXHAUSTED)
    if round_.claim:
        turn.pop_unreported()
        opening.continue_claim(turn)
    elif had_wins:
        turn.pop_unreported()
        sharing.after_check(turn)
    elif ball is None:
        stages.dismiss(turn)
    else:
        turn.pop()
        if not watching.spot(turn) and not turn.drawing:
            turn.prompt()


def _still_sound(turn: Turn, win: Win, wrong: int) -> Win | None:
    round_ = turn.round
    if win.ruling and wrong not in win.numbers:
        return win
    if card := round_.deck.card(win.card):
        found = standing(card, round_.pattern, round_.called)
        return None if found.missing else win.model_copy(update={"numbers": found.numbers})
    # A win with no numbers was decided by the balls that remained, and those have changed.
    return win if win.numbers and wrong not in win.numbers else None


def correction_in_check(turn: Turn) -> None:
    """It may be to the record or to what was read. If that cannot be told, ask."""
    command, called, read = turn.command, turn.round.called, turn.claim.read
    wrong, ball = command.wrong, command.numbers[0] if command.numbers else None
    if len(command.numbers) > 1 or ball in called or (wrong and wrong not in called):
        opening.correction(turn)
    elif wrong not in read and (wrong or ball in read or not (read or turn.claim.card)):
        correction(turn)
    elif wrong or ball is None or _as_a_ball(turn):
        _ask_record(turn)
    else:
        opening.correction(turn)


def _as_a_ball(turn: Turn) -> bool:
    return any(token == "ball" or _is_letter(turn, token) for token in turn.command.tokens)


def remove_in_check(turn: Turn) -> None:
    numbers, read = turn.command.numbers, turn.claim.read
    if read and not (numbers and numbers[0] in turn.round.called):
        readback.remove(turn)
    else:
        ask_remove(turn)


def keep_on_record(turn: Turn) -> None:
    """A ball that is to stay on the record was meant to go from the read-back, if it is there."""
    claim, ball = turn.round.claim, turn.state.entry
    if claim and ball in claim.read and turn.command.intent is Intent.NO:
        turn.pop()
        turn.command = Command(Intent.REMOVE, numbers=(ball,))
        readback.remove(turn)
    else:
        leave_unchanged(turn)


def correction_after_win(turn: Turn) -> None:
    command = turn.command
    if command.wrong or (command.numbers and command.numbers[-1] not in turn.round.called):
        correction(turn)
    else:
        sharing.ask_withdraw(turn)


def number_after_correction(turn: Turn) -> None:
    """ "Correction" was said alone after a verdict, and here is the ball."""
    if len(set(turn.command.numbers)) == 1:
        turn.become(Mode.SHARING)
        correction(turn)
    else:
        opening.read_unasked(turn)


def _ask_record(turn: Turn) -> None:
    turn.state.pending = turn.command
    turn.ask_on_top(Mode.ASK_RECORD)


def prompt_record(turn: Turn) -> None:
    pending = turn.state.pending
    assert pending
    if pending.numbers:
        wrong = pending.wrong or turn.round.called[-1]
        turn.say("ask_record_change", wrong=wrong, ball=pending.numbers[0])
    else:
        turn.say("ask_record")


def record_meant(turn: Turn) -> None:
    _answer_record(turn)
    correction(turn)


def reading_meant(turn: Turn) -> None:
    _answer_record(turn)
    opening.correction(turn)


def numbers_meant(turn: Turn) -> None:
    """Numbers in place of an answer: the ball that "correction" was about, or more of the card."""
    command, pending = turn.command, turn.state.pending
    if pending and not pending.numbers and len(command.numbers) == 1:
        turn.pop_unreported()
        turn.command = replace(command, intent=Intent.CORRECTION)
        correction_in_check(turn)
    else:
        reading_meant(turn)
        turn.obey(command)


def _answer_record(turn: Turn) -> None:
    assert turn.state.pending
    turn.command = turn.state.pending
    turn.pop_unreported()
