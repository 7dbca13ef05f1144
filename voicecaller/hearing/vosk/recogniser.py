"""Vosk's looks at a burst: each is one version of the sound, decoded with one grammar."""

from collections.abc import Callable
from functools import lru_cache
from pathlib import Path
from typing import NamedTuple

from voicecaller.hearing.effects import at_tempo, levelled, lowered, tilted
from voicecaller.hearing.segmenter import blocks
from voicecaller.hearing.speech import Speech
from voicecaller.hearing.transcripts import Heard, Look, Work, likeliest
from voicecaller.hearing.vosk.decoder import Decoder
from voicecaller.hearing.vosk.grammar import command_grammar, number_grammar
from voicecaller.hearing.vosk.sentence_grammar import sentence_grammar
from voicecaller.hearing.vosk.wording import transcripts
from voicecaller.phrases.commands import Expectation
from voicecaller.phrases.phrasebook import Phrasebook

USUAL_WORD, USUAL_LETTER = blocks(0.45), 3.5
SHOUT_TEMPOS, READING_TEMPOS = (1.2, 2.6), (1.25, 1.9)

Grammar = Callable[[Expectation, Callable[[str], bool]], str]


class Version(NamedTuple):
    grammar: Grammar
    treble: float  # Decibels. Kitchens are noisy there, and shouts are harsh.
    semitones: float = 0.0  # Lowered.


VERSIONS = {
    Look.BRISK: Version(command_grammar, -8),
    Look.DEEP: Version(command_grammar, -8, semitones=3),
    Look.PLAIN: Version(command_grammar, -2),
    Look.SENTENCE: Version(sentence_grammar, -5),
    Look.NUMBERS: Version(number_grammar, -2),
    Look.QUICK: Version(number_grammar, -2),
}


class VoskRecogniser:
    name = "Vosk"
    rank = 0

    def __init__(self, folder: Path) -> None:
        self._decoder = Decoder(folder)

    def knows(self, word: str) -> bool:
        return self._decoder.knows(word)

    def glance(self, speech: Speech, book: Phrasebook) -> Work[Heard]:
        return self._looks([Look.BRISK], speech, book)

    def transcribe(self, speech: Speech, book: Phrasebook, earlier: Heard) -> Work[Heard]:
        looks = [Look.SENTENCE, *[Look.PLAIN] * speech.is_short]
        if book.reads_numbers:
            looks += [Look.NUMBERS, Look.QUICK]
        elif speech.is_short:
            looks += [Look.BRISK, Look.DEEP]
        return self._looks([look for look in looks if look not in earlier], speech, book)

    def _looks(self, looks: list[Look], speech: Speech, book: Phrasebook) -> Work[Heard]:
        heard: Heard = {}
        for look in looks:
            grammar, treble, semitones = VERSIONS[look]
            tempo = _tempo(look, speech, heard)
            if look is Look.QUICK and tempo < READING_TEMPOS[0]:
                continue
            if heard:
                yield
            sound = tilted(speech.sound, treble)
            if tempo > 1:
                sound = at_tempo(lowered(sound, semitones), tempo * 2 ** (semitones / 12))
            built = _built(grammar, book, self._decoder)
            guesses = yield from self._decoder.decode(levelled(sound), built)
            heard[look] = transcripts(guesses, speech, tempo)
        return heard


def _tempo(look: Look, speech: Speech, heard: Heard) -> float:
    """The model has seldom met slow speech, and hears it better at an ordinary pace."""
    if look is Look.QUICK:
        usual = USUAL_LETTER * max(3, len(likeliest(heard[Look.NUMBERS])))
        return min(speech.length / usual, READING_TEMPOS[1])
    if look in (Look.BRISK, Look.DEEP):
        return min(max(speech.length / USUAL_WORD, SHOUT_TEMPOS[0]), SHOUT_TEMPOS[1])
    return 1.0


@lru_cache(maxsize=12)
def _built(grammar: Grammar, book: Phrasebook, decoder: Decoder) -> str:
    return grammar(book.expectation, decoder.knows)
