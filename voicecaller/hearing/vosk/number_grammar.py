"""Vosk's grammar for speech that is known to be numbers, when the only question is which."""

from collections import Counter
from collections.abc import Callable

from voicecaller.hearing.transcripts import AROUND_NUMBERS
from voicecaller.hearing.vosk.grammar import BALL, Grammar, listed, read_back
from voicecaller.rules.layouts import LAYOUTS


def numbers_grammar(game: str, knows: Callable[[str], bool]) -> Grammar:
    weights = read_back(LAYOUTS[game]) + Counter(dict.fromkeys(AROUND_NUMBERS, BALL // 2))
    return Grammar(listed(weights, knows), {})
