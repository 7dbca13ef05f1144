"""Run what a release was asked, through `voicecaller.cli:main` alone.

To store what a release prints, put it first on PYTHONPATH and run this file.
"""

import io
import json
import os
import tempfile
import tomllib
from contextlib import chdir, redirect_stderr, redirect_stdout
from pathlib import Path
from unittest.mock import patch

from voicecaller.cli import main

SAMPLES = Path(__file__).resolve().parents[1] / "samples"
FOLDER = SAMPLES / "release-1"
SCRIPTS = tomllib.loads((FOLDER / "scripts.toml").read_text(encoding="utf-8"))
COMMANDS = (FOLDER / "commands.txt").read_text(encoding="utf-8").splitlines()[1:]


def run(arguments, home):
    """The exit code, standard output and standard error."""
    out, err = io.StringIO(), io.StringIO()
    variables = patch.dict(os.environ, VOICECALLER_HOME=str(home), VOICECALLER_MEANING_MODEL="none")
    with chdir(FOLDER), variables, redirect_stdout(out), redirect_stderr(err):
        try:
            code = main(list(map(str, arguments)))
        except SystemExit as leaving:
            code = leaving.code
    return code, out.getvalue(), err.getvalue()


def without_speech(lines):
    """The wording is free to change, and the times follow from it."""
    events = [json.loads(line) for line in lines.splitlines()]
    return [{k: v for k, v in e.items() if k != "t"} for e in events if e["event"] != "say"]


def script_events(name, scratch):
    script = scratch / "script.txt"
    script.write_text(SCRIPTS[name]["script"].replace(" / ", "\n"))
    code, out, err = run(["replay", script, "--json", *SCRIPTS[name]["options"].split()], scratch)
    assert code == 0, err
    return without_speech(out)


def command_result(line, scratch):
    arguments = [word.replace("OUT", str(scratch)) for word in line.split()]
    code, out, err = run(arguments, SAMPLES / "home-1")
    result = {"exit": code, "complains": bool(err) and code != 0}
    if "--json" in arguments:
        result["json"] = [json.loads(row) for row in out.replace(str(scratch), "OUT").splitlines()]
    if (path := scratch / "cards.csv").exists():
        result["csv"] = path.read_text(encoding="utf-8")
    if (path := scratch / "cards.json").exists():
        result["cards"] = json.loads(path.read_bytes())
    return result


if __name__ == "__main__":
    rows = []
    for function, keys in ((script_events, SCRIPTS), (command_result, COMMANDS)):
        for key in keys:
            with tempfile.TemporaryDirectory() as scratch:
                rows.append(f"{json.dumps(key)}: {json.dumps(function(key, Path(scratch)))}")
    (FOLDER / "printed.json").write_text("{\n" + ",\n".join(rows) + "\n}\n")
