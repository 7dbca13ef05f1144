"""Seeded evenings through the real live driver and recorder, against their replays.

The devices are stand-ins, so that the speaker can be slow or lost at any block.
tests/audio/test_live.py does the same with real ones.
"""

import random
from contextlib import closing
from queue import SimpleQueue
from unittest.mock import Mock

import pytest

import voicecaller
from testkit.caller import json_lines
from testkit.table import setup
from voicecaller.audio.files import read_blocks
from voicecaller.files.evenings import Header
from voicecaller.game.expectation import buttons
from voicecaller.game.inputs import Notice, Pressed
from voicecaller.hosting.live import Live
from voicecaller.hosting.loop import Loop
from voicecaller.hosting.recorder import LoggedOutput, Recorder, as_recorded
from voicecaller.hosting.reporting import Reporter
from voicecaller.hosting.simulated_output import SILENCE
from voicecaller.terminal.keys import Key, command_for

LINES = ("start", "next", "next", "next", "repeat", "pause", "resume", "bingo", "1 16 31 46 61")
LINES += ("no", "no", "never mind", "status", "help", "what a nice cake", "correction")
BLOCKS = 1500


class Room:
    """The devices, the speech output, the keyboard and the board, all by chance."""

    present, ended, unsure, fault = True, False, False, None

    def __init__(self, seed, speaker):
        self.chance, self._speaker = random.Random(seed), speaker
        self.faults = {"speaker": "No speaker."} if speaker == "none" else {}
        self._left = 0
        self.prepare = self.mend = self.expect = lambda *_: None

    def read(self):
        self._left -= 1
        self.live.interrupted = self.live.loop.blocks >= BLOCKS
        if self._speaker == "flaky" and self.chance.random() < 0.005:
            self.faults = {} if self.faults else {"speaker": "The speaker is unplugged."}
        return SILENCE, SILENCE

    def start(self, speech, now):
        self._left = self.chance.randrange(1, 30)
        return bool(self.faults) or self.chance.random() < 0.3

    def busy(self, now):
        return self._left > 0 and not self.faults and self.chance.random() > 0.02

    def stop(self):
        self._left = 0

    def given(self, state, table):
        if self.chance.random() < 0.01:
            return Pressed(command_for(self.chance.choice(list(Key)), "drawing", state.in_round))
        return self.chance.choice(LINES) if self.chance.random() < 0.04 else None

    def pressed(self):
        state = self.live.loop.state
        if self.chance.random() < 0.002:
            return [Notice("The picture is too dark.")]
        if self.chance.random() < 0.01 and (offered := buttons(state)):
            return [Pressed(self.chance.choice(offered), state.question) for _ in range(2)]
        return []

    def save(self, state, events):
        return "The disk is full." if self.chance.random() < 0.01 else None


def play(path, options, room):
    state, table = setup(f"--seed 1 --draws 1,16,31,46,61 {options}")
    events, notices = [], SimpleQueue()
    listening = Mock(refusal=None, meaning=None, downloading=False, hopeless=False, update=list)
    with closing(Recorder(path, Header.of(state, table), notices.put)) as recorder:
        loop = Loop(
            state, table, LoggedOutput(room, recorder.note), [Reporter(events.append)], room
        )
        room.live = Live(
            loop=loop,
            store=Mock(),
            devices=room,
            device_news=Mock(update=lambda devices: None),
            output=room,
            listening=listening,
            keyboard=room,
            notices=notices,
            buttons=room.pressed,
            recorder=recorder,
            first_run=False,
            show_hearing=[],
        )
        room.live.run()
    return events


@pytest.mark.parametrize("speaker", ["none", "working", "flaky"])
@pytest.mark.parametrize(
    ("seed", "options"), [(0, "--pace manual"), (1, "--pace 1"), (2, "--pace 1 --also-in es")]
)
def test_an_evening_replays_to_the_same_events_at_the_same_times(tmp_path, speaker, seed, options):
    live = play(tmp_path / "a.wav", options, Room(seed, speaker))
    assert sum(event.event == "call" for event in live) >= 1
    assert voicecaller.replay(tmp_path / "a.wav", meaning_model="none") == live


def test_a_replay_needs_none_of_the_voices_of_its_own_computer(tmp_path, monkeypatch):
    monkeypatch.setattr("voicecaller.hosting.live.has_voice", lambda language: False)
    live = play(tmp_path / "a.wav", "--pace 1 --also-in es", Room(0, "none"))
    assert any("no voice" in event.text for event in live if event.event == "say")
    assert voicecaller.replay(tmp_path / "a.wav", meaning_model="none") == live


def test_the_log_is_played_to_its_end_though_a_kill_lost_the_last_of_the_sound(tmp_path):
    live = play(tmp_path / "a.wav", "--pace manual", Room(0, "none"))
    sound = (tmp_path / "a.wav").read_bytes()
    (tmp_path / "a.wav").write_bytes(sound[: len(sound) // 2])
    assert voicecaller.replay(tmp_path / "a.wav", meaning_model="none") == live


@pytest.mark.parametrize("name", ["a.wav", "a.flac"])
def test_the_listener_hears_at_the_table_just_what_the_file_keeps(tmp_path, name):
    chance = random.Random(0)
    block = as_recorded(SILENCE + [chance.uniform(-1.2, 1.2) for _ in SILENCE])
    with closing(Recorder(tmp_path / name, Header.of(*setup()), print)) as recorder:
        recorder.sound(block, block)
    assert [each.tolist() for each in read_blocks(tmp_path / name)] == [block.tolist()]


@pytest.mark.parametrize(
    "options",
    [
        "--theme seaside --size 4 --cards 7:2",
        "--winners 3 --skip-unused --also-in es --players Ann,Bob --cards 7:2",
        "--cage",
    ],
)
def test_the_log_keeps_all_of_the_opening_game(options):
    state, table = setup(options)
    header = Header.model_validate_json(Header.of(state, table).line())
    assert (header.state().model_dump(), header.table()) == (state.model_dump(), table)


@pytest.mark.parametrize("speaker", ["none", "flaky"])
def test_a_themed_evening_replays_when_its_theme_has_gone(tmp_path, speaker):
    theme = tmp_path / "animals.txt"
    theme.write_text("\n".join(f"Animal {at}: Clue {at}" for at in range(61)))
    live = play(tmp_path / "a.wav", f"--pace 1 --theme {theme}", Room(1, speaker))
    assert any(event.event == "call" and event.item for event in live)
    theme.unlink()
    printed = json_lines(tmp_path, "replay", tmp_path / "a.wav", "--meaning-model", "none")
    assert printed == [event.model_dump(exclude_none=True) for event in live]
