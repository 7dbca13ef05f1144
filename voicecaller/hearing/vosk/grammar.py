"""Build Vosk's grammar for one moment of the game.

Vosk counts the words and word pairs of the sentences it is given and lets any word follow any
other. So a grammar is a set of weights, and a sentence gains weight by being listed again.
"""

import json
from collections import Counter, defaultdict
from collections.abc import Callable
from functools import cache

from voicecaller.folders import GRAMMARS
from voicecaller.hearing.expected import item_names
from voicecaller.phrases.commands import Expectation, Intent
from voicecaller.phrases.english import ENGLISH
from voicecaller.phrases.numbers import FREE, LETTER_TOKENS, spell
from voicecaller.phrases.phrasebook import NUMBER_SLOTS, phrasebook
from voicecaller.phrases.templates import Words, expand
from voicecaller.rules.layouts import LAYOUTS, Layout

# All weights are on the scale of grammars/filler.txt.
CLAIM_FRAMES = {"{0}": 6000, "{0} {0}": 500}
CLAIM_FRAMES |= {f"{opening} {{0}}": 120 for opening in ENGLISH.by_ear.shout_openings}
MINOR_CLAIM = 0.1  # Ordinary words get this much of those weights.
FAVOUR, OTHER_WORD = 2, 80
# Phrases weigh little, or they would steal shouts. The sentences' grammar is there for them.
WORDINGS = 50  # Shared by a command's wordings of several words,
LEAST_WORDING = 3  # but each gets this much.
WHILE_READING = 300  # The most that any word weighs during a read-back.
AWAITED_ANSWER = 2000  # Yes and no, when they compete with all the balls.
BALL = 64  # Each ball, where balls are expected.
MUTTERED_BALL = 3
LONE_LETTER = 150
# Every first and last word that a number can have. A command's wordings share them out.
SLOT_EXAMPLES = (*range(1, 21), *range(21, 100, 11))


def command_grammar(expectation: Expectation, knows: Callable[[str], bool]) -> str:
    """Sentences with a word that the model lacks are left out."""
    game = LAYOUTS[expectation.game]
    sentences = dict.fromkeys(phrasebook(expectation).sentences())
    weights: Counter[str] = Counter()
    wordings: dict[Intent, list[Words]] = defaultdict(list)
    for intent, words in sentences:
        if intent is Intent.NUMBERS:
            if "{numbers}" not in words:
                weights |= _cage_entries(words, game)
        elif len(words) > 1:
            wordings[intent].append(words)
        elif intent is Intent.CLAIM:
            part = MINOR_CLAIM if words[0] in ENGLISH.by_ear.minor_claims else 1
            weights |= {frame.format(*words): int(n * part) for frame, n in CLAIM_FRAMES.items()}
        else:
            weights[words[0]] = FAVOUR * ENGLISH.by_ear.favoured.get(words[0], 0) or OTHER_WORD
    for phrases in wordings.values():
        inverse_lengths = [len(words) ** -2 for words in phrases]
        slotted = [words for words in phrases if set(words) & set(NUMBER_SLOTS)]
        for words, inverse in zip(phrases, inverse_lengths, strict=True):
            if words not in slotted:
                share = inverse / sum(inverse_lengths)
                weights[" ".join(words)] += max(LEAST_WORDING, int(WORDINGS * share))
        step = 1 + len(slotted) // 4
        for index, words in enumerate(slotted):
            weights.update(_filled(words, spell(n)) for n in SLOT_EXAMPLES[index % step :: step])
    if (Intent.NUMBERS, ("{numbers}",)) in sentences:
        weights = Counter({text: min(n, WHILE_READING) for text, n in weights.items()})
        if expectation.phase == "confirm-number":
            weights.update(yes=AWAITED_ANSWER, no=AWAITED_ANSWER)
        weights.update(read_back(expectation))
    weights.update({spell(ball): MUTTERED_BALL for ball in range(1, 100)})
    weights.update(filler())
    return listed(weights, knows)


def number_grammar(expectation: Expectation, knows: Callable[[str], bool]) -> str:
    """For speech that may be numbers, when the only question is which."""
    around = Counter(dict.fromkeys(ENGLISH.by_ear.around_numbers, BALL // 2))
    return listed(read_back(expectation) + around, knows)


def listed(weights: Counter[str], knows: Callable[[str], bool]) -> str:
    sentences = [
        sentence
        for sentence, weight in weights.items()
        if all(map(knows, sentence.split()))
        for _ in range(weight)
    ]
    return json.dumps(sentences, ensure_ascii=False)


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


def read_back(expectation: Expectation) -> Counter[str]:
    if items := item_names(expectation):
        return Counter(dict.fromkeys(items, BALL))
    game = LAYOUTS[expectation.game]
    weights = Counter({spell(ball): BALL for ball in game.balls})
    weights.update({"zero": BALL, "oh": BALL, "double": BALL // 4})
    if game.lettered:
        weights.update({called(game, ball): BALL // 4 for ball in game.balls})
        weights.update({FREE: 3 * BALL, f"{FREE} space": BALL})
    return weights


def _cage_entries(words: Words, game: Layout) -> Counter[str]:
    weight = BALL // len(words) ** 2 // 2
    weights = Counter({_filled(words, called(game, ball)): weight for ball in game.balls})
    if game.lettered:
        weights.update(dict.fromkeys(LETTER_TOKENS, LONE_LETTER))
    return weights


def called(game: Layout, ball: int) -> str:
    return f"{game.letter(ball).lower()} {spell(ball)}" if game.lettered else spell(ball)


def _filled(words: Words, number: str) -> str:
    return " ".join(number if word in NUMBER_SLOTS else word for word in words)
