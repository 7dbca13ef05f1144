"""python -m benchmarks.photo [--part tuning] [--each N] [--public FOLDER] [--timed N]

The fonts come from the Debian packages in made_up.FONT_PACKAGES. public.toml says where the public
pictures are. The held-out part has other fonts, seeds and public pictures than the tuning part.
"""

import argparse
import tomllib
from collections import Counter
from itertools import count, islice
from pathlib import Path

import cv2
import numpy as np
from PIL import ImageFont

from benchmarks.photo import costs, made_up
from voicecaller.photo.reader import read

COLUMNS = ("cards", "right, sure", "right, asked", "wrong, asked", "WRONG, not asked", "not read")


def tally(reading, truth):
    """A wrong card counts as asked about only if every wrong number is in doubt."""
    counts = Counter(cards=len(truth))
    unread = set(truth)
    for pictured in reading.cards:
        squares = pictured.card.squares
        nearest = max(truth, key=lambda real: sum(map(int.__eq__, real, squares)))
        unread.discard(nearest)
        wrong = {
            at
            for at, (real, got) in enumerate(zip(nearest, squares, strict=False))
            if got and got != real
        }
        if squares == nearest:
            counts["right, asked" if pictured.doubts else "right, sure"] += 1
        else:
            asked = len(squares) == len(nearest) and wrong <= set(pictured.doubts)
            counts["wrong, asked" if asked else "WRONG, not asked"] += 1
    counts["not read"] = len(unread)
    return counts


def made_up_pictures(part, kind, each):
    for index in range(each):
        picture, cards = made_up.picture(part, kind, index)
        yield picture, [card.squares for card in cards]


def public_pictures(part, folder):
    labels = tomllib.loads(Path(__file__).with_name("public.toml").read_text())
    for name, cards in labels[part].items():
        yield (folder / name).read_bytes(), [tuple(map(int, card.split())) for card in cards]


def print_row(*cells):
    print("|", " | ".join(map(str, cells)), "|", flush=True)


def print_head(*cells):
    print()
    print_row(*cells)
    print_row(*["---"] * len(cells))


def print_accuracy(groups):
    print_head("Pictures", *COLUMNS)
    counts = {}
    for name, pictures in groups.items():
        counts[name] = sum((tally(read(data), truth) for data, truth in pictures), Counter())
        print_row(name, *(counts[name][column] for column in COLUMNS))
    return counts


def print_costs(part, timed):
    upright = (made_up.picture(part, "upright", index) for index in count())
    pictures = list(islice((picture for picture, cards in upright if len(cards) == 1), timed))
    print_head("One card", "Mean CPU s", "Without start-up", "Peak MB")
    spent = {}
    for reader in costs.READERS:
        whole, loaded, memory = np.array([costs.measure(reader, each) for each in pictures]).T
        print_row(reader, f"{whole.mean():.2f}", f"{loaded.mean():.2f}", f"{memory.max():.0f}")
        spent[reader] = whole.mean(), memory.max()
    return spent


def print_goals(counts, spent):
    def share(kinds, *columns):
        total = sum((counts[kind] for kind in kinds), Counter())
        some = sum(total[column] for column in columns)
        return f"{some / max(total['cards'], 1):.1%} ({some} of {total['cards']})"

    right = "right, sure", "right, asked"
    harder = [kind for kind in made_up.KINDS if kind not in ("upright", "spoiled")]
    print_head("Measure", "Goal", "Measured")
    print_row("Upright: cards exactly right", "95%", share(["upright"], *right))
    print_row("Turned, slanted, shaded, creased or blurred", "85%", share(harder, *right))
    print_row("Wrong and not flagged, of all", "Under 1%", share(counts, "WRONG, not asked"))
    if spent:
        (ours, memory), (theirs, _) = spent["voicecaller"], spent["rapidocr at its defaults"]
        print_row("CPU for one card, against rapidocr", "50%", f"{ours / theirs:.0%}")
        print_row("Peak memory", "500 MB", f"{memory:.0f} MB")


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--part", choices=made_up.FONTS, default="held-out")
    parser.add_argument("--each", type=int, default=10, help="made-up pictures of each kind")
    parser.add_argument("--public", type=Path, help="a folder that holds the public pictures")
    parser.add_argument("--timed", type=int, default=5, help="pictures to time beside rapidocr")
    args = parser.parse_args()
    for font in made_up.FONTS[args.part]:
        try:
            ImageFont.truetype(font)
        except OSError:
            parser.error(f"{font} is missing. Run: apt-get install {made_up.FONT_PACKAGES}")
    cv2.setNumThreads(1)
    groups = {kind: made_up_pictures(args.part, kind, args.each) for kind in made_up.KINDS}
    if args.public:
        groups["public"] = public_pictures(args.part, args.public)
    counts = print_accuracy(groups)
    print_goals(counts, print_costs(args.part, args.timed) if args.timed else None)


if __name__ == "__main__":
    main()
