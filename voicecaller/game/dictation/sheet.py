"""What has been read out so far."""

from collections.abc import Sequence

from voicecaller.game.model import Balls, Model, Tokens
from voicecaller.phrases.numbers import FREE

LONGEST_ECHO = 6


class Sheet(Model):
    tokens: Tokens = ()  # The words, which a later breath may show to mean other numbers.
    balls: Balls = ()  # What they are taken to mean.
    free: bool = False
    echo_from: int = 0  # Where the latest breath starts in `balls`.
    asked: Balls = ()  # What the open question is about.
    rejected: tuple[Balls, ...] = ()  # Readings that the reader denied.
    unsure: bool = False  # Something was poorly heard, so it needs a yes before it counts.

    @property
    def echo(self) -> Balls:
        """What to say back: all of a short reading, and the latest breath of a long one."""
        if len(self.balls) <= LONGEST_ECHO:
            return self.balls
        return self.balls[self.echo_from :] or self.balls[-1:]

    def rewrite(self, tokens: Tokens, echo_from: int = 0) -> None:
        self.tokens, self.rejected, self.echo_from = tokens, (), echo_from

    def settle(self, balls: Balls, echo_from: int = 0) -> None:
        """From now on the sheet means these balls, whatever words follow."""
        self.balls = balls
        self.rewrite(numerals(balls, self.free), echo_from)

    def take_out(self, ball: int) -> None:
        kept = tuple(each for each in self.balls if each != ball)
        self.settle(kept, len(kept))

    def replace(self, wrong: int, right: int) -> None:
        at = self.balls.index(wrong)
        self.settle((*self.balls[:at], right, *self.balls[at + 1 :]), at)


def numerals(balls: Sequence[int], free: bool = False) -> Tokens:
    """Tokens that can mean nothing but these balls."""
    return (*map(str, balls), *[FREE] * free)
