"""Turn the bytes of a picture or a PDF into pages of a workable size."""

import io
from collections.abc import Iterator

import pi_heif
import pypdfium2
from PIL import Image, ImageOps, UnidentifiedImageError

from voicecaller.errors import UserError
from voicecaller.photo.limits import MOST_JPEG_PIXELS, MOST_PAGES, MOST_PIXELS

LONGEST_SIDE = 2400  # In pixels. Eighteen tickets on a sheet are still easy to read.
FORMATS = ("JPEG", "PNG", "HEIF", "WEBP", "TIFF")
PDF_HEADER_WITHIN = 1024
DAMAGED = "The file is damaged or incomplete. Save or send it again."

pi_heif.register_heif_opener()
Image.MAX_IMAGE_PIXELS = None  # The limits here are checked instead, before anything is unpacked.


def pages_of(data: bytes) -> Iterator[Image.Image]:
    """Each page in RGB, the way up that a viewer shows it."""
    if not data:
        raise UserError("The file is empty.")
    try:
        yield from _pdf_pages(data) if b"%PDF-" in data[:PDF_HEADER_WITHIN] else _frames(data)
    except UnidentifiedImageError:
        if pi_heif.is_supported(data):
            raise UserError(DAMAGED) from None
        raise UserError("The file is not a JPEG, PNG, HEIC, WebP, TIFF or PDF file.") from None
    except (OSError, EOFError, RuntimeError, SyntaxError, ValueError) as error:
        if getattr(error, "err_code", None) == pypdfium2.raw.FPDF_ERR_PASSWORD:
            raise UserError("The PDF needs a password. Save a copy without one.") from None
        raise UserError(DAMAGED) from None


def _pdf_pages(data: bytes) -> Iterator[Image.Image]:
    document = pypdfium2.PdfDocument(data)
    document.init_forms()  # Some card makers put the numbers in form fields.
    _check_pages(len(document))
    for page in document:
        for scan in page.get_objects([pypdfium2.raw.FPDF_PAGEOBJ_IMAGE]):
            width, height = scan.get_px_size()
            _check_pixels(width, height, MOST_JPEG_PIXELS)
        yield page.render(LONGEST_SIDE / max(page.get_size())).to_pil().convert("RGB")
        page.close()


def _frames(data: bytes) -> Iterator[Image.Image]:
    def opened() -> Image.Image:
        return Image.open(io.BytesIO(data), formats=FORMATS)

    # Only a scanner's frames are pages. A phone's are previews and depth maps.
    if (first := opened()).format != "TIFF":
        yield _shrunk(first)
        return
    count = getattr(first, "n_frames", 1)
    _check_pages(count)
    for index in range(count):
        frame = opened()
        frame.seek(index)
        yield _shrunk(frame)


def _check_pages(count: int) -> None:
    if count > MOST_PAGES:
        raise UserError(
            f"The file has {count:,} pages, and the limit is {MOST_PAGES}. Split it up."
        )


def _check_pixels(width: int, height: int, limit: int) -> None:
    if width * height > limit:
        raise UserError(
            f"The picture is {width:,} by {height:,} pixels, and the limit is "
            f"{limit // 1_000_000} million in all. Save it at a smaller size."
        )


def _shrunk(image: Image.Image) -> Image.Image:
    _check_pixels(*image.size, MOST_JPEG_PIXELS if image.format in ("JPEG", "MPO") else MOST_PIXELS)
    if image.has_transparency_data:  # A smooth shrinking would first copy it whole.
        image.thumbnail((2 * LONGEST_SIDE,) * 2, Image.Resampling.NEAREST, reducing_gap=None)
    if image.mode.startswith("I"):  # Converting would clip 16 bits to 8, not scale them.
        image = image.point(lambda level: level / 257).convert("L")
    elif image.mode in ("1", "P"):  # These cannot be shrunk smoothly.
        image = image.convert("LA" if image.has_transparency_data else "L")
    # A little under the size wanted will do, if that lets a JPEG unpack at half its size.
    scale = 0.8 * LONGEST_SIDE / max(image.size)
    image.draft(None, (max(int(image.width * scale), 1), max(int(image.height * scale), 1)))
    image.thumbnail((LONGEST_SIDE, LONGEST_SIDE), Image.Resampling.HAMMING, reducing_gap=1)
    image = ImageOps.exif_transpose(image)
    if image.has_transparency_data:
        image = Image.alpha_composite(Image.new("RGBA", image.size, "white"), image.convert("RGBA"))
    return image.convert("RGB")
