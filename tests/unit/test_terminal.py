"""Keys, typed lines and standard output, on a pseudo-terminal and on pipes."""

import fcntl
import os
import pty
import select
import signal
import subprocess
import sys
from contextlib import closing
from types import SimpleNamespace

import pytest

from testkit.table import after_calls
from voicecaller.events import Rejected
from voicecaller.phrases.commands import Intent, Topic
from voicecaller.printable import printable
from voicecaller.terminal import keyboard
from voicecaller.terminal.big import BigView
from voicecaller.terminal.huge import huge
from voicecaller.terminal.keyboard import Keyboard
from voicecaller.terminal.keys import Key, command_for
from voicecaller.terminal.lines import print_timed

COMMAND = [sys.executable, "-m", "voicecaller"]


@pytest.fixture
def press(monkeypatch):
    """Sends bytes from a terminal, and returns all that the keyboard makes of them."""
    keys, terminal = pty.openpty()
    clock = SimpleNamespace(now=100.0, monotonic=lambda: clock.now)
    monkeypatch.setattr(keyboard, "time", clock)
    with open(terminal, encoding="utf-8") as stdin:
        monkeypatch.setattr(sys, "stdin", stdin)
        monkeypatch.setattr(keyboard, "_has_input", lambda: True)
        with closing(Keyboard(echo=lambda line: None)) as reader:

            def press(data):
                os.write(keys, data)
                select.select([terminal], [], [], 30)
                return list(iter(reader.take, None))

            def wait(seconds):
                clock.now += seconds
                return list(iter(reader.take, None))

            press.keyboard, press.wait = reader, wait
            yield press
    os.close(keys)


@pytest.mark.parametrize(
    ("data", "taken"),
    [
        (b"\x1b[D\x1bOC\x1b[A+\t\r", [Key.LEFT, Key.RIGHT, Key.UP, Key.PLUS, Key.TAB, Key.ENTER]),
        (b"    ", [Key.SPACE]),
        (b"\n", [Key.ENTER]),
        (b"nexx\x7ft\r\n", ["next"]),
        (b"next\r\r", ["next", Key.ENTER]),
        ("Zoë 1 - 2\x1b[D\x1b[15~\x01 # note\n".encode(), ["Zoë 1 - 2"]),
        (b"\x1b[200~1 16\n\x1b[201~", ["1 16"]),
    ],
)
def test_single_keys_count_only_at_the_start_of_a_line(press, data, taken):
    assert press(data) == taken


@pytest.mark.parametrize(
    ("steps", "taken"),
    [
        ([b"x", 3, b" "], [Key.SPACE]),
        ([b"b ", 2], [Key.SPACE]),
        ([b"7", 3, b" ", b"no\r"], [Key.SPACE, "no"]),
        ([b"asdf", 3, b" ", 2, b"no\r"], [Key.SPACE, "no"]),
        ([b"asdf ", 1, b" ", 1, b" ", 1], [Key.SPACE]),
        ([b"half a line\x1b", 0.3, b" "], [Key.SPACE]),
        ([b"half a line\x15 "], [Key.SPACE]),
        ([b"oops\x1b", 0.3, b"next\r"], ["next"]),
        ([b"x", 3, b"\x1b[D"], [Key.LEFT]),
        ([b"ne\x1b[5~\x1b[6~xt\r"], [Key.PAGE_UP, Key.PAGE_DOWN, "next"]),
        ([b"B", 1, b" ", 1, b"12\r", 9], ["B 12"]),
        ([b"1 ", 9, b"16", 9, b" ", 1, b"31 ", 9, b"\r"], ["1 16 31"]),
        ([b"card  7\r", 9], ["card 7"]),
    ],
)
def test_the_claim_key_works_unless_a_line_is_plainly_being_typed(press, steps, taken):
    """A number among the steps is seconds that pass."""
    steps = [press(step) if isinstance(step, bytes) else press.wait(step) for step in steps]
    assert [each for step in steps for each in step] == taken


def test_ctrl_c_interrupts_though_it_arrives_as_a_character(press):
    """As it does on Windows."""
    # A shell starts a background job with this signal ignored.
    inherited = signal.signal(signal.SIGINT, signal.default_int_handler)
    try:
        with pytest.raises(KeyboardInterrupt):
            press(b"half a li\x03")
    finally:
        signal.signal(signal.SIGINT, inherited)


def test_ctrl_d_ends_the_typing(press):
    assert press(b"next\x04") == ["next"]
    assert press.keyboard.ended


@pytest.mark.parametrize(
    ("key", "topic", "in_round", "intent"),
    [
        (Key.ENTER, Topic.LOBBY, False, Intent.START),
        (Key.ENTER, Topic.DRAWING, True, Intent.NEXT),
        (Key.ENTER, Topic.OFFER, True, Intent.RESUME),
        (Key.PAGE_UP, Topic.DRAWING, True, Intent.REPEAT),
        (Key.PAGE_DOWN, Topic.DRAWING, True, Intent.NEXT),
        (Key.PAGE_DOWN, Topic.LOBBY, False, Intent.START),
        (Key.TAB, Topic.DRAWING, True, Intent.PAUSE),
        (Key.TAB, Topic.BREAK, False, Intent.RESUME),
    ],
)
def test_enter_and_tab_suit_the_moment(key, topic, in_round, intent):
    assert command_for(key, topic, in_round).intent is intent


@pytest.mark.parametrize(
    ("line", "status", "complaint"),
    [
        ("--help > /dev/full", 2, "No space left"),
        ("history --help > /dev/full", 2, "No space left"),
        ("odds --game race --json > /dev/full", 2, "No space left"),
        ("--version >&- <&-", 0, ""),
        ("nonsense 2> /dev/full", 2, ""),
        ("nonsense 2>&-", 2, ""),
    ],
)
def test_a_full_or_closed_output_gives_no_traceback(line, status, complaint):
    shell = ["sh", "-c", f'"$@" {line}', "-", *COMMAND]
    result = subprocess.run(shell, capture_output=True, text=True, timeout=60)
    assert (result.returncode, result.stdout) == (status, "")
    assert complaint in result.stderr
    assert len(result.stderr.splitlines()) == bool(complaint)


def test_a_reader_that_has_left_ends_a_command_quietly():
    reading, writing = os.pipe()
    os.close(reading)
    result = subprocess.run([*COMMAND, "--help"], stdout=writing, stderr=subprocess.PIPE)
    os.close(writing)
    assert (result.returncode, result.stderr) == (141, b"")


def test_a_reader_that_has_stalled_holds_up_neither_play_nor_leaving():
    program = """
from voicecaller.printable import printable
from voicecaller.terminal import output
output.LEAVING_SECONDS = 0.1
with output.guarded_streams(), output.output_that_never_waits():
    for number in range(10_000):
        print("Ball", number, flush=True)
"""
    reading, writing = os.pipe()
    fcntl.fcntl(writing, fcntl.F_SETPIPE_SZ, 4096)
    command = [sys.executable, "-c", program]
    result = subprocess.run(command, stdout=writing, stderr=subprocess.PIPE, timeout=60)
    os.close(writing)
    assert (result.returncode, result.stderr) == (0, b"")
    with open(reading) as pipe:
        assert pipe.readline() == "Ball 0\n"


def test_the_big_view_shows_a_huge_number_and_the_called_board(capsys, monkeypatch):
    monkeypatch.setenv("COLUMNS", "100")
    monkeypatch.setenv("LINES", "30")
    (view := BigView()).update(0, after_calls([7, 68]).state, [])
    lines = capsys.readouterr().out.split("\r\n")
    assert len(lines) == 30
    assert "2 CALLED, LISTENING" in lines[0]
    assert sum("\x1b[7m      " in line for line in lines) == 15
    assert [line[0] for line in lines if "  7 " in line or " 68 " in line] == ["B", "O"]
    view.show_hearing(False)
    assert "2 CALLED, CANNOT HEAR" in capsys.readouterr().out


@pytest.mark.parametrize(
    ("grounds", "printed"),
    [
        ({}, ""),
        ({"probability": 0.0}, " Probability 0%."),
        (
            {"probability": 0.314, "because": "its level"},
            " Probability 31%. Decided by: its level.",
        ),
    ],
)
def test_an_explanation_gives_its_probability_and_grounds_if_it_has_them(capsys, grounds, printed):
    burst = {"text": "next", "reason": "too faint", "start": 1, "end": 2, "asked": False}
    print_timed(Rejected(t=3, opinions={"Vosk": "text"}, **burst, **grounds))
    line = f'1.0 to 2.0 s: Refused "next": too faint.{printed} Vosk: "text".\n'
    assert capsys.readouterr().out == line


@pytest.mark.parametrize(
    ("text", "drawn"),
    [
        ("O 75", True),
        ("Jack-in-the-box", True),
        ("Café", False),
        ("The White Cliffs of Dover", False),
    ],
)
def test_huge_text_fits_the_screen_or_stays_small(text, drawn):
    lines = huge(text, 80, 12)
    assert len(lines) == 12
    assert max(len(printable(line)) for line in lines) <= 80
    assert ("\x1b[7m" in "".join(lines), text in "".join(lines)) == (drawn, not drawn)
