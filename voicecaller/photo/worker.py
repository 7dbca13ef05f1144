"""The reading process: a picture on standard input, and a `Reading` as JSON on standard output."""

import sys

import cv2
from pydantic import TypeAdapter

from voicecaller.errors import UserError
from voicecaller.photo.reader import read
from voicecaller.photo.results import Reading


def reply(picture: bytes) -> bytes:
    cv2.setNumThreads(1)  # Listening needs the other cores.
    try:
        reading = read(picture)
    except UserError as error:
        reading = Reading((), (str(error),))
    return TypeAdapter(Reading).dump_json(reading)


if __name__ == "__main__":
    sys.stdout.buffer.write(reply(sys.stdin.buffer.read()))
