"""How much a text is like each command's examples, and like mere talk.

This is kernel ridge regression with one output for each command. Two texts are alike by their
sentence vectors, which know meanings, and by their words, which know "won" from "nearly won".
"""

import hashlib
import os
import tempfile
import zipfile
from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator
from contextlib import suppress
from functools import lru_cache
from itertools import pairwise
from pathlib import Path

import numpy as np

from voicecaller import folders
from voicecaller.errors import UserError
from voicecaller.phrases import examples, grammar
from voicecaller.phrases.numbers import PAUSE
from voicecaller.phrases.sentence_model import SentenceModel, Vectors
from voicecaller.phrases.templates import Words, folded

SAMPLING = 1.1  # How many of the listed wordings join the written examples.
SHARPNESS = 2.0
BY_WORDS = 0.5  # The weight of shared words beside that of meaning.
RIDGE = 0.1
ROUNDS, BLOCK = 7, 200
REMEMBERED = 256  # Texts.


class Meaning:
    """Learning takes some seconds, so its result is kept in the cache."""

    def __init__(
        self,
        folder: Path,
        cache: Path | None = None,
        still_wanted: Callable[[], bool] = lambda: True,
    ) -> None:
        self._still_wanted = still_wanted
        self._model = SentenceModel(folder)
        self.scores = lru_cache(maxsize=REMEMBERED)(self._scores)
        keys_of = _labelled_examples()
        self._keys = sorted({key for keys in keys_of.values() for key in keys})
        self._index_words(list(keys_of))
        settings = (SHARPNESS, BY_WORDS, RIDGE, ROUNDS, self._model.file.stat().st_size)
        digest = hashlib.sha256(repr((keys_of, settings)).encode()).hexdigest()[:16]
        path = (cache or folders.cache()) / f"meaning-{digest}.npz"
        try:
            with np.load(path) as kept:
                self._vectors, self._weights = kept["vectors"], kept["weights"]
        except (OSError, ValueError, KeyError, EOFError, zipfile.BadZipFile):
            self._learn(keys_of)
            with suppress(OSError):  # Then it is learned again at the next start.
                self._keep(path)

    def _scores(self, words: Words) -> dict[str, float]:
        """By command key and `examples.TALK`: near 1 for a good likeness, near 0 for none."""
        words = _bare(words)
        vector = self._model.vectors([examples.text_of(words)])
        scores = self._likeness(vector, [words])[0] @ self._weights
        return dict(zip(self._keys, scores.tolist(), strict=True))

    def _likeness(self, vectors: Vectors, texts: list[Words]) -> Vectors:
        """Of each text to each example."""
        likeness: Vectors = np.exp(np.float32(SHARPNESS) * (vectors @ self._vectors.T - 1))
        for row, words in zip(likeness, texts, strict=True):
            for feature, weight in self._weighted(words).items():
                if feature in self._postings:
                    places, weights = self._postings[feature]
                    row[places] += BY_WORDS * weight * weights
        return likeness

    def _index_words(self, texts: list[Words]) -> None:
        places: dict[str, list[int]] = defaultdict(list)
        for place, words in enumerate(texts):
            for feature in _features(words):
                places[feature].append(place)
        self._rarest = float(np.log(len(texts)))
        self._rarity = {f: float(np.log(len(texts) / len(found))) for f, found in places.items()}
        weights = [self._weighted(words) for words in texts]
        self._postings = {
            feature: (np.array(found), np.array([weights[at][feature] for at in found], np.float32))
            for feature, found in places.items()
        }

    def _weighted(self, words: Words) -> dict[str, float]:
        weights = {f: self._rarity.get(f, self._rarest) for f in _features(words)}
        length = sum(weight**2 for weight in weights.values()) ** 0.5
        return {feature: weight / length for feature, weight in weights.items()}

    def _learn(self, keys_of: dict[Words, list[str]]) -> None:
        texts = list(keys_of)
        sentences = list(map(examples.text_of, texts))
        starts = self._while_wanted(range(0, len(texts), BLOCK))
        parts = [self._model.vectors(sentences[at : at + BLOCK], batch=8) for at in starts]
        self._vectors = np.concatenate(parts)
        wanted = np.array(
            [[(key in keys) / len(keys) for key in self._keys] for keys in keys_of.values()],
            np.float32,
        )
        # A block of examples at a time, since the whole matrix of likenesses would be 100 MB.
        self._weights = weights = np.zeros_like(wanted)
        rng = np.random.default_rng(0)
        for _ in self._while_wanted(range(ROUNDS)):
            for block in np.array_split(rng.permutation(len(texts)), 1 + len(texts) // BLOCK):
                rows = self._likeness(self._vectors[block], [texts[at] for at in block])
                rows[np.arange(len(block)), block] += RIDGE
                weights[block] += np.linalg.solve(rows[:, block], wanted[block] - rows @ weights)

    def _while_wanted(self, steps: range) -> Iterator[int]:
        """Learning runs on a thread, which must not keep a finished program from leaving."""
        for step in steps:
            if not self._still_wanted():
                raise UserError("The sentence model was still loading.")
            yield step

    def _keep(self, path: Path) -> None:
        path.parent.mkdir(parents=True, exist_ok=True)
        with tempfile.TemporaryDirectory(dir=path.parent) as scratch:
            np.savez(Path(scratch, path.name), vectors=self._vectors, weights=self._weights)
            os.replace(Path(scratch, path.name), path)


def _labelled_examples() -> dict[Words, list[str]]:
    keys_of: dict[Words, list[str]] = {}
    listed = {
        key: map(examples.filled, examples.sampled(entry, SAMPLING))
        for key, entry in grammar.entries().items()
        if entry.learned and not entry.unsure
    }
    labelled: list[tuple[str, Iterable[Words]]] = [*examples.written().items(), *listed.items()]
    for key, texts in labelled:
        for words in texts:
            if key not in (keys := keys_of.setdefault(_bare(words), [])):
                keys.append(key)
    return keys_of


def _bare(words: Words) -> Words:
    """In the one form that every text is compared in."""
    return folded(tuple(word for word in words if word != PAUSE))


def _features(words: Words) -> list[str]:
    pairs = (f"{one} {other}" for one, other in pairwise(("", *words, "")))
    return list(dict.fromkeys((*words, *pairs)))
