"""Live rounds on a PulseAudio device whose microphone hears the caller's own speaker."""

import subprocess
import time

import pytest

from testkit.caller import Caller, json_lines, only
from testkit.pulse import Room

OPTIONS = ("--pace", "1", "--draws", "1,16,31,46,61", "--no-double-calls", "--speech-rate", "130")


@pytest.fixture
def room():
    with Room() as room:
        yield room


def say(room, text):
    recording = room.folder / "said.wav"
    subprocess.run(["flite", "-voice", "rms", "-t", text, "-o", recording], check=True)
    room.say(recording)


def answer(caller, room, question, seconds, text):
    """Wait out the question, as a polite player does."""
    caller.expect("say", question)
    time.sleep(seconds)
    say(room, text)


def wait_for_the_models(log):
    """On a busy machine they may load after the welcome has ended."""
    deadline = time.monotonic() + 120
    while log.read_text().count('"recogniser"') < 2:
        assert time.monotonic() < deadline, "a speech model did not load"
        time.sleep(0.1)


def test_a_round_from_start_to_a_named_winner_with_no_key_pressed(room, tmp_path):
    recording = tmp_path / "evening.flac"
    options = [*OPTIONS, "--players", "Alice,Robert", "--record", recording]
    with Caller(tmp_path, *options, variables=room.variables, stdin=subprocess.DEVNULL) as caller:
        caller.expect("say", "Sound check")
        time.sleep(4)
        wait_for_the_models(recording.with_suffix(".jsonl"))
        say(room, "start")
        answer(caller, room, "O, 61", 1.2, "bingo")
        answer(caller, room, "Read me", 2.5, "one, sixteen, thirty one, forty six, sixty one")
        answer(caller, room, "Who is the winner", 3, "Robert")
        answer(caller, room, "anyone else", 2, "no")
        answer(caller, room, "Last chance", 4, "no")
        assert caller.expect("closed")["winners"] == ["Robert"]
        time.sleep(1)
        caller.process.terminate()
        assert caller.process.wait(60) == 0
    intents = [event["intent"] for event in only(caller.events, "heard")]
    assert [each for each in intents if each != "numbers"] == [
        "start",
        "claim",
        "player",
        "no",
        "no",
    ]

    replayed = json_lines(tmp_path, "replay", recording)
    for name, field in [("heard", "intent"), ("call", "ball"), ("closed", "winners")]:
        assert [e[field] for e in only(replayed, name)] == [
            e[field] for e in only(caller.events, name)
        ]


def test_a_lost_device_pauses_the_draw_until_it_returns(room, tmp_path):
    with Caller(tmp_path, *OPTIONS, variables=room.variables) as caller:
        caller.type("start")
        caller.expect("call")
        room.kill()
        assert caller.expect("hold")["reason"] == "fault"
        caller.expect("say", "paused until")
        time.sleep(3)
        room.start()
        caller.expect("resume")
        assert len(only(caller.events, "call")) == 1
        caller.expect("say", "working again")
        caller.expect("call")
        room.mute()
        caller.expect("say", "muted", seconds=90)
        room.unmute()
        caller.expect("resume", seconds=90)


def test_unplugging_holds_within_a_call_and_the_unheard_call_is_spoken_again(room, tmp_path):
    with Caller(tmp_path, *OPTIONS, variables=room.variables) as caller:
        caller.expect("say", "The microphone is Microphone.")
        caller.expect("say", "The speaker is Room.")
        caller.type("start")
        for device in ("microphone", "speaker"):
            ball = caller.expect("call")["ball"]
            caller.expect("say", f", {ball}.")
            calls = len(only(caller.events, "call"))
            room.unplug(device)
            assert caller.expect("hold")["reason"] == "fault"
            caller.expect("say", f"The {device} is unplugged")
            room.plug_in(device)
            caller.expect("resume")
            assert len(only(caller.events, "call")) <= calls + 1
            ball = only(caller.events, "call")[-1]["ball"]
            calls = len(only(caller.events, "call"))
            caller.expect("say", f" {ball}.")
            assert len(only(caller.events, "call")) == calls
