"""Which recordings may be trained on, which may be tuned on, and which are only measured.

A speaker, a home or a source of noise is wholly in one part. The one exception is the minute of
kitchen clatter, which is cut in three. So its held-out part is other sounds of the same kitchen.
That flatters the caller, and so do the dishes and the tap, which are trained on whole.
"""

import csv
import zlib
from enum import StrEnum, auto


class Part(StrEnum):
    TRAINING = auto()
    TUNING = auto()
    HELD_OUT = auto()


KITCHEN_SECONDS = {Part.TRAINING: (0, 22), Part.TUNING: (22, 40), Part.HELD_OUT: (40, 60)}
# Too few to leave to chance.
_CHOSEN = {
    "kenneymale": Part.TRAINING,
    "kenneyfighter": Part.HELD_OUT,
    "college": Part.TRAINING,
    "old": Part.TUNING,
    "colonial": Part.TUNING,
    "arroyo": Part.HELD_OUT,
    "ranch": Part.HELD_OUT,
}


def part_of(source):
    """Half of all sources are held out, and a quarter of the rest are for tuning."""
    number = zlib.crc32(source.encode())
    by_chance = Part.HELD_OUT if number % 2 else Part.TRAINING if number % 8 else Part.TUNING
    return _CHOSEN.get(source, by_chance)


def recordings(folder, *parts):
    """A file's name ends in its speaker."""
    paths = sorted(folder.glob("*.ogg"))
    return [path for path in paths if part_of(path.stem.split("_")[-1]) in parts]


def rooms(speech, *parts):
    """A response's name begins with its home."""
    paths = sorted(speech.glob("rooms/*.flac"))
    return [path for path in paths if part_of(path.stem.split("-")[0]) in parts]


def household(speech, *parts):
    """Each is a recording of its own. They are dealt out in turn, so each part has every kind."""
    turns = (Part.TRAINING, Part.HELD_OUT, Part.TRAINING, Part.TUNING, Part.TRAINING)
    paths = sorted(speech.glob("household/*.ogg"))
    return [path for at, path in enumerate(paths) if turns[at % len(turns)] in parts]


def shouts(speech, held_out):
    """Rows of shouts.tsv: a repository, a path and a span. Every other repository is held out."""
    with (speech / "shouts.tsv").open(encoding="utf-8") as file:
        rows = [row[:4] for row in csv.reader(file, delimiter="\t")][1:]
    repositories = list(dict.fromkeys(row[0] for row in rows))
    return [row for row in rows if repositories.index(row[0]) % 2 != held_out]
