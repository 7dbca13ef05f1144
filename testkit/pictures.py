"""Made-up shop cards, and what a hand-held camera does to them."""

import io
import random
from dataclasses import dataclass

import cv2
import numpy as np
from PIL import Image, ImageDraw, ImageFont

SQUARE = 110  # Pixels across.


@dataclass(frozen=True)
class Style:
    font: str = "DejaVuSans-Bold.ttf"
    ink: str = "black"
    paper: str = "white"
    frame: str = "#c03030"
    rules: str = "grid"  # Or "inner", "rings" or "none".
    fill: float = 0.7  # The share of a square that two digits take.
    tall: float = 1.0  # A square's height, in widths.
    gap: float = 0.6  # Between cards, in squares. With none, tickets make one long grid.
    across: int = 2


PLAIN = Style()


def picture_of(cards, format="JPEG", smudged=(), style=PLAIN):
    """A file's bytes. The smudged squares of each card cannot be read."""
    return saved(shop_sheet(cards, style, smudged), format)


def saved(image, format="JPEG", **options):
    file = io.BytesIO()
    image.save(file, format, **options)
    return file.getvalue()


def shop_sheet(cards, style=PLAIN, smudged=()):
    """The cards of one game, with serial numbers and lettering in their margins."""
    layout = cards[0].layout
    across = 1 if layout.numbers_per_row else min(style.across, len(cards))
    tall = SQUARE * style.tall
    head = tall if layout.letters else tall * style.gap
    step = (SQUARE * (layout.columns + max(style.gap, 0.4)), tall * layout.rows + head)
    step = (step[0], step[1] + tall * style.gap * bool(layout.letters))
    size = (step[0] * across + SQUARE, step[1] * -(-len(cards) // across) + SQUARE * 1.2)
    sheet = Image.new("RGB", tuple(map(int, size)), style.paper)
    for index, card in enumerate(cards):
        row, column = divmod(index, across)
        left, top = SQUARE * 0.7 + column * step[0], SQUARE * 0.5 + row * step[1] + head
        _draw_lettering(sheet, card, style, left, top, head)
        _draw_squares(ImageDraw.Draw(sheet), card, style, left, top, smudged)
    return sheet


def _numerals(style):
    left, top, right, bottom = ImageFont.truetype(style.font, 100).getbbox("88")
    scale = min(SQUARE / (right - left), SQUARE * style.tall / (bottom - top))
    return ImageFont.truetype(style.font, int(100 * scale * style.fill))


def _centred(draw, x, y, text, font, colour):
    _, top, _, bottom = font.getbbox("8", anchor="ms")
    draw.text((x, y - (top + bottom) / 2), text, colour, font, anchor="ms")


def _draw_lettering(sheet, card, style, left, top, head):
    draw, layout = ImageDraw.Draw(sheet), card.layout
    small = ImageFont.truetype(style.font, SQUARE // 5)
    serial = random.Random(sum(card.squares)).randrange(10_000, 99_999)
    right = left + SQUARE * layout.columns
    if layout.letters:
        draw.rectangle((left, top - head, right, top), style.frame)
        for column, letter in enumerate(layout.letters):
            x = left + SQUARE * (column + 0.5)
            _centred(draw, x, top - head / 2, letter, _numerals(style), style.paper)
    if head > SQUARE / 4:
        above = top - head * bool(layout.letters) - 5
        draw.text((left + 10, above), f"No. {serial}   Series 17", style.ink, small, anchor="ls")
    margin = Image.new("L", (SQUARE * 2, SQUARE // 4))
    ImageDraw.Draw(margin).text((0, 0), f"1171 LUCKY {serial}", 255, small)
    place = (int(left - SQUARE / 4), int(top + SQUARE / 3))
    sheet.paste(style.ink, place, margin.rotate(90, expand=True))


def _draw_squares(draw, card, style, left, top, smudged):
    layout, tall, font = card.layout, SQUARE * style.tall, _numerals(style)
    for index, number in enumerate(card.squares):
        row, column = divmod(index, layout.columns)
        x, y = left + SQUARE * column, top + tall * row
        square, middle = (x, y, x + SQUARE, y + tall), (x + SQUARE / 2, y + tall / 2)
        if style.rules == "grid":
            draw.rectangle(square, outline=style.frame, width=2)
        elif style.rules == "rings":
            draw.rounded_rectangle(square, SQUARE / 3, outline=style.frame, width=3)
        elif style.rules == "inner":
            draw.line((x, y, x + SQUARE * bool(row), y), style.ink, 2)
            draw.line((x, y, x, y + tall * bool(column)), style.ink, 2)
        if index in smudged:
            draw.ellipse((x + 10, y + 10, x + SQUARE - 10, y + tall - 10), style.ink)
        elif number:
            _centred(draw, *middle, str(number), font, style.ink)
        elif index in layout.free_squares:
            small = ImageFont.truetype(style.font, SQUARE // 4)
            words = f"FREE\n{sum(card.squares)}"
            draw.multiline_text(middle, words, style.ink, small, anchor="mm", align="center")


def photographed(sheet, rng, turn=0.0, slant=0.0, longest_side=2000):
    """On a patterned table, turned by some degrees, its corners moved by a share of its size."""
    size = np.array(sheet.size)
    corners = np.array([[0, 0], [1, 0], [1, 1], [0, 1]]) * size
    cos, sin = np.cos(np.radians(turn)), np.sin(np.radians(turn))
    moved = (corners + rng.uniform(-slant, slant, (4, 2)) * size) @ [[cos, sin], [-sin, cos]]
    span = np.ptp(moved, axis=0)
    frame = span + span.max() * rng.uniform(0.08, 0.5)
    scale = longest_side / frame.max()
    moved = (moved - moved.min(0) + (frame - span) * rng.uniform(0.2, 0.8, 2)) * scale
    out = tuple((frame * scale).astype(int).tolist())
    grain = rng.normal(0, rng.uniform(3, 30), (rng.integers(20, 150), rng.integers(20, 150), 1))
    table = np.clip(grain + rng.uniform(40, 200, 3), 0, 255).astype(np.uint8)
    table = cv2.resize(table, out, interpolation=cv2.INTER_CUBIC)
    matrix = cv2.getPerspectiveTransform(np.float32(corners), np.float32(moved))
    cv2.warpPerspective(np.asarray(sheet), matrix, out, table, borderMode=cv2.BORDER_TRANSPARENT)
    return Image.fromarray(table)


def _distance_from_a_line(image, rng):
    """For each pixel, signed, in lengths of the picture's longest side."""
    angle, (x, y) = rng.uniform(0, 2 * np.pi), rng.uniform(0.3, 0.7, 2) * image.size
    across = (np.arange(image.width) - x) * np.cos(angle)
    down = (np.arange(image.height) - y) * np.sin(angle)
    return (np.float32(across) + np.float32(down)[:, None]) / max(image.size)


def _lit(image, light):
    return Image.fromarray((np.asarray(image) * np.float32(light)[..., None]).astype(np.uint8))


def shaded(image, rng):
    """The shadow of a hand or a phone falls across it."""
    edge = np.tanh(_distance_from_a_line(image, rng) / rng.uniform(0.004, 0.1))
    return _lit(image, 0.95 - rng.uniform(0.35, 0.65) * (1 + edge) / 2)


def creased(sheet, rng):
    """Folded and flattened: one side lifts, and the fold shows as a line."""
    distance = _distance_from_a_line(sheet, rng)
    lift = np.abs(distance) * max(sheet.size)
    x, y = np.meshgrid(*(np.arange(side, dtype=np.float32) for side in sheet.size))
    x, y = (np.float32(each + lift * rng.uniform(-0.04, 0.04)) for each in (x, y))
    bent = cv2.remap(np.asarray(sheet), x, y, cv2.INTER_LINEAR, borderMode=cv2.BORDER_REPLICATE)
    light = 1 - 0.12 * (distance > 0) - 0.35 * np.exp(-((distance / 0.002) ** 2))
    return _lit(Image.fromarray(bent), light)


def blurred(image, share):
    """Out of focus, by this share of the picture's longest side."""
    return Image.fromarray(cv2.GaussianBlur(np.asarray(image), (0, 0), share * max(image.size)))


def grainy(image, rng, levels=4):
    noise = rng.standard_normal((image.height, image.width, 1), np.float32) * levels
    return Image.fromarray(np.clip(np.asarray(image) + noise, 0, 255).astype(np.uint8))
