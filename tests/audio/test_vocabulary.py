"""What ships must be words that the speech model can hear."""

import pytest

from testkit.model import model_folder
from voicecaller.files.patterns import known_patterns
from voicecaller.files.themes import known_themes
from voicecaller.hearing.vosk.decoder import Decoder
from voicecaller.phrases import grammar
from voicecaller.phrases.english import LANGUAGES
from voicecaller.phrases.templates import parse, pieces_of, spoken, words_of


@pytest.fixture(scope="module")
def unknown_words():
    decoder = Decoder(model_folder())
    return lambda names: {
        word for name in names for word in spoken(words_of(name)) if not decoder.knows(word)
    }


def test_every_name_of_every_pattern(unknown_words):
    assert unknown_words(["a zorblax"]) == {"zorblax"}
    assert not unknown_words(said for pattern in known_patterns()[0] for said in pattern.spoken)


def test_every_item_of_the_shipped_themes(unknown_words, tmp_path):
    themes = [game.theme for game in known_themes(tmp_path)[0]]
    assert len(themes) == 3
    assert not unknown_words(each.name for theme in themes for each in (theme, *theme.items))


def test_every_plain_wording_and_language(unknown_words):
    plain = (parse(template) for entry in grammar.entries().values() for template in entry.say)
    assert not unknown_words(word for each in plain for word in pieces_of(each) if word[0] != "{")
    only_typed = unknown_words(names[0] for names in LANGUAGES.values())
    assert only_typed == {"kannada", "malayalam"}
