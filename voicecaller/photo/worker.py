"""The reading process: a picture on standard input, and a `Reading` as JSON on standard output."""

import sys

import cv2
from pydantic import TypeAdapter

from voicecaller.errors import UserError
from voicecaller.photo.reader import read
from voicecaller.photo.recogniser import Recogniser
from voicecaller.photo.results import Reading


def main() -> None:
    cv2.setNumThreads(1)
    try:
        reading = read(sys.stdin.buffer.read(), Recogniser())
    except UserError as error:
        reading = Reading((), (str(error),))
    sys.stdout.buffer.write(TypeAdapter(Reading).dump_json(reading))


if __name__ == "__main__":
    main()
