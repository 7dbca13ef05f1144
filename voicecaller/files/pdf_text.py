"""Users' own words in a PDF, in any script that a font can be found for."""

import re
import struct
import textwrap
import unicodedata
from collections.abc import Iterator
from functools import cache, lru_cache
from pathlib import Path

from reportlab import rl_config
from reportlab.pdfbase.cidfonts import UnicodeCIDFont
from reportlab.pdfbase.pdfmetrics import registerFont, stringWidth
from reportlab.pdfbase.ttfonts import TTFError, TTFont, shapeStr
from reportlab.pdfgen.canvas import Canvas

from voicecaller.errors import UserError
from voicecaller.files.text import notice

FONT = "Helvetica-Bold"
# ReportLab looks for these in the system's font folders.
WIDER_FONTS = ("DejaVuSans-Bold.ttf", "arialbd.ttf", "Arial Bold.ttf", "VeraBd.ttf")
# By a letter that shows the language. A PDF viewer supplies these itself.
EAST_ASIAN_FONTS = {
    r"[\uac00-\ud7a3]": "HYGothic-Medium",
    r"[\u3040-\u30ff]": "HeiseiKakuGo-W5",
    r"[\u3400-\u9fff]": "STSong-Light",
}
LINE_HEIGHT = 1.12  # Of the font size.
MOST_LINES = 5


def draw_text(canvas: Canvas, text: str, size: float, left: float, baseline: float) -> None:
    font, shown = _as_drawn(text)
    canvas.setFont(font, size)
    if font == FONT:
        canvas.drawString(left, baseline, text)
        return
    # Joined letters are drawn as other characters, so the real ones are given for copying.
    canvas.addLiteral(f"/Span <</ActualText <feff{text.encode('utf-16-be').hex()}>>> BDC")
    for word in shown:
        canvas.drawString(left, baseline, word)
        left += _width(word, font) * size
    canvas.addLiteral("EMC")


def text_width(text: str) -> float:
    """At a size of one point."""
    font, shown = _as_drawn(text)
    return sum(_width(word, font) for word in shown)


@lru_cache(maxsize=1024)
def fitted(text: str, width: float, height: float, largest: float) -> tuple[float, list[str]]:
    """The biggest size at which the text fits a box, and its lines. Words are kept whole."""
    unspaced = any(re.search(letters, text) for letters in EAST_ASIAN_FONTS)
    wrappings = (
        textwrap.wrap(text, length, break_long_words=unspaced) for length in range(len(text), 0, -1)
    )
    choices = (
        (
            min(
                largest,
                width / max(0.1, *map(text_width, lines)),
                height / len(lines) / LINE_HEIGHT,
            ),
            lines,
        )
        for lines in wrappings
        if len(lines) <= MOST_LINES
    )
    return max(choices, key=lambda choice: choice[0])


def _width(word: str, font: str) -> float:
    if shapes := getattr(word, "__shapeData__", None):
        return float(sum(shape.x_advance for shape in shapes) / 1000)
    return stringWidth(word, font, 1)


@lru_cache(maxsize=4096)
def _as_drawn(text: str) -> tuple[str, list[str]]:
    """The font, and the pieces from left to right."""
    if text.encode("cp1252", "replace").decode("cp1252") == text:
        return FONT, [text]
    # An emoji is only an ornament, and few fonts have it.
    needed = {each for each in text if unicodedata.category(each) != "So" and each != "\ufe0f"}
    for file_name in _font_files():
        if needed <= (known := _letters_of(file_name)):
            font = _registered(file_name)
            words = re.split("( )", "".join(filter(known.__contains__, text)).strip())
            if any(unicodedata.bidirectional(letter) in ("R", "AL") for letter in text):
                words.reverse()
            return font, [shapeStr(word, font, 10) for word in words if word]
    for letters, name in EAST_ASIAN_FONTS.items():
        if re.search(letters, text):
            return _left_to_the_viewer(name), [text]
    raise UserError(
        f"The name {text!r} cannot be printed: no TrueType font is installed with all of its "
        "letters. Install one, such as DejaVu Sans or Noto Sans, or spell it another way."
    )


@cache
def _left_to_the_viewer(name: str) -> str:
    notice(f"The font {name} is left to the PDF viewer. Before you print, look for empty squares.")
    registerFont(UnicodeCIDFont(name))
    return name


def _font_files() -> Iterator[str]:
    yield from WIDER_FONTS
    folders = (Path(folder) for folder in [*rl_config.TTFSearchPath, "/usr/share/fonts"])
    paths = {str(path) for each in folders if each.is_absolute() for path in each.rglob("*.tt[fc]")}
    yield from sorted(paths, key=lambda path: (not path.endswith("Bold.ttf"), path))


@cache
def _letters_of(file_name: str) -> frozenset[str]:
    """The font itself is let go, as a system may have hundreds."""
    try:
        return frozenset(map(chr, TTFont(file_name, file_name).face.charToGlyph))
    except (TTFError, OSError, struct.error):
        return frozenset()


@cache
def _registered(file_name: str) -> str:
    registerFont(TTFont(file_name, file_name))
    return file_name
