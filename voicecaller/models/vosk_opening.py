"""Open a Vosk model with settings of our own."""

import os
import shutil
import sys
import tempfile
from pathlib import Path
from typing import Any

import vosk

from voicecaller.errors import UserError

# Added to the model's own settings, whose narrow lattice keeps no runners-up. Long chunks are
# cheaper, and dither would make two runs differ.
SETTINGS = {
    "model.conf": "--beam=12\n--lattice-beam=7\n--max-active=1500\n--frames-per-chunk=120\n",
    "mfcc.conf": "--dither=0\n",
}


def open_vosk(folder: Path) -> Any:
    """Vosk takes settings only from the model's folder, so it is shown a stand-in."""
    vosk.SetLogLevel(-2)
    try:
        with tempfile.TemporaryDirectory(dir=_plain_place(), ignore_cleanup_errors=True) as scratch:
            for part in "am", "graph", "ivector":
                shutil.copytree(folder.absolute() / part, Path(scratch, part), copy_function=_link)
            Path(scratch, "conf").mkdir()
            for name, settings in SETTINGS.items():
                own = (folder / "conf" / name).read_bytes()
                Path(scratch, "conf", name).write_bytes(own + b"\n" + settings.encode())
            return _model(Path(scratch), folder)
    except OSError:  # With a full disk, hearing less well is better than not hearing.
        return _model(folder, folder)


def _plain_place() -> str | None:
    """On Windows, Vosk opens only ASCII paths, and the temporary folder bears the user's name."""
    places = [
        tempfile.gettempdir(),
        os.environ.get("PUBLIC"),
        os.environ.get("PROGRAMDATA"),
        "/tmp",
    ]
    usable = (each for each in places if each and each.isascii() and os.access(each, os.W_OK))
    return next(usable, None)


def _link(source: str, link: str) -> None:
    try:
        os.symlink(source, link)
    except OSError:  # Windows allows links only to some users.
        shutil.copyfile(source, link)


def _model(folder: Path, shown: Path) -> Any:
    try:
        return vosk.Model(str(folder))
    except Exception as error:  # Vosk raises nothing narrower.
        if sys.platform == "win32" and not str(folder).isascii():
            raise UserError(
                f"Vosk cannot open {folder}, whose path has accented or other special letters. "
                "Set the variable TMP to a folder with a plain name."
            ) from error
        raise UserError(f"The model in {shown} is damaged. Unzip or download it again.") from error
