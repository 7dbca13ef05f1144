"""All that the caller can say, with sample values in the gaps."""

from testkit.table import PATTERNS
from voicecaller.game.events import Say
from voicecaller.game.modes import RULES
from voicecaller.game.settings import Settings
from voicecaller.phrases import grammar
from voicecaller.rules.games import GAMES
from voicecaller.speech.calls import call_text
from voicecaller.speech.wording import templates, words

VALUES = {
    "age": 4000, "ball": 42, "balls": (7, 19, 33, 50, 68), "calls": 88, "card": "7",
    "cards": ("7", "12"), "computer": 12, "count": 14, "description": "", "fewest": 4, "game": "75",
    "heard": (7, 19, "free"), "letter": "N", "missing": 2, "name": "Ann", "number": 3,
    "numbers": (31, 35, 44), "place": 9, "player": 15, "rate": 115, "row": 2, "said": "B",
    "score": 11, "seconds": 10, "setting": "Chime", "shape": "row 2", "size": 4, "text": "next",
    "title": "one line", "titles": ("one line", "two lines", "a full house"), "top": 75,
    "value": "on", "volume": 7, "winners": ("Ann", "Bob", 0), "wrong": 22, "examples": ("yes",),
}  # fmt: skip


def line(key, game="75", **values):
    return words(Say(key, game, VALUES | values), Settings())


def every_speech():
    speeches = [line(key) for key in templates()]
    for pattern in PATTERNS:
        key = f"introduce_{pattern.game}"
        speeches.append(line(key, title=pattern.title, description=pattern.description))
    for rules in RULES.values():
        examples = [grammar.entries()[key].example for key in rules.help.split()]
        speeches.append(line("help", examples=examples))
    for game in GAMES.values():
        for double, nicknames in [(True, False), (False, False), (True, True)]:
            speeches += [call_text(ball, game.name, double, nicknames) for ball in game.balls]
    return list(dict.fromkeys(speeches))
