"""Build Vosk's grammar for one moment of the game.

Vosk counts the words and word pairs of the sentences it is given and lets any word follow any
other. So a grammar is a set of weights, and a sentence gains weight by being listed again.
"""

import json
from collections import Counter, defaultdict
from collections.abc import Callable, Iterator
from functools import cache

from voicecaller.folders import GRAMMARS
from voicecaller.phrases.commands import Expectation, Intent
from voicecaller.phrases.numbers import FREE, spell
from voicecaller.phrases.phrasebook import NUMBER_SLOTS, phrasebook
from voicecaller.phrases.templates import Words, expand
from voicecaller.rules.games import GAMES, Game

# The weight of a command's one-word wordings, on the scale of grammars/filler.txt.
WEIGHTS = {
    Intent.CLAIM: 1500,
    Intent.YES: 400,
    Intent.NO: 400,
    Intent.REPEAT: 300,
    Intent.CORRECTION: 200,
    Intent.PAUSE: 150,
    Intent.NEXT: 150,
    Intent.START: 150,
}
USUAL_WEIGHT = 30
LONGER_WORDINGS = 40  # Shared by the rest of a command's wordings.
BALL_WEIGHT = 40  # Of each ball, where bare numbers are expected.


def grammar(expectation: Expectation, knows: Callable[[str], bool]) -> str:
    """The JSON that Vosk takes. Sentences with a word that the model lacks are left out."""
    game = GAMES[expectation.game]
    sentences = dict.fromkeys(phrasebook(expectation).sentences())
    weights = Counter(filler())
    longer: dict[Intent, list[Words]] = defaultdict(list)
    for intent, words in sentences:
        if words == ("{numbers}",):
            weights.update(_read_back(game))
        elif intent is Intent.NUMBERS and "{numbers}" not in words:
            for ball in range(1, game.top + 1):
                weights[_filled(words, _called(game, ball))] += BALL_WEIGHT // 4
        elif len(words) == 1:
            weights[words[0]] += WEIGHTS.get(intent, USUAL_WEIGHT)
        else:
            longer[intent].append(words)
    for wordings in longer.values():
        for words in wordings:
            weight = max(2, LONGER_WORDINGS // len(wordings))
            weights.update(_examples(words, game, weight))
    weights.update(spell(ball) for ball in range(1, 100))
    listed = [
        sentence
        for sentence, weight in weights.items()
        if all(map(knows, sentence.split()))
        for _ in range(weight)
    ]
    return json.dumps(listed, ensure_ascii=False)


@cache
def filler() -> dict[str, int]:
    """Talk that is no command, with its weights."""
    weights: dict[str, int] = {}
    weight = 1
    for line in (GRAMMARS / "filler.txt").read_text(encoding="utf-8").splitlines():
        kind, _, rest = line.partition(" ")
        if kind == "weight:":
            weight = int(rest)
        elif kind == "phrase:":
            weights |= {" ".join(words): weight for words in expand(rest)}
        elif kind != "#":
            weights |= {word: max(weight, weights.get(word, 0)) for word in line.split()}
    return weights


def _read_back(game: Game) -> Counter[str]:
    weights: Counter[str] = Counter()
    for ball in range(1, game.top + 1):
        weights[spell(ball)] += BALL_WEIGHT
        if game.lettered:
            weights[_called(game, ball)] += BALL_WEIGHT // 8
    weights.update({"zero": BALL_WEIGHT, "oh": BALL_WEIGHT, "double": BALL_WEIGHT // 4})
    if game.lettered:
        weights.update({FREE: 4 * BALL_WEIGHT, f"{FREE} space": BALL_WEIGHT})
    return weights


def _called(game: Game, ball: int) -> str:
    return f"{game.letter(ball).lower()} {spell(ball)}" if game.lettered else spell(ball)


def _examples(words: Words, game: Game, weight: int) -> Iterator[str]:
    """A sentence with a slot is shown with every first and last word that a number can have."""
    if not set(words) & set(NUMBER_SLOTS):
        yield from [" ".join(words)] * weight
        return
    for ball in [*range(1, 20), *range(20, game.top + 1, 10)]:
        yield _filled(words, spell(ball))


def _filled(words: Words, number: str) -> str:
    return " ".join(number if word in NUMBER_SLOTS else word for word in words)
