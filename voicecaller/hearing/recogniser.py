"""What the listener needs of a speech model, and how each model is loaded."""

from collections.abc import Generator, Sequence
from functools import lru_cache, partial
from importlib.util import find_spec
from pathlib import Path
from typing import TYPE_CHECKING, Protocol, TypeVar

from voicecaller.errors import UserError
from voicecaller.hearing.evidence import Evidence, Hypothesis
from voicecaller.hearing.speech import Speech
from voicecaller.phrases.commands import Expectation

if TYPE_CHECKING:
    from voicecaller.hearing.moonshine.network import Network

T = TypeVar("T")
Work = Generator[None, None, T]
"""A long task. It yields now and then, so that the microphone is not kept waiting."""


class Recogniser(Protocol):
    """Nothing carries over from one burst to the next, so listeners may share a recogniser."""

    name: str
    rank: int  # The lowest listens for commands. The others give second opinions on numbers.
    hears_any_words: bool  # Its first hypotheses are not kept to a grammar.

    def knows(self, word: str) -> bool:
        """Whether this word can be heard at all."""

    def glance(self, speech: Speech, evidence: Evidence) -> Work[None]:
        """Add enough evidence to tell whether speech that may not have ended is a claim."""

    def examine(self, speech: Speech, evidence: Evidence) -> Work[None]:
        """Add evidence of what was said, until more would not help."""

    def transcribe(
        self, speech: Speech, expectation: Expectation, proposed: Sequence[str]
    ) -> Work[dict[str, float]]:
        """Log likelihoods of whole sentences. A second opinion also scores the `proposed` ones."""

    def read_numbers(self, speech: Speech, evidence: Evidence) -> Work[list[Hypothesis]]:
        """Which numbers these are, given that they are numbers. It may reuse its own passes."""


@lru_cache(maxsize=1)
def load_vosk(folder: Path) -> Recogniser:
    from voicecaller.hearing.vosk.recogniser import VoskRecogniser  # Slow to import.

    return VoskRecogniser(folder)


@lru_cache(maxsize=1)
def load_moonshine(folder: Path, when_needed: bool = False) -> Recogniser:
    """As a second opinion it may never be needed, so its loading can be put off."""
    from voicecaller.hearing.moonshine.recogniser import MoonshineRecogniser

    if when_needed and find_spec("onnxruntime"):
        return MoonshineRecogniser(partial(_moonshine_network, folder))
    network = _moonshine_network(folder)
    return MoonshineRecogniser(lambda: network)


def _moonshine_network(folder: Path) -> "Network":
    try:
        from voicecaller.hearing.moonshine.network import Network

        return Network(folder)
    except ImportError as error:
        raise UserError(f"Moonshine needs {error.name}, which is not installed.") from error
    except OSError as error:
        raise UserError(f"The Moonshine model in {folder} could not be loaded: {error}.") from error
    except Exception as error:  # The libraries' errors share no narrower class.
        raise UserError(f"The model in {folder} is damaged. Download it again.") from error
