"""Cards in large print, black on white."""

import io
from collections.abc import Sequence
from functools import cache

from reportlab.lib.pagesizes import A4, LETTER, landscape
from reportlab.pdfbase.pdfmetrics import registerFont, stringWidth
from reportlab.pdfbase.ttfonts import TTFError, TTFont
from reportlab.pdfgen.canvas import Canvas

from voicecaller.errors import UserError
from voicecaller.rules.cards import Card
from voicecaller.rules.games import LETTERS

PAPERS = {"a4": A4, "letter": LETTER}
# By game and cards to a page: how many go across, and whether the page lies on its side.
# The first is the default. No 75-ball layout may bring the numerals under 48 points.
LAYOUTS = {
    "75": {1: (1, False), 2: (2, True), 4: (2, True)},
    "90": {3: (1, False), 1: (1, True), 2: (1, True), 6: (1, False)},
}
FONT = "Helvetica-Bold"
# For labels beyond Western European letters. ReportLab looks in the system's font folders.
WIDER_FONTS = ("DejaVuSans-Bold.ttf", "arialbd.ttf", "Arial Bold.ttf", "VeraBd.ttf")
DIGIT_HEIGHT = 0.71  # Of the font size.
MARGIN = 22  # Lengths are in points.
GAP = 14
SIDE_GAP = 32
TALLEST_SQUARE = 1.4  # Of its width.
HEADING_ROWS = 0.95  # The heights of the card's number and of B-I-N-G-O, in squares.
LETTER_ROWS = 0.7
SET_SIZE = 16


def write_pdf(
    cards: Sequence[Card], set_name: str | None, paper: str, per_page: int | None
) -> bytes:
    game = cards[0].layout
    layouts = LAYOUTS[game.name]
    per_page = next(iter(layouts)) if per_page is None else per_page
    if per_page not in layouts:
        *fewer, most = sorted(layouts)
        choices = f"{', '.join(map(str, fewer))} or {most}"
        raise UserError(f"A page takes {choices} cards of {game.name}-ball, not {per_page}.")
    across, sideways = layouts[per_page]
    page = landscape(PAPERS[paper]) if sideways else PAPERS[paper]
    # Each card's share of the page, with the gap that follows it.
    width = (page[0] - 2 * MARGIN + SIDE_GAP) / across
    height = (page[1] - 2 * MARGIN + GAP) / (per_page // across)
    file = io.BytesIO()
    canvas = Canvas(file, page, invariant=True, lang="en")
    canvas.setTitle(f"{game.name}-ball bingo cards" + (f", set {set_name}" if set_name else ""))
    canvas.setAuthor("")
    canvas.setSubject("")
    canvas.setCreator("voicecaller")
    for index, card in enumerate(cards):
        if index and index % per_page == 0:
            canvas.showPage()
        row, column = divmod(index % per_page, across)
        canvas.saveState()
        canvas.translate(MARGIN + column * width, page[1] - MARGIN - row * height)
        _draw_card(canvas, card, set_name, width - SIDE_GAP, height - GAP)
        canvas.restoreState()
    canvas.save()
    return file.getvalue()


def _draw_card(
    canvas: Canvas, card: Card, set_name: str | None, width: float, height: float
) -> None:
    """The origin is the card's top left corner."""
    game = card.layout
    rows_above = HEADING_ROWS + (LETTER_ROWS if game.lettered else 0)
    wide = width / game.columns
    tall = min(height / (game.rows + rows_above), wide * TALLEST_SQUARE)
    size = int(min(0.78 * wide / stringWidth("88", FONT, 1), 0.86 * tall / DIGIT_HEIGHT))

    def centred(text: str, column: int, middle: float, size: float) -> None:
        canvas.setFont(FONT, size)
        canvas.drawCentredString((column + 0.5) * wide, middle - size * DIGIT_HEIGHT / 2, text)

    _draw_heading(canvas, card, set_name, width, min(size, HEADING_ROWS * tall))
    if game.lettered:
        for column, letter in enumerate(LETTERS):
            middle = -(HEADING_ROWS + LETTER_ROWS / 2) * tall
            centred(letter, column, middle, min(size, LETTER_ROWS * tall))
    top = -rows_above * tall
    for index, number in enumerate(card.squares):
        row, column = divmod(index, game.columns)
        if number:
            centred(str(number), column, top - (row + 0.5) * tall, size)
        elif game.lettered:
            centred("FREE", column, top - (row + 0.5) * tall, 0.3 * wide)
    canvas.setLineWidth(size / 32)
    canvas.setLineCap(2)
    canvas.grid(
        [column * wide for column in range(game.columns + 1)],
        [top - row * tall for row in range(game.rows + 1)],
    )


def _draw_heading(
    canvas: Canvas, card: Card, set_name: str | None, width: float, size: float
) -> None:
    baseline = -size * 0.78
    if set_name:
        set_text = f"Set {set_name}"
        canvas.setFont(FONT, SET_SIZE)
        canvas.drawRightString(width, baseline, set_text)
        width -= stringWidth(set_text, FONT, SET_SIZE) + GAP
    text = f"Card {card.label}" if card.label.isdigit() else card.label
    font = _font_for(text)
    canvas.setFont(font, min(size, width / max(stringWidth(text, font, 1), 1)))
    canvas.drawString(0, baseline, text)


def _font_for(label: str) -> str:
    if label.encode("cp1252", "replace").decode("cp1252") == label:
        return FONT
    for font in filter(None, map(_installed, WIDER_FONTS)):
        if all(ord(letter) in font.face.charToGlyph for letter in label):
            return font.fontName
    raise UserError(
        f"The label {label!r} cannot be printed: neither DejaVu Sans nor Arial is installed "
        "with all of its letters. Change the label."
    )


@cache
def _installed(file_name: str) -> TTFont | None:
    try:
        font = TTFont(file_name, file_name)
    except TTFError:
        return None
    registerFont(font)
    return font
