"""The link and QR code that bring another device to a shared board."""

import io
import sys
from collections.abc import Sequence
from contextlib import suppress

import segno

WHITE_ON_BLACK, PLAIN = "\x1b[97;40m", "\x1b[0m"


def print_invitation(links: Sequence[str]) -> None:
    """To standard error, because standard output may be JSON."""
    if links:
        lines = [*_drawn(links[0]), f"On the home network, scan that code or open {links[0]}"]
        lines += [f"If that does not open, try {link}" for link in links[1:]]
    else:
        lines = ["This computer is on no network, so only it can open the board."]
    with suppress(OSError):
        print("\n".join(lines), file=sys.stderr, flush=True)


def qr_picture(link: str) -> bytes:
    picture = io.BytesIO()
    segno.make_qr(link).save(picture, kind="svg", light="white", omitsize=True)
    return picture.getvalue()


def _drawn(link: str) -> list[str]:
    drawing = io.StringIO()
    half_blocks = (sys.stderr.encoding or "").lower().startswith("utf")
    segno.make_qr(link).terminal(drawing, compact=half_blocks)
    # The drawing assumes a dark terminal, and many cameras cannot read a code in negative.
    before, after = (WHITE_ON_BLACK, PLAIN) if sys.stderr.isatty() else ("", "")
    return [before + line + after for line in drawing.getvalue().splitlines()]
