"""Read bingo cards from a photograph, a scan or a PDF.

The reading is done in a process of its own, which alone loads the extra `photo`, and which gives
its memory back when it ends. The picture goes there through a pipe and is never written down.
"""

import subprocess
import sys
from importlib.util import find_spec
from pathlib import Path

from pydantic import TypeAdapter

from voicecaller.errors import UserError
from voicecaller.files.text import read_bytes
from voicecaller.photo.limits import MOST_BYTES, MOST_SECONDS, TOO_BIG
from voicecaller.photo.results import PicturedCard, Reading

__all__ = [
    "MOST_BYTES",
    "TOO_BIG",
    "PicturedCard",
    "Reading",
    "check_installed",
    "is_picture",
    "read_file",
    "read_picture",
]

SUFFIXES = (".jpg", ".jpeg", ".png", ".heic", ".heif", ".webp", ".tif", ".tiff", ".pdf")
LIBRARIES = ("cv2", "onnxruntime", "pi_heif", "pypdfium2", "rapidocr")


def is_picture(source: str | Path) -> bool:
    return Path(source).suffix.lower() in SUFFIXES


def check_installed() -> None:
    if not all(map(find_spec, LIBRARIES)):
        raise UserError(
            "Reading cards from a picture needs the extra called photo. To get it, run "
            'script/setup photo, or pip install ".[photo]", in the voicecaller folder.'
        )


def read_file(path: Path) -> Reading:
    """As `read_picture`, with the file named in any error."""
    data = read_bytes(path, "picture", MOST_BYTES)
    check_installed()
    try:
        return read_picture(data)
    except UserError as error:
        raise UserError(f"The picture {path} cannot be used. {error}") from None


def read_picture(data: bytes) -> Reading:
    """At least one card, or a UserError that says what to do. It blocks for some seconds."""
    if len(data) > MOST_BYTES:
        raise UserError(TOO_BIG)
    check_installed()
    command = [sys.executable, "-P", "-m", "voicecaller.photo.worker"]
    try:
        done = subprocess.run(command, input=data, capture_output=True, timeout=MOST_SECONDS)
    except subprocess.TimeoutExpired:
        raise UserError("Reading the picture took too long. Try fewer cards at a time.") from None
    if done.returncode:
        last_words = done.stderr.decode(errors="replace").strip().rpartition("\n")[2]
        raise UserError(f"The picture reader stopped unexpectedly. {last_words}".strip())
    reading = TypeAdapter(Reading).validate_json(done.stdout)
    if not reading.cards:
        raise UserError(" ".join(reading.left_out))
    return reading
