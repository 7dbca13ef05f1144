"""What there is to say about a mode. modes.py says it for each."""

from collections.abc import Callable, Iterator, Mapping
from dataclasses import dataclass, field
from typing import Generic, TypeVar

from voicecaller.game.machine.outcomes import Next, Outcome
from voicecaller.game.state import Mode
from voicecaller.phrases.commands import Intent, Topic

T = TypeVar("T")  # The turn that an action works on. It has the machine, so it is not named here.
Act = Callable[[T], Next]

_NUMBERS = frozenset((Intent.NUMBERS, Intent.BARE_NUMBER))


@dataclass(frozen=True, kw_only=True)
class Description(Generic[T]):
    """A `topic`, `prompt`, `hold`, `help` or `buttons` that is None is that of the mode below."""

    actions: Mapping[Intent, Act[T]]  # These, and nothing else, are listened for.
    with_cage: Mapping[Intent, Act[T]] = field(default_factory=dict)  # Laid over them.
    yields: bool = False  # A command for the mode below ends this one.
    leads_to: frozenset[Mode] = frozenset()  # Besides those below it, and any that they lead to.
    topic: Topic | None = None
    topic_over: Mapping[Topic, Topic] = field(default_factory=dict)  # By the topic below it.
    prompt: Act[T] | None = None  # It follows from the state, so it can always be said again.
    hold: str | None = None  # Why the draw is stopped.
    help: tuple[Intent, ...] | None = None
    buttons: tuple[Intent, ...] | None = None
    patience: float | None = None  # Seconds of quiet before a reminder, or before `silence`.
    reminders: int | None = 0  # How many come first. None is for ever, ever further apart.
    silence: Act[T] | None = None

    def actions_for(self, cage: bool) -> Mapping[Intent, Act[T]]:
        return {**self.actions, **self.with_cage} if cage and self.with_cage else self.actions


class Machine(dict[Mode, Description[T]]):
    """The descriptions, and what a stack of modes makes of them."""

    def __init__(self, follows: Mapping[Outcome, Act[T]], recount: Act[T]) -> None:
        self.follows = follows
        self.recount = recount  # After any change to the record.

    def downwards(self, modes: tuple[Mode, ...]) -> Iterator[Description[T]]:
        return (self[mode] for mode in reversed(modes))

    def topic(self, modes: tuple[Mode, ...]) -> Topic:
        top = self[modes[-1]]
        if top.topic and not top.topic_over:
            return top.topic
        below = self.topic(modes[:-1])
        return top.topic_over.get(below, top.topic or below)

    def hold(self, modes: tuple[Mode, ...]) -> str | None:
        return next((each.hold for each in self.downwards(modes) if each.hold), None)

    def help(self, modes: tuple[Mode, ...]) -> tuple[Intent, ...]:
        return next(each.help for each in self.downwards(modes) if each.help is not None)

    def buttons(self, modes: tuple[Mode, ...]) -> tuple[Intent, ...]:
        return next(each.buttons for each in self.downwards(modes) if each.buttons is not None)

    def intents(self, modes: tuple[Mode, ...], cage: bool) -> frozenset[Intent]:
        found: set[Intent] = set()
        unheard: frozenset[Intent] = frozenset()
        for description in self.downwards(modes):
            found.update(description.actions_for(cage).keys() - unheard)
            if description.topic is Topic.CONFIRM and description.hold:
                unheard = _NUMBERS  # One muttered during a question must not end it.
            if not description.yields:
                break
        return frozenset(found)
