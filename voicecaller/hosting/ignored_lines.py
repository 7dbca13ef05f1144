"""For `--explain`: why a typed line was no command."""

from voicecaller import events
from voicecaller.game.expectation import listening_for
from voicecaller.game.inputs import Typed
from voicecaller.hosting.loop import Loop
from voicecaller.phrases.commands import Command, Expectation, Intent, Overheard, Topic, Unsure
from voicecaller.phrases.understanding import Understanding

# The moments that take answers, which mean nothing at any other.
ASKING = (Topic.CONFIRM, Topic.READING)


def why_ignored(loop: Loop, line: Typed, expected: Expectation) -> events.Rejected:
    """Typing takes no time, so `start` and `end` are alike."""
    t = round(loop.now, 2)
    reason = _reason(line, expected, loop.understanding)
    asked = isinstance(line.meaning, Unsure)
    return events.Rejected(
        t=t, text=line.text, reason=reason, start=t, end=t, opinions={}, asked=asked
    )


def _reason(line: Typed, expected: Expectation, understanding: Understanding) -> str:
    match line.meaning:
        case Unsure(command):
            return f"it is only like the command {command.intent.reported}, too unsure to obey"
        case Command(Intent.BARE_NUMBER):
            return "a number alone is not entered from a cage, since players say numbers too"
        case Command():
            return "it joins another player's claim, and no claim is being checked"
        case Overheard(several=True):
            return "it asks for more than one thing, or holds a name or number that fits nowhere"
    for topic in ASKING:
        asked = listening_for(topic, expected.game)
        then = understanding.understand(line.text, asked, typed=True)
        if topic != expected.phase and isinstance(then, Command):
            if then.intent is Intent.NUMBERS:
                return "it gives numbers, and no claim is being read"
            return "it answers a question, and no such question is open"
    return f'it is not like any command that is listened for at this moment, "{expected.phase}"'
