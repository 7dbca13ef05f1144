"""Who may see the board and press its buttons."""

import re
import secrets
import socket

from aiohttp import web

HEADERS = {
    # No other site may frame the page, and the page may load nothing from elsewhere.
    "Content-Security-Policy": (
        "default-src 'self'; base-uri 'none'; frame-ancestors 'none'; "
        "connect-src 'self' ws:"  # Older tablets do not count a socket as 'self'.
    ),
    "Cross-Origin-Resource-Policy": "same-origin",
    "Referrer-Policy": "same-origin",
    "X-Content-Type-Options": "nosniff",
    "Cache-Control": "no-store",
}
_HOST = re.compile(r"(?P<name>[a-z0-9.-]+|\[::1\])(:[0-9]{1,5})?")
_NUMERIC = re.compile(r"[0-9]{1,3}(\.[0-9]{1,3}){3}")


def refusal(status: int, text: str) -> web.Response:
    return web.Response(status=status, text=text, headers=HEADERS)


class Access:
    def __init__(self, key: str | None) -> None:
        self.shared = key is not None
        # With the key in the path, all that the page loads carries it, and no cookie is needed.
        self.root = f"/{key}/" if self.shared else "/"
        self._names = {"localhost", "127.0.0.1", "[::1]"}
        if self.shared:
            computer = socket.gethostname().lower().partition(".")[0]
            self._names |= {computer, f"{computer}.local"}

    def is_ours(self, host: str, origin: str | None) -> bool:
        """Another site shows in the origin; or in the host, if it points its name at us."""
        host = host.lower()
        if not (match := _HOST.fullmatch(host)):
            return False
        known = match["name"] in self._names or (self.shared and _NUMERIC.fullmatch(match["name"]))
        return bool(known) and (origin is None or origin.lower() == f"http://{host}")

    def has_key(self, path: str) -> bool:
        start = f"{path}/"[: len(self.root)]
        return secrets.compare_digest(start.encode(errors="replace"), self.root.encode())
