"""What the listener needs of a speech model, and how each model is loaded."""

from functools import lru_cache, partial
from importlib.util import find_spec
from pathlib import Path
from typing import TYPE_CHECKING, Protocol

from voicecaller.errors import UserError
from voicecaller.hearing.speech import Speech
from voicecaller.hearing.transcripts import Heard, Work
from voicecaller.phrases.phrasebook import Phrasebook

if TYPE_CHECKING:
    from voicecaller.hearing.moonshine.network import Network


class Recogniser(Protocol):
    """Nothing carries over from one burst to the next, so listeners may share a recogniser."""

    name: str
    rank: int  # The lowest listens first.

    def knows(self, word: str) -> bool:
        """Whether this word can be heard at all."""

    def glance(self, speech: Speech, book: Phrasebook) -> Work[Heard]:
        """As little as can tell whether speech that may not have ended is a claim."""

    def transcribe(self, speech: Speech, book: Phrasebook, earlier: Heard) -> Work[Heard]:
        """Its looks at the speech, but for those that were taken `earlier`."""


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
