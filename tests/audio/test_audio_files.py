import subprocess
import sys
import tracemalloc

import numpy as np
import pytest
import soundfile

from voicecaller.audio import BLOCK, RATE, tones
from voicecaller.audio.files import AudioWriter, read_blocks
from voicecaller.errors import UserError


def melody(rate=RATE, seconds=3):
    time = np.arange(rate * seconds) / rate
    return (0.3 * np.sin(2 * np.pi * (300 * time + 40 * time**2))).astype(np.float32)


def read(path, channel=None):
    blocks = list(read_blocks(path, channel))
    assert {(block.shape, block.dtype.name) for block in blocks} == {((BLOCK,), "float32")}
    return np.concatenate(blocks)


def assert_melody(samples, seconds=3):
    """Sample by sample, so that one glitch fails; codecs may blur the two ends."""
    inside = slice(RATE // 10, round((seconds - 0.1) * RATE))
    assert np.abs(samples[inside] - melody()[inside]).max() < 0.04


def saved(path, samples=None, rate=RATE, **options):
    soundfile.write(path, melody(rate) if samples is None else samples, rate, **options)
    return path


@pytest.mark.parametrize(
    ("kind", "subtype", "rate", "channels"),
    [
        ("WAV", "PCM_U8", 8_000, 1),
        ("WAV", "ULAW", 8_000, 1),
        ("WAV", "PCM_16", 11_025, 2),
        ("WAVEX", "PCM_24", 96_000, 6),
        ("WAV", "FLOAT", 16_000, 1),
        ("FLAC", "PCM_24", 48_000, 2),
        ("OGG", "VORBIS", 44_100, 2),
        ("MP3", None, 44_100, 2),
        ("MP3", None, 16_000, 1),
        ("AIFF", "PCM_16", 22_050, 1),
        ("W64", "DOUBLE", 48_000, 10),
        ("MAT5", "PCM_16", 16_000, 2),
        ("WAV", "NMS_ADPCM_32", 16_000, 1),
        ("AU", "G723_40", 16_000, 1),
    ],
)
def test_every_format_gives_the_same_sound_whatever_its_name(
    tmp_path, capfd, kind, subtype, rate, channels
):
    frames = np.tile(melody(rate)[:, None], channels)
    samples = read(saved(tmp_path / "é.raw", frames, rate, format=kind, subtype=subtype))
    assert len(samples) == 3 * RATE
    assert_melody(samples)
    assert capfd.readouterr() == ("", "")


@pytest.mark.parametrize(
    ("name", "options"),
    [
        ("memo.m4a", "-ar 44100"),
        ("memo.aac", "-ar 16000"),
        ("memo.webm", "-c:a libopus"),
        ("memo.3gp", "-c:a aac"),
        ("film.mp4", "-f lavfi -i color=size=16x16:duration=3"),
    ],
)
def test_a_phone_recording_opens(tmp_path, capfd, name, options):
    source = saved(tmp_path / "a.wav")
    ffmpeg = ["ffmpeg", "-v", "error", "-i", source, *options.split(), "-b:a", "96k"]
    subprocess.run([*ffmpeg, tmp_path / name], check=True)
    samples = read(tmp_path / name)
    # Bare AAC does not say how long the encoder's lead-in is.
    lead_in = np.correlate(samples[: RATE + 2_000], melody()[:RATE]).argmax()
    assert_melody(samples[lead_in:])
    assert capfd.readouterr() == ("", "")


def test_joined_recordings_may_differ_in_rate_and_channels(tmp_path):
    first = saved(tmp_path / "a.mp3").read_bytes()
    second = saved(tmp_path / "b.mp3", np.outer(melody(44_100), (1, 1)), 44_100).read_bytes()
    (tmp_path / "a.mp3").write_bytes(first + second)
    assert len(read(tmp_path / "a.mp3")) / RATE == pytest.approx(6, abs=0.2)


def test_a_title_in_any_encoding_does_no_harm(tmp_path):
    with soundfile.SoundFile(path := tmp_path / "a.wav", "w", RATE, 1) as file:
        file.title = "Zoe"
        file.write(melody())
    path.write_bytes(path.read_bytes().replace(b"Zoe", b"Zo\xeb", 1))
    assert_melody(read(path))


def test_a_playlist_is_not_followed(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    saved(tmp_path / "a.wav")
    (tmp_path / "list.wav").write_text("ffconcat version 1.0\nfile a.wav\n")
    with pytest.raises(UserError, match="not an audio file"):
        read_blocks(tmp_path / "list.wav")


@pytest.mark.parametrize("gains", [(1, 0), (0, 1), (1, -1), (0, 0, 0, 1, 0, 0)])
def test_a_voice_survives_the_mixdown(tmp_path, gains):
    assert_melody(read(saved(tmp_path / "a.wav", np.outer(melody(), gains))))


def test_a_voice_survives_beside_a_louder_channel(tmp_path):
    noise = np.random.default_rng(0).uniform(-0.9, 0.9, 3 * RATE)
    mixed = read(saved(tmp_path / "a.wav", np.stack([noise, melody()], axis=1)))
    assert mixed @ melody() / (melody() @ melody()) > 0.5


def test_one_channel_can_be_chosen(tmp_path):
    path = saved(tmp_path / "a.wav", np.outer(melody(), (0, 1)))
    assert not read(path, 0).any()
    assert_melody(read(path, 1))
    with pytest.raises(UserError, match="no channel 3"):
        read_blocks(path, 2)


def test_the_last_block_is_padded(tmp_path):
    samples = read(saved(tmp_path / "a.wav", np.full(BLOCK + 1, 0.5)))
    assert list(samples) == [0.5] * (BLOCK + 1) + [0] * (BLOCK - 1)


def test_impossible_values_do_not_spread(tmp_path):
    frames = np.tile(melody(48_000)[:, None], 2)
    frames[:3, 0] = np.nan, np.inf, -1e38
    assert_melody(read(saved(tmp_path / "a.wav", frames, 48_000, subtype="FLOAT")))


@pytest.mark.parametrize("suffix", ["wav", "flac", "mp3", "aiff"])
def test_a_truncated_file_gives_what_is_there(tmp_path, capfd, suffix):
    path = saved(tmp_path / f"a.{suffix}", rate=44_100)
    path.write_bytes(path.read_bytes()[: path.stat().st_size * 2 // 3])
    samples = read(path)
    assert len(samples) < 2.5 * RATE
    assert_melody(samples, seconds=1.5)
    assert capfd.readouterr() == ("", "")


@pytest.mark.parametrize(("riff", "data"), [(0, 0), (36, 0), (676, 640), (2**32 - 1, 2**32 - 1)])
def test_an_unfinished_wav_header_hides_nothing(tmp_path, riff, data):
    path = saved(tmp_path / "a.wav")
    content = bytearray(path.read_bytes())
    content[4:8], content[40:44] = riff.to_bytes(4, "little"), data.to_bytes(4, "little")
    path.write_bytes(content)
    assert_melody(read(path))


def test_a_tag_after_a_wav_is_not_sound(tmp_path):
    path = saved(tmp_path / "a.wav")
    path.write_bytes(path.read_bytes() + b"ID3" + b"x" * 5_000)
    assert len(read(path)) == 3 * RATE


def test_joined_padded_and_unlabelled_mp3_is_read_to_its_end(tmp_path, capfd):
    # Dense frames first, so that a length guessed from them is far too short.
    noise = np.random.default_rng(0).uniform(-0.5, 0.5, 44_100)
    path = saved(tmp_path / "a.mp3", np.concatenate([noise, melody(44_100)]), 44_100)
    whole = path.read_bytes()
    unlabelled = whole[whole.index(b"\xff\xfb", 4) :]
    tag = b"ID3\3\0\0\0\0\1\0" + bytes(128)
    for content, seconds in [(whole * 2, 8), (tag + bytes(500) + whole, 4), (unlabelled, 4)]:
        path.write_bytes(content)
        assert len(read(path)) / RATE == pytest.approx(seconds, abs=0.2)
    assert capfd.readouterr() == ("", "")


@pytest.mark.parametrize(
    ("make", "cause"),
    [
        (lambda path: None, "does not exist"),
        (lambda path: path.mkdir(), "folder"),
        (lambda path: path.touch(), "empty"),
        (lambda path: saved(path, np.zeros(0), format="WAV"), "empty"),
        (lambda path: path.write_text("start\nbingo\n" * 99), "not an audio file"),
        (lambda path: path.write_text("start\nbingo\n" * 99, "utf-16"), "not an audio file"),
        (lambda path: path.write_bytes(b"RIFF\0\0\0\0WAVEfmt "), "not an audio file"),
        (lambda path: saved(path, rate=100, format="WAV"), "sample rate"),
    ],
)
def test_an_unusable_file_is_refused_at_the_call(tmp_path, capfd, make, cause):
    make(tmp_path / "a.mp3")
    with pytest.raises(UserError) as refusal:
        read_blocks(tmp_path / "a.mp3")
    assert cause in str(refusal.value).replace(str(tmp_path), "")
    assert capfd.readouterr() == ("", "")


def test_a_long_file_is_never_held_in_memory(tmp_path):
    path = saved(tmp_path / "a.wav", np.tile(melody(), 100))
    tracemalloc.start()
    count = sum(1 for _ in read_blocks(path))
    _, peak = tracemalloc.get_traced_memory()
    tracemalloc.stop()
    assert count * BLOCK == 300 * RATE
    assert peak < path.stat().st_size / 10


@pytest.mark.parametrize("name", ["a.wav", "a.FLAC"])
def test_what_is_written_reads_back(tmp_path, name):
    with AudioWriter(tmp_path / name, channels=2) as writer:
        for block in melody().reshape(-1, BLOCK):
            writer.write(block, np.full(BLOCK, 7, np.float32))
    assert np.abs(read(tmp_path / name, 0) - melody()).max() < 1 / 32_768
    assert read(tmp_path / name, 1).min() > 0.999


@pytest.mark.parametrize("name", ["a.wav", "a.flac"])
def test_a_recording_survives_a_kill(tmp_path, name):
    program = """
import os, pathlib, sys
from voicecaller.audio.files import AudioWriter, read_blocks
writer = AudioWriter(pathlib.Path(sys.argv[2]))
for block in read_blocks(pathlib.Path(sys.argv[1])):
    writer.write(block)
os.kill(os.getpid(), 9)
"""
    command = [sys.executable, "-c", program, saved(tmp_path / "in.wav"), tmp_path / name]
    assert subprocess.run(command).returncode == -9
    assert_melody(read(tmp_path / name), seconds=2.7)


@pytest.mark.parametrize(("name", "cause"), [("a.mp3", r"\.wav or"), ("no/a.wav", "No such")])
def test_a_bad_place_to_write_is_refused(tmp_path, name, cause):
    with pytest.raises(UserError, match=cause):
        AudioWriter(tmp_path / name)


@pytest.mark.parametrize("name", ["a.wav", "a.flac"])
def test_a_full_disk_is_reported(tmp_path, name):
    (tmp_path / name).symlink_to("/dev/full")
    with pytest.raises(UserError, match="Cannot write"), AudioWriter(tmp_path / name) as writer:
        writer.write(melody())


@pytest.mark.parametrize("tone", [tones.ready, tones.chime, tones.alarm])
def test_tones_are_audible_and_free_of_clicks(tone):
    clip = tone()
    assert clip.dtype == np.float32
    assert 0.1 < np.abs(clip).max() < 0.5
    assert np.abs(np.diff(clip, prepend=0, append=0)).max() < 0.15
