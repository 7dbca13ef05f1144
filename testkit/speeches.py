"""All that the caller can say, with sample values in the gaps."""

from testkit.table import PATTERNS
from voicecaller.game.events import Say
from voicecaller.game.expectation import listening_for
from voicecaller.game.machine.modes import MACHINE, TYPICAL_MODES
from voicecaller.game.round import Win
from voicecaller.game.settings import Settings
from voicecaller.phrases.commands import Command, Expectation, Intent
from voicecaller.rules.card_sets import card_set
from voicecaller.rules.layouts import DEFAULT, LAYOUTS
from voicecaller.speech.calls import call_text
from voicecaller.speech.english import english, templates
from voicecaller.speech.wording import words

CARDS = tuple(card_set(DEFAULT, 1, 12)[6::5])
VALUES = {
    "after": 9, "age": 4000, "ball": 42, "balls": (7, 19, 33, 50, 68), "calls": 88,
    "card": CARDS[0], "cards": CARDS, "computer": 12, "count": 14, "description": "", "fewest": 4,
    "command": (Command(Intent.SLOWER), Expectation()), "game": "75-ball", "label": "7",
    "labels": ("7", "12"), "heard": (7, 19, "free"), "letter": "N", "letters": ("A", "N", "N"),
    "missing": 2, "name": "Ann", "names": ("Ann", "Bob"), "number": 3, "numbers": (31, 35, 44),
    "place": 9, "player": 15, "prize": "a box of fudge", "rate": 115, "row": 2, "said": "B",
    "score": 11, "seconds": 10, "shape": "row 2", "size": 4, "text": "next", "title": "one line",
    "titles": ("one line", "two lines", "a full house"), "top": 75, "volume": 7, "wrong": 22,
    "winners": (Win(name="Ann"), Win(name="Bob")), "wordings": ((Intent.REPEAT, Expectation()),),
}  # fmt: skip
BY_LABEL = ("no_such_card", "naming_card")


def line(key, game="75", **values):
    label = {"card": "7"} if key in BY_LABEL else {}
    return words(Say(key, game, VALUES | label | values), Settings())


def every_speech():
    speeches = [line(key) for key in templates()]
    for pattern in PATTERNS:
        speeches.append(line("introduce_new", title=pattern.title, description=pattern.description))
    for topic, modes in TYPICAL_MODES.items():
        if intents := MACHINE.help(modes):
            speeches.append(line("help", wordings=[(i, listening_for(topic)) for i in intents]))
    for name in english()["meant"].keys() & set(Intent):
        speeches.append(line("ask_meant", command=(Command(Intent(name), name), Expectation())))
    for game in LAYOUTS.values():
        for double, nicknames in [(True, False), (False, False), (True, True)]:
            speeches += [call_text(ball, game.name, double, nicknames) for ball in game.balls]
    return list(dict.fromkeys(speeches))
