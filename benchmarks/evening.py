"""Start-up, kills and endurance: python -m benchmarks.evening [start|kills|endurance]

A count may follow, of starts, kills or hours, as in: kills=40
"""

import json
import os
import random
import statistics
import subprocess
import sys
import tempfile
import time
from pathlib import Path

import numpy as np
import soundfile

from testkit import rooms
from testkit.caller import COMMAND, NO_MODELS, Caller, environment, json_lines, only
from testkit.model import model_folder
from testkit.pulse import Room
from testkit.voices import say
from voicecaller.audio import RATE

LOAD_MODEL = "import sys, vosk; vosk.SetLogLevel(-1); vosk.Model(sys.argv[1]); print()"
LOUD = 0.01


def start(count=9):
    """From launch until sound is in the room, until speech begins, and the bare model load."""
    times = {"First sound in the room": [], "First words": [], "Bare Vosk model load": []}
    with Room(noise=False) as room:
        for _ in range(count):
            with tempfile.TemporaryDirectory() as home:
                sound, words = _one_start(room, home)
            began = time.monotonic()
            command = [sys.executable, "-c", LOAD_MODEL, model_folder()]
            with subprocess.Popen(command, stdout=subprocess.PIPE) as bare:
                bare.stdout.readline()
                loaded = time.monotonic() - began
            for found, seconds in zip(times.values(), (sound, words, loaded), strict=True):
                found.append(seconds)
    for name, found in times.items():
        print(f"{name}: median {statistics.median(found):.2f} s, worst {max(found):.2f} s")


def _one_start(room, home):
    """The opening tone ends in a silence, and the first sound after that is the first word."""
    listen = ["parec", "--format=float32le", f"--rate={RATE}", "--channels=1", "--latency-msec=20"]
    with subprocess.Popen(listen, env=room.env, stdout=subprocess.PIPE) as microphone:

        def until(loud):
            while (np.abs(np.frombuffer(microphone.stdout.read(640), "<f4")).max() > LOUD) != loud:
                pass
            return time.monotonic() - began

        microphone.stdout.read(640)
        began = time.monotonic()
        with Caller(home, variables=room.variables):
            sound = until(loud=True)
            microphone.stdout.read(round(0.46 * RATE) * 4)  # The tone's length.
            words = until(loud=True)
        microphone.kill()
    return sound, words


def kills(count=200):
    """Kill the caller at random points, and compare what it announced with its record."""
    rng, announced = random.Random(0), []
    lost = twice = damaged = 0
    with tempfile.TemporaryDirectory() as home:
        for _ in range(count):
            fresh = not announced or len(announced) > 45
            with Caller(home, "--pace", "manual", *NO_MODELS) as caller:
                lines = rng.choices(["next", "bingo\n1 16\nnever mind", "repeat"], [6, 1, 1], k=12)
                caller.type("\n".join(["start" if fresh else "resume\nnever mind", *lines, "next"]))
                for _ in range(rng.randint(1, 12)):
                    caller.expect("heard")
                time.sleep(rng.uniform(0, 0.03))
            calls = [event["ball"] for event in only(caller.events, "call")]
            announced = calls if fresh else announced + calls
            saved = json_lines(home, "history")[-1]["balls"]
            lost += len(set(announced) - set(saved))
            twice += len(announced) - len(set(announced)) + len(saved) - len(set(saved))
            damaged += len(list(Path(home).rglob("*.damaged-*")))
        balls = sum(len(round_["balls"]) for round_ in json_lines(home, "history"))
    print(
        f"{count} kills, {balls} balls: {lost} lost, {twice} drawn twice, {damaged} saves damaged"
    )


def endurance(hours=6):
    """Replay a long recording of rounds and table talk, and watch the process hour by hour."""
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder) / "evening.flac"
        _write_evening(path, hours)
        command = [*COMMAND, "replay", path, "--json", "--pace", "4", "--seed", "1"]
        with subprocess.Popen(command, env=environment(folder), stdout=subprocess.PIPE) as replay:
            hour, calls, cpu_before = 1, 0, 0.0
            for event in map(json.loads, replay.stdout):
                calls += event["event"] == "call"
                if event["t"] >= hour * 3600:
                    cpu, megabytes = _usage(replay.pid)
                    cost = (cpu - cpu_before) / calls * 1000
                    print(
                        f"Hour {hour}: {calls} calls, {cost:.0f} ms CPU a call, {megabytes:.0f} MB"
                    )
                    hour, calls, cpu_before = hour + 1, 0, cpu


def _write_evening(path, hours):
    """Ten minutes that leave the caller between rounds, again and again."""
    talk = ["Pass the biscuits, please.", "I only need two more.", "Is there any tea left?"]
    lines = [(5, "Start."), *((second, talk[second % 3]) for second in range(30, 400, 19))]
    lines += [(410, "Bingo!"), (420, "Seven, twenty two."), (430, "Never mind."), (450, "Repeat.")]
    lines += [(560, "New round."), (570, "Yes.")]
    sound = rooms.pink_noise(600 * RATE, np.random.default_rng(0)) * 10 ** (-50 / 20)
    for second, text in lines:
        heard = rooms.at_level(rooms.HELD_OUT_ROOMS[0].talker(say("rms", text)), -26)
        sound[second * RATE : second * RATE + len(heard)] += heard
    with soundfile.SoundFile(path, "w", RATE, 1) as file:
        for _ in range(hours * 6):
            file.write(sound)
        file.write(sound[: 60 * RATE])


def _usage(pid):
    fields = Path(f"/proc/{pid}/stat").read_text().split()
    seconds = (int(fields[13]) + int(fields[14])) / os.sysconf("SC_CLK_TCK")
    return seconds, int(fields[23]) * os.sysconf("SC_PAGE_SIZE") / 1e6


if __name__ == "__main__":
    for argument in sys.argv[1:] or ["start", "kills", "endurance"]:
        name, *count = argument.split("=")
        {"start": start, "kills": kills, "endurance": endurance}[name](*map(int, count))
