"""A second language and sound clips, through the real voice, echo removal and listener."""

from contextlib import closing

import numpy as np
import pytest
import soundfile

from testkit.echo_scenes import flite
from testkit.echoing_table import EchoingTable
from testkit.rooms import at_level
from voicecaller.audio import RATE
from voicecaller.game.events import Say, Weight
from voicecaller.rules.layouts import themed_layout
from voicecaller.rules.themes import Item, Theme
from voicecaller.speech.clips import Clips
from voicecaller.speech.voice import SpeechError, Voice, has_voice


def loud_seconds(blocks):
    return sum(np.abs(block).max() > 0.01 for block in blocks) / 50


def test_the_second_voice_sets_off_nothing_and_a_claim_cuts_it_off():
    """In Spanish, five is "cinco", which is much like "bingo". The speaker distorts."""
    options = "--game 90 --pace manual --no-double-calls --also-in es --draws 5,55,25,9,6,75"
    with closing(EchoingTable(options, loudness=1, overdrive=6)) as table:
        for line in ("start", *["next"] * 4):
            table.type(line)
            table.wait_until(lambda: table.loop.quiet > 1.2)
        assert [event["intent"] for event in table.all("heard")] == ["start", *["next"] * 4]
        assert not table.all("hold")
        table.type("next")
        table.wait_until(lambda: table.loop.narrator.saying == "75")
        table.shout(at_level(flite("Bingo!", "rms"), -18))
        table.wait(2.5)
        assert [event["reason"] for event in table.all("hold")] == ["claim"]
        spanish = [event["text"] for event in table.all("say") if event.get("language") == "es"]
        assert spanish == ["5", "55", "25", "9", "6", "75"]


@pytest.mark.parametrize("name", ["", "scotland", "piper:no-such-voice"])
def test_the_second_language_has_its_own_voice_whichever_speaks_english(name):
    with closing(Voice()) as usual, closing(Voice(name)) as chosen:
        spanish = chosen.render("15", language="es")
        assert np.array_equal(spanish, usual.render("15", language="es"))
        assert not np.array_equal(spanish, usual.render("15"))


def test_a_language_is_found_by_its_usual_code():
    assert [has_voice(code) for code in ("fr", "zh", "es-mx", "zz")] == [True, True, True, False]
    with closing(Voice()) as voice:
        plain, france, belgium = (voice.render("70", language=c) for c in ("fr", "fr-fr", "fr-be"))
    assert np.array_equal(plain, france)
    assert not np.array_equal(plain, belgium)


def test_a_clip_is_played_in_place_of_words_until_a_claim(tmp_path):
    """The clip itself shouts the claim word, as a song might."""
    song = np.tile(np.pad(flite("Bingo!", "slt"), (0, RATE)), 12)
    soundfile.write(tmp_path / "song.ogg", song, RATE)
    items = tuple(Item(name, clip=str(tmp_path / "song.ogg")) for name in "abcdefghi")
    line = Say("call", themed_layout(Theme("songs", items, 3)).name, {"ball": 1}, Weight.CALL)
    with closing(EchoingTable("--game 90 --pace manual --no-double-calls --seed 1")) as table:
        for typed in ("start", *["next"] * 4):
            table.type(typed)
            table.wait_until(lambda: table.loop.quiet > 0.5)
        table.played.clear()
        table.loop.narrator.add(line, table.loop.state.settings)
        table.wait(7)
        assert (table.loop.narrator.saying, table.all("hold")) == ("Listen to this one.", [])
        assert loud_seconds(table.played) > 1.5
        # Two voices that say one word at once cannot be told apart, so shout between its words.
        table.wait_until(lambda: loud_seconds(table.played[-1:]))
        table.wait_until(lambda: not loud_seconds(table.played[-10:]))
        table.shout(at_level(flite("Bingo!", "rms"), -18))
        table.wait(2.5)
        assert [event["reason"] for event in table.all("hold")] == ["claim"]
        assert line not in table.loop.narrator.unsaid


def test_a_clip_is_limited_in_length_and_a_bad_one_is_named(tmp_path):
    soundfile.write(tmp_path / "long.wav", np.sin(np.arange(40 * 8000) / 3), 8000)
    soundfile.write(tmp_path / "silent.wav", np.zeros(8000), 8000)
    with closing(Clips(Voice())) as clips:
        assert len(clips.wait(tmp_path / "long.wav", 1)) / RATE == pytest.approx(30, abs=0.1)
        for name in ("silent.wav", "gone.mp3"):
            with pytest.raises(SpeechError, match=name):
                clips.wait(tmp_path / name, 1)
