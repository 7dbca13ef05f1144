"""Decode several versions of a burst, each chosen by what the ones before it have found."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import lru_cache
from pathlib import Path

from voicecaller.hearing.acceptance.commands import WARY, early_claim
from voicecaller.hearing.acceptance.numbers import mostly_numbers
from voicecaller.hearing.acceptance.voices import SHOUT
from voicecaller.hearing.evidence import Evidence, Hypothesis
from voicecaller.hearing.recogniser import Work
from voicecaller.hearing.speech import Speech
from voicecaller.hearing.transcripts import reads_numbers
from voicecaller.hearing.vosk import biases, versions
from voicecaller.hearing.vosk.decoder import Decoder
from voicecaller.hearing.vosk.grammar import Grammar, grammar
from voicecaller.hearing.vosk.number_grammar import numbers_grammar
from voicecaller.hearing.vosk.sentence_grammar import sentence_grammar
from voicecaller.hearing.vosk.versions import BRISK, CLEAN, DEEP, MELLOW, PLAIN, QUICK, Version
from voicecaller.phrases.commands import Expectation, Intent

SETTLED = 0.9  # With this share, no further pass is made.
HOPELESS = 0.003  # Nor below this, unless a shout may be hiding.
HURRIED_TEMPO = 1.45
DRAWN_OUT_SECONDS = 0.45
LONGEST_SHOUT_SECONDS = 1.9


class VoskRecogniser:
    name = "Vosk"
    rank = 0
    hears_any_words = False

    def __init__(self, folder: Path) -> None:
        self._decoder = Decoder(folder)

    def knows(self, word: str) -> bool:
        return self._decoder.knows(word)

    def glance(self, speech: Speech, evidence: Evidence) -> Work[None]:
        yield from self._pass(BRISK, speech, evidence)
        if evidence.caution > WARY and early_claim(evidence):
            yield from self._pass(CLEAN, speech, evidence)

    def examine(self, speech: Speech, evidence: Evidence) -> Work[None]:
        yield from self._pass(CLEAN, speech, evidence)
        for version in _further_versions(speech, evidence):
            yield from self._pass(version, speech, evidence)

    def read_numbers(self, speech: Speech, evidence: Evidence) -> Work[list[Hypothesis]]:
        expectation = evidence.expectation
        words = _numbers_grammar(self._decoder, expectation.game)
        guesses = yield from self._decoder.decode(versions.render(PLAIN, speech)[0], words.json)
        found = biases.hypotheses(guesses, words, speech, expectation)
        return found + [each for each in evidence.of(Intent.NUMBERS) if not each.hurried]

    def transcribe(
        self, speech: Speech, expectation: Expectation, proposed: Sequence[str]
    ) -> Work[dict[str, float]]:
        general = replace(expectation, claim_possible=True, legal_balls=None)
        words = _sentence_grammar(self._decoder, general)
        yield
        guesses = yield from self._decoder.decode(versions.render(MELLOW, speech)[0], words.json)
        return biases.transcripts(guesses, speech)

    def _pass(self, version: Version, speech: Speech, evidence: Evidence) -> Work[None]:
        if version in evidence.passes:
            return
        if evidence.passes:
            yield
        expectation = evidence.expectation
        words = _grammar(self._decoder, replace(expectation, claim_possible=True, legal_balls=None))
        sound, tempo = versions.render(version, speech)
        guesses = yield from self._decoder.decode(sound, words.json)
        hurried = tempo > HURRIED_TEMPO or version.semitones > 0
        found = biases.hypotheses(guesses, words, speech, expectation, tempo, hurried)
        evidence.add(version, found, hurried)
        if found and (tempo == 1 or not evidence.text):
            evidence.text = found[0].text


def _further_versions(speech: Speech, evidence: Evidence) -> Iterator[Version]:
    if reads_numbers(evidence.expectation):
        if evidence.lead() < SETTLED and mostly_numbers(evidence) < 0.5:
            yield BRISK if speech.seconds < DRAWN_OUT_SECONDS else PLAIN
        return
    # At its own speed a drawn-out shout may leave no trace of the word.
    hopeful = speech.voiced and speech.voice >= SHOUT and evidence.caution <= WARY
    hopeless = HOPELESS * evidence.caution
    if speech.seconds <= LONGEST_SHOUT_SECONDS and evidence.lead() < SETTLED:
        if hopeful or evidence.lead() > hopeless:
            yield BRISK
        claim = evidence.share(Intent.CLAIM)
        promising = (hopeful or claim > hopeless) and claim >= evidence.lead() / 2
        if promising and claim < SETTLED and speech.seconds >= DRAWN_OUT_SECONDS:
            yield DEEP
            return
    for version in PLAIN, QUICK:
        if evidence.lead() < hopeless:
            return
        leader = evidence.leaders()[0]
        if evidence.lead() * evidence.agreement(leader) >= SETTLED:
            return
        if version is PLAIN or leader.numbers:
            yield version


@lru_cache(maxsize=8)
def _grammar(decoder: Decoder, expectation: Expectation) -> Grammar:
    return grammar(expectation, decoder.knows)


@lru_cache(maxsize=4)
def _sentence_grammar(decoder: Decoder, expectation: Expectation) -> Grammar:
    return sentence_grammar(expectation, decoder.knows)


@lru_cache(maxsize=4)
def _numbers_grammar(decoder: Decoder, game: str) -> Grammar:
    return numbers_grammar(game, decoder.knows)
