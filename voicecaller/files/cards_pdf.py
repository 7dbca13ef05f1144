"""Cards in large print: black numerals on white, or on a pale tint."""

import io
import os
from collections.abc import Sequence
from dataclasses import dataclass
from hashlib import sha256

from reportlab.lib.colors import Color, Whiter, black, toColor
from reportlab.lib.pagesizes import A4, LETTER, landscape
from reportlab.lib.utils import ImageReader
from reportlab.pdfbase.pdfmetrics import stringWidth
from reportlab.pdfgen.canvas import Canvas

from voicecaller.errors import UserError
from voicecaller.files.pdf_text import FONT, LINE_HEIGHT, draw_text, fitted, text_width
from voicecaller.files.theme_media import as_jpeg
from voicecaller.rules.cards import Card
from voicecaller.rules.layouts import Layout
from voicecaller.rules.themes import Item

PAPERS = {"a4": A4, "letter": LETTER}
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
ITEM_PADDING = 0.06  # Of a square.
LARGEST_ITEM = 0.21  # Of a square's width, so that short words do not dwarf long ones.
CAPTION_SHARE = 0.26  # Of a square that has a picture.
THEMED_HEADING_ROWS = 0.3
PICTURE_PIXELS = 700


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
    elif layout.theme and not any(item.picture for item in layout.theme.items):
        across, sideways = 1 + (per_page > 2), per_page != 2  # Words need wide squares.
    else:
        across, sideways = min(per_page, 2), per_page > 1
    page = landscape(PAPERS[paper]) if sideways else PAPERS[paper]
    # Each card's share of the page, with the gap that follows it.
    width = (page[0] - 2 * MARGIN + SIDE_GAP) / across
    height = (page[1] - 2 * MARGIN + GAP) / (per_page // across)
    plain, roomy = (_measure(layout, width - SIDE_GAP, height - GAP, lines) for lines in (1, 2))
    # A name has a line to itself, unless the numerals would then be too small.
    has_room = roomy.size >= min(plain.size, LARGE_PRINT) and not layout.themed
    measures = roomy if has_room and any(card.player for card in cards) else plain
    file = io.BytesIO()
    canvas = Canvas(file, page, invariant=True, lang="en")
    game = layout.theme.name if layout.theme else layout.title
    of_set = f", set {set_name}" if set_name else ""
    canvas.setTitle(f"{game} bingo {layout.card_noun}s{of_set}")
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
    per_line = THEMED_HEADING_ROWS if layout.themed else HEADING_ROWS
    tall = min(height / (layout.rows + heads + heading_lines * per_line), wide * TALLEST_SQUARE)
    across, down = TICKET_FILL if layout.numbers_per_row else CARD_FILL
    # Numerals crowd their row only as far as it takes to reach large print.
    by_height = min(max(ROOMY_FILL * tall, LARGE_PRINT * DIGIT_HEIGHT), down * tall) / DIGIT_HEIGHT
    size = int(round(min(across * wide / stringWidth("88", FONT, 1), by_height), 1))
    heading = min(per_line * tall, LARGEST_HEADING / HEADING_FILL)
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
        size = min(size, room / max(text_width(text), 1))
        taken = size * text_width(text)
        draw_text(canvas, text, size, width - taken if right else 0, baseline)
        return taken + GAP

    if measures.heading_lines > 1:
        if name:
            write(name, size, width)
        name, baseline = None, baseline - measures.heading
    if set_name:
        width -= write(f"Set {set_name}", SET_SIZE, width / (6 if name else 2), right=True)
    if theme := card.layout.theme:
        width -= write(f"{theme.name}, {len(theme.items)} items", SET_SIZE, width / 3, right=True)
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
        if item := layout.item(number):
            _draw_item(canvas, item, row, column, measures)
        elif number:
            centred(str(number), column, -(row + 0.5) * tall, size)
        elif index in layout.free_squares:
            centred("FREE", column, -(row + 0.5) * tall, 0.3 * wide)
    canvas.setLineWidth(size / 32)
    canvas.setLineCap(2)
    canvas.grid(
        [column * wide for column in range(layout.columns + 1)],
        [-row * tall for row in range(layout.rows + 1)],
    )


def _draw_item(canvas: Canvas, item: Item, row: int, column: int, measures: _Measures) -> None:
    """Its name, under its picture if it has one."""
    padding = ITEM_PADDING * min(measures.wide, measures.tall)
    width, height = measures.wide - 2 * padding, measures.tall - 2 * padding
    left, bottom = column * measures.wide + padding, -(row + 1) * measures.tall + padding
    room = CAPTION_SHARE * height if item.picture else height
    size, lines = fitted(item.name, width, room, LARGEST_ITEM * measures.wide)
    if item.picture:
        canvas.saveState()
        canvas.translate(left, bottom + room)
        # Each picture is read and stored once, however many cards have it.
        if not canvas.hasForm(form := sha256(os.fsencode(item.picture)).hexdigest()):
            canvas.beginForm(form)
            picture = ImageReader(io.BytesIO(as_jpeg(item.picture, PICTURE_PIXELS)))
            canvas.drawImage(picture, 0, 0, width, height - room, preserveAspectRatio=True)
            canvas.endForm()
        canvas.doForm(form)
        canvas.restoreState()
    middle = bottom + room / 2 + (len(lines) - 1) * size * LINE_HEIGHT / 2
    for count, line in enumerate(lines):
        baseline = middle - size * (count * LINE_HEIGHT + DIGIT_HEIGHT / 2)
        draw_text(canvas, line, size, left + (width - size * text_width(line)) / 2, baseline)
