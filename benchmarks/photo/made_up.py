"""Seeded pictures of our own printed cards and of made-up shop cards."""

import numpy as np
import pypdfium2
from PIL import Image, ImageDraw

from testkit import pictures
from voicecaller.files.cards_pdf import write_pdf
from voicecaller.rules.card_sets import card_set
from voicecaller.rules.layouts import LAYOUTS

FONT_PACKAGES = (
    "fonts-dejavu-core fonts-urw-base35 fonts-comic-neue fonts-league-spartan fonts-roboto-slab "
    "fonts-lato fonts-open-sans fonts-liberation fonts-crosextra-carlito fonts-crosextra-caladea "
    "fonts-quicksand fonts-cabin"
)
FONTS = {
    "tuning": (
        "DejaVuSans-Bold.ttf",
        "DejaVuSerif.ttf",
        "NimbusSansNarrow-Bold.otf",
        "NimbusRoman-Bold.otf",
        "NimbusMonoPS-Bold.otf",
        "URWGothic-Demi.otf",
        "Lato-Black.ttf",
        "ComicNeue-Bold.otf",
        "C059-Bold.otf",
        "P052-Roman.otf",
        "URWBookman-Demi.otf",
        "NimbusSans-Regular.otf",
        "LeagueSpartan-Bold.otf",
        "RobotoSlab-Bold.otf",
        "OpenSans-CondBold.ttf",
        "OpenSans-ExtraBold.ttf",
        "Lato-BoldItalic.ttf",
        "Cabin-Bold.otf",
        "Cabin-MediumItalic.otf",
        "Caladea-Bold.ttf",
        "Carlito-Regular.ttf",
        "Carlito-Bold.ttf",
        "LiberationMono-Bold.ttf",
        "LiberationSansNarrow-Bold.ttf",
        "LiberationSerif-Regular.ttf",
        "Quicksand-Bold.ttf",
    ),
    "held-out": (
        "Cabin-Regular.otf",
        "Cabin-BoldItalic.otf",
        "Caladea-Regular.ttf",
        "Carlito-BoldItalic.ttf",
        "LiberationMono-Regular.ttf",
        "LiberationSans-Bold.ttf",
        "LiberationSerif-Bold.ttf",
        "Quicksand-Medium.ttf",
    ),
}
SEEDS = {"tuning": 0, "held-out": 3}  # Once its errors have been studied, hold out another.
COLOURS = (  # Ink and paper.
    ("black", "white"),
    ("#202020", "#f4e9c8"),
    ("black", "#f7b6c8"),
    ("#102060", "#bfe0f5"),
    ("#b01818", "white"),
    ("#104820", "#f5ee90"),
    ("black", "#f0a040"),
    ("white", "#203070"),
)
GAMES = ("75", "90", "75", "80", "75", "90", "30")
# "spoiled" has no goal but that no wrong card passes as sure.
KINDS = ("upright", "turned", "slanted", "shaded", "creased", "blurred", "all at once", "spoiled")


def picture(part, kind, index):
    """A JPEG and its cards."""
    rng = np.random.default_rng([SEEDS[part], KINDS.index(kind), index])
    layout = LAYOUTS[GAMES[index % len(GAMES)]]
    count = 1 if rng.random() < 0.7 else int(rng.choice(layout.cards_per_page))
    number = int(rng.integers(10_000))
    cards = card_set(layout, number, count)
    if rng.random() < 0.25:
        printed = write_pdf(cards, f"{number}:{count}", "a4", count)
        sheet = pypdfium2.PdfDocument(printed)[0].render(1.8).to_pil().convert("RGB")
    else:
        sheet = pictures.shop_sheet(cards, _style(FONTS[part], rng))
    return pictures.saved(_taken(sheet, kind, rng), quality=80), cards


def _style(fonts, rng):
    ink, paper = COLOURS[rng.integers(len(COLOURS))]
    return pictures.Style(
        font=str(rng.choice(fonts)),
        ink=ink,
        paper=paper,
        frame=str(rng.choice([ink, "#c03030", "#3070c0", "#309050"])),
        rules=str(rng.choice(["grid", "grid", "inner", "rings", "none"])),
        fill=rng.uniform(0.45, 0.82),
        tall=rng.uniform(0.85, 1.25),
        gap=float(rng.choice([0, 0.3, 0.6])),
    )


def _taken(sheet, kind, rng):
    def has(fault):
        return kind in (fault, "all at once")

    if kind == "spoiled":
        sheet = _spoiled(sheet, rng)
    if has("creased"):
        sheet = pictures.creased(sheet, rng)
    turn = rng.uniform(-3, 3)
    if has("turned"):
        turn += rng.choice([90, 180, 270, rng.uniform(0, 360)])
    if has("slanted"):
        turn += rng.uniform(-15, 15)
    image = pictures.photographed(sheet, rng, turn, slant=0.11 if has("slanted") else 0.01)
    if has("shaded"):
        image = pictures.shaded(image, rng)
    focus = rng.uniform(0.001, 0.0025) if has("blurred") else 0.0004
    return pictures.grainy(pictures.blurred(image, focus), rng)


def _spoiled(sheet, rng):
    """Counters and glare hide parts of it, and daubs tint others."""
    draw = ImageDraw.Draw(cover := Image.new("RGBA", sheet.size))
    for colour in ["#f0f0f0", "#f0f0f0", "#d0a020", *["#e0208060"] * 5]:
        centre, radius = rng.uniform(0.1, 0.9, 2) * sheet.size, rng.uniform(15, 45)
        draw.ellipse([*(centre - radius), *(centre + radius)], colour)
    return Image.alpha_composite(sheet.convert("RGBA"), cover).convert("RGB")
