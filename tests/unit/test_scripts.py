"""script/play, in a checkout whose pip, package list and processor are stand-ins."""

import os
import shutil
import subprocess
from pathlib import Path

import pytest

from voicecaller.photo import SUFFIXES

ROOT = Path(__file__).resolve().parents[2]
STAND_INS = {
    ".venv/bin/python": """
        for last; do :; done
        case "$*" in *install*) echo "$*" >>pip.log; [ "$last" != "$FAILS" ]; esac""",
    ".venv/bin/voicecaller": 'echo "started $*"',
    "bin/dpkg-query": 'for name; do [ "$name" = "$LACKS" ] || printf "%s=installed " "$name"; done',
    "bin/apt-get": 'echo "$*" >>apt.log',
    "bin/sudo": 'exec "$@"',
    "bin/uname": 'if [ "$1" = -s ]; then echo "$SYSTEM"; else echo "$MACHINE"; fi',
}


@pytest.fixture
def play(tmp_path):
    """Gives what was said on standard error, and all that pip has been asked to install."""
    shutil.copytree(ROOT / "script", tmp_path / "script")
    for name, body in STAND_INS.items():
        (tmp_path / name).parent.mkdir(parents=True, exist_ok=True)
        (tmp_path / name).write_text(f"#!/bin/sh\n{body}\n")
        (tmp_path / name).chmod(0o755)
    (tmp_path / "pyproject.toml").touch()

    def play(*arguments, **variables):
        env = {"PATH": f"{tmp_path}/bin:{os.defpath}", "SYSTEM": "Linux", "MACHINE": "x86_64"}
        command = [tmp_path / "script/play", *arguments]
        result = subprocess.run(command, env=env | variables, capture_output=True, text=True)
        assert result.stdout == f"started {' '.join(arguments)}\n", result.stderr
        installs = (tmp_path / "pip.log").read_text().splitlines()
        return result.stderr, [line.split()[-1] for line in installs]

    return play


@pytest.mark.parametrize(
    "arguments",
    [("--voice", "piper"), ("doctor", "--voice=Piper:john"), ("--voice", "my voice.onnx", "--big")],
)
def test_a_piper_voice_installs_the_extra_once(play, arguments):
    assert play("--players", "piper", "--voice", "bagpiper")[1] == ["."]
    assert play(*arguments)[1] == [".", ".[piper]"]
    assert play(*arguments) == ("", [".", ".[piper]"])


@pytest.mark.parametrize(
    "arguments",
    [
        *(("--cards", f"my card{suffix}") for suffix in SUFFIXES),
        ("cards", "--cards=IMG_0042.HEIC"),
        ("--board",),
        ("--share", "--game", "90"),
    ],
)
def test_a_picture_or_the_board_installs_the_photo_extra_once(play, arguments):
    assert play("cards", "--cards", "ours.csv", "--out", "cards.pdf")[1] == ["."]
    assert play(*arguments)[1] == [".", ".[photo]"]
    assert play(*arguments) == ("", [".", ".[photo]"])


@pytest.mark.parametrize(
    ("extra", "arguments"), [("piper", ["--voice=piper"]), ("photo", ["--board"])]
)
def test_play_starts_without_an_extra_that_fails_and_tries_again_next_time(play, extra, arguments):
    assert f"{extra} extra could not be installed" in play(*arguments, FAILS=f".[{extra}]")[0]
    assert play(*arguments)[1] == [".", f".[{extra}]", f".[{extra}]"]


def test_play_installs_what_choosing_a_speaker_by_name_needs(play, tmp_path):
    play(LACKS="libasound2-plugins")
    assert (tmp_path / "apt.log").read_text().endswith(" install libasound2-plugins\n")


@pytest.mark.parametrize(
    ("system", "machine", "named"),
    [
        ("Linux", "armv7l", "a 32-bit system"),
        ("Linux", "i686", "a 32-bit system"),
        ("MINGW64_NT-10.0-22631-ARM64", "x86_64", "Windows on ARM"),
        ("Linux", "aarch64", None),
        ("Darwin", "arm64", None),
    ],
)
def test_an_unsupported_system_is_named(play, system, machine, named):
    said, _ = play(SYSTEM=system, MACHINE=machine)
    assert (
        f"{named}, which voicecaller does not support" in said if named else "support" not in said
    )
