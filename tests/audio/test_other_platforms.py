"""Faults of Windows, played by stand-ins. None of this has run on Windows itself."""

import json
import os
import shutil
import subprocess
import sys

from testkit.model import model_folder

# pyttsx3's real Windows driver, over a pretended SAPI.
WINDOWS_VOICES = """
import sys
from unittest.mock import MagicMock
import pyttsx3
from voicecaller.speech import system_voice

def token(name, **attributes):
    return MagicMock(Id=name, GetDescription=lambda: name, GetAttribute=attributes.__getitem__)

tokens = [
    token("Zira", Language="409", Gender="Female", Age="Adult"),
    token("Anna", Language="409;9", Gender="Female", Age="Adult"),
    token("Hazel", Language="809"),
    token("Hortense", Language="40C", Gender="Female", Age="Adult"),
    token("Bare"),
]
com = MagicMock()
com.client.CreateObject.return_value = MagicMock(Voice=tokens[0], GetVoices=lambda: tokens)
sys.modules |= {"comtypes": com, "comtypes.client": com.client, "comtypes.gen": com.gen}
sys.modules["pythoncom"] = MagicMock()
sys.platform = "win32"
print(system_voice.list_voices().decode())
"""
ASCII_ONLY_VOSK = """
import pathlib, sys, vosk
from voicecaller.hearing.recogniser import load_vosk

real = vosk.Model
def ascii_only(path):
    if not path.isascii():
        raise Exception("Failed to create a model")
    return real(path)

vosk.Model = ascii_only
print(load_vosk(pathlib.Path(sys.argv[1])).knows("bingo"))
"""


def output_of(program, *arguments, **variables):
    command = [sys.executable, "-c", program, *arguments]
    result = subprocess.run(command, env=os.environ | variables, capture_output=True, text=True)
    assert result.returncode == 0, result.stderr
    return result.stdout


def test_one_oddly_described_windows_voice_does_not_silence_the_rest():
    voices = dict(json.loads(output_of(WINDOWS_VOICES)))
    assert list(voices) == ["Zira", "Anna", "Hazel", "Hortense", "Bare"]
    assert (voices["Hazel"], voices["Hortense"], voices["Bare"]) == (["en-gb"], ["fr-fr"], [])


def test_vosk_loads_for_a_user_whose_name_is_not_ascii(tmp_path):
    user, public = tmp_path / "Zoë", tmp_path / "Public"
    model = shutil.copytree(model_folder(), user / "model", copy_function=os.symlink)
    public.mkdir()
    assert output_of(ASCII_ONLY_VOSK, model, TMPDIR=str(user), PUBLIC=str(public)) == "True\n"
    assert not list(public.iterdir())
