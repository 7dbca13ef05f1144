"""Every recording in audio_fixtures/, through the real models and `voicecaller check`."""

import json
from pathlib import Path

import pytest

from testkit.caller import run
from voicecaller.files.cases import read_cases

FOLDER = Path(__file__).parents[2] / "audio_fixtures"
FIXTURES = read_cases(FOLDER / "fixtures.toml")


def test_every_recording_is_described_and_they_stay_small():
    assert {path.stem for path in FOLDER.glob("*.ogg")} == set(FIXTURES)
    assert sum(path.stat().st_size for path in FOLDER.glob("*.ogg")) < 10_000_000


@pytest.fixture(scope="module")
def outcomes(tmp_path_factory):
    """From one run, so that the models load once."""
    home = tmp_path_factory.mktemp("home")
    result = run(home, "check", FOLDER / "fixtures.toml", "--json")
    found = {each["case"]: each for each in map(json.loads, result.stdout.splitlines())}
    assert set(found) == set(FIXTURES), result.stderr
    assert result.returncode == (not all(each["passed"] for each in found.values())), result.stderr
    assert not list(home.iterdir())
    return found


@pytest.mark.parametrize("name", FIXTURES)
def test_recording(name, outcomes):
    assert outcomes[name]["passed"], outcomes[name]
