"""The package as users get it: built, installed and run away from the checkout."""

import ast
import json
import os
import shutil
import signal
import subprocess
import sys
import sysconfig
import time
import tomllib
from configparser import ConfigParser
from importlib.metadata import packages_distributions
from pathlib import Path

import pytest
from packaging.requirements import Requirement
from packaging.utils import canonicalize_name

from testkit.caller import environment as environment_of
from testkit.pulse import WITH_PARENT, Room

ROOT = Path(__file__).resolve().parents[2]
PIP = [sys.executable, "-m", "pip", "--disable-pip-version-check", "--quiet"]
WIN = "start\nnext\nnext\nnext\nnext\nbingo\n1 16 31 46 61\nno\nno\n"


def run(*command, **options):
    result = subprocess.run(command, capture_output=True, text=True, timeout=300, **options)
    assert result.returncode == 0, result.stderr
    return result.stdout


@pytest.fixture(scope="module")
def repository(tmp_path_factory):
    """The checkout as it is now, committed to a repository of its own."""
    copy = tmp_path_factory.mktemp("source") / "voicecaller"
    ignored = [line.strip("/") for line in (ROOT / ".gitignore").read_text().split()]
    shutil.copytree(ROOT, copy, ignore=shutil.ignore_patterns(".git", *ignored))
    env = {"PATH": os.environ["PATH"], "GIT_CONFIG_NOSYSTEM": "1"}
    git = ["git", "-c", "user.name=Test", "-c", "user.email=test@example.invalid"]
    for step in ["init"], ["add", "."], ["commit", "--message", "Test"]:
        run(*git, *step, cwd=copy, env=env)
    return copy


class Installation:
    def __init__(self, requirement, home):
        self.home = home
        # The place that the systemd unit expects.
        environment = home / "voicecaller/.venv"
        run(sys.executable, "-m", "venv", "--without-pip", environment)
        run(*PIP, "--python", environment, "install", "--no-deps", "--no-compile", requirement)
        (packages,) = environment.glob("lib/python*/site-packages")
        # Borrowed, for speed. Python reads no .pth files there, so the checkout stays hidden.
        (packages / "dependencies.pth").write_text(sysconfig.get_path("purelib"))
        self.package = packages / "voicecaller"
        self.programs = environment / "bin"
        self.env = {
            "PATH": os.environ["PATH"],
            "HOME": str(home),
            **{
                name: value
                for name, value in environment_of(home).items()
                if name.endswith(("_MODEL", "VOICECALLER_CACHE"))
            },
        }

    def run(self, program, *arguments):
        return run(self.programs / program, *arguments, cwd=self.home, env=self.env)

    def events(self, *arguments):
        lines = self.run("voicecaller", *arguments, "--json").splitlines()
        return [json.loads(line) for line in lines]


@pytest.fixture(scope="module")
def from_wheel(repository, tmp_path_factory):
    home = tmp_path_factory.mktemp("wheel")
    run(*PIP, "wheel", "--no-deps", "--wheel-dir", home, repository)
    return Installation(*home.glob("*.whl"), home)


@pytest.fixture(scope="module")
def from_git(repository, tmp_path_factory):
    return Installation(f"git+{repository.as_uri()}", tmp_path_factory.mktemp("git"))


def files(folder):
    paths = [path for path in folder.rglob("*") if "__pycache__" not in path.parts]
    return {path.relative_to(folder) for path in paths if path.is_file()}


@pytest.mark.parametrize("source", ["from_wheel", "from_git"])
def test_every_file_is_installed_and_the_checkout_is_not_used(request, source, repository):
    """Both hold the same files, so each test below needs only one of them."""
    installed = request.getfixturevalue(source)
    grammars = {"grammars" / path for path in files(repository / "grammars")}
    assert files(installed.package) == files(repository / "voicecaller") | grammars
    found = installed.run("python", "-c", "from voicecaller.folders import *; print(GRAMMARS)")
    assert found.strip() == str(installed.package / "grammars")


def test_a_script_is_played_to_a_win(from_wheel):
    (from_wheel.home / "win.txt").write_text(WIN)
    events = from_wheel.events("replay", "win.txt", "--pace", "manual", "--draws", "1,16,31,46,61")
    assert [event["valid"] for event in events if event["event"] == "verdict"] == [True]
    assert [len(event["winners"]) for event in events if event["event"] == "closed"] == [1]


def test_a_claim_is_heard(from_wheel):
    run("flite", "-voice", "rms", "-t", "Bingo!", "-o", from_wheel.home / "claim.wav")
    events = from_wheel.events("hear", "claim.wav")
    assert [event["intent"] for event in events if event["event"] == "heard"] == ["claim"]


def test_cards_are_printed(from_wheel):
    from_wheel.run("voicecaller", "cards", "--game", "75", "--count", "2", "--out", "cards.pdf")
    assert "FREE" in run("pdftotext", from_wheel.home / "cards.pdf", "-").upper()


def test_the_systemd_units_command_starts_a_round_by_voice_with_no_terminal(from_git):
    home, unit = from_git.home, ConfigParser(interpolation=None)
    unit.read(ROOT / "script/voicecaller.service")
    command = [word.replace("%h", str(home)) for word in unit["Service"]["ExecStart"].split()]
    settings, journal = home / ".local/share/voicecaller/settings.toml", home / "journal"
    settings.parent.mkdir(parents=True, exist_ok=True)
    settings.write_text("speech_rate = 200")
    run("flite", "-voice", "rms", "-t", "Start.", "-o", home / "start.wav")
    with (
        Room() as room,
        journal.open("w") as output,
        subprocess.Popen(
            [*WITH_PARENT, *command, "--json"],
            env=from_git.env | room.variables,
            cwd=home,
            stdin=subprocess.DEVNULL,
            stdout=output,
            start_new_session=True,
        ) as caller,
    ):
        try:
            deadline = time.monotonic() + 120
            while '"ball"' not in journal.read_text():
                assert caller.poll() is None and time.monotonic() < deadline, journal.read_text()
                room.say(home / "start.wav")
                time.sleep(1)
            caller.send_signal(signal.Signals[unit["Service"]["KillSignal"]])
            assert caller.wait(60) == 0
        finally:
            caller.kill()
    events = [json.loads(line) for line in journal.read_text().splitlines()]
    steps = [event.get("intent", event["event"]) for event in events]
    assert steps.index("say") < steps.index("start") < steps.index("call")


def test_every_imported_library_is_a_declared_dependency():
    """The borrowed dependencies would hide one that only the tests install."""
    project = tomllib.loads((ROOT / "pyproject.toml").read_text())["project"]
    extras = project["optional-dependencies"]
    # Every pydantic 2 brings its own core.
    declared = [*project["dependencies"], "pydantic-core"]
    declared += [*extras["piper"], *extras["plot"], *extras["photo"]]
    allowed = {canonicalize_name(Requirement(each).name) for each in declared}
    imported = set()
    for source in (ROOT / "voicecaller").rglob("*.py"):
        for node in ast.walk(ast.parse(source.read_bytes())):
            if isinstance(node, ast.Import):
                imported |= {alias.name.partition(".")[0] for alias in node.names}
            elif isinstance(node, ast.ImportFrom) and not node.level:
                imported.add(node.module.partition(".")[0])
    providers = {
        name: map(canonicalize_name, found) for name, found in packages_distributions().items()
    }
    libraries = imported - sys.stdlib_module_names - {"voicecaller"}
    assert {name for name in libraries if allowed.isdisjoint(providers.get(name, []))} == set()


@pytest.mark.parametrize(
    ("system", "machine", "kernel", "python", "has_wheel"),
    [
        ("linux", "x86_64", "#1 SMP Debian", "3.14", True),
        ("linux", "aarch64", "#1 SMP Debian", "3.11", True),
        ("linux", "armv7l", "#1 SMP Raspbian", "3.11", False),
        ("win32", "AMD64", "10.0.22631", "3.13", True),
        ("darwin", "x86_64", "Darwin Kernel Version 23.6.0", "3.13", True),
        ("darwin", "x86_64", "Darwin Kernel Version 23.6.0", "3.14", False),
        ("darwin", "arm64", "Darwin Kernel Version 21.6.0", "3.13", False),
        ("darwin", "arm64", "Darwin Kernel Version 24.1.0", "3.14", True),
    ],
)
def test_onnxruntime_is_asked_for_only_where_it_exists(system, machine, kernel, python, has_wheel):
    declared = tomllib.loads((ROOT / "pyproject.toml").read_text())["project"]["dependencies"]
    (wanted,) = [each for each in map(Requirement, declared) if each.name == "onnxruntime"]
    names = ("sys_platform", "platform_machine", "platform_version", "python_version")
    platform = dict(zip(names, (system, machine, kernel, python), strict=True))
    assert wanted.marker.evaluate(platform) == has_wheel
