"""Turn the game's lines into the text that is spoken and printed.

In lines/*.toml, `{value:style}` names one of the styles below. `{count:ball|balls}` is a count and
its noun; with a list in place of the count, it is the word alone. `{noun}` is "card" or "ticket".
"""

from collections.abc import Sequence
from string import Formatter
from typing import Any

from voicecaller.game.events import Say
from voicecaller.game.round import Win
from voicecaller.game.settings import Settings
from voicecaller.phrases import grammar
from voicecaller.phrases.commands import Command, Expectation
from voicecaller.rules.cards import Card
from voicecaller.rules.layouts import LAYOUTS
from voicecaller.speech.calls import call_for
from voicecaller.speech.english import DIGITS, english, templates


def words(line: Say, settings: Settings) -> str:
    if line.key in ("call", "call_again"):
        ball = line.values["ball"]
        assert isinstance(ball, int)
        return call_for(ball, line.game, settings)
    noun = LAYOUTS[line.game].card_noun
    return _Styles(line.game).format(templates()[line.key], noun=noun, **line.values)


class _Styles(Formatter):
    def __init__(self, game: str) -> None:
        self._game = LAYOUTS[game]

    def format_field(self, value: Any, style: str) -> str:
        if style[:1].isupper():  # At the start of a sentence.
            text = self.format_field(value, style.lower())
            return text[:1].upper() + text[1:]
        match style:
            case "" | "text":
                return str(value)
            case "ball":
                return self._game.ball_name(value)
            case "balls":
                return joined([self._game.ball_name(ball) for ball in value])
            case "either":
                return joined([self._game.ball_name(ball) for ball in value], "or")
            case "digits":
                return " ".join(DIGITS[int(digit)] for digit in str(value))
            case "list":
                return ", ".join(map(str, value))
            case "squares":
                return ", ".join(str(number or english()["free"]) for number in value)
            case "and" | "or":
                return joined(list(map(str, value)), style)
            case "then":
                return str(english()["then"].join(value))
            case "choices":
                examples = filter(None, (grammar.example(*each) for each in value))
                return "; ".join(example.rstrip("?") for example in examples)
            case "meant":
                return self._meant(*value)
            case "card":
                return _card(value)
            case "yours":
                return _card(value, hosts="yours")
            case "cards":
                return joined(list(map(_card, value)))
            case "age":
                return self._age(value)
            case "winners":
                return self._winners(value, "now")
            case "winners_were":
                return self._winners(value, "past")
        one, several = style.split("|")
        if isinstance(value, tuple):
            return one if len(value) == 1 else several
        return f"{value:g} {one if value == 1 else several}"

    def _age(self, seconds: float) -> str:
        ages = english()["ages"]
        for length, unit in ages["units"]:
            if count := int(max(0, seconds) // length):
                return str(ages["ago"].format(age=self.format_field(count, unit)))
        return str(ages["just_now"])

    def _winners(self, wins: Sequence[Win], tense: str) -> str:
        forms, labelled = english()["winners"], english()["cards"]["labelled"]
        names = [
            win.name or labelled.format(noun=self._game.card_noun, label=win.card)
            for win in wins
            if win.name or win.card
        ]
        unnamed = len(wins) - len(names)
        key = ("one" if len(wins) == 1 else "several") + ("" if names else "_unnamed")
        if unnamed:
            names.append(forms["other" if unnamed == 1 else "others"].format(count=unnamed))
        return str(forms[key].format(names=joined(names), count=unnamed, **forms[tense]))

    def _meant(self, command: Command, context: Expectation) -> str:
        forms = english()["meant"]
        details = {
            "numbers": command.all_numbers,
            "game": command.game and LAYOUTS[command.game].title,
            "pattern": (command.pattern or "").replace("-", " "),
            "switch": (command.switch or "").replace("_", " "),
            "card": command.card,
            "player": command.player,
        }
        form = forms.get(command.intent.value, forms["other"])
        if any(f"{{{name}" in form for name, value in details.items() if not value):
            form = forms["other"]
        specific = any(details.values())
        wording = (not specific and grammar.example(command.intent, context)) or command.text
        return self.format(form, wording=wording.rstrip("?."), **details)


def _card(card: Card, hosts: str = "hosts") -> str:
    form = "held" if card.player else hosts if card.hosts else "labelled"
    noun = card.layout.card_noun
    return str(english()["cards"][form].format(noun=noun, label=card.label, player=card.player))


def joined(items: Sequence[str], word: str = "and") -> str:
    if len(items) < 2:
        return "".join(items)
    return str(english()[word].format(most=", ".join(items[:-1]), last=items[-1]))
