"""Every recording in audio_fixtures/, through the real models and `voicecaller check`."""

from pathlib import Path

import pytest

from testkit.caller import run
from voicecaller.files.cases import read_cases

FOLDER = Path(__file__).parents[2] / "audio_fixtures"
FIXTURES = read_cases(FOLDER / "fixtures.toml")


def test_every_recording_is_described_and_they_stay_small():
    assert {path.stem for path in FOLDER.glob("*.ogg")} == set(FIXTURES)
    assert sum(path.stat().st_size for path in FOLDER.glob("*.ogg")) < 10_000_000


@pytest.mark.parametrize("name", FIXTURES)
def test_recording(name, tmp_path):
    result = run(tmp_path, "check", FOLDER / "fixtures.toml", "--case", name)
    assert result.returncode == 0, result.stdout + result.stderr
    assert not list(tmp_path.iterdir())
