"""A file on a server, and the ways in which fetching it fails."""

from collections.abc import Callable
from dataclasses import dataclass

from voicecaller.errors import UserError

Progress = Callable[[float], None]
"""Is told how far a download is, from 0 to 1."""


@dataclass(frozen=True)
class RemoteFile:
    urls: tuple[str, ...]  # The publisher, then its mirrors.
    size: int  # Bytes.
    sha256: str


class DownloadError(UserError):
    """Its message is the cause alone: the caller knows what was wanted, and the remedy."""

    rank = 1  # When several addresses fail, the failure of highest rank is reported.


class UnreachableError(DownloadError):
    rank = 0


class MendableError(DownloadError):
    """The fault lies with this computer or its network, so the user can often mend it."""

    rank = 2


class PassingError(DownloadError):
    """Another try may do better."""

    def __init__(self, cause: str, retry_after: str = "") -> None:
        super().__init__(cause)
        self.retry_after = retry_after  # The server's header.


class SlowError(Exception):
    """Another address may be faster."""
