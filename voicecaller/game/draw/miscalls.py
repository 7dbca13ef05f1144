"""Put a cage's record right, at any point of a round or after it."""

from dataclasses import replace

from voicecaller.game.claims import opening, readback
from voicecaller.game.draw import calling
from voicecaller.game.events import Corrected, Removed
from voicecaller.game.machine.outcomes import Next, Outcome
from voicecaller.game.machine.turn import Turn
from voicecaller.game.model import Balls
from voicecaller.game.state import Mode
from voicecaller.phrases.commands import Command, Intent

NOT_ENTERED = 0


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


def _entered(turn: Turn) -> Balls:
    """Between rounds, those of the last one. If there are none, the table is told."""
    round_ = turn.state.round
    if round_ and round_.cage and round_.called:
        return round_.called
    turn.say("nothing_called")
    return ()


def correction(turn: Turn) -> Next:
    state, command = turn.state, turn.command
    if not (called := _entered(turn)):
        return None
    wrong, numbers, asked = command.wrong, command.numbers, state.mode is Mode.REPLACING
    mended = [each.ball for each in turn.round.corrections[-1:]]
    if wrong is None and list(numbers) == mended == list(called[-1:]) and not asked:
        turn.say("already_corrected", ball=called[-1])
        return None
    turn.interrupt()
    if wrong is None and len(set(numbers)) > 1:
        wrong = numbers[0]
    if not asked:
        # The ball that came twice was never entered, so it has no entry to replace.
        state.entry = NOT_ENTERED if state.mode is Mode.RECONCILING else called[-1]
    new = bool(numbers) and wrong is None and numbers[0] not in called
    if new and state.entry == NOT_ENTERED:
        return calling.call(turn, ball) if (ball := ball_said(turn)) else None
    if not asked:
        turn.push(Mode.REPLACING)
    if new or (numbers and wrong is not None):
        return _replace(turn, wrong or state.entry)
    named = wrong or (numbers[0] if numbers else None)  # One on the record is the wrong one.
    state.entry = named if named in called else state.entry
    return Outcome.READY


def prompt_replacing(turn: Turn) -> None:
    entry = turn.state.entry
    if entry == NOT_ENTERED:
        turn.say("replacing_double")
    else:
        turn.say("replacing" if entry == turn.round.called[-1] else "replacing_earlier", ball=entry)


def replacement(turn: Turn) -> Next:
    if len(set(turn.command.numbers)) == 1:
        return _replace(turn, turn.state.entry)
    if not turn.round.claim:
        return Outcome.READY
    turn.pop()
    turn.obey(turn.command)
    return None


def _replace(turn: Turn, wrong: int) -> Next:
    called = turn.round.called
    if wrong not in (*called, NOT_ENTERED):
        turn.say("not_on_record", ball=wrong)
        return leave_unchanged(turn)
    turn.state.entry = wrong
    if not (ball := ball_said(turn)):
        return None
    if ball == wrong:
        return leave_unchanged(turn)
    if ball in called:
        turn.say("was_called", ball=ball, place=called.index(ball) + 1)
        return Outcome.READY
    if wrong == NOT_ENTERED:
        return calling.call(turn, ball)
    turn.emit(Corrected(wrong, ball))
    turn.announce("corrected" if turn.state.in_round else "corrected_late", wrong=wrong, ball=ball)
    turn.state.call_owed = False
    return _amend(turn, wrong, ball)


def leave_unchanged(turn: Turn) -> Next:
    turn.say("record_unchanged")
    return Outcome.DISMISSED


def ask_remove(turn: Turn) -> None:
    if not (called := _entered(turn)):
        return
    if (ball := (turn.command.numbers or called[-1:])[0]) in called:
        turn.state.entry = ball
        turn.ask_on_top(Mode.ASK_REMOVE)
    else:
        turn.say("not_on_record", ball=ball)


def prompt_remove(turn: Turn) -> None:
    turn.say("ask_remove", ball=turn.state.entry)


def remove(turn: Turn) -> Next:
    turn.emit(Removed(turn.state.entry))
    turn.announce("removed" if turn.state.in_round else "removed_late", ball=turn.state.entry)
    return _amend(turn, turn.state.entry, None)


def _amend(turn: Turn, wrong: int, ball: int | None) -> Next:
    state = turn.state
    turn.new_corrections.append(turn.round.amend(wrong, ball))
    if turn.round.remaining:
        state.modes = tuple(mode for mode in state.modes if mode is not Mode.EXHAUSTED)
    turn.pop_unreported()
    return Outcome.MENDED


def take_up(turn: Turn) -> Next:
    """Go back to what the correction interrupted."""
    if turn.state.in_round and turn.machine[turn.state.mode].hold == "claim":
        return Outcome.UNFINISHED if turn.round.claim else Outcome.SETTLED
    turn.report_hold()
    # After "uncover this, cover that", the next ball needs no prompt.
    replaced = turn.command.intent in (Intent.CORRECTION, Intent.NUMBERS)
    return None if replaced and turn.drawing else Outcome.GOING_ON


def correction_in_check(turn: Turn) -> Next:
    """It may be to the record or to what was read. If that cannot be told, ask."""
    command, called, read = turn.command, turn.round.called, turn.claim.read
    wrong, ball = command.wrong, command.numbers[0] if command.numbers else None
    if len(command.numbers) > 1 or ball in called or (wrong and wrong not in called):
        return opening.correction(turn)
    if wrong not in read and (wrong or ball in read or not (read or turn.claim.card)):
        return correction(turn)
    if not (wrong or ball is None or _as_a_ball(turn)):
        return opening.correction(turn)
    turn.state.pending = command
    turn.ask_on_top(Mode.ASK_RECORD)
    return None


def _as_a_ball(turn: Turn) -> bool:
    return any(token == "ball" or _is_letter(turn, token) for token in turn.command.tokens)


def remove_in_check(turn: Turn) -> Next:
    numbers, read = turn.command.numbers, turn.claim.read
    if read and not (numbers and numbers[0] in turn.round.called):
        return readback.remove(turn)
    ask_remove(turn)
    return None


def keep_on_record(turn: Turn) -> Next:
    """A ball that is to stay on the record was meant to go from the read-back, if it is there."""
    claim, ball = turn.round.claim, turn.state.entry
    if not (claim and ball in claim.read and turn.command.intent is Intent.NO):
        return leave_unchanged(turn)
    turn.pop()
    turn.command = Command(Intent.REMOVE, numbers=(ball,))
    return readback.remove(turn)


def correction_after_win(turn: Turn) -> Next:
    command = turn.command
    if command.wrong or (command.numbers and command.numbers[-1] not in turn.round.called):
        return correction(turn)
    return Mode.ASK_WITHDRAW


def number_after_correction(turn: Turn) -> Next:
    """ "Correction" was said alone after a verdict, and here is the ball."""
    if len(set(turn.command.numbers)) != 1:
        return opening.read_unasked(turn)
    turn.become(Mode.SHARING)
    return correction(turn)


def prompt_record(turn: Turn) -> None:
    pending = turn.state.pending
    assert pending
    if pending.numbers:
        wrong = pending.wrong or turn.round.called[-1]
        turn.say("ask_record_change", wrong=wrong, ball=pending.numbers[0])
    else:
        turn.say("ask_record")


def record_meant(turn: Turn) -> Next:
    _answer_record(turn)
    return correction(turn)


def reading_meant(turn: Turn) -> Next:
    _answer_record(turn)
    return opening.correction(turn)


def numbers_meant(turn: Turn) -> Next:
    """Numbers in place of an answer: the ball that "correction" was about, or more of the card."""
    command, pending = turn.command, turn.state.pending
    if pending and not pending.numbers and len(command.numbers) == 1:
        turn.pop_unreported()
        turn.command = replace(command, intent=Intent.CORRECTION)
        return correction_in_check(turn)
    turn.run(reading_meant)
    turn.obey(command)
    return None


def _answer_record(turn: Turn) -> None:
    assert turn.state.pending
    turn.command = turn.state.pending
    turn.pop_unreported()
