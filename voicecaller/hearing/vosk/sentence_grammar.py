"""Vosk's grammar for whole sentences: commands as people put them, and talk as people talk.

Any word may follow any other, so a sentence that it lacks still comes out with its key words.
"""

from collections import Counter
from collections.abc import Callable
from random import Random

from voicecaller.hearing.expected import item_names
from voicecaller.hearing.vosk.grammar import called, filler, listed
from voicecaller.phrases import examples, names
from voicecaller.phrases.commands import Expectation
from voicecaller.phrases.numbers import PAUSE, WORDS, spell
from voicecaller.phrases.phrasebook import phrasebook
from voicecaller.phrases.slots import nicknames
from voicecaller.phrases.templates import Words, sample, spoken
from voicecaller.rules.layouts import LAYOUTS, Layout

SAMPLING = 4.0  # How many of the listed wordings are drawn.
WRITTEN = 2  # The weight of an example of this moment's commands, where all others have 1.
MOST_FILLER = 3


def sentence_grammar(expectation: Expectation, knows: Callable[[str], bool]) -> str:
    book, rng = phrasebook(expectation), Random(0)
    here = {entry.key for entry in book.entries}
    sentences = [words for entry in book.entries for words in examples.sampled(entry, SAMPLING)]
    for key, written in examples.written().items():
        sentences += written * (WRITTEN if key in here else 1)
    weights = Counter({text: min(weight, MOST_FILLER) for text, weight in filler().items()})
    weights.update(spell(number) for number in range(1, 100))
    if expectation.cage or book.reads_numbers:
        layout = LAYOUTS[expectation.game]
        weights.update({called(layout, ball): WRITTEN for ball in layout.balls})
    if expectation.cage:
        sentences += _traditional_calls(LAYOUTS[expectation.game], rng)
    if items := item_names(expectation):
        weights.update([*items, *(f"the {item}" for item in items)] * WRITTEN)
        numbered = [words for words in sentences if examples.NUMBER in examples.filled(words)]
        for words in numbered:
            item = {examples.NUMBER: f"the {rng.choice(items)}"}
            sentences.append(tuple(item.get(word, word) for word in examples.filled(words)))
    weights.update(list(names.first_names()))
    for words in sentences:
        text = examples.text_of(examples.varied(words, book, rng))
        weights[" ".join(filter(knows, text.replace(PAUSE, "").split()))] += 1
    del weights[""]
    return listed(weights, knows)


def _traditional_calls(layout: Layout, rng: Random) -> list[Words]:
    """Each ball after its nicknames, and after its digits."""
    calls = [
        (*sample(template, rng), str(ball))
        for ball, template in nicknames()
        for _ in range(1 + template.count("|"))
        if ball in layout.balls
    ]
    calls += [(str(b // 10), WORDS.joiner, str(b % 10), str(b)) for b in layout.balls if b > 9]
    return list(map(spoken, calls))
