"""The one place where what happened becomes a public event, for `--json` and Python alike."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import asdict

from pydantic_core import to_jsonable_python

from voicecaller import events
from voicecaller.game.events import Report
from voicecaller.game.state import State
from voicecaller.hearing.report import Considered, Fate
from voicecaller.phrases.commands import ClaimBegun, Command, Hearing, Intent

_MODELS = {model.__name__: model for model in events.Event.__subclasses__()}
# Every other report has the name of its event's class.
_RENAMED = {"Said": "Say", "BoardReady": "Board"}


def event_class(report: type[Report]) -> type[events.Event]:
    return _MODELS.get(_RENAMED.get(report.__name__, report.__name__), events.Event)


def public_event(t: float, report: Report) -> events.Event:
    name = _RENAMED.get(type(report).__name__, type(report).__name__).lower()
    fields = {"event": name, "t": round(t, 2), **to_jsonable_python(asdict(report))}
    return event_class(type(report)).model_validate(fields)


def without_a_game(t: float, hearing: Hearing, held: bool) -> Iterator[events.Event]:
    """What a game would report, as far as that follows from the hearing alone."""
    t = round(t, 2)
    claim = isinstance(hearing, Command) and hearing.intent.reported == Intent.CLAIM
    if not held and (claim or isinstance(hearing, ClaimBegun)):
        yield events.Hold(t=t, reason="claim")
    if isinstance(hearing, Command):
        yield events.Heard(
            t=t,
            text=hearing.text,
            intent=hearing.intent.reported,
            numbers=list(hearing.all_numbers),
            doubtful=hearing.doubtful,
        )
    if held and not claim:
        yield events.Resume(t=t)


def explanation(t: float, burst: Considered) -> events.Explanation:
    fields = asdict(burst) | {"opinions": dict(burst.opinions)}
    fields |= {"t": round(t, 2), "start": round(burst.start, 2), "end": round(burst.end, 2)}
    fate = fields.pop("fate")
    if fate is Fate.OBEYED:
        return events.Accepted.model_validate(fields)
    return events.Rejected.model_validate(fields | {"asked": fate is Fate.ASKED})


class Reporter:
    """Watches the loop, and hands on each event."""

    def __init__(self, take: Callable[[events.Event], None]) -> None:
        self._take = take

    def update(self, t: float, state: State, events: Sequence[Report]) -> None:
        for report in events:
            self._take(public_event(t, report))
