"""Print the evening line by line: plain text that suits a screen reader, or JSON."""

import json
from collections.abc import Sequence

from voicecaller import events as public
from voicecaller.game.events import BoardReady, Call, Dealt, Heard, Ignored, Report, Said
from voicecaller.game.state import State
from voicecaller.hosting.reporting import Reporter
from voicecaller.hosting.second_language import language_name


def print_json(event: public.Event) -> None:
    print(json.dumps(event.model_dump(exclude_none=True)), flush=True)


def print_timed(event: public.Event) -> None:
    """What a listener did, with its time: the plain form of `hear` and `--explain`."""
    when = f"{event.t:.1f}"
    match event:
        case public.Rejected() if event.start == event.end:
            line = f'Ignored the typed line "{printable(event.text)}": {event.reason}.'
        case public.Explanation():
            when, line = f"{event.start:.1f} to {event.end:.1f}", _explained(event)
        case public.Heard():
            line = f'Heard "{event.text}": {event.intent}{", doubtful" * event.doubtful}.'
        case public.Hold():
            line = "Holding for a claim."
        case _:
            line = "No clear claim."
    print(f"{when} s: {line}", flush=True)


def fate(burst: public.Explanation) -> str:
    if isinstance(burst, public.Rejected):
        return "Asked about" if burst.asked else "Refused"
    return "Accepted"


def _explained(burst: public.Explanation) -> str:
    opinions = [f' {name}: "{words}".' for name, words in burst.opinions.items() if words]
    what = f'"{burst.text}"' if burst.text else "a sound"
    likely = "" if burst.probability is None else f" Probability {burst.probability:.0%}."
    because = f" Decided by: {burst.because.rstrip('.')}." if burst.because else ""
    return f"{fate(burst)} {what}: {burst.reason}.{likely}{because}{''.join(opinions)}"


class JsonLines(Reporter):
    def __init__(self) -> None:
        super().__init__(print_json)


class PlainLines:
    """What is spoken says it all, so most events print nothing."""

    def __init__(self) -> None:
        self._automatic = False

    def update(self, t: float, state: State, events: Sequence[Report]) -> None:
        for event in events:
            if line := plain_line(event, self._automatic):
                print(line, flush=True)
        self._automatic = state.automatic  # The ball that ends a race has already cleared it.


def plain_line(event: Report, automatic: bool = False) -> str | None:
    match event:
        case Said(text, language):
            return f"In {language_name(language)}: {text}" if language else text
        case Heard(text):
            return f"Heard: {printable(text)}"
        case Ignored(text):
            return f"Not a command now: {printable(text)}"
        case Dealt(player, computer):
            yours, mine = (", ".join(map(str, hand)) for hand in (player, computer))
            return f"Your numbers: {yours}.\nThe computer's: {mine}."
        case Call(ball, _, player, computer) if automatic:
            return f"{ball}. You {player}, computer {computer}."
        case BoardReady(url):
            return f"The board is at {url}"
    return None


def printable(text: str) -> str:
    return "".join(filter(str.isprintable, text[:200]))
