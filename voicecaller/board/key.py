"""The key in a shared board's link. It is kept, so that a television needs its link only once."""

import os
import secrets
import tempfile
from collections.abc import Callable
from pathlib import Path

from pydantic import BaseModel, ValidationError

FILE_NAME = "board-key.json"
VERSION = 1
LETTERS = "abcdefghjkmnpqrstuvwxyz23456789"  # None that is mistaken for another.
LENGTH = 16
OWNER_ONLY = 0o600


class _Kept(BaseModel):
    version: int
    key: str = ""


def new_key() -> str:
    return "".join(secrets.choice(LETTERS) for _ in range(LENGTH))


def kept_key(home: Path, renew: bool, notify: Callable[[str], None]) -> str:
    """Trouble with the file costs a new link, and never the board."""
    path, key = home / FILE_NAME, new_key()
    try:
        if not renew and path.exists():
            kept = _read(path)
            if kept.version > VERSION:
                notify("The board's key is from a newer release, so tonight has its own link.")
                return key
            if len(kept.key) == LENGTH and set(kept.key) <= set(LETTERS):
                path.chmod(OWNER_ONLY)  # A copy from a backup may have lost this.
                return kept.key
            notify("The board's key was damaged, so the board has a new link.")
        _write(path, key)
    except OSError as error:
        notify(f"The board's key cannot be kept: {error.strerror}. Its link is for tonight only.")
    return key


def _read(path: Path) -> _Kept:
    try:
        return _Kept.model_validate_json(path.read_bytes())
    except ValidationError:
        return _Kept(version=VERSION)


def _write(path: Path, key: str) -> None:
    """Through a temporary file, which is its owner's alone from the start."""
    path.parent.mkdir(parents=True, exist_ok=True)
    handle, part = tempfile.mkstemp(dir=path.parent, prefix=f".{path.name}.")
    try:
        with os.fdopen(handle, "w") as file:
            file.write(_Kept(version=VERSION, key=key).model_dump_json() + "\n")
            file.flush()
            os.fsync(handle)
        os.replace(part, path)
    finally:
        Path(part).unlink(missing_ok=True)
