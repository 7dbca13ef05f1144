"""Fetch a file whose size and checksum are known, over a network that comes and goes."""

import hashlib
import os
import shutil
import sys
import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from pathlib import Path
from typing import TYPE_CHECKING

from filelock import FileLock, Timeout

from voicecaller.models.remote_file import (
    DownloadError,
    PassingError,
    Progress,
    RemoteFile,
    SlowError,
    UnreachableError,
)

if TYPE_CHECKING:  # Slow to import.
    from urllib3 import Retry

__all__ = [
    "HUB",
    "DownloadError",
    "Progress",
    "RemoteFile",
    "download",
    "progress_bar",
    "sole_writer",
]

HUB = "https://huggingface.co"
LOCK_LIMIT_S = 30 * 60.0
RETRIES = 6  # In a row, with nothing gained.
BACKOFF_S = 0.5  # The waits are 0, 1, 2, 4, 8 and 16 seconds.
LONGEST_RETRY_AFTER_S = 300.0


@contextmanager
def sole_writer(target: Path) -> Iterator[Path]:
    """Wait for any other process that is making `target`, and explain faults of the disk.

    Gives a folder beside it to work in, so that half a download is never taken for a model.
    What a failure leaves there is kept, to be resumed.
    """
    scratch = target.with_name(f"unfinished-{target.name}")
    try:
        target.parent.mkdir(parents=True, exist_ok=True)
        with FileLock(f"{target}.lock", timeout=LOCK_LIMIT_S):
            scratch.mkdir(exist_ok=True)
            finished = False
            try:
                yield scratch
                finished = True
            finally:
                files = filter(Path.is_file, scratch.rglob("*"))
                if finished or not any(file.stat().st_size for file in files):
                    shutil.rmtree(scratch, ignore_errors=True)
    except Timeout:
        raise DownloadError("another download of it never finished") from None
    except OSError as error:
        cause = (error.strerror or str(error)).lower()
        raise DownloadError(f"its folder cannot be written ({cause})") from error


def download(file: RemoteFile, target: Path, progress: Progress) -> None:
    """Complete `target`. An address that is slow or busy gives way to the next, and waits."""
    target.parent.mkdir(parents=True, exist_ok=True)
    target.touch()
    if target.stat().st_size >= file.size and _keep_if_right(file, target):
        return None
    addresses, failures = _addresses(file), []
    furthest = target.stat().st_size
    while addresses:
        address = min(addresses, key=lambda each: each.ready_at)
        time.sleep(max(0, address.ready_at - time.monotonic()))
        try:
            return _complete(address, file, target, progress)
        except SlowError:
            address.patient, address.ready_at = True, time.monotonic()
        except DownloadError as failure:
            if target.stat().st_size > furthest:
                furthest, address.retry, address.served = target.stat().st_size, None, True
            if not address.put_off(failure):
                addresses.remove(address)
                failures.append(type(failure)(f"{address.label}{failure}"))
    raise max(failures, key=lambda failure: failure.rank)


@dataclass
class _Address:
    url: str
    label: str = ""  # Goes before the cause of a failure.
    patient: bool = False
    served: bool = False
    retry: "Retry | None" = None  # Counts the failures since it last gained anything.
    ready_at: float = 0.0

    def put_off(self, failure: DownloadError) -> bool:
        """Set the time of its next try, if it deserves one."""
        from urllib3 import Retry
        from urllib3.exceptions import InvalidHeader, MaxRetryError

        # A computer that is offline from the start should say so at once.
        dropped_out = self.served and isinstance(failure, UnreachableError)
        if not (dropped_out or isinstance(failure, PassingError)):
            return False
        try:
            self.retry = (self.retry or Retry(RETRIES, backoff_factor=BACKOFF_S)).increment()
        except MaxRetryError:
            return False
        wait = self.retry.get_backoff_time()
        if isinstance(failure, PassingError):
            with suppress(InvalidHeader):
                wait = max(wait, self.retry.parse_retry_after(failure.retry_after))
        self.ready_at = time.monotonic() + wait
        return wait <= LONGEST_RETRY_AFTER_S


def _addresses(file: RemoteFile) -> list[_Address]:
    """The user's own mirror of the hub comes first."""
    mirror = os.environ.get("HF_ENDPOINT", "").strip().rstrip("/")
    moved = [url for url in file.urls if mirror and url.startswith(f"{HUB}/")]
    label = "at the mirror that HF_ENDPOINT names, "
    addresses = [_Address(mirror + url.removeprefix(HUB), label) for url in moved]
    addresses += [_Address(url) for url in file.urls if url not in moved]
    addresses[-1].patient = True
    return addresses


def _complete(address: _Address, file: RemoteFile, target: Path, progress: Progress) -> None:
    from voicecaller.models.transfer import fetch_rest  # Slow to import, and seldom needed.

    resumed = target.stat().st_size > 0
    fetch_rest(address.url, target, file.size, progress, address.patient)
    if not _keep_if_right(file, target):
        # The part that was there before may be to blame, so it is worth a start from nothing.
        raise (PassingError if resumed else DownloadError)("the file does not match its checksum")


def _keep_if_right(file: RemoteFile, target: Path) -> bool:
    with target.open("rb") as content:
        right = hashlib.file_digest(content, "sha256").hexdigest() == file.sha256
    if not right:
        target.write_bytes(b"")
    return right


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
