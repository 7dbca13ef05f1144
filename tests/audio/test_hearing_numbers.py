"""Speech or not, the second opinion, and each model alone. The voices are flite's."""

import subprocess
import sys
from pathlib import Path

import numpy as np
import pytest
import soundfile

from testkit.caller import run
from testkit.listening import CAGE, DRAWING, READING, YES_OR_NO, commands, listen, recognisers
from testkit.model import model_folder, moonshine_folder
from testkit.rooms import at_level, knocks, pink_noise
from testkit.scenes import Kitchens, Scene
from testkit.voices import say, shouted
from voicecaller.audio import BLOCK, RATE
from voicecaller.errors import UserError
from voicecaller.game.expectation import listening_for
from voicecaller.hearing.effects import tilted
from voicecaller.hearing.listener import Listener
from voicecaller.hearing.moonshine.network import Network
from voicecaller.hearing.recogniser import load_moonshine
from voicecaller.hearing.report import Fate
from voicecaller.phrases.commands import Command, Intent, Overheard, Topic, Unsure

KITCHENS = Kitchens(held_out=False)
LINE = "Four, twenty five, thirty nine, fifty one, sixty three."


def quiet_room(*sounds):
    """Each sound in turn, a second apart."""
    gap = np.zeros(RATE, np.float32)
    heard = np.concatenate([gap, *(part for sound in sounds for part in (sound, gap))])
    heard = heard[: len(heard) // BLOCK * BLOCK]
    heard += np.random.default_rng(0).normal(0, 3e-4, len(heard)).astype(np.float32)
    return Scene(heard, np.zeros_like(heard))


def spoken(text, voice="rms", decibels=-24):
    return at_level(say(voice, text), decibels)


def hearings(scene, expectation, **options):
    return [hearing for _, hearing in listen(scene, expectation, **options)]


def test_moonshines_quicker_decoder_gives_the_same_odds():
    sound = spoken("Forty seven.")
    quick, published = (Network(moonshine_folder(), each) for each in (True, False))
    odds = [np.exp(each.begin(sound).first) for each in (quick, published)]
    assert 0 < np.abs(odds[0] - odds[1]).max() < 0.05


@pytest.mark.parametrize("models", ["both", "vosk", "moonshine"])
def test_knocks_are_considered_and_come_to_nothing(models):
    bursts = []
    scene = quiet_room(*knocks(12))
    awaiting = listening_for(Topic.CONFIRM_NUMBER)
    assert hearings(scene, awaiting, models=models, explain=bursts.append) == []
    assert sum(burst.reason == "not a voice" for burst in bursts) >= 8


def test_a_knock_beside_a_number_adds_nothing_to_it():
    before, after = knocks(2)
    scene = quiet_room(np.concatenate([before, spoken("Twenty six."), after]))
    assert [each.numbers for each in hearings(scene, READING)] == [(26,)]


def test_both_models_report_on_a_read_back():
    bursts = []
    (command,) = hearings(quiet_room(spoken(LINE)), READING, explain=bursts.append)
    assert (command.numbers, command.doubtful) == ((4, 25, 39, 51, 63), False)
    (burst,) = bursts
    assert (burst.fate, round(burst.start)) == (Fate.OBEYED, 1)
    assert [name for name, text in burst.opinions if "thirty nine" in text] == ["Vosk", "Moonshine"]


@pytest.mark.parametrize("models", ["both", "moonshine"])
@pytest.mark.parametrize(
    ("text", "balls"),
    [
        ("It's four.", (4,)),
        ("Um, I've got seventeen and forty two.", (17, 42)),
        ("Three, twenty, free, fifty seven, sixty nine.", (3, 20, 57, 69)),
    ],
)
def test_words_among_numbers_never_become_numbers(models, text, balls):
    found = hearings(quiet_room(spoken(text)), READING, models=models)
    assert [each.numbers for each in found] == [balls]


@pytest.mark.parametrize(
    ("text", "expectation", "meant"),
    [
        ("Next.", DRAWING, ("next",)),
        ("Has forty two been called?", DRAWING, ("was_called", 42)),
        ("No.", YES_OR_NO, ("no",)),
        (LINE, READING, ("numbers", 4, 25, 39, 51, 63)),
        ("I twenty six.", CAGE, ("numbers", 26)),
        ("I nearly had bingo.", DRAWING, None),
        ("Thank you.", DRAWING, None),
    ],
)
def test_moonshine_alone_hears_commands_and_not_talk(text, expectation, meant):
    found = listen(KITCHENS.said(say("rms", text), 1, 20), expectation, models="moonshine")
    assert [(c.intent, *c.numbers) for c in commands(found)] == ([meant] if meant else [])


def test_moonshine_alone_wins_the_first_recording(tmp_path):
    fixtures = Path(__file__).parents[2] / "audio_fixtures" / "fixtures.toml"
    result = run(tmp_path, "check", fixtures, "--case", "win", "--model", "none")
    assert result.returncode == 0, result.stdout + result.stderr


def test_moonshine_alone_holds_for_a_drawn_out_shout():
    scene = KITCHENS.said(shouted(say("rms", "Bingo!"), 1.6, 1.6), 1, 20)
    _, claim = hearings(scene, DRAWING, models="moonshine")
    assert claim.intent is Intent.CLAIM


def test_a_model_that_joins_in_mid_word_is_used_and_a_replay_matches():
    scene = quiet_room(spoken("Forty seven."))
    vosk, moonshine = recognisers()

    def evening():
        bursts, found = [], []
        listener = Listener([moonshine], READING, bursts.append)
        for count, (heard, played) in enumerate(scene.blocks()):
            if count == 60:
                listener.add(vosk)
            found += [(count, each.numbers) for each in listener.feed(heard, played, None)]
        return found, [name for burst in bursts for name, _ in burst.opinions]

    found, names = evening()
    assert ([balls for _, balls in found], names) == ([(47,)], ["Vosk", "Moonshine"])
    assert evening() == (found, names)


@pytest.mark.parametrize(("voice", "decibels"), [("rms", -36), ("slt", -24)], ids=["soft", "other"])
def test_a_cage_entry_unlike_the_usual_ones_is_asked_about_until_a_yes(voice, decibels):
    odd = [spoken(text, voice, decibels) for text in ("G fifty six.", "G fifty one.")]
    scene = quiet_room(spoken("I twenty six."), odd[0], spoken("Yes."), odd[1])
    listener, found = Listener(recognisers("vosk"), CAGE), []
    for heard, played in scene.blocks():
        for hearing in listener.feed(heard, played, None):
            found.append(type(hearing))
            asking = isinstance(hearing, Unsure)
            listener.expect(listening_for(Topic.CONFIRM, cage=True) if asking else CAGE)
    assert found == [Command, Unsure, Command, Command]


def test_long_talk_is_reported_while_a_round_is_about_to_close():
    story = "We went down to the market on Saturday and looked at all the vegetables for an hour."
    (heard,) = hearings(quiet_room(spoken(story)), listening_for(Topic.SHARING), models="vosk")
    assert isinstance(heard, Overheard)
    assert heard.text


def test_a_damaged_moonshine_is_named(tmp_path):
    (tmp_path / "onnx").mkdir()
    (tmp_path / "tokenizer.json").write_bytes((moonshine_folder() / "tokenizer.json").read_bytes())
    for part in moonshine_folder().glob("onnx/*.onnx"):
        (tmp_path / "onnx" / part.name).write_bytes(part.read_bytes()[:1000])
    with pytest.raises(UserError, match="damaged"):
        load_moonshine(tmp_path)


def test_without_onnxruntime_vosk_hears_numbers_and_not_knocks(tmp_path):
    path = tmp_path / "table.wav"
    soundfile.write(path, quiet_room(*knocks(6), spoken("Forty two.")).heard, RATE)
    program = (
        "import sys; sys.modules['onnxruntime'] = None; from voicecaller.cli import main; main()"
    )
    models = ["--model", model_folder(), "--moonshine-model", moonshine_folder()]
    command = [sys.executable, "-c", program, "hear", path, "--expect", "numbers", *models]
    done = subprocess.run(command, capture_output=True, text=True, check=True)
    assert [line.split('"')[1] for line in done.stdout.splitlines()] == ["forty two"]
    assert "onnxruntime" in done.stderr


def test_a_number_is_not_kept_waiting_by_a_murmur_that_goes_on():
    murmur = np.tile(tilted(spoken("Oh well, I don't know, we all knew her.", "slt"), -18), 2)
    number = spoken("Forty seven.")
    scene = quiet_room(np.concatenate([number, at_level(murmur, -38)]))
    noise = at_level(pink_noise(len(scene.heard), np.random.default_rng(0)), -42)
    (when, command), *_ = listen(Scene(scene.heard + noise, scene.played), READING)
    assert command.numbers == (47,)
    assert when < 1 + len(number) / RATE + 2.5
