"""Read text files as people really save them, and write files so that a power cut spoils none."""

import os
import sys
from pathlib import Path

import charset_normalizer

from voicecaller.errors import UserError
from voicecaller.printable import printable

WINDOWS_1252 = "cp1252"  # What Windows programs write by default.
ENCODINGS = ["utf_8", "utf_16", "utf_32", WINDOWS_1252]
UNMARKED_UTF_16 = ["utf_16_le", "utf_16_be"]


def notice(message: str) -> None:
    """Says how a file was understood, where it could have meant something else."""
    print(f"voicecaller: {printable(message)}", file=sys.stderr)


def read_bytes(path: Path, what: str, limit: int) -> bytes:
    """`what` names the file in errors; `limit` is in bytes."""
    try:
        with path.open("rb") as file:
            data = file.read(limit + 1)
    except FileNotFoundError:
        raise UserError(f"The {what} {path} does not exist.") from None
    except OSError as error:
        raise UserError(f"The {what} {path} cannot be read: {error.strerror}.") from None
    if len(data) > limit:
        raise UserError(f"The {what} {path} is too big: the limit is {limit // 1000:,} kB.")
    return data


def read_text(path: Path, what: str, limit: int) -> str:
    """The file's text, with plain newlines and no other control character but the tab."""
    data = read_bytes(path, what, limit)
    # Any bytes pass for unmarked UTF-16, and a grid is too odd for the default threshold.
    allowed = ENCODINGS + UNMARKED_UTF_16 * (data.count(0) > len(data) / 4)
    readings = charset_normalizer.from_bytes(data, cp_isolation=allowed, threshold=100)
    # Its ranking is for prose, and would take "€10" in UTF-8 for Windows-1252.
    texts = (reading for reading in readings if "\0" not in str(reading))
    best = min(texts, key=lambda reading: reading.encoding == WINDOWS_1252, default=None)
    if best is None and b"\0" not in data:
        raise UserError(
            f"The {what} {path} is in an encoding that cannot be read, such as an old Mac or DOS "
            "one. Save it again as UTF-8."
        )
    if best is None:
        raise UserError(f"The {what} {path} is not a text file.")
    if best.encoding == WINDOWS_1252 and not data.isascii():
        notice(
            f"The {what} {path} is not Unicode, so it was read as Windows-1252. "
            "If an accent is wrong, save the file again as UTF-8."
        )
    return printable(str(best).replace("\r\n", "\n").replace("\r", "\n").replace("\ufeff", ""))


def write_atomically(path: Path, content: str | bytes) -> None:
    """Afterwards the file holds either the old content or the new. Raises OSError."""
    path.parent.mkdir(parents=True, exist_ok=True)
    part = path.with_name(f".{path.name}.part")
    try:
        with part.open("wb") as file:
            file.write(content.encode() if isinstance(content, str) else content)
            file.flush()
            os.fsync(file.fileno())
        part.replace(path)
    finally:
        part.unlink(missing_ok=True)
    if os.name == "posix":  # The new name must survive too.
        folder = os.open(path.parent, os.O_RDONLY)
        try:
            os.fsync(folder)
        finally:
            os.close(folder)


def set_aside(path: Path) -> Path:
    """Rename a damaged file so that nothing overwrites it. Raises OSError."""
    number = 1
    while (aside := path.with_name(f"{path.name}.damaged-{number}")).exists():
        number += 1
    return path.rename(aside)


def write_output(path: Path, content: bytes) -> None:
    """A file that the user asked for."""
    try:
        write_atomically(path, content)
    except OSError as error:
        raise UserError(f"The file {path} cannot be written: {error.strerror}.") from None
