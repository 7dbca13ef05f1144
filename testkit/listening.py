"""Run the real listener over a scene, and read what it heard."""

from functools import cache

from testkit.model import meaning_folder, model_folder, moonshine_folder, warm_cache
from voicecaller.audio import BLOCK, RATE
from voicecaller.hearing.listener import Listener
from voicecaller.hearing.recogniser import load_moonshine, load_vosk
from voicecaller.phrases.commands import ClaimBegun, Command, Expectation, Intent
from voicecaller.phrases.meaning import Meaning
from voicecaller.phrases.understanding import Understanding
from voicecaller.speech.voice import Voice

DRAWING = Expectation("drawing")
READING = Expectation("reading")
YES_OR_NO = Expectation("confirm")
CAGE = Expectation("drawing", cage=True)
COMPUTER = Expectation("drawing", claim_word="computer")
# Games and phases in which, between them, every command can be said.
MOMENTS = (
    Expectation("drawing", players=("Ann", "Bob", "Maria"), cards=("7", "12")),
    Expectation("lobby", patterns=(("four corners", "corners"), ("blackout", "blackout"))),
    Expectation("reading", players=("Ann", "Bob", "Maria"), cards=("7", "12")),
    Expectation("confirm-number"),
    Expectation("sharing"),
    Expectation("drawing", game="90", cage=True, cards=("7", "12")),
    Expectation("correcting", cage=True),
    Expectation("lobby", cage=True),
    Expectation("set-check", cage=True),
    Expectation("drawing", game="race"),
    Expectation("break"),
)


def recognisers(models="both"):
    """`models` is "both", "vosk" or "moonshine"."""
    vosk = [load_vosk(model_folder())] if models != "moonshine" else []
    if models == "vosk":
        return vosk
    return [*vosk, load_moonshine(moonshine_folder(), when_needed=True)]


@cache
def understanding():
    """With the sentence model, which is loaded when it is first needed."""
    return Understanding(cache(lambda: Meaning(meaning_folder(), warm_cache())))


def listen(scene, expectation, saying=None, models="both", explain=None, wrap=None):
    """Each hearing, with the second at which it came."""
    chosen = [wrap(each) if wrap else each for each in recognisers(models)]
    return hearings_of(Listener(chosen, expectation, explain, understanding()), scene, saying)


def hearings_of(listener, scene, saying=None):
    found = [
        (count * BLOCK / RATE, hearing)
        for count, (heard, played) in enumerate(scene.blocks(), 1)
        for hearing in listener.feed(heard, played, saying)
    ]
    return found + [(scene.seconds, hearing) for hearing in listener.flush()]


def finished(work):
    """The result of a long task, with no breathers."""
    while True:
        try:
            next(work)
        except StopIteration as end:
            return end.value


def commands(found):
    return [hearing for _, hearing in found if isinstance(hearing, Command)]


def is_claim(hearing):
    return isinstance(hearing, Command) and hearing.intent is Intent.CLAIM


def holds(found):
    """When the draw would have stopped for a claim."""
    before = [None, *(hearing for _, hearing in found)]
    return [
        t
        for (t, hearing), earlier in zip(found, before, strict=False)
        if hearing == ClaimBegun() or (is_claim(hearing) and earlier != ClaimBegun())
    ]


@cache
def caller(text):
    """The text in the product's own default voice."""
    return _caller_voice().render(text)


@cache
def _caller_voice():
    return Voice()
