"""One request for the rest of a file, and the cause in plain words if it fails."""

import os
import ssl
import time
from collections.abc import Iterator
from http import HTTPStatus
from itertools import chain
from pathlib import Path
from typing import Any

import requests
import truststore
import urllib3
from requests.adapters import HTTPAdapter

from voicecaller.models.remote_file import (
    DownloadError,
    MendableError,
    PassingError,
    Progress,
    SlowError,
    UnreachableError,
)

CONNECT_LIMIT_S = 5.0
SILENCE_LIMIT_S = 10.0  # Between two pieces of a file.
TIME_LIMIT_S = 30 * 60.0
# An address gives way to the next once it is this far behind this many bytes a second.
SLOW_AFTER_S, SLOW_RATE = 6.0, 200_000
PIECE_BYTES = 16_384
BUSY_STATUSES = (408, 429, 500, 502, 503, 504)
SIGN_IN_STATUSES = (407, 511)
BUNDLE_VARIABLES = ("REQUESTS_CA_BUNDLE", "CURL_CA_BUNDLE")  # requests obeys the first that is set.
SIGN_IN = "the network shows a sign-in page. Open a web browser and sign in"
BROKE = "the connection broke"


def fetch_rest(url: str, target: Path, size: int, progress: Progress, patient: bool) -> None:
    """Add to what `target` holds. Unless `patient`, raises SlowError if the server lags."""
    _check_bundle()
    have = target.stat().st_size
    headers = {"Accept-Encoding": "identity"} | ({"Range": f"bytes={have}-"} if have else {})
    timeout = (CONNECT_LIMIT_S, SILENCE_LIMIT_S)
    try:
        with requests.Session() as session:
            session.mount("https://", _SystemTrust())
            with session.get(url, headers=headers, timeout=timeout, stream=True) as response:
                if response.status_code == HTTPStatus.REQUESTED_RANGE_NOT_SATISFIABLE:
                    target.write_bytes(b"")
                    raise PassingError("the server cannot resume it")
                _check_status(response)
                _save(response, target, size, progress, patient)
    except (requests.RequestException, urllib3.exceptions.HTTPError) as error:
        raise _explained(error) from error


class _SystemTrust(HTTPAdapter):
    """Also trust what the system trusts, as a care home's filtering proxy requires."""

    def build_connection_pool_key_attributes(self, *arguments: Any, **options: Any) -> Any:
        host, pool = super().build_connection_pool_key_attributes(*arguments, **options)
        return host, {**pool, "ssl_context": truststore.SSLContext(ssl.PROTOCOL_TLS_CLIENT)}


def _bundle_variable() -> str | None:
    return next(filter(os.environ.get, BUNDLE_VARIABLES), None)


def _check_bundle() -> None:
    if (variable := _bundle_variable()) and not os.path.isdir(path := os.environ[variable]):
        try:
            ssl.SSLContext(ssl.PROTOCOL_TLS_CLIENT).load_verify_locations(path)
        except OSError as error:
            fault = "holds no certificates" if isinstance(error, ssl.SSLError) else "cannot be read"
            raise MendableError(
                f"the variable {variable} names {path}, which {fault}. Correct it or unset it"
            ) from error


def _check_status(response: requests.Response) -> None:
    status = response.status_code
    if status in SIGN_IN_STATUSES:
        raise MendableError(SIGN_IN)
    if status in BUSY_STATUSES:
        cause = f"the server is busy, and answered with error {status}"
        raise PassingError(cause, response.headers.get("Retry-After", ""))
    if status not in (HTTPStatus.OK, HTTPStatus.PARTIAL_CONTENT):
        raise DownloadError(f"the server answered with error {status}")


def _save(
    response: requests.Response, target: Path, size: int, progress: Progress, patient: bool
) -> None:
    resumed = response.status_code == HTTPStatus.PARTIAL_CONTENT
    began = time.monotonic()
    pieces = response.iter_content(PIECE_BYTES)
    # Looked at before the file is opened, so that a sign-in page costs none of what is there.
    first = next(pieces, b"")
    if not resumed and _is_web_page(response, first, size):
        raise MendableError(SIGN_IN)
    with target.open("ab" if resumed else "wb") as output:
        start = output.tell()
        for piece in chain([first], pieces):
            output.write(piece)
            done, seconds = output.tell(), time.monotonic() - began
            if done > size:
                return
            progress(done / size)
            if done < size and seconds > TIME_LIMIT_S:
                raise DownloadError("it took too long")
            if done < size and not patient and seconds > SLOW_AFTER_S + (done - start) / SLOW_RATE:
                raise SlowError
        output.flush()
        os.fsync(output.fileno())
        # With no stated length, a dropped connection looks like the end of the file.
        if output.tell() < size and (resumed or "Content-Length" not in response.headers):
            raise PassingError(BROKE)


def _is_web_page(response: requests.Response, start: bytes, size: int) -> bool:
    labelled = "html" in response.headers.get("Content-Type", "")
    wrong_size = response.headers.get("Content-Length") != str(size)
    return start.lstrip().startswith(b"<") or (labelled and wrong_size)


def _explained(error: Exception) -> DownloadError:
    def caused_by(*kinds: type[BaseException]) -> bool:
        return any(isinstance(each, kinds) for each in _causes(error))

    if caused_by(ssl.SSLCertVerificationError):
        variable = _bundle_variable()
        stale = f"the certificates in {variable} may be out of date, " if variable else ""
        return MendableError(
            "the server's certificate is not trusted. The network may want you to sign in "
            f"with a web browser, {stale}or this computer's date may be wrong"
        )
    # A sign-in page may answer in plain HTTP where TLS is due, or send every request to itself.
    if caused_by(requests.TooManyRedirects) or "WRONG_VERSION_NUMBER" in str(error):
        return MendableError(SIGN_IN)
    if caused_by(urllib3.exceptions.ReadTimeoutError):
        return PassingError("it took too long")
    if caused_by(urllib3.exceptions.ProtocolError, urllib3.exceptions.SSLError):
        return PassingError(BROKE)
    if caused_by(urllib3.exceptions.ProxyError):
        return UnreachableError("the proxy cannot be reached, or refuses it")
    if isinstance(error, ValueError):
        return MendableError("the server's address is not a web address")
    return UnreachableError("the server cannot be reached")


def _causes(error: BaseException | None) -> Iterator[BaseException]:
    while error:
        yield error
        error = error.__cause__ or error.__context__
