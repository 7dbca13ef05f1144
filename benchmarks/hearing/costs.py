"""Processor time, delay and memory, each measured in a process of its own."""

import json
import resource
import subprocess
import sys
import tempfile
import time
from dataclasses import replace
from pathlib import Path

import numpy as np
import soundfile

from benchmarks.hearing.tutorial import grammar
from testkit.caller import environment
from testkit.listening import DRAWING
from testkit.model import model_folder, moonshine_folder
from testkit.voices import STUDIO, read_out
from voicecaller.audio import BLOCK, RATE

ROOT = Path(__file__).parents[2]
TUTORIAL = """
import sys, wave, vosk
vosk.SetLogLevel(-2)
recogniser = vosk.KaldiRecognizer(vosk.Model(sys.argv[2]), 16000, sys.stdin.read())
with wave.open(sys.argv[1]) as file:
    while data := file.readframes(4000):
        if recogniser.AcceptWaveform(data):
            print(recogniser.Result())
"""


def processor_seconds(kitchens, minutes):
    """Of `voicecaller hear` and of the tutorial's script, on clatter, with their start-up."""
    clatter = replace(kitchens, clatter=True)
    sound = np.concatenate([clatter.empty(60, seed).heard for seed in range(minutes)])
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder, "clatter.wav")
        soundfile.write(path, sound, RATE)
        ours = _processor_seconds("-m", "voicecaller", "hear", path)
        return ours, _processor_seconds(
            "-c", TUTORIAL, path, model_folder(), given=grammar(DRAWING)
        )


def reply_delays(kitchens, count, releases):
    """Median seconds from a read-back's end to its numbers: here, and in each release."""
    rng = np.random.default_rng(0)
    lines = rng.integers(1, 16, (count + 1, 5)) + np.arange(0, 75, 15)
    scenes = [
        kitchens.said(read_out(STUDIO, line.tolist(), rng), seed, after=5)
        for seed, line in enumerate(lines)
    ]
    script = Path(__file__).with_name("reply_delay.py")
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder, "lines.npz")
        np.savez(path, *(scene.heard for scene in scenes), ends=[scene.end for scene in scenes])
        given = script, path, model_folder(), moonshine_folder()
        return [np.median(json.loads(_python(*given, tree=tree))) for tree in (ROOT, *releases)]


def moonshine_seconds(kitchens):
    """With its decoder as the caller rewrites it, and as it was published."""
    from voicecaller.hearing.moonshine import guides, network, search

    sound = kitchens.said(read_out(STUDIO, [7, 22, 38, 51, 64], np.random.default_rng(0)), 0).heard
    for quickened in True, False:
        loaded = network.Network(moonshine_folder(), quickened)
        chosen, began = guides.Guides(loaded.pieces), time.process_time()
        search.search(loaded, sound, len(sound) // BLOCK, [chosen.free])
        yield time.process_time() - began


def memory(kitchens, models, rounds):
    return json.loads(_python("-m", "benchmarks.hearing.memory", kitchens.speech, models, rounds))


def _processor_seconds(*arguments, given=""):
    before = resource.getrusage(resource.RUSAGE_CHILDREN)
    _python(*arguments, given=given)
    after = resource.getrusage(resource.RUSAGE_CHILDREN)
    return after.ru_utime + after.ru_stime - before.ru_utime - before.ru_stime


def _python(*arguments, given="", tree=ROOT):
    command = [sys.executable, *map(str, arguments)]
    with tempfile.TemporaryDirectory() as home:
        variables = environment(home, {"PYTHONPATH": str(tree)})
        return subprocess.check_output(command, input=given, text=True, env=variables)
