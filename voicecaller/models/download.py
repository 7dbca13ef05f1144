"""Fetch a file whose size and checksum are known, so that it is either whole or absent."""

import os
import shutil
import ssl
import sys
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path
from typing import BinaryIO

from filelock import FileLock, Timeout

from voicecaller.errors import UserError

CONNECT_LIMIT_S = 5.0
SILENCE_LIMIT_S = 10.0  # Between two pieces of a file.
TIME_LIMIT_S = 30 * 60.0  # For one file from one address.
# An address gives way to the next once it is this far behind this many bytes a second.
SLOW_AFTER_S, SLOW_RATE = 6.0, 200_000

Progress = Callable[[float], None]
"""Is told how far a download is, from 0 to 1."""


@dataclass(frozen=True)
class RemoteFile:
    urls: tuple[str, ...]  # The publisher, then its mirrors.
    size: int  # Bytes.
    sha256: str


class DownloadError(UserError):
    """Its message is the cause alone: the caller knows what was wanted, and the remedy."""


class _UnreachableError(DownloadError):
    """The least telling failure."""


class _CertificateError(DownloadError):
    """The most telling failure, since the user can often mend it."""


class _SlowError(Exception):
    pass


@contextmanager
def sole_writer(target: Path) -> Iterator[Path]:
    """Wait for any other process that is making `target`, and explain faults of the disk.

    Gives an empty folder beside it to work in, so that half a download is never found.
    """
    scratch = target.with_name(f"unfinished-{target.name}")
    try:
        target.parent.mkdir(parents=True, exist_ok=True)
        with FileLock(f"{target}.lock", timeout=TIME_LIMIT_S):
            shutil.rmtree(scratch, ignore_errors=True)
            scratch.mkdir()
            try:
                yield scratch
            finally:
                shutil.rmtree(scratch, ignore_errors=True)
    except Timeout:
        raise DownloadError("another download of it never finished") from None
    except OSError as error:
        cause = (error.strerror or str(error)).lower()
        raise DownloadError(f"its folder cannot be written ({cause})") from error


def download(file: RemoteFile, target: Path, progress: Progress) -> None:
    """Try each address in turn. A slow one is left for the next, and tried again last."""
    failures = []
    turns = [(url, url == file.urls[-1]) for url in file.urls]
    while turns:
        url, patient = turns.pop(0)
        try:
            return _retrieve(url, file, target, progress, patient)
        except _SlowError:
            turns.append((url, True))
        except DownloadError as failure:
            failures.append(failure)
    rank = {_CertificateError: 0, DownloadError: 1, _UnreachableError: 2}
    raise min(failures, key=lambda failure: rank[type(failure)])


@contextmanager
def progress_bar(title: str) -> Iterator[Progress]:
    """On standard error. Nothing is drawn unless something arrives."""
    from tqdm import tqdm

    with tqdm(
        desc=f"Downloading {title}",
        total=1.0,
        bar_format="{l_bar}{bar}| {remaining} left",
        delay=1e-6,
        mininterval=0.2 if sys.stderr.isatty() else 5,
    ) as bar:

        def show(share: float) -> None:
            if share != bar.n:
                bar.update(share - bar.n)

        yield show


class _Meter:
    """A file that watches the size and the pace of what is written to it."""

    def __init__(self, output: BinaryIO, size: int, progress: Progress, patient: bool) -> None:
        self._output, self._size, self._progress, self._patient = output, size, progress, patient
        self._began = time.monotonic()
        self.flush = output.flush

    def write(self, piece: bytes) -> None:
        done, seconds = self._output.tell() + len(piece), time.monotonic() - self._began
        if done > self._size:
            raise DownloadError("the file is too big to match its checksum")
        if seconds > TIME_LIMIT_S:
            raise DownloadError("it took too long")
        if not self._patient and seconds > SLOW_AFTER_S + done / SLOW_RATE:
            raise _SlowError
        self._output.write(piece)
        self._progress(done / self._size)


def _retrieve(url: str, file: RemoteFile, target: Path, progress: Progress, patient: bool) -> None:
    import pooch  # Slow to import, and most starts download nothing.
    import requests

    # Trust what the system trusts, as a care home's filtering proxy requires.
    trusted = os.environ.get("REQUESTS_CA_BUNDLE") or ssl.get_default_verify_paths().cafile
    timeout = (CONNECT_LIMIT_S, SILENCE_LIMIT_S)
    http = pooch.HTTPDownloader(timeout=timeout, verify=trusted or True)

    def metered(url: str, path: str, _: object) -> None:
        with open(path, "wb") as output:
            http(url, _Meter(output, file.size, progress, patient), None)
            os.fsync(output.fileno())

    pooch.get_logger().setLevel("WARNING")
    try:
        pooch.retrieve(url, f"sha256:{file.sha256}", target.name, target.parent, downloader=metered)
    except requests.HTTPError as error:
        status = getattr(error.response, "status_code", "")
        raise DownloadError(f"the server answered with error {status}") from error
    except requests.exceptions.ChunkedEncodingError as error:
        raise DownloadError("the connection broke") from error
    except requests.RequestException as error:
        if "CERTIFICATE_VERIFY_FAILED" in str(error):
            raise _CertificateError(
                "the server's certificate is not trusted, or this computer's date is wrong"
            ) from error
        if "Read timed out" in str(error):
            raise DownloadError("it took too long") from error
        raise _UnreachableError("the server cannot be reached") from error
    except ValueError as error:
        raise DownloadError("the file does not match its checksum") from error
