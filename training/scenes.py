"""Labelled scenes for fitting the decision. No held-out voice, room or noise is in them.

The mix decides what a probability means: here about half of what is said is for the caller.
"""

import csv
from collections.abc import Callable
from dataclasses import replace
from itertools import cycle, islice
from random import Random
from typing import NamedTuple

import numpy as np

from benchmarks.hearing.command_trials import CLAIMS, TABLE_TALK
from benchmarks.hearing.number_trials import WRAPPINGS
from benchmarks.understanding import lines
from testkit.listening import MOMENTS, caller
from testkit.rooms import at_level
from testkit.scenes import Kitchens
from testkit.voices import SHOUTS, TUNING_VOICES, read, say, shouted, trimmed
from training.talkers import revoiced, roughened
from voicecaller.audio import RATE
from voicecaller.game.expectation import listening_for
from voicecaller.hearing.effects import tilted
from voicecaller.phrases.commands import Expectation, Topic
from voicecaller.phrases.numbers import VALUES, spell
from voicecaller.phrases.phrasebook import phrasebook
from voicecaller.phrases.slots import nicknames
from voicecaller.phrases.templates import sample
from voicecaller.rules.layouts import LAYOUTS

DRAWING, READING, CONFIRM, SHARING, LOBBY, WHICH_NUMBER = (
    listening_for(Topic(topic))
    for topic in ("drawing", "reading", "confirm", "sharing", "lobby", "confirm-number")
)
CAGES = {game: listening_for(Topic.DRAWING, game, cage=True) for game in ("75", "90")}
WORDING_SETS = ("final", "fourth")
CLAIM_WORDS = ("computer", "marvin", "sheila", "medic", "sniper", "reloading", "level")
SHORT = ("Repeat.", "Correction.", "Next.", "Wait!", "Stop!", "Pause.", "Slower.", "Say again?")
CRIES = (
    *("Oh no!", "Hello!", "Come on!", "Yay!", "Hooray!", "Mum!", "Brilliant!", "Oh dear!", "Ooh!"),
    *("Ben, go!", "Mango!", "Tango!", "Pinto!", "Flamingo!", "Single.", "Finger.", "Pillow."),
    *("Ha ha ha!", "Bless you!", "Nearly!", "Dinner!", "Billy!", "Linda!", "Cheers!", "Below."),
)
OPENINGS = ("Bingo is on Tuesday at the hall.", "Bingo night was such a laugh.", "Bingo balls.")
REACTIONS = ("Oh no, not already!", "Well done, you!", "I only needed one more.", "Never!")


class Example(NamedTuple):
    kind: str
    speaker: str
    expectation: Expectation
    meant: str | None  # Reported intents, with "|" between equals.
    scene: Callable  # From a kitchen and a random generator.
    numbers: tuple[int, ...] = ()
    text: str = ""  # If it is known.


def examples(speech):
    sources = _Sources(Kitchens(speech, held_out=False))
    for kind in _claims, _commands, _numbers, _talk, _wordings:
        yield from kind(sources, Random(kind.__name__))


def kitchen(speech, rng):
    noise = rng.choice(["clatter", "household", "steady"], p=[0.5, 0.15, 0.35])
    measured = rng.random() < 0.5
    return Kitchens(speech, False, measured, noise == "clatter", noise == "household")


class _Sources:
    def __init__(self, kitchens):
        self.speech = kitchens.speech
        self.recordings = kitchens.recordings
        self.readers = kitchens.recordings("talk")

    def words(self, *folders):
        """Each recording's words, its speaker, and a function that reads it."""
        for path in (path for folder in folders for path in self.recordings(folder)):
            words, speaker = path.stem.split("_")
            yield words.replace("-", " "), speaker, lambda path=path: trimmed(read(path))

    def an4(self):
        with (self.speech / "an4" / "transcripts.tsv").open(encoding="utf-8") as file:
            texts = {name.split(".")[0]: text for name, text in csv.reader(file, delimiter="\t")}
        return [(texts[f"{name}_{who}"], who, sound) for name, who, sound in self.words("an4")]

    def talk(self, rng, seconds):
        sound = read(self.readers[rng.integers(len(self.readers))])
        return sound[rng.integers(len(sound) - int(seconds * RATE)) :][: int(seconds * RATE)]


def _synthetic(texts, count):
    for at, text in enumerate(islice(cycle(texts), count)):
        voice = TUNING_VOICES[(at + at // len(texts) * (len(texts) % 3 == 0)) % 3]
        yield text, voice, lambda voice=voice, text=text: say(voice, text)


def _changed(sound, rng, chance, drawn_out=(1,)):
    if rng.random() < chance:
        sound = revoiced(sound, rng, rng.choice(drawn_out))
    return roughened(sound, rng) if rng.random() < chance else sound


def _shout(sound, rng):
    if rng.random() < 0.15:
        return shouted(sound, *list(SHOUTS.values())[rng.integers(len(SHOUTS))])
    return _changed(sound, rng, 0.7, (1, 1.3, 1.6, 2.2, 3))


def _said(kitchens, rng, sound, down=(9, 24)):
    return kitchens.said(sound, int(rng.integers(10**6)), rng.uniform(*down), after=1.2)


def _plain(sound, chance=0.3):
    return lambda kitchens, rng: _said(kitchens, rng, _changed(sound(), rng, chance))


def _shouted(sound):
    return lambda kitchens, rng: _said(kitchens, rng, _shout(sound(), rng))


def _mixed(kitchens, rng, first, second, start, louder):
    """The second sound begins at this sample of the first."""
    both = np.pad(at_level(first, -36), (0, max(0, start + len(second) - len(first))))
    both[start : start + len(second)] += at_level(second, louder - 36)
    return _said(kitchens, rng, both, (14, 28))


def _near_talk(sources, sound, over):
    def scene(kitchens, rng):
        talk, word = sources.talk(rng, 5), _changed(sound(), rng, 0.4, (1, 1.3, 1.6))
        if over:
            return _mixed(kitchens, rng, talk, word, int(3 * RATE), rng.uniform(6, 14))
        start = int(rng.uniform(5.6, 7) * RATE)
        return _mixed(kitchens, rng, talk, word, start, rng.uniform(-1, 6))

    return scene


def _answered(sound, reaction):
    def scene(kitchens, rng):
        shout = _changed(sound(), rng, 0.5, (1, 1.3, 1.6))
        start = len(shout) + int(rng.uniform(0.05, 0.4) * RATE)
        return _mixed(kitchens, rng, shout, reaction(), start, rng.uniform(-10, -2))

    return scene


def _over_a_call(sound):
    def scene(kitchens, rng):
        calls = [caller(text) for text in ("G, 57. G, five seven.", "N, 39. N, three nine.")]
        seed, louder = int(rng.integers(10**6)), rng.uniform(0, 20)
        return kitchens.called(calls, seed, louder, _shout(sound(), rng), gap=0.8)

    return scene


def _claims(sources, rng):
    for _, voice, sound in _synthetic(["Bingo!", "Bingo!", "Bingo.", "Bingo!", *CLAIMS], 260):
        yield Example("shout", voice, DRAWING, "claim", _shouted(sound))
    real = list(sources.words("words/computer", "words/other", "exclaimed"))
    for word in CLAIM_WORDS:
        said = [each for each in real if each[0] == word]
        for _, who, sound in islice(cycle(said), 90 if word == "computer" else 14 * bool(said)):
            yield Example("shout", who, replace(DRAWING, claim_word=word), "claim", _shouted(sound))
    for _, voice, sound in _synthetic(["House!", "Line!", "Full house!"], 36):
        moment = listening_for(Topic.DRAWING, "90")
        yield Example("shout", voice, moment, "claim", _plain(sound, 0.5))
    reactions = cycle(_synthetic(REACTIONS, 12))
    for at, (_, voice, sound) in enumerate(_synthetic(["Bingo!"], 170)):
        scenes = [_near_talk(sources, sound, True)] * 3 + [_near_talk(sources, sound, False)]
        scenes += [_answered(sound, next(reactions)[2]), _over_a_call(sound)]
        yield Example("crowded shout", voice, DRAWING, "claim", scenes[at // 3 % 6])
    cries = [*_synthetic(CRIES, 100), *sources.words("exclaimed")]
    for text, who, sound in cries:
        if not phrasebook(DRAWING).parse(text):
            yield Example("cry", who, DRAWING, None, _shouted(sound))


def _commands(sources, rng):
    stops = list(sources.words("words/stop"))
    for at, (_, who, sound) in enumerate(stops * 3):
        near = at % 5 == 0
        scene = _near_talk(sources, sound, at % 2) if near else _plain(sound)
        yield Example("stop", who, DRAWING, "pause", scene)
    for word, who, sound in sources.words("words/yes", "words/no"):
        yield Example(
            "answer",
            who,
            rng.choice([CONFIRM, SHARING, WHICH_NUMBER]),
            None,
            _plain(sound),
            text=word,
        )
    for word, who, sound in sources.an4() * 2:
        if word in ("repeat", "help", "start", "stop"):
            yield Example(
                "word", who, LOBBY if word == "start" else DRAWING, None, _plain(sound), text=word
            )
    for at, (text, voice, sound) in enumerate(_synthetic(SHORT, 96)):
        scene = _near_talk(sources, sound, False) if at % 5 == 0 else _plain(sound, 0.5)
        yield Example("word", voice, DRAWING, None, scene, text=text)
    tried = set()
    for moment in MOMENTS:
        entries = [
            e for e in phrasebook(moment).entries if e.say and e.example and e.key not in tried
        ]
        tried |= {entry.key for entry in entries}
        for text, voice, sound in _synthetic([e.example for e in entries] or [""], len(entries)):
            yield Example("example", voice, moment, None, _plain(sound, 0.2), text=text)


def _numbers(sources, rng):
    real = [*sources.words("words/digits", "exclaimed", "children"), *sources.an4()]
    for words, who, sound in real:
        if set(words.split()) <= set(VALUES):
            yield Example("numbers", who, READING, "numbers", _plain(sound), text=words)
    texts = [rng.choice(["{}."] * 12 + list(WRAPPINGS)).format(spell(n)) for n in range(1, 76)]
    for text, voice, sound in _synthetic(texts, 130):
        yield Example("numbers", voice, READING, "numbers", _plain(sound, 0.7), text=text)
    texts = [
        ", ".join(spell(low + rng.randrange(15)) for low in range(1, 76, 15)) for _ in range(24)
    ]
    for text, voice, sound in _synthetic(texts, len(texts)):
        yield Example("numbers", voice, READING, "numbers", _plain(sound, 0.4), text=text)
    for text, voice, sound in _synthetic([f"No, {spell(n)}." for n in range(2, 76, 4)], 19):
        yield Example("answer", voice, WHICH_NUMBER, None, _plain(sound), text=text)
    for text, voice, sound in _synthetic(
        [f"{LAYOUTS['75'].letter(n)}, {spell(n)}." for n in range(1, 76)], 75
    ):
        yield Example("cage", voice, CAGES["75"], None, _plain(sound), text=text)
    calls = [f"{' '.join(sample(each, rng))}, {spell(ball)}." for ball, each in nicknames()]
    for text, voice, sound in _synthetic([call.replace(" '", "'") for call in calls[::2]], 45):
        yield Example("cage", voice, CAGES["90"], None, _plain(sound), text=text)


def _talk(sources, rng):
    moments = [DRAWING, DRAWING, READING, READING, CONFIRM, CAGES["75"]]
    others = list(sources.words("words/other"))
    for at, (_, who, sound) in enumerate(others * 2):
        yield Example("other word", who, moments[at * 6 // (2 * len(others))], None, _plain(sound))
    for _, who, sound in sources.words("words/digits"):
        yield Example("other word", who, DRAWING, None, _plain(sound))
    for text, voice, sound in _synthetic(["B.", "I.", "N.", "G.", "O."], 20):
        yield Example("other word", voice, READING, None, _plain(sound), text=text)
    for _, voice, sound in _synthetic([*TABLE_TALK, *OPENINGS], 120):
        yield Example("table talk", voice, DRAWING, None, _plain(sound, 0.2))
    for at in range(180):

        def scrap(kitchens, rng):
            return _said(kitchens, rng, sources.talk(rng, rng.uniform(0.6, 2.2)))

        yield Example("scrap", f"scrap {at}", moments[at // 30], None, scrap)
    for at in range(60):

        def minute(kitchens, rng):
            return _said(kitchens, rng, sources.talk(rng, 30))

        yield Example("talk", f"talk {at}", DRAWING if at < 50 else moments[at % 6], None, minute)
    for at in range(100):

        def noise(kitchens, rng):
            household = rng.random() < 0.6
            kitchens = replace(kitchens, household=household, clatter=not household)
            return kitchens.empty(30, int(rng.integers(10**6)))

        moment = [DRAWING, WHICH_NUMBER, CONFIRM, DRAWING, READING][at // 20]
        yield Example("noise", f"noise {at}", moment, None, noise)
    for at in range(90):

        def murmur(kitchens, rng):
            """Scraps of talk from across the room, which hardly rise above the clatter."""
            scraps = [sources.talk(rng, 2) + sources.talk(rng, 2) / 2 for _ in range(7)]
            scraps = [_changed(s[: int(rng.uniform(0.5, 2) * RATE)], rng, 0.6) for s in scraps]
            scraps = [tilted(scrap, rng.uniform(-18, -6)) for scrap in scraps]
            seed, down = int(rng.integers(10**6)), rng.uniform(-4, 6)
            return replace(kitchens, clatter=True, household=False).stream(scraps, seed, down)

        moment = [DRAWING, DRAWING, DRAWING, CONFIRM, READING][at // 18]
        yield Example("murmur", f"murmur {at}", moment, None, murmur)


def _wordings(sources, rng):
    chosen = [line for name in WORDING_SETS for line in lines.lines(name)]
    chosen.sort(key=lambda line: line.moment)
    spoken = _synthetic([line.phrase for line in chosen], len(chosen))
    for line, (text, _, sound) in zip(chosen, spoken, strict=True):
        kind, meant = ("look-alike", None) if line.is_talk else ("wording", line.intent)
        moment, numbers = lines.expectation(line.moment), tuple(map(int, line.numbers.split()))
        yield Example(kind, text, moment, meant, _plain(sound, 0.15), numbers)
