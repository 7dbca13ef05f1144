"""How much the reader takes on. Each limit is above what a phone or a scanner gives."""

MOST_BYTES = 100_000_000
MOST_PIXELS = 210_000_000  # The largest phone cameras give 200 million.
MOST_PAGES = 100
MOST_SECONDS = 900

TOO_BIG = f"The picture is too big: the limit is {MOST_BYTES // 1_000_000} megabytes."
