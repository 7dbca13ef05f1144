"""Check a card that the caller does not know, from the numbers that the claimant reads."""

from voicecaller.game import verdicts
from voicecaller.game.choice import Tokens, choose, numerals, split_lines
from voicecaller.game.round import LONGEST_ECHO, Balls, Claim, Win
from voicecaller.game.state import Mode
from voicecaller.game.turn import Turn
from voicecaller.phrases.numbers import END, FREE, single_ball

FAILURES_BEFORE_HELP = 2
READING_ON = "(reading on)"  # The grammar's name for a correction with more numbers after it.
MOST_TOKENS = 240  # Twice what a whole card takes, with letters and digit by digit.


def review(turn: Turn) -> None:
    """Work out what has been read, and take the next step: read on, ask, or decide."""
    round_, claim, part = turn.round, turn.claim, turn.round.part
    first_of_two = round_.pattern.lines == 2 and not claim.first_line
    if first_of_two and not claim.later_tokens:
        claim.tokens, claim.later_tokens = split_lines(claim.tokens, part)
    choice = choose(claim.tokens, part, claim.rejected)
    claim.balls, claim.free = choice.balls, choice.free
    complete = part.complete(claim.balls, claim.free)
    read = tuple(dict.fromkeys(claim.first_line + claim.balls))
    uncalled = tuple(ball for ball in read if ball not in round_.called)
    unconfirmed = tuple(ball for ball in uncalled if ball not in claim.admitted)

    if choice.ask:
        _ask(turn, Mode.ASK_READING, choice.ask)
    elif not part.fits(claim.balls, claim.free) and not (uncalled and _full(turn)):
        turn.ask(Mode.ASK_IMPOSSIBLE)
    elif not (complete or _full(turn)):
        turn.ask(Mode.READING)
    elif part.needs_free(claim.balls) and not claim.free:
        turn.ask(Mode.ASK_FREE)
    elif unconfirmed:
        _ask(turn, Mode.ASK_UNCALLED, unconfirmed[:1])
    elif uncalled:
        verdicts.refuse(turn, "refused_uncalled", uncalled, read)
    elif claim.unsure or choice.strained:
        _ask(turn, Mode.ASK_READING, claim.balls)
    elif first_of_two:
        turn.say("first_line_good", balls=claim.balls)
        _begin_second_line(turn, claim.later_tokens)
    else:
        echo = (*claim.echo, FREE) if claim.free and round_.pattern.lines else claim.echo
        key = "good" if len(echo) <= LONGEST_ECHO else "good_whole_card"
        verdicts.accept(turn, Win(name=claim.name, numbers=read), key, balls=echo)


def _ask(turn: Turn, mode: Mode, balls: Balls) -> None:
    turn.claim.asked = balls
    turn.ask(mode)


def _full(turn: Turn) -> bool:
    """Whether as many numbers were read as the part can hold, be they legal or not."""
    claim = turn.claim
    return len(claim.balls) >= max(turn.round.part.sizes((), claim.free), default=0)


def _begin_second_line(turn: Turn, tokens: Tokens) -> None:
    claim = turn.claim
    claim.first_line, claim.later_tokens = claim.balls, ()
    claim.unsure |= bool(tokens) and turn.command.doubtful
    _set_tokens(claim, tokens)
    review(turn)


def _set_tokens(claim: Claim, tokens: Tokens) -> None:
    claim.tokens, claim.rejected, claim.echo_from = tokens, (), 0


def hear_numbers(turn: Turn) -> None:
    claim, command, mode = turn.claim, turn.command, turn.state.mode
    claim.card = None
    if claim.singly and (reading := single_ball(command.tokens, turn.round.game)):
        if mode is Mode.ASK_UNCALLED:
            _take_out(turn, claim.asked[0])
        _ask(turn, Mode.ASK_NUMBER, reading.balls[:1])
        return
    part = turn.round.part
    fresh = choose(command.tokens, part)
    if mode is Mode.ASK_UNCALLED:
        if len(fresh.balls) == 1:
            _replace(turn, claim.asked[0], fresh.balls[0])
            return
        first_of_two = turn.round.pattern.lines == 2 and not claim.first_line
        if first_of_two and part.complete(claim.balls) and len({*fresh.balls} & {*claim.balls}) < 2:
            _begin_second_line(turn, command.tokens)
            return
    joined = (*claim.tokens, END, *command.tokens) if claim.tokens else command.tokens
    echo_from = len(claim.balls)
    if claim.tokens and (part.complete(fresh.balls) or len(joined) > MOST_TOKENS):
        together = choose(joined[:MOST_TOKENS], part)
        if len(joined) > MOST_TOKENS or not part.fits(together.balls, together.free):
            if mode is Mode.ASK_FREE and turn.round.pattern.lines == 2 and not claim.first_line:
                claim.later_tokens = command.tokens
                turn.prompt()
                return
            joined, echo_from, claim.unsure = command.tokens, 0, False  # It is being read afresh.
    _set_tokens(claim, joined)
    claim.echo_from = echo_from
    claim.unsure |= command.doubtful
    review(turn)


def correction(turn: Turn) -> None:
    claim, numbers = turn.claim, turn.command.numbers
    reading_on = turn.command.name == READING_ON
    if reading_on:
        numbers = ()
    if turn.state.mode is Mode.ASK_NUMBER and len(numbers) < 2:
        number_denied(turn)
        return
    doubted = claim.asked if turn.state.mode is Mode.ASK_UNCALLED else ()
    read = claim.first_line + claim.balls
    wrong = numbers[:1] if len(numbers) > 1 else doubted or read[-1:]
    if reading_on:
        if wrong:
            _take_out(turn, wrong[0])
        turn.set_modes(*turn.state.modes[:-1], Mode.READING)
        hear_numbers(turn)
    elif not wrong:
        turn.say("nothing_read")
        turn.ask(Mode.READING)
    elif wrong[0] not in read:
        turn.say("not_read", ball=wrong[0])
        turn.prompt()
    elif numbers:
        _replace(turn, wrong[0], numbers[-1])
    else:
        _ask_again_for(turn, wrong[0])


def echo_denied(turn: Turn) -> None:
    if turn.command.numbers:
        correction(turn)
    else:
        turn.say("how_to_mend")


def _take_out(turn: Turn, ball: int) -> None:
    """Settle the reading without this ball. If it is in the first line, that is open again."""
    claim, part = turn.claim, turn.round.part
    claim.unsure |= choose(claim.tokens, part).strained
    if ball not in claim.balls:
        first, second = claim.first_line, claim.balls
        claim.later_tokens = numerals(second, claim.free)
        claim.first_line, claim.balls, claim.free = (), first, len(first) == 4
    claim.balls = tuple(each for each in claim.balls if each != ball)
    _set_tokens(claim, numerals(claim.balls, claim.free))
    claim.echo_from = len(claim.balls)


def _replace(turn: Turn, wrong: int, right: int) -> None:
    claim = turn.claim
    if wrong == right:
        turn.say("same_number", ball=wrong)
        _failed(turn)
        review(turn)
        return
    _take_out(turn, wrong)
    claim.tokens += numerals([right])
    claim.unsure |= turn.command.doubtful
    review(turn)


def _ask_again_for(turn: Turn, ball: int) -> None:
    _take_out(turn, ball)
    turn.set_modes(*turn.state.modes[:-1], Mode.READING)
    turn.say("say_again", ball=ball)
    _failed(turn)


def _failed(turn: Turn) -> None:
    claim = turn.claim
    claim.failures += 1
    if claim.failures % FAILURES_BEFORE_HELP == 0:
        last_resort = claim.singly or claim.failures > FAILURES_BEFORE_HELP
        turn.say("suggest_ruling" if last_resort else "suggest_singly")


def not_understood(turn: Turn) -> None:
    turn.say("not_caught")
    _failed(turn)


def _clear(turn: Turn) -> None:
    kept = turn.claim.model_dump(include={"name", "singly", "failures", "others_waiting"})
    turn.round.claim = Claim.model_validate(kept)


def start_again(turn: Turn) -> None:
    _clear(turn)
    turn.say("starting_again")
    _failed(turn)
    turn.ask(Mode.READING)


def one_at_a_time(turn: Turn) -> None:
    _clear(turn)
    turn.claim.singly, turn.claim.failures = True, 0
    turn.ask(Mode.READING)


def number_confirmed(turn: Turn) -> None:
    claim = turn.claim
    _set_tokens(claim, numerals(claim.balls + claim.asked, claim.free))
    claim.admitted += claim.asked
    claim.echo_from = len(claim.balls)
    review(turn)


def number_denied(turn: Turn) -> None:
    if turn.command.numbers:
        _ask(turn, Mode.ASK_NUMBER, turn.command.numbers[-1:])
        return
    turn.set_modes(*turn.state.modes[:-1], Mode.READING)
    turn.say("say_again", ball=turn.claim.asked[0])
    _failed(turn)


def reading_confirmed(turn: Turn) -> None:
    claim = turn.claim
    _set_tokens(claim, numerals(claim.asked, FREE in claim.tokens))
    claim.admitted += claim.asked
    claim.unsure = False
    review(turn)


def reading_denied(turn: Turn) -> None:
    claim = turn.claim
    claim.rejected += (claim.asked,)
    other = choose(claim.tokens, turn.round.part, claim.rejected)
    if other.ask or (other.balls and claim.asked != claim.balls):
        review(turn)
    else:
        read_part_again(turn)


def read_part_again(turn: Turn) -> None:
    """Drop the latest breath. What came before it was echoed, and nobody objected."""
    claim = turn.claim
    kept = claim.balls[: claim.echo_from]
    if not (turn.state.mode is Mode.ASK_IMPOSSIBLE and turn.round.part.fits(kept)):
        kept, claim.unsure = (), False
    claim.balls, claim.free, claim.later_tokens = kept, False, ()
    _set_tokens(claim, numerals(kept))
    turn.say("misheard")
    _failed(turn)
    turn.ask(Mode.READING)


def free_confirmed(turn: Turn) -> None:
    turn.claim.tokens += (FREE,)
    review(turn)


def free_denied(turn: Turn) -> None:
    if turn.command.numbers:
        hear_numbers(turn)
    elif len(turn.round.part.sizes(turn.claim.balls)) > 1:
        turn.ask(Mode.READING)
    else:
        turn.say("must_cross_free")
        read_part_again(turn)


def uncalled_confirmed(turn: Turn) -> None:
    claim = turn.claim
    if turn.command.numbers not in ((), claim.asked):
        uncalled_denied(turn)
        return
    claim.admitted += claim.asked
    review(turn)


def uncalled_denied(turn: Turn) -> None:
    if turn.command.numbers:
        _replace(turn, turn.claim.asked[0], turn.command.numbers[0])
    else:
        _ask_again_for(turn, turn.claim.asked[0])


def impossible_confirmed(turn: Turn) -> None:
    claim = turn.claim
    read = tuple(dict.fromkeys(claim.first_line + claim.balls))
    uncalled = tuple(ball for ball in read if ball not in turn.round.called)
    verdicts.refuse(turn, "refused_uncalled" if uncalled else "refused_shape", uncalled, read)
