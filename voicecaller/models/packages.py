"""Find out whether a native library that is installed will load."""

import os
import subprocess
import sys
from contextlib import suppress
from importlib import import_module
from importlib.util import find_spec

from voicecaller import folders


def trial_import(package: str) -> str | None:
    """Why it does not load. In a child, because one built for another processor crashes."""
    command = [sys.executable, "-P", "-c", f"import {package}"]
    child = subprocess.run(
        command, stdin=subprocess.DEVNULL, capture_output=True, text=True, errors="replace"
    )
    if not child.returncode:
        return None
    raised = child.returncode == 1 and child.stderr.strip()
    return raised.splitlines()[-1].split("Error: ", 1)[-1] if raised else "it crashes"


def careful_import(package: str) -> str | None:
    """Why it does not load. Each installation gets one trial, which would slow every start."""
    spec = find_spec(package)
    if package not in sys.modules and spec and spec.origin:
        passed = folders.cache() / f"{package}-{os.stat(spec.origin).st_mtime_ns}.loads"
        if not os.path.exists(passed):
            if cause := trial_import(package):
                return cause
            with suppress(OSError):
                passed.parent.mkdir(parents=True, exist_ok=True)
                passed.touch()
    try:
        import_module(package)
    except Exception as error:  # A native library that does not fit raises anything.
        return str(error) or type(error).__name__
    return None
