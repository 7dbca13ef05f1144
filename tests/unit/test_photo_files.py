"""Formats, limits and the reading process."""

import io
import struct
import subprocess
import sys
import zlib
from pathlib import Path

import numpy as np
import pytest
from PIL import ExifTags, Image
from reportlab.pdfgen.canvas import Canvas

from testkit.pictures import saved, shop_sheet
from voicecaller import photo
from voicecaller.errors import UserError
from voicecaller.photo.pages import LONGEST_SIDE, pages_of
from voicecaller.rules.cards import Card

# SHEET as a phone stores a picture: in tiles, on its side, with a note to turn it.
HEIC = Path(__file__).with_name("card.heic")
ROWS = "1 29 43 48 75  7 18 40 60 64  3 20 0 57 69  5 28 33 50 74  2 19 39 51 72"
CARD = Card("1", tuple(map(int, ROWS.split())), "75")
SHEET = shop_sheet([CARD])
GREY = np.asarray(SHEET.convert("L"))


def on_its_side():
    exif = Image.Exif()
    exif[ExifTags.Base.Orientation] = 6
    return saved(SHEET.rotate(90, expand=True), exif=exif)


def ink_on_nothing():
    image = Image.new("RGBA", SHEET.size)
    image.putalpha(Image.fromarray(255 - GREY))
    return saved(image, "PNG")


def pdf(pages, **options):
    canvas = Canvas(file := io.BytesIO(), **options)
    for _ in range(pages):
        canvas.showPage()
    canvas.save()
    return file.getvalue()


def png_that_claims(width, height):
    data = saved(Image.new("L", (1, 1)), "PNG")
    header = b"IHDR" + struct.pack(">II", width, height) + data[24:29]
    return data[:12] + header + struct.pack(">I", zlib.crc32(header)) + data[33:]


FORMS = {
    "HEIC": HEIC.read_bytes,
    "turned JPEG": on_its_side,
    "CMYK JPEG": lambda: saved(SHEET.convert("CMYK")),
    "JPEG with a preview": lambda: saved(SHEET, "MPO", save_all=True, append_images=[SHEET]),
    "transparent PNG": ink_on_nothing,
    "16-bit PNG": lambda: saved(Image.fromarray(GREY.astype(np.uint16) * 257), "PNG"),
    "palette PNG": lambda: saved(SHEET.quantize(), "PNG"),
    "WebP": lambda: saved(SHEET, "WEBP", method=0),
    "TIFF": lambda: saved(SHEET, "TIFF"),
}


@pytest.mark.parametrize("form", FORMS)
def test_each_form_gives_the_same_page(form):
    (page,) = pages_of(FORMS[form]())
    assert np.abs(np.asarray(page.convert("L"), int) - GREY).mean() < 2


@pytest.mark.parametrize("form", ["PDF", "TIFF"])
def test_every_page_of_a_scan_is_given_at_a_workable_size(form):
    first, second = (Image.new("L", (3000, 100), level) for level in (50, 200))
    pages = list(pages_of(saved(first, form, save_all=True, append_images=[second])))
    assert [page.getpixel((9, 9))[0] for page in pages] == [50, 200]
    assert [page.width for page in pages] == pytest.approx([LONGEST_SIDE] * 2, abs=1)


BAD = {
    "empty": lambda: b"",
    "not a JPEG, PNG, HEIC": lambda: b"1,2,3",
    "damaged or incomplete": lambda: saved(SHEET)[:9000],
    "is damaged": lambda: pdf(1)[:300],
    "incomplete": lambda: HEIC.read_bytes()[:5000],
    "needs a password": lambda: pdf(1, encrypt="secret"),
    "101 pages, and the limit is 100": lambda: pdf(101),
    "9,000 by 8,000 pixels, and the limit is 70 million": lambda: png_that_claims(9000, 8000),
    "limit is 210 million": lambda: saved(Image.new("L", (10_000, 1)), "PDF").replace(
        b"/Height 1", b"/Height 30000"
    ),
}


@pytest.mark.parametrize("cause", BAD)
def test_a_bad_file_is_refused_before_its_first_page(cause):
    with pytest.raises(UserError, match=cause):
        next(pages_of(BAD[cause]()))


def test_another_process_does_the_reading():
    program = (
        "import sys, pathlib; from voicecaller import photo;"
        "print(photo.read_file(pathlib.Path(sys.argv[1])));"
        "print([name for name in photo.LIBRARIES if name in sys.modules])"
    )
    done = subprocess.run([sys.executable, "-c", program, HEIC], capture_output=True, text=True)
    assert done.stdout.splitlines() == [str(photo.Reading((photo.PicturedCard(CARD),))), "[]"]


def test_reading_opens_no_socket_and_runs_none_of_rapidocr():
    program = (
        "import sys; used = []; sys.addaudithook(lambda event, _: used.append(event));"
        "from voicecaller.photo import worker;"
        "assert b'29,43' in worker.reply(sys.stdin.buffer.read());"
        "print([each for each in used if each.startswith('socket.')], 'rapidocr' in sys.modules)"
    )
    done = subprocess.run([sys.executable, "-c", program], input=saved(SHEET), capture_output=True)
    assert done.stdout.strip() == b"[] False"


def test_a_refusal_names_the_file(tmp_path):
    (path := tmp_path / "card.jpg").write_text("not a picture")
    with pytest.raises(UserError, match=r"card\.jpg cannot be used\. The file is not a JPEG"):
        photo.read_file(path)


def test_too_many_bytes_are_refused():
    with pytest.raises(UserError, match="the limit is 100 megabytes"):
        photo.read_picture(bytes(photo.MOST_BYTES + 1))


def test_a_slow_reading_is_stopped(monkeypatch):
    monkeypatch.setattr(photo, "MOST_SECONDS", 0.01)
    with pytest.raises(UserError, match="took too long"):
        photo.read_file(HEIC)


def test_without_the_extra_the_message_says_how_to_get_it(monkeypatch):
    monkeypatch.setitem(sys.modules, "rapidocr", None)
    with pytest.raises(UserError, match=r'pip install "\.\[photo\]"'):
        photo.read_file(HEIC)
