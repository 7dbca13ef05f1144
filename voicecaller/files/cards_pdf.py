"""Cards in large print: black numerals on white, or on a pale tint."""

import io
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cache

from reportlab.lib.colors import Color, Whiter, black, toColor
from reportlab.lib.pagesizes import A4, LETTER, landscape
from reportlab.pdfbase.pdfmetrics import registerFont, stringWidth
from reportlab.pdfbase.ttfonts import TTFError, TTFont
from reportlab.pdfgen.canvas import Canvas

from voicecaller.errors import UserError
from voicecaller.rules.cards import Card
from voicecaller.rules.layouts import Layout

PAPERS = {"a4": A4, "letter": LETTER}
FONT = "Helvetica-Bold"
# For names beyond Western European letters. ReportLab looks in the system's font folders.
WIDER_FONTS = ("DejaVuSans-Bold.ttf", "arialbd.ttf", "Arial Bold.ttf", "VeraBd.ttf")
DIGIT_HEIGHT = 0.71  # Of the font size.
MARGIN = 22  # Lengths are in points.
GAP = 14
SIDE_GAP = 32
SET_SIZE = 16
LARGE_PRINT = 48
LARGEST_HEADING = 80
MOST_TICKETS_SIDEWAYS = 3
TALLEST_SQUARE = 1.4  # Of its width.
# The share of a square's width and height that two digits fill. On a ticket they are close to
# their neighbours in a long row, and would run together.
CARD_FILL = (0.78, 0.86)
TICKET_FILL = (0.66, 0.77)
ROOMY_FILL = 0.72  # Of the height.
HEADING_FILL = 0.9
HEADING_ROWS = 0.95  # The heights of a line of the heading and of B-I-N-G-O, in squares.
LETTER_ROWS = 0.7
LABEL_BESIDE_NAME = 0.55  # Of the name's size.
BLANK_SHADE = Color(0.8, 0.8, 0.8)
COLUMN_TINT = 0.16  # Of the full colour. Black must stay easy to read on it.
COLUMN_HEAD_TINT = 0.4


@dataclass(frozen=True)
class _Measures:
    """Of one card."""

    width: float
    heading_lines: int
    heading: float  # The height of one line.
    column_heads: float
    wide: float  # A square.
    tall: float
    size: int  # Of the numerals.


def write_pdf(
    cards: Sequence[Card], set_name: str | None, paper: str, per_page: int | None
) -> bytes:
    layout = cards[0].layout
    per_page = layout.cards_per_page[0] if per_page is None else per_page
    if per_page not in layout.cards_per_page:
        *fewer, most = sorted(layout.cards_per_page)
        choices = f"{', '.join(map(str, fewer))} or {most} {layout.card_noun}s"
        raise UserError(f"A page takes {choices} of {layout.title}, not {per_page}.")
    if layout.columns > layout.rows:
        across, sideways = 1, per_page <= MOST_TICKETS_SIDEWAYS
    else:
        across, sideways = min(per_page, 2), per_page > 1
    page = landscape(PAPERS[paper]) if sideways else PAPERS[paper]
    # Each card's share of the page, with the gap that follows it.
    width = (page[0] - 2 * MARGIN + SIDE_GAP) / across
    height = (page[1] - 2 * MARGIN + GAP) / (per_page // across)
    plain, roomy = (_measure(layout, width - SIDE_GAP, height - GAP, lines) for lines in (1, 2))
    # A name has a line to itself, unless the numerals would then be too small.
    has_room = roomy.size >= min(plain.size, LARGE_PRINT)
    measures = roomy if has_room and any(card.player for card in cards) else plain
    file = io.BytesIO()
    canvas = Canvas(file, page, invariant=True, lang="en")
    of_set = f", set {set_name}" if set_name else ""
    canvas.setTitle(f"{layout.title} bingo {layout.card_noun}s{of_set}")
    canvas.setAuthor("")
    canvas.setSubject("")
    canvas.setCreator("voicecaller")
    for index, card in enumerate(cards):
        if index and index % per_page == 0:
            canvas.showPage()
        row, column = divmod(index % per_page, across)
        canvas.saveState()
        canvas.translate(MARGIN + column * width, page[1] - MARGIN - row * height)
        _draw_heading(canvas, card, set_name, measures)
        canvas.translate(0, -measures.heading_lines * measures.heading - measures.column_heads)
        _shade(canvas, card, measures)
        _draw_grid(canvas, card, measures)
        canvas.restoreState()
    canvas.save()
    return file.getvalue()


def _measure(layout: Layout, width: float, height: float, heading_lines: int) -> _Measures:
    heads = LETTER_ROWS if layout.letters or layout.column_colours else 0
    wide = width / layout.columns
    tall = min(height / (layout.rows + heads + heading_lines * HEADING_ROWS), wide * TALLEST_SQUARE)
    across, down = TICKET_FILL if layout.numbers_per_row else CARD_FILL
    # Numerals crowd their row only as far as it takes to reach large print.
    by_height = min(max(ROOMY_FILL * tall, LARGE_PRINT * DIGIT_HEIGHT), down * tall) / DIGIT_HEIGHT
    size = int(round(min(across * wide / stringWidth("88", FONT, 1), by_height), 1))
    heading = min(HEADING_ROWS * tall, LARGEST_HEADING / HEADING_FILL)
    return _Measures(width, heading_lines, heading, heads * tall, wide, tall, size)


def _draw_heading(canvas: Canvas, card: Card, set_name: str | None, measures: _Measures) -> None:
    """The origin is the card's top left corner."""
    size, width = HEADING_FILL * measures.heading, measures.width
    label = card.label
    if label.isdigit():
        label = f"{card.layout.card_noun.capitalize()} {label}"
    name = card.player if card.player != label else None
    baseline = -size * 0.78

    def write(text: str, size: float, room: float, right: bool = False) -> float:
        """Gives the width taken, with a gap."""
        font = _font_for(text)
        size = min(size, room / max(stringWidth(text, font, 1), 1))
        canvas.setFont(font, size)
        taken = stringWidth(text, font, size)
        canvas.drawString(width - taken if right else 0, baseline, text)
        return taken + GAP

    if measures.heading_lines > 1:
        if name:
            write(name, size, width)
        name, baseline = None, baseline - measures.heading
    if set_name:
        width -= write(f"Set {set_name}", SET_SIZE, width / (6 if name else 2), right=True)
    if name:
        width -= write(label, size * LABEL_BESIDE_NAME, width / 4, right=True)
    write(name or label, size, width)


def _shade(canvas: Canvas, card: Card, measures: _Measures) -> None:
    """The origin is the top left corner of the first square."""
    layout, wide, tall = card.layout, measures.wide, measures.tall
    for column, colour in enumerate(map(toColor, layout.column_colours)):
        for tint, height in (
            (COLUMN_HEAD_TINT, measures.column_heads),
            (COLUMN_TINT, -layout.rows * tall),
        ):
            canvas.setFillColor(Whiter(colour, tint))
            canvas.rect(column * wide, 0, wide, height, stroke=0, fill=1)
    canvas.setFillColor(BLANK_SHADE)
    for index, number in enumerate(card.squares):
        if not number and index not in layout.free_squares:
            row, column = divmod(index, layout.columns)
            canvas.rect(column * wide, -row * tall, wide, -tall, stroke=0, fill=1)
    canvas.setFillColor(black)


def _draw_grid(canvas: Canvas, card: Card, measures: _Measures) -> None:
    layout, wide, tall, size = card.layout, measures.wide, measures.tall, measures.size

    def centred(text: str, column: int, middle: float, size: float) -> None:
        canvas.setFont(FONT, size)
        canvas.drawCentredString((column + 0.5) * wide, middle - size * DIGIT_HEIGHT / 2, text)

    # Colours are named too, for a black-and-white printer and for colour-blind players.
    heads = list(layout.letters) or [colour.capitalize() for colour in layout.column_colours]
    for column, head in enumerate(heads):
        fitting = 0.85 * wide / max(stringWidth(each, FONT, 1) for each in heads)
        centred(head, column, measures.column_heads / 2, min(size, measures.column_heads, fitting))
    for index, number in enumerate(card.squares):
        row, column = divmod(index, layout.columns)
        if number:
            centred(str(number), column, -(row + 0.5) * tall, size)
        elif index in layout.free_squares:
            centred("FREE", column, -(row + 0.5) * tall, 0.3 * wide)
    canvas.setLineWidth(size / 32)
    canvas.setLineCap(2)
    canvas.grid(
        [column * wide for column in range(layout.columns + 1)],
        [-row * tall for row in range(layout.rows + 1)],
    )


def _font_for(label: str) -> str:
    if label.encode("cp1252", "replace").decode("cp1252") == label:
        return FONT
    for font in filter(None, map(_installed, WIDER_FONTS)):
        if all(ord(letter) in font.face.charToGlyph for letter in label):
            return font.fontName
    raise UserError(
        f"The name {label!r} cannot be printed: neither DejaVu Sans nor Arial is installed "
        "with all of its letters. Spell it another way."
    )


@cache
def _installed(file_name: str) -> TTFont | None:
    try:
        font = TTFont(file_name, file_name)
    except TTFError:
        return None
    registerFont(font)
    return font
