"""Correct what was read out. Whoever takes the dictation says what follows each change."""

from abc import ABC, abstractmethod

from voicecaller.game.dictation.sheet import Sheet
from voicecaller.game.machine.outcomes import Next
from voicecaller.game.machine.turn import Turn
from voicecaller.game.model import Balls


def easily_confused(ball: int) -> int | None:
    """Fifteen for fifty, and fifty for fifteen."""
    if 13 <= ball <= 19:
        return ball % 10 * 10
    return ball // 10 + 10 if ball >= 30 and ball % 10 == 0 else None


class Dictation(ABC):
    def __init__(self, turn: Turn) -> None:
        self.turn = turn

    @property
    @abstractmethod
    def sheet(self) -> Sheet: ...

    @abstractmethod
    def hear(self) -> Next:
        """Add the command's numbers."""

    @abstractmethod
    def review(self) -> Next:
        """The sheet has changed: read on, ask, or conclude."""

    @abstractmethod
    def await_numbers(self) -> None:
        """Drop any open question, in silence."""

    @property
    def read(self) -> Balls:
        return self.sheet.balls

    @property
    def in_question(self) -> int | None:
        """The one number that the caller has just asked about."""
        return None

    def take_out(self, ball: int) -> None:
        self.sheet.take_out(ball)

    def put(self, wrong: int, right: int) -> None:
        self.sheet.replace(wrong, right)

    def stumbled(self) -> None:  # noqa: B027
        """Something had to be said again."""

    def correct(self) -> Next:
        """ "Sorry, 27", "not 18, 17", "scratch that", or a correction that reads on."""
        command = self.turn.command
        if (wrong := self._named(command.wrong or self._likeliest_wrong())) is None:
            return None
        if not command.numbers:
            self.ask_again_for(wrong)
            return None
        if len(command.numbers) == 1:
            return self.replace(wrong, command.numbers[0])
        self.take_out(wrong)
        self.await_numbers()
        return self.hear()

    def remove(self) -> Next:
        """Take out a number that was never said."""
        numbers = self.turn.command.numbers
        if not (ball := self._named(numbers[0] if numbers else self._likeliest_wrong())):
            return None
        self.take_out(ball)
        self.turn.say("taken_out", ball=ball)
        return self.review()

    def replace(self, wrong: int, right: int) -> Next:
        if wrong == right:
            self.turn.say("same_number", ball=wrong)
            self.stumbled()
        else:
            self.put(wrong, right)
            self.sheet.unsure |= self.turn.command.doubtful
        return self.review()

    def ask_again_for(self, ball: int) -> None:
        self.take_out(ball)
        self.await_numbers()
        self.turn.say("say_again", ball=ball)
        self.stumbled()

    def _likeliest_wrong(self) -> int | None:
        if self.in_question or not self.read:
            return self.in_question
        numbers = self.turn.command.numbers
        alike = easily_confused(numbers[0]) if len(numbers) == 1 else None
        if alike in self.sheet.echo[:-1] and numbers[0] not in self.read:
            self.sheet.unsure = True  # The last number may have been meant after all.
            return alike
        return self.read[-1]

    def _named(self, ball: int | None) -> int | None:
        """The ball if it was read. If not, the reader is told."""
        if ball in self.read:
            return ball
        if ball is None:
            self.turn.say("nothing_read")
        else:
            self.turn.say("not_read", ball=ball)
        self.turn.prompt()
        return None
