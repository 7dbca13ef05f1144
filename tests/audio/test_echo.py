"""Echo removal in seeded, simulated kitchens, with synthetic voices."""

import json
from dataclasses import dataclass

import numpy as np
import pytest
import vosk

from testkit.echo_scenes import make_scene
from testkit.model import model_folder
from testkit.rooms import TUNING_ROOMS
from voicecaller.audio import BLOCK, RATE, tones
from voicecaller.hearing.echo.remover import LONGEST_RECLEAN, EchoRemover

ROOM = TUNING_ROOMS[0]
NO_ECHO = -200


@dataclass
class Run:
    remover: EchoRemover
    cleaned: np.ndarray
    leftover: np.ndarray  # This and `present` hold a block's value for each of its samples.
    present: np.ndarray


def run(heard, played):
    remover, rows = EchoRemover(), []
    for start in range(0, len(heard) - BLOCK + 1, BLOCK):
        cleaned = remover.process(heard[start : start + BLOCK], played[start : start + BLOCK])
        rows.append((cleaned, remover.leftover, remover.echo_present))
    cleaned, leftover, present = zip(*rows, strict=True)
    return Run(
        remover, np.concatenate(cleaned), np.repeat(leftover, BLOCK), np.repeat(present, BLOCK)
    )


def rms(sound):
    return np.sqrt(np.mean(np.square(sound)))


def removed_db(scene, cleaned, span):
    """Harm to the player or the noise counts as echo that was left."""
    left = cleaned[span] - scene.player[span] - scene.noise[span]
    return 20 * np.log10(rms(scene.echo[span]) / rms(left))


def second_half(span):
    return slice((span.start + span.stop) // 2, span.stop)


@pytest.mark.parametrize("delay", [0.02, 0.23, 0.5])
def test_finds_the_delay_and_learns_the_room_within_the_first_call(delay):
    scene = make_scene(ROOM, 1, calls=1, delays=[delay])
    cleaned = run(scene.heard, scene.played).cleaned
    assert removed_db(scene, cleaned, second_half(scene.calls[0])) > 15


@pytest.mark.parametrize("drift_ppm", [100, -200])
def test_follows_clocks_that_drift(drift_ppm):
    scene = make_scene(ROOM, 2, drift_ppm=drift_ppm, gap=6)
    assert removed_db(scene, run(scene.heard, scene.played).cleaned, scene.calls[2]) > 18


def test_follows_a_delay_that_jumps_between_calls():
    scene = make_scene(ROOM, 3, delays=[0.1, 0.4, 0.05])
    cleaned = run(scene.heard, scene.played).cleaned
    for call in scene.calls[1:]:
        assert removed_db(scene, cleaned, second_half(call)) > 18


def test_follows_a_delay_that_jumps_in_mid_call():
    scene = make_scene(ROOM, 4, calls=2, delays=[0.1, 0.1])
    jump = scene.calls[1].start + RATE // 2
    scene.echo[jump:] = scene.echo[jump - BLOCK : -BLOCK].copy()
    assert (
        removed_db(scene, run(scene.heard, scene.played).cleaned, second_half(scene.calls[1])) > 18
    )


def test_learns_again_when_the_speaker_is_moved():
    scene = make_scene(ROOM, 5, calls=4, moved=True)
    assert removed_db(scene, run(scene.heard, scene.played).cleaned, scene.calls[3]) > 15


@pytest.mark.parametrize("echo_db", [0, 10, 20])
def test_keeps_a_player_who_shouts_over_a_call(echo_db):
    scene = make_scene(ROOM, 6, shouted=[2], echo_db=echo_db)
    shout, result = scene.shouts[2], run(scene.heard, scene.played)
    harm = (result.cleaned - scene.player - scene.noise)[shout]
    assert rms(harm) < rms(scene.player[shout]) / 3
    assert rms(result.leftover[shout]) < rms(scene.player[shout]) / 2


def test_a_shout_in_the_first_seconds_is_recognised_on_a_second_look():
    vosk.SetLogLevel(-1)
    model = vosk.Model(str(model_folder()))
    words = ["bingo", "one two three four five six seven eight nine", "twenty forty sixty", "[unk]"]

    def has_bingo(sound):
        recogniser = vosk.KaldiRecognizer(model, RATE, json.dumps(words))
        recogniser.AcceptWaveform((sound * 32767).astype(np.int16).tobytes())
        return "bingo" in json.loads(recogniser.FinalResult())["text"]

    before = after = 0
    for seed in range(4):
        scene = make_scene(ROOM, seed, calls=1, shouted=[0], echo_db=15, gap=0.8)
        recleaned = run(scene.heard, scene.played).remover.reclean(len(scene.heard))
        assert removed_db(scene, recleaned, scene.calls[0]) > 18
        before += has_bingo(scene.heard)
        after += has_bingo(recleaned)
    assert before <= 1
    assert after >= 3


@pytest.mark.parametrize("distorted", [False, True])
def test_leftover_is_near_the_echo_that_remains(distorted):
    scene = make_scene(ROOM, 7, distorted=distorted)
    result = run(scene.heard, scene.played)
    for call in scene.calls:
        assert result.present[call].all()
        assert 0.5 < rms(result.leftover[call]) / rms((result.cleaned - scene.noise)[call]) < 3
    assert not result.present[: RATE // 4].any()
    assert not result.present[-BLOCK:].any()
    assert not result.leftover[~result.present].any()


def test_changes_nothing_when_the_microphone_cannot_hear_the_speaker():
    scene = make_scene(ROOM, 8, shouted=[0, 2], echo_db=NO_ECHO)
    result = run(scene.heard, scene.played)
    assert np.array_equal(result.cleaned, scene.heard)
    assert not result.leftover[scene.calls[0].stop :].any()
    assert not result.present[scene.calls[0].stop :].any()


def test_notices_an_echo_that_goes_and_one_that_comes():
    scene = make_scene(ROOM, 9, calls=5, gap=1, delays=[0.2] * 5)
    scene.echo[scene.calls[1].start - BLOCK : scene.calls[3].start - BLOCK] = 0
    result = run(scene.heard, scene.played)
    assert np.array_equal(result.cleaned[scene.calls[2]], scene.heard[scene.calls[2]])
    assert not result.leftover[scene.calls[2]].any()
    assert removed_db(scene, result.cleaned, scene.calls[4]) > 18


def test_a_tone_before_the_first_words_does_not_rule_the_echo_out():
    scene = make_scene(ROOM, 10, calls=1, delays=[0.2])
    played = np.pad(tones.chime(), (0, 2 * RATE))[: 2 * RATE]
    heard = 0.3 * np.roll(ROOM.loudspeaker(played)[: 2 * RATE], RATE // 5) + scene.noise[: 2 * RATE]
    result = run(np.concatenate([heard, scene.heard]), np.concatenate([played, scene.played]))
    assert result.present[2 * RATE :][scene.calls[0]].all()


def test_reclean_gives_no_more_than_was_heard_or_is_kept():
    heard = np.random.default_rng(0).normal(0, 0.01, 15 * RATE).astype(np.float32)
    assert len(EchoRemover().reclean(RATE)) == 0
    assert np.array_equal(run(heard[:RATE], 0 * heard).remover.reclean(9 * RATE), heard[:RATE])
    assert np.array_equal(run(heard, 0 * heard).remover.reclean(9 * RATE), heard[-LONGEST_RECLEAN:])


@pytest.mark.filterwarnings("error::RuntimeWarning")
def test_strange_signals_give_bounded_output():
    rng, time = np.random.default_rng(0), np.arange(RATE)
    kinds = [0 * time, 0 * time + 1, np.sin(time), np.sign(np.sin(time / 9)), time % 999 == 0]
    kinds += [rng.uniform(-1, 1, RATE), rng.uniform(-1e-5, 1e-5, RATE)]
    played, other = (
        np.concatenate([kinds[kind] for kind in rng.integers(len(kinds), size=16)]) for _ in "ab"
    )
    heard = np.where(np.arange(len(played)) // 40_000 % 2, other, np.roll(played, 900))
    result = run(heard.astype(np.float32), played.astype(np.float32))
    assert np.abs(result.cleaned).max() < 10
    assert np.isfinite(result.leftover).all()
