"""Check a card that the caller does not know, from the numbers that the claimant reads."""

from voicecaller.game.claims import verdicts
from voicecaller.game.claims.choice import choose, split_lines
from voicecaller.game.dictation.editing import Dictation, easily_confused
from voicecaller.game.dictation.sheet import LONGEST_ECHO, Sheet, numerals
from voicecaller.game.machine.outcomes import Next, Outcome
from voicecaller.game.machine.turn import Turn
from voicecaller.game.model import Balls, Tokens
from voicecaller.game.round import Claim, Win
from voicecaller.game.state import Mode, State
from voicecaller.phrases.commands import Command, Intent
from voicecaller.phrases.numbers import END, FREE, single_ball

FAILURES_BEFORE_HELP = 2
MOST_TOKENS = 240  # Twice what a whole card takes, with letters and digit by digit.


class ReadBack(Dictation):
    @property
    def sheet(self) -> Sheet:
        return self.turn.claim.sheet

    @property
    def read(self) -> Balls:
        return self.turn.claim.first_line + self.sheet.balls

    @property
    def in_question(self) -> int | None:
        return self.sheet.asked[0] if self.turn.state.mode is Mode.ASK_UNCALLED else None

    def hear(self) -> Next:
        return Outcome.NUMBERS_READ

    def review(self) -> Next:
        return Outcome.READING_CHANGED

    def await_numbers(self) -> None:
        self.turn.become(Mode.READING)

    def take_out(self, ball: int) -> None:
        self._open_line_of(ball)
        super().take_out(ball)

    def put(self, wrong: int, right: int) -> None:
        self.take_out(wrong)
        self.sheet.settle((*self.sheet.balls, right), len(self.sheet.balls))

    def stumbled(self) -> None:
        claim = self.turn.claim
        claim.failures += 1
        if claim.failures % FAILURES_BEFORE_HELP == 0:
            last_resort = claim.singly or claim.failures > FAILURES_BEFORE_HELP
            self.turn.say("suggest_ruling" if last_resort else "suggest_singly")

    def _open_line_of(self, ball: int) -> None:
        """If the ball is in the first of two lines, that line is being read again."""
        claim, sheet, pattern = self.turn.claim, self.sheet, self.turn.round.pattern
        sheet.unsure |= choose(sheet.tokens, self.turn.round.part).strained
        if ball not in sheet.balls:
            claim.later_tokens = numerals(sheet.balls, sheet.free)
            sheet.balls, claim.first_line = claim.first_line, ()
            sheet.free = (
                bool(pattern.layout.free_squares) and len(sheet.balls) < pattern.layout.rows
            )


def numbers_meant(state: State, command: Command) -> Balls:
    """A read-back's words are taken as a card allows, which may not be their likeliest reading."""
    in_words = not all(map(str.isdigit, command.tokens))
    reading = state.in_round and state.round and state.round.claim
    if state.round and reading and command.intent is Intent.NUMBERS and in_words:
        return choose(command.tokens, state.round.part).balls
    return command.all_numbers


def review(turn: Turn) -> Next:
    """Work out what has been read, and take the next step: read on, ask, or decide."""
    round_, claim, sheet, part = turn.round, turn.claim, turn.claim.sheet, turn.round.part
    first_of_two = round_.pattern.lines == 2 and not claim.first_line
    if first_of_two and not claim.later_tokens:
        sheet.tokens, claim.later_tokens = split_lines(sheet.tokens, part)
    choice = choose(sheet.tokens, part, sheet.rejected, sheet.unsure)
    sheet.balls, sheet.free = choice.balls, choice.free and bool(round_.game.free_squares)
    complete = part.complete(sheet.balls, sheet.free)
    uncalled = _uncalled(turn)
    unconfirmed = tuple(ball for ball in uncalled if ball not in claim.admitted)

    if choice.ask:
        return _ask(turn, Mode.ASK_READING, choice.ask)
    if not part.fits(sheet.balls, sheet.free) and not (uncalled and _full(turn)):
        return Mode.ASK_IMPOSSIBLE
    if not (complete or _full(turn)):
        return Mode.READING
    if part.needs_free(sheet.balls) and not sheet.free:
        return Mode.ASK_FREE
    if unconfirmed:
        return _ask(turn, Mode.ASK_UNCALLED, unconfirmed[:1])
    if uncalled:
        return verdicts.refuse(turn, "refused_uncalled", uncalled, claim.read)
    if sheet.unsure or choice.strained:
        return _ask(turn, Mode.ASK_READING, sheet.balls)
    if first_of_two:
        turn.say("first_line_good", balls=sheet.balls)
        return _begin_second_line(turn, claim.later_tokens)
    key = "good" if len(echo := _echo(turn)) <= LONGEST_ECHO else "good_whole_card"
    return verdicts.accept(turn, Win(name=claim.name, numbers=claim.read), key, balls=echo)


def _uncalled(turn: Turn) -> Balls:
    return tuple(ball for ball in turn.claim.read if ball not in turn.round.called)


def _echo(turn: Turn) -> tuple[int | str, ...]:
    sheet = turn.claim.sheet
    return (*sheet.echo, FREE) if sheet.free and turn.round.pattern.lines else sheet.echo


def _ask(turn: Turn, mode: Mode, balls: Balls) -> Mode:
    turn.claim.sheet.asked = balls
    return mode


def _full(turn: Turn) -> bool:
    """Whether as many numbers were read as the part can hold, be they legal or not."""
    sheet = turn.claim.sheet
    return len(sheet.balls) >= max(turn.round.part.sizes((), sheet.free), default=0)


def _begin_second_line(turn: Turn, tokens: Tokens) -> Next:
    claim = turn.claim
    claim.first_line, claim.later_tokens = claim.sheet.balls, ()
    claim.sheet.unsure |= bool(tokens) and turn.command.doubtful
    claim.sheet.rewrite(tokens)
    return Outcome.READING_CHANGED


def prompt(turn: Turn) -> None:
    round_, claim, sheet = turn.round, turn.claim, turn.claim.sheet
    pattern = round_.pattern
    if heard := _echo(turn):
        missing = max(round_.part.sizes(sheet.balls, sheet.free), default=0) - len(sheet.balls)
        turn.say("read_on", heard=heard, missing=missing)
    elif claim.first_line:
        turn.say("read_second_line")
    elif claim.singly:
        turn.say("read_one")
    elif len(round_.cards.cards) > len(round_.cards.hosts):
        by_name = not claim.name and any(c.player and not c.hosts for c in round_.cards.cards)
        turn.say("read_or_name" if by_name else "read_or_card")
    elif pattern.whole_card:
        turn.say("read_whole_by_rows" if round_.game.numbers_per_row else "read_whole_by_columns")
    else:
        key = ("read_pattern", "read_line", "read_first_line")[pattern.lines]
        turn.say(key, size=pattern.fewest_balls)


def prompt_impossible(turn: Turn) -> None:
    pattern = turn.round.pattern
    if turn.claim.first_line:
        key = "ask_impossible_second"
    else:
        key = "ask_impossible_line" if pattern.lines else "ask_impossible"
    turn.say(key, balls=turn.claim.sheet.balls, title=pattern.title)


def prompt_about_numbers(turn: Turn) -> None:
    sheet, mode = turn.claim.sheet, turn.state.mode
    balls = sheet.balls if mode is Mode.ASK_FREE else sheet.asked
    turn.say(mode.value, balls=balls, ball=balls[0])


def hear_numbers(turn: Turn) -> Next:
    claim, sheet, command, mode = turn.claim, turn.claim.sheet, turn.command, turn.state.mode
    claim.card = None
    if claim.singly and (reading := single_ball(command.tokens, turn.round.game)):
        if mode is Mode.ASK_UNCALLED:
            ReadBack(turn).take_out(sheet.asked[0])
        return _ask(turn, Mode.ASK_NUMBER, reading.balls[:1])
    part = turn.round.part
    first_of_two = turn.round.pattern.lines == 2 and not claim.first_line
    fresh = choose(command.tokens, part)
    if mode is Mode.ASK_UNCALLED:
        if len(fresh.balls) == 1:
            (asked,), (ball,), column = sheet.asked, fresh.balls, turn.round.game.column_of
            # One that is unlike the doubted number may be only the end of the same breath.
            alike = column(ball) == column(asked) or ball == easily_confused(asked)
            sheet.unsure |= turn.by_ear and not alike
            return ReadBack(turn).replace(asked, ball)
        if first_of_two and part.complete(sheet.balls) and len({*fresh.balls} & {*sheet.balls}) < 2:
            return _begin_second_line(turn, command.tokens)
    joined = (*sheet.tokens, END, *command.tokens) if sheet.tokens else command.tokens
    echo_from = len(sheet.balls)
    if sheet.tokens and (part.complete(fresh.balls) or len(joined) > MOST_TOKENS):
        together = choose(joined[:MOST_TOKENS], part)
        if len(joined) > MOST_TOKENS or not part.fits(together.balls, together.free):
            if mode is Mode.ASK_FREE and first_of_two:
                claim.later_tokens = command.tokens
                return Outcome.READY
            joined, echo_from, sheet.unsure = command.tokens, 0, False  # It is being read afresh.
    sheet.rewrite(joined, echo_from)
    sheet.unsure |= command.doubtful
    return Outcome.READING_CHANGED


def correction(turn: Turn) -> Next:
    command = turn.command
    if turn.state.mode is Mode.ASK_NUMBER and command.wrong is None and len(command.numbers) < 2:
        return number_denied(turn)
    if command.numbers and command.wrong is None and not turn.claim.read:
        return Outcome.NUMBERS_READ  # "Sorry, four, seventeen" has nothing to correct.
    if len(command.numbers) > 1 and turn.round.part.complete(command.numbers):
        turn.claim.sheet = Sheet()
        turn.become(Mode.READING)
        return Outcome.NUMBERS_READ
    return ReadBack(turn).correct()


def remove(turn: Turn) -> Next:
    return ReadBack(turn).remove()


def not_understood(turn: Turn) -> None:
    turn.say("not_caught")
    ReadBack(turn).stumbled()


def _clear(turn: Turn) -> None:
    claim = turn.claim
    turn.round.claim = Claim(name=claim.name, singly=claim.singly, failures=claim.failures)


def start_again(turn: Turn) -> Next:
    _clear(turn)
    turn.say("starting_again")
    ReadBack(turn).stumbled()
    return Mode.READING


def one_at_a_time(turn: Turn) -> Next:
    _clear(turn)
    turn.claim.singly, turn.claim.failures = True, 0
    return Mode.READING


def number_confirmed(turn: Turn) -> Next:
    sheet = turn.claim.sheet
    turn.claim.admitted += sheet.asked
    sheet.settle(sheet.balls + sheet.asked, len(sheet.balls))
    return Outcome.READING_CHANGED


def number_denied(turn: Turn) -> Next:
    if turn.command.numbers:
        return _ask(turn, Mode.ASK_NUMBER, turn.command.numbers[-1:])
    turn.become(Mode.READING)
    turn.say("say_again", ball=turn.claim.sheet.asked[0])
    ReadBack(turn).stumbled()
    return None


def reading_confirmed(turn: Turn) -> Next:
    sheet = turn.claim.sheet
    turn.claim.admitted += sheet.asked
    sheet.free, sheet.unsure = FREE in sheet.tokens, False
    sheet.settle(sheet.asked)
    return Outcome.READING_CHANGED


def reading_denied(turn: Turn) -> Next:
    sheet = turn.claim.sheet
    if turn.command.numbers and sheet.asked == sheet.balls:
        sheet.unsure = True
        return Outcome.READING_DENIED
    sheet.rejected += (sheet.asked,)
    other = choose(sheet.tokens, turn.round.part, sheet.rejected, sheet.unsure)
    if other.ask or (other.balls and sheet.asked != sheet.balls):
        return Outcome.READING_CHANGED
    return _read_part_again(turn)


def impossible_denied(turn: Turn) -> Next:
    return Outcome.READING_DENIED if turn.command.numbers else _read_part_again(turn)


def _read_part_again(turn: Turn) -> Next:
    """Drop the latest breath. What came before it was echoed, and nobody objected."""
    sheet = turn.claim.sheet
    kept = sheet.balls[: sheet.echo_from]
    if not (turn.state.mode is Mode.ASK_IMPOSSIBLE and turn.round.part.fits(kept)):
        # The same slip may well be made again, so what is heard next must not win unasked.
        kept, sheet.unsure = (), turn.by_ear
    sheet.free, turn.claim.later_tokens = False, ()
    sheet.settle(kept)
    turn.say("misheard")
    ReadBack(turn).stumbled()
    return Mode.READING


def free_confirmed(turn: Turn) -> Next:
    turn.claim.sheet.tokens += (FREE,)
    return Outcome.READING_CHANGED


def free_denied(turn: Turn) -> Next:
    if turn.command.numbers:
        return Outcome.NUMBERS_READ
    if len(turn.round.part.sizes(turn.claim.sheet.balls)) > 1:
        return Mode.READING
    turn.say("must_cross_free")
    return _read_part_again(turn)


def uncalled_confirmed(turn: Turn) -> Next:
    if turn.command.numbers not in ((), turn.claim.sheet.asked):
        return Outcome.READING_DENIED
    turn.claim.admitted += turn.claim.sheet.asked
    return Outcome.READING_CHANGED


def impossible_confirmed(turn: Turn) -> Next:
    key = "refused_uncalled" if (uncalled := _uncalled(turn)) else "refused_shape"
    return verdicts.refuse(turn, key, uncalled, turn.claim.read)
