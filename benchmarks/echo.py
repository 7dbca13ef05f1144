"""Echo removal beside two libraries, in simulated kitchens. See docs/measurements.md.

python -m benchmarks.echo [--scenes N] [--voice NAME]...
"""

import argparse
import json
import os
import random
import time
from collections import defaultdict
from functools import cache
from pathlib import Path

import numpy as np
import pyaec
import pywebrtc_audio
import vosk

from testkit.echo_scenes import make_scene
from testkit.model import CACHE, model_folder
from testkit.rooms import HELD_OUT_ROOMS
from voicecaller.audio import BLOCK, RATE
from voicecaller.hearing.echo.remover import EchoRemover
from voicecaller.speech.voice import Voice

CASES = {
    "0 dB": {"echo_db": 0},
    "+10 dB": {},
    "+20 dB": {"echo_db": 20},
    "+10 dB, drift": {"drift_ppm": 100},
    "+10 dB, distorted": {"distorted": True},
}
FIRST, QUIET, LATER = range(3)  # The calls of a scene. Nobody shouts over the second.
MARGIN = RATE // 2  # Heard before and after a shout.
FILLER = Path(__file__).parents[1] / "grammars" / "filler.txt"


def blocks(*signals):
    return zip(*(signal.reshape(-1, BLOCK) for signal in signals), strict=True)


def whole_numbers(sound):
    return (np.clip(sound, -1, 1) * 32767).astype(np.int16)


def speex(heard, played, delay):
    """It cannot find the delay, so it is told."""
    canceller = pyaec.Aec(BLOCK, 19 * BLOCK, RATE, enable_preprocess=False)
    played = np.pad(played, (max(0, delay - BLOCK // 2), 0))[: len(heard)]
    pairs = blocks(whole_numbers(heard), whole_numbers(played))
    cleaned = [canceller.cancel_echo(near.tolist(), far.tolist()) for near, far in pairs]
    return np.concatenate(cleaned).astype(np.float32) / 32767


def webrtc(heard, played, delay):
    canceller = pywebrtc_audio.EchoCanceller(RATE, stream_delay_ms=delay * 1000 // RATE)
    return np.concatenate([canceller.process(*pair) for pair in blocks(heard, played)])


def ours(heard, played, delay):
    remover = EchoRemover()
    return np.concatenate([remover.process(*pair) for pair in blocks(heard, played)])


def second_look(scene):
    """Each shout and the quiet call as `reclean` gives them, half a second after they end."""
    cleaned, remover = scene.heard, EchoRemover()
    spans = [*scene.shouts.values(), scene.calls[QUIET]]
    due = {(span.stop + MARGIN) // BLOCK: max(0, span.start - MARGIN) for span in spans}
    for number, pair in enumerate(blocks(scene.heard, scene.played)):
        remover.process(*pair)
        if number in due:
            now = (number + 1) * BLOCK
            cleaned[due[number] : now] = remover.reclean(now - due[number])
    return cleaned


@cache
def model_and_grammar():
    vosk.SetLogLevel(-1)
    lines = FILLER.read_text(encoding="utf-8").splitlines()
    model = vosk.Model(str(model_folder()))
    skipped = ("#", "weight:", "phrase:")
    words = " ".join(line for line in lines if not line.startswith(skipped)).split()
    words = [word for word in words if word != "bingo" and model.vosk_model_find_word(word) >= 0]
    random.Random(0).shuffle(words)
    filler = [" ".join(words[start : start + 50]) for start in range(0, len(words), 50)]
    return model, json.dumps(["bingo"] * 100 + filler + ["[unk]"])


def hears_bingo(sound, shout, noise):
    """The recogniser first hears the room alone for a while, as it would at a table."""
    model, grammar = model_and_grammar()
    recogniser = vosk.KaldiRecognizer(model, RATE, grammar)
    around = sound[max(0, shout.start - MARGIN) : shout.stop + MARGIN]
    clip = whole_numbers(np.concatenate([noise[: 3 * MARGIN], around]))
    results = [recogniser.Result()] if recogniser.AcceptWaveform(clip.tobytes()) else []
    results.append(recogniser.FinalResult())
    return any("bingo" in json.loads(result)["text"].split() for result in results)


def measure(case, scenes, voices):
    """For each method, a row a scene: first shout heard, later one heard, dB quieter, CPU."""
    rows = defaultdict(list)
    for number in range(scenes):
        seed = 1000 + number
        delay = np.random.default_rng([seed, 1]).uniform(0.02, 0.5)
        options = dict(CASES[case])
        if number % 3 == 0 and "drift_ppm" in options:
            options["drift_ppm"] *= -1
        room, voice = HELD_OUT_ROOMS[number % 4], voices[number // 4 % len(voices)]
        scene = make_scene(
            room, seed, voice=voice, shouted=(FIRST, LATER), delays=[delay] * 3, **options
        )
        heard, quiet = scene.heard, scene.calls[QUIET]
        outputs = {"none": (heard, 0.0)}
        for method in speex, webrtc, ours:
            began = time.process_time()
            cleaned = method(heard, scene.played, round(delay * RATE))
            outputs[method.__name__] = cleaned, time.process_time() - began
        began = time.process_time()
        outputs["ours, second look"] = second_look(scene), time.process_time() - began
        outputs["no echo at all"] = scene.player + scene.noise, 0.0
        for name, (cleaned, seconds) in outputs.items():
            shouts = [hears_bingo(cleaned, shout, scene.noise) for shout in scene.shouts.values()]
            quieter = 20 * np.log10(heard[quiet].std() / cleaned[quiet].std())
            rows[name].append([*shouts, quieter, seconds * RATE / len(heard)])
    return rows


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--scenes", type=int, default=24, help="scenes for each case")
    parser.add_argument("--voice", action="append", help="default: the system's and piper")
    parser.add_argument("--case", choices=CASES, action="append")
    args = parser.parse_args()
    os.environ["VOICECALLER_CACHE"] = str(CACHE)
    voices = [cache(Voice(name).render) for name in args.voice or [None, "piper"]]
    print("| Echo | Method | Bingo, first call | Bingo, third call | Quieter by | CPU |")
    print("|---|---|---|---|---|---|")
    for case in args.case or CASES:
        for name, rows in measure(case, args.scenes, voices).items():
            first, later, quieter, cpu = np.mean(rows, axis=0)
            cells = f"{first:.0%} | {later:.0%} | {quieter:.0f} dB | {cpu:.1%}"
            print(f"| {case} | {name} | {cells} |", flush=True)


if __name__ == "__main__":
    main()
