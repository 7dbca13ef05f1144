"""A theme's pictures and sound clips."""

import io
import warnings
from contextlib import suppress
from pathlib import Path

from voicecaller.errors import UserError
from voicecaller.rules.themes import Item

# Some cannot be read. They are listed so that they are refused by name, and not left out.
PICTURES = (
    *(".jpg", ".jpeg", ".jfif", ".png", ".gif", ".bmp", ".webp", ".avif", ".tif", ".tiff"),
    *(".heic", ".heif", ".svg"),
)
CLIPS = (".mp3", ".m4a", ".aac", ".wav", ".flac", ".ogg", ".opus", ".wma", ".aif", ".aiff", ".mp4")
FORMATS = ("JPEG", "PNG", "GIF", "BMP", "WEBP", "AVIF", "TIFF", "HEIF")
MOST_PIXELS = 70_000_000


def as_jpeg(path: str, longest_side: int) -> bytes:
    """The picture upright, on white, and no bigger than is needed. It keeps none of its tags."""
    from PIL import Image, ImageOps  # Slow to import, and few games need it.

    if path.lower().endswith((".heic", ".heif")):
        with suppress(ImportError):
            from pi_heif import register_heif_opener

            register_heif_opener()
    Image.init()
    too_big = UserError(f"The picture {path} is past the limit of {MOST_PIXELS:,} pixels.")
    if not Path(path).is_file():
        raise UserError(f"The picture {path} does not exist.")
    try:
        formats = [name for name in FORMATS if name in Image.OPEN]
        with warnings.catch_warnings(action="ignore"), Image.open(path, formats=formats) as image:
            image.draft("RGB", (longest_side, longest_side))
            if image.width * image.height > MOST_PIXELS:
                raise too_big
            image.thumbnail((longest_side, longest_side))
            upright = ImageOps.exif_transpose(image).convert("RGBA")
    except Image.DecompressionBombError:
        raise too_big from None
    except (OSError, ValueError, SyntaxError, EOFError, RuntimeError):
        raise UserError(
            f"The picture {path} cannot be read. Save it again as JPEG or PNG."
        ) from None
    page, file = Image.new("RGBA", upright.size, "white"), io.BytesIO()
    Image.alpha_composite(page, upright).convert("RGB").save(file, "JPEG", quality=88)
    return file.getvalue()


def check_media(item: Item) -> None:
    """Raises UserError now, and not in the middle of a game."""
    if item.picture:
        as_jpeg(item.picture, 64)
    if item.clip:
        from voicecaller.audio.decoding import decode  # Slow to import.

        if next(decode(Path(item.clip)), None) is None:
            raise UserError(f"The sound clip {item.clip} holds no sound.")
