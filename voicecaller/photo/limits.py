"""How much the reader takes on. Each limit is above what a phone or a scanner gives."""

MOST_BYTES = 100_000_000
MOST_JPEG_PIXELS = 210_000_000  # The largest phone cameras. A JPEG shrinks as it is unpacked.
MOST_PIXELS = 70_000_000  # Other formats are unpacked whole. A3 at 600 dots an inch fits.
MOST_PAGES = 100
MOST_SECONDS = 900

TOO_BIG = f"The picture is too big: the limit is {MOST_BYTES // 1_000_000} megabytes."
