"""Beam search for Moonshine's likeliest transcripts, free or kept to expected words.

"Fifteen.", " fifteen" and "fifteen," are one transcript, so their odds are added as they arise.
Else the beam would fill with spellings, and hold no rival numbers.
"""

import re
from collections import defaultdict
from collections.abc import Iterable, Sequence
from typing import TYPE_CHECKING, NamedTuple

import numpy as np

from voicecaller.audio import Samples

if TYPE_CHECKING:  # It needs onnxruntime, which is slow to import and may be absent.
    from voicecaller.hearing.moonshine.network import LogOdds, Network

END = 2  # The token.
MARGIN = 6.0  # A transcript this far behind the best, in log odds, is dropped.
GUIDED_MARGIN = 12.0  # Among listed wordings, and between one guide and another.
QUICKEST_TOKEN = 6  # Blocks. Left alone, the model may repeat itself for ever.
PUNCTUATION = ",.!?-/:"


class Spellings:
    """The tokens that spell each piece of lower-case text. Punctuation spells nothing."""

    def __init__(self, pieces: Sequence[str]) -> None:
        self.tokens: dict[str, list[int]] = defaultdict(list)
        for token, piece in enumerate(pieces):
            if piece in PUNCTUATION or re.fullmatch(r" ?[A-Za-z0-9']*", piece):
                self.tokens[piece.lower().strip(PUNCTUATION)].append(token)


class Guide:
    """What may be written, as states with steps between them. This one allows anything."""

    def __init__(self, spellings: Spellings, width: int) -> None:
        self.width = width
        self.margin = MARGIN
        self._anything = np.array([END, *(t for each in spellings.tokens.values() for t in each)])

    def steps(self, state: str) -> tuple[np.ndarray, Sequence[str] | None]:
        """The tokens that may come next, and the state after each."""
        return self._anything, None


class Listed(Guide):
    """One of the texts or, with `repeated`, any run of them. A word begins with a space."""

    def __init__(
        self, spellings: Spellings, width: int, texts: Iterable[str], repeated: bool = False
    ) -> None:
        self.width = width
        self.margin = MARGIN if repeated else GUIDED_MARGIN
        following: dict[str, dict[int, str]] = defaultdict(dict)
        texts = sorted(set(texts))
        for text in texts:
            for start in range(len(text)):
                for stop in range(start + 1, len(text) + 1):
                    for token in spellings.tokens.get(text[start:stop], ()):
                        following[text[:start]][token] = text[:stop]
                if start and text[start] == " ":
                    following[text[:start]] |= dict.fromkeys(spellings.tokens[""], text[:start])
        for text in texts:
            after = dict.fromkeys([END, *spellings.tokens[""]], text)
            following[text] = (following[""] if repeated else {}) | after | following[text]
        self._steps = {
            state: (np.array(list(steps)), list(steps.values()))
            for state, steps in following.items()
        }

    def steps(self, state: str) -> tuple[np.ndarray, Sequence[str] | None]:
        return self._steps.get(state, (np.array([], int), []))


class _Path(NamedTuple):
    score: float
    text: str = ""
    state: str = ""
    parent: int = 0  # Its row in the step before.
    token: int = 0


def search(
    network: "Network", sound: Samples, length: int, guides: Sequence[Guide]
) -> list[dict[str, float]]:
    """For each guide, transcripts with their log likelihoods. `length` is the speech's."""
    transcripts = network.begin(sound)
    odds, rows = transcripts.first, [(index, _Path(0.0)) for index in range(len(guides))]
    odds = odds.repeat(len(rows), axis=0)
    ended: list[list[_Path]] = [[] for _ in guides]
    for step in range(5 + length // QUICKEST_TOKEN):
        before, rows = rows, []
        for index, guide in enumerate(guides):
            grown = _merged(
                child
                for row, (owner, path) in enumerate(before)
                if owner == index
                for child in _children(path, row, odds, guide, network.pieces)
            )
            ended[index] += [path for path in grown if path.token == END]
            least = max((path.score for path in ended[index] + grown), default=0.0) - guide.margin
            going = [path for path in grown if path.token != END and path.score > least]
            rows += [(index, path) for path in going[: guide.width]]
        best = max((path.score for paths in ended for path in paths), default=-np.inf)
        rows = [(index, path) for index, path in rows if path.score > best - GUIDED_MARGIN]
        if not rows:
            break
        parents = [path.parent if step else 0 for _, path in rows]
        odds = transcripts.extend(parents, [path.token for _, path in rows])
    return [{path.text.strip(): path.score for path in _merged(paths)} for paths in ended]


def _children(
    path: _Path, row: int, odds: "LogOdds", guide: Guide, pieces: Sequence[str]
) -> Iterable[_Path]:
    tokens, states = guide.steps(path.state)
    scores, count = odds[row, tokens], min(len(tokens), 2 * guide.width)
    for at in np.argpartition(scores, -count)[-count:] if count else ():
        token = int(tokens[at])
        piece = "" if token == END else pieces[token]
        if token == END and not path.text.strip(PUNCTUATION + " "):
            continue
        if piece and piece in PUNCTUATION and not path.text[-1:].isalnum():
            continue
        state = states[at] if states else ""
        yield _Path(path.score + float(scores[at]), path.text + piece, state, row, token)


def _merged(paths: Iterable[_Path]) -> list[_Path]:
    """The likeliest first. Each stands for all that differ from it in case or punctuation."""
    merged: dict[tuple[str, bool], _Path] = {}
    for path in sorted(paths, key=lambda path: -path.score):
        words = re.sub(r"[^a-z0-9']+", " ", path.text.lower())
        ends = path.token == END
        key = words.strip() if ends else words, ends
        if best := merged.get(key):
            path = best._replace(score=float(np.logaddexp(best.score, path.score)))
        merged[key] = path
    return sorted(merged.values(), key=lambda path: -path.score)
