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
        """It takes as many blocks as it first did, so each hearing comes at the same moment."""
        path = _path(speech.sound, method.__name__, self.name, _moment(book.expectation), earlier)
        if not path.exists():
            path.write_bytes(pickle.dumps(_counted(method(speech, book, *earlier))))
        breathers, heard = pickle.loads(path.read_bytes())
        yield from [None] * breathers
        return heard


def _counted(work):
    breathers = 0
    while True:
        try:
            next(work)
            breathers += 1
        except StopIteration as end:
            return breathers, end.value


def remembered(baseline):
    """A baseline never changes, so all that it heard in a scene is kept."""

    def listen(scene, expectation):
        path = _path(scene.heard, baseline.__name__, _moment(expectation))
        if not path.exists():
            path.write_bytes(pickle.dumps(baseline(scene, expectation)))
        return pickle.loads(path.read_bytes())

    listen.__name__ = baseline.__name__
    return listen


def _moment(expectation):
    return [sorted(v) if isinstance(v, frozenset) else v for v in vars(expectation).values()]


def _path(sound, *key):
    FOLDER.mkdir(exist_ok=True)
    return FOLDER / hashlib.sha256(repr(key).encode() + sound.tobytes()).hexdigest()[:24]
