"""Numbers that should be heard."""

from functools import partial

from benchmarks.hearing.trials import Measure, in_kitchens, real_words, synthetic
from testkit.listening import CAGE, READING
from testkit.voices import real_number
from voicecaller.phrases.numbers import VALUES, spell


def numbers(kitchens, noise_down=15):
    texts = [f"{spell(number)}." for number in range(1, 76)]
    return in_kitchens(kitchens, READING, synthetic(kitchens, texts), noise_down=noise_down)


def studio_numbers(kitchens):
    clips = [(spell(number), real_number(number), spell(number)) for number in range(1, 76)]
    return in_kitchens(kitchens, READING, clips, takes=2)


def real_digits(kitchens):
    clips = [clip for clip in real_words(kitchens, "digits") if clip[2] in VALUES]
    return in_kitchens(kitchens, READING, clips, takes=3)


def cage_entries(kitchens):
    texts = [f"{'BINGO'[(ball - 1) // 15]}, {spell(ball)}." for ball in range(2, 76, 3)]
    return in_kitchens(kitchens, CAGE, synthetic(kitchens, texts))


HEARD = {
    "numbers": Measure("A number, 1 to 75, synthetic voices", "97%", numbers),
    "quiet": Measure("The same, noise 25 dB down", "", partial(numbers, noise_down=25)),
    "studio": Measure("A number, 1 to 75, one real studio voice", "97%", studio_numbers),
    "digits": Measure("A number, 1 to 9, real voices on home microphones", "", real_digits),
    "cage": Measure('A cage entry such as "I, 22"', "", cage_entries),
}
