"""Fetch a file whose size and checksum are known, so that it is either whole or absent."""

import hashlib
import os
import sys
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from http.client import HTTPException
from pathlib import Path
from ssl import SSLCertVerificationError
from urllib.error import HTTPError
from urllib.request import urlopen

from filelock import FileLock, Timeout
from tqdm import tqdm

from voicecaller.errors import UserError

SILENCE_LIMIT_S = 10.0  # For connecting, and between two pieces of a file.
TIME_LIMIT_S = 30 * 60.0  # For one file from one address.

Progress = Callable[[float], None]


@dataclass(frozen=True)
class RemoteFile:
    urls: tuple[str, ...]  # The publisher, then its mirrors.
    size: int  # Bytes.
    sha256: str


class DownloadError(UserError):
    """Its message is the cause alone: the caller knows what was wanted, and the remedy."""


class _UnreachableError(DownloadError):
    """The least telling failure, reported only if no address got further."""


@contextmanager
def sole_writer(target: Path) -> Iterator[None]:
    """Wait for any other process that is making `target`, and explain faults of the disk."""
    try:
        target.parent.mkdir(parents=True, exist_ok=True)
        with FileLock(f"{target}.lock", timeout=TIME_LIMIT_S):
            yield
    except Timeout:
        raise DownloadError("another download of it never finished") from None
    except OSError as error:
        cause = (error.strerror or str(error)).lower()
        raise DownloadError(f"its folder cannot be written ({cause})") from error


def download(file: RemoteFile, target: Path, progress: Progress | None = None) -> None:
    """Try each address in turn. Call this inside `sole_writer`."""
    part = target.with_name(f"{target.name}.part")
    failures = []
    for url in file.urls:
        try:
            _save(url, file, part, progress)
            part.replace(target)
            return
        except DownloadError as failure:
            failures.append(failure)
        finally:
            part.unlink(missing_ok=True)
    raise min(failures, key=lambda failure: isinstance(failure, _UnreachableError))


def _save(url: str, file: RemoteFile, part: Path, progress: Progress | None) -> None:
    digest = hashlib.sha256()
    # The delay keeps a bar off the screen when there is no network at all.
    bar = tqdm(
        desc=f"Downloading {part.stem}",
        total=file.size,
        unit="B",
        unit_scale=True,
        delay=1e-6,
        mininterval=0.2 if sys.stderr.isatty() else 5,
    )
    with bar, part.open("wb") as output:
        for piece in _pieces(url):
            if output.tell() + len(piece) > file.size:
                raise DownloadError("the file is too big to match its checksum")
            output.write(piece)
            digest.update(piece)
            bar.update(len(piece))
            if progress:
                progress(output.tell() / file.size)
        output.flush()
        os.fsync(output.fileno())
    if digest.hexdigest() != file.sha256:
        raise DownloadError("the file does not match its checksum")


def _pieces(url: str) -> Iterator[bytes]:
    deadline = time.monotonic() + TIME_LIMIT_S
    try:
        response = urlopen(url, timeout=SILENCE_LIMIT_S)
    except HTTPError as error:
        raise DownloadError(f"the server answered with error {error.code}") from error
    except (OSError, HTTPException) as error:
        if isinstance(getattr(error, "reason", None), SSLCertVerificationError):
            raise DownloadError("the server's certificate is not trusted") from error
        raise _UnreachableError("the server cannot be reached") from error
    try:
        with response:
            # read1 returns whatever has come, so a trickle cannot outlast the deadline.
            while piece := response.read1(1 << 16):
                if time.monotonic() > deadline:
                    raise TimeoutError
                yield piece
            if response.length:
                raise ConnectionError
    except TimeoutError as error:
        raise DownloadError("it took too long") from error
    except (OSError, HTTPException) as error:
        raise DownloadError("the connection broke") from error
