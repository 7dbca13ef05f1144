"""Check the model, the voice, the speaker and the microphone, and speak the findings."""

import argparse
import json
import subprocess
import sys
import tempfile
from contextlib import closing, suppress
from dataclasses import asdict, dataclass, replace

import numpy as np

from voicecaller import folders
from voicecaller.audio import BLOCK, RATE, Samples, tones
from voicecaller.audio.devices import Devices
from voicecaller.audio.echo_probe import LONGEST_DELAY_SECONDS, Echo, measure_echo
from voicecaller.audio.link import device_names
from voicecaller.errors import UserError
from voicecaller.files.settings import SettingsFile
from voicecaller.models.arrival import LOAD_LIMIT_S
from voicecaller.models.catalogue import (
    RECOGNISERS,
    VOSK,
    Choices,
    add_model_options,
    model_choices,
)
from voicecaller.models.model import Choice, Model
from voicecaller.models.packages import trial_import
from voicecaller.speech.voice import LONGEST_TEXT, SpeechError, Voice, voice_names

TEST_SPEECH = "This is a sound check. Please say a few words."
REPLY_SECONDS = 4
LONGEST_REMOVABLE_DELAY_SECONDS = 0.5
OVERLOADED_SHARE = 0.002  # Of samples at full scale.
LOAD_MODEL = (
    "import sys, pathlib; from voicecaller.hosting.listening import LOADERS; "
    "{model.name: load for model, load in LOADERS.items()}[sys.argv[1]](pathlib.Path(sys.argv[2]))"
)
OPEN_SECONDS = 20  # Longer than a game waits, since a slow device would join a game later.


@dataclass(frozen=True)
class Finding:
    check: str
    ok: bool
    message: str
    note: bool = False  # Play can go on, but the host should hear this.


def add_arguments(parser: argparse.ArgumentParser) -> None:
    add_model_options(parser)
    parser.add_argument("--voice", metavar="NAME", help="the voice to check")
    parser.add_argument("--microphone", metavar="NAME", help="any part of its name")
    parser.add_argument("--speaker", metavar="NAME", help="any part of its name")


def run(args: argparse.Namespace) -> int:
    settings_file = SettingsFile(folders.home())
    settings = settings_file.load()
    # Listed first, because a device that is in use may be left out.
    microphones, speakers = device_names()
    names = {"microphones": microphones, "speakers": speakers, "voices": voice_names()}
    findings = [*_check_models(model_choices(args)), _check_home(), _check_settings(settings_file)]
    voice, speech, voice_finding = _check_voice(args.voice or settings.voice)
    devices = Devices(
        args.microphone or settings.microphone, args.speaker or settings.speaker, OPEN_SECONDS
    )
    gain = settings.gain
    with closing(voice), closing(devices):
        sound_findings, echo = _check_sound(devices, speech, gain)
        findings += [voice_finding, *sound_findings]
        if args.json:
            _print_json(findings, echo, names)
        else:
            _print_lines(findings, names)
        if "speaker" not in devices.faults:
            _play(devices, _summary(findings, voice, settings.speech_rate / 100), gain)
    return 0 if all(finding.ok for finding in findings) else 1


def _check_models(choices: Choices) -> list[Finding]:
    """One recogniser is enough, so a model that is merely absent is then only a note."""
    found = {model: _check_model(model, chosen) for model, chosen in choices.items()}
    wanted = [found[model] for model in RECOGNISERS if not model.turned_off(choices[model])]
    if not any(each.ok and not each.note for each in wanted):
        found[VOSK] = replace(found[VOSK], ok=False, note=False)
    return list(found.values())


def _check_model(model: Model, chosen: Choice) -> Finding:
    check = "model" if model is VOSK else model.name
    if model.turned_off(chosen):
        return Finding(check, True, f"The {model.title} is turned off.")
    try:
        folder = model.installed(chosen)
    except UserError as error:
        return Finding(check, False, str(error))
    if lacking := model.missing_package():
        return Finding(check, True, lacking, note=True)
    if folder is None:
        remedy = f"Start voicecaller once while online, or give a folder with {model.flag}."
        return Finding(check, True, f"The {model.title} is not installed. {remedy}", note=True)
    # In a child process, because Vosk aborts on some damaged files.
    command = [sys.executable, "-P", "-c", LOAD_MODEL, model.name, str(folder)]
    try:
        subprocess.run(command, capture_output=True, check=True, timeout=LOAD_LIMIT_S)
    except subprocess.TimeoutExpired:
        return Finding(check, False, model.hung)
    except subprocess.CalledProcessError:
        if broken := model.broken_package(trial_import):
            return Finding(check, True, broken, note=True)
        remedy = "Replace that folder with a fresh copy."
        return Finding(check, False, f"The {model.title} in {folder} does not load. {remedy}")
    return Finding(check, True, f"The {model.title} loads.")


def _check_home() -> Finding:
    home = folders.home()
    try:
        home.mkdir(parents=True, exist_ok=True)
        with tempfile.TemporaryFile(dir=home) as file:
            file.write(b"test")
    except OSError as error:
        remedy = "Mend that folder, or set VOICECALLER_HOME to another."
        return Finding(
            "home", False, f"Games cannot be saved in {home}: {error.strerror}. {remedy}"
        )
    return Finding("home", True, "Games can be saved.")


def _check_settings(file: SettingsFile) -> Finding:
    if file.problems:
        return Finding("settings", False, f"{' '.join(file.problems)} Mend {file.path}.")
    return Finding("settings", True, "The settings are in order.")


def _check_voice(name: str | None) -> tuple[Voice, Samples | None, Finding]:
    """If the chosen voice fails, the default one stands in to say so."""
    voice = Voice(name)
    try:
        return voice, voice.render(TEST_SPEECH), Finding("voice", True, "The voice works.")
    except UserError as error:
        speech = None
        if name:
            voice.close()
            voice, speech, _ = _check_voice(None)
        return voice, speech, Finding("voice", False, str(error))


def _check_sound(
    devices: Devices, speech: Samples | None, gain: float
) -> tuple[list[Finding], Echo | None]:
    heard, played = _play(devices, tones.ready() if speech is None else speech, gain)
    has_sound = bool(heard.any())
    for _ in range(REPLY_SECONDS * RATE // BLOCK):
        if has_sound or "microphone" in devices.faults:
            break
        has_sound = bool(devices.read()[0].any())
    faults = devices.faults
    titles = {role: f": {device.title}" for role, device in devices.in_use.items()}
    if devices.warning:
        faults.setdefault("microphone", devices.warning)
    if not has_sound:
        remedy = "Unmute it, allow this program to use it, and talk during the check."
        faults.setdefault("microphone", f"The microphone gave no sound. {remedy}")
    findings = [
        Finding(check, False, faults[check])
        if check in faults
        else Finding(check, True, f"The {check} {fine}{titles.get(check, '')}.")
        for check, fine in [("speaker", "is connected"), ("microphone", "works")]
    ]
    if speech is None or not all(finding.ok for finding in findings):
        return findings, None
    echo = measure_echo(heard, played)
    return [*findings, Finding("echo", True, _describe_echo(echo, heard))], echo


def _describe_echo(echo: Echo | None, heard: Samples) -> str:
    if echo is None:
        return (
            "The microphone does not hear the speaker. That is fine with headphones "
            "or a speakerphone. Otherwise, turn the speaker up."
        )
    message = (
        f"The echo comes after {echo.delay_seconds * 1000:.0f} milliseconds, "
        f"{abs(echo.level_db):.0f} decibels {'up' if echo.level_db > 0 else 'down'}."
    )
    if echo.delay_seconds > LONGEST_REMOVABLE_DELAY_SECONDS:
        message += " That is late, so a shout during a call may be missed. Try a wired speaker."
    if np.mean(np.abs(heard) > 0.98) > OVERLOADED_SHARE:
        message += " It overloads the microphone. Turn the speaker down, or move them apart."
    return message


def _play(devices: Devices, clip: Samples, gain: float) -> tuple[Samples, Samples]:
    """What was heard and played, until the last echo is in."""
    devices.play(clip * np.float32(gain))
    blocks = []
    while devices.playing:
        blocks.append(devices.read())
    blocks += [devices.read() for _ in range(round(LONGEST_DELAY_SECONDS * RATE / BLOCK))]
    heard, played = map(np.concatenate, zip(*blocks, strict=True))
    return heard, played


def _verdict(findings: list[Finding]) -> str:
    problems = sum(not finding.ok for finding in findings)
    if not problems:
        return "Everything is ready."
    return "There is one problem." if problems == 1 else f"There are {problems} problems."


def _print_lines(findings: list[Finding], names: dict[str, list[str]]) -> None:
    for kind, found in names.items():
        print(f"{kind.capitalize()}: {'; '.join(found) or 'none'}")
    for finding in findings:
        state = "Problem" if not finding.ok else "Note" if finding.note else "OK"
        print(f"{state}, {finding.check}: {finding.message}")
    print(_verdict(findings), flush=True)


def _print_json(findings: list[Finding], echo: Echo | None, names: dict[str, list[str]]) -> None:
    report = {
        "ok": all(finding.ok for finding in findings),
        "checks": [asdict(finding) for finding in findings],
        "echo": echo and echo._asdict(),
        **names,
    }
    print(json.dumps(report), flush=True)


def _summary(findings: list[Finding], voice: Voice, rate: float) -> Samples:
    """The verdict, then only what the host may have to act on."""
    details = [
        each.message for each in findings if not each.ok or each.note or each.check == "echo"
    ]
    with suppress(SpeechError):
        return voice.render(" ".join([_verdict(findings), *details])[:LONGEST_TEXT], rate)
    return tones.alarm()
