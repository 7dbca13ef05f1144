"""Keep each burst's transcripts on disk, so that trying another decision takes seconds."""

import hashlib
import pickle

from testkit.model import CACHE

FOLDER = CACHE / "transcripts"  # Delete it when a recogniser or a grammar changes.


class Remembered:
    def __init__(self, recogniser):
        self._recogniser = recogniser
        self.name, self.rank, self.knows = recogniser.name, recogniser.rank, recogniser.knows

    def glance(self, speech, book):
        return self._recall(self._recogniser.glance, speech, book)

    def transcribe(self, speech, book, earlier):
        return self._recall(self._recogniser.transcribe, speech, book, earlier)

    def _recall(self, method, speech, book, *earlier):
        moment = [
            sorted(v) if isinstance(v, frozenset) else v for v in vars(book.expectation).values()
        ]
        key = repr((self.name, method.__name__, moment, earlier)).encode() + speech.sound.tobytes()
        path = FOLDER / hashlib.sha256(key).hexdigest()[:24]
        if path.exists():
            yield
            return pickle.loads(path.read_bytes())
        heard = yield from method(speech, book, *earlier)
        FOLDER.mkdir(exist_ok=True)
        path.write_bytes(pickle.dumps(heard))
        return heard
