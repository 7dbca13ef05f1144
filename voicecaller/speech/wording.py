"""Turn the game's lines into the text that is spoken and printed.

In lines/*.toml, `{value:style}` names one of the styles below. `{count:ball|balls}` is a count and
its noun; with a list in place of the count, it is the word alone. `{noun}` is "card" or "ticket",
and `{host}` is what the host is called.
"""

from collections.abc import Mapping, Sequence
from string import Formatter
from typing import Any

from voicecaller.game.events import Say
from voicecaller.game.round import Win
from voicecaller.game.settings import Settings
from voicecaller.phrases import grammar
from voicecaller.phrases.agreement import particulars
from voicecaller.phrases.commands import Command, Expectation, Intent
from voicecaller.phrases.describing import wording_of
from voicecaller.rules.cards import Card
from voicecaller.rules.layouts import LAYOUTS
from voicecaller.rules.race import SIDES
from voicecaller.speech.calls import call_for
from voicecaller.speech.english import DIGITS, english, templates
from voicecaller.speech.themed import themed_template


def words(line: Say, settings: Settings) -> str:
    if line.key in ("call", "call_again"):
        ball = line.values["ball"]
        assert isinstance(ball, int)
        return call_for(ball, line.game, settings)
    noun = LAYOUTS[line.game].card_noun
    host = settings.host or english()["host"]
    ordinals = line.values.get("ordinals")
    styles = _Styles(line.game, ordinals if isinstance(ordinals, Mapping) else {})
    template = themed_template(line.key) if LAYOUTS[line.game].themed else templates()[line.key]
    text = styles.format(template, noun=noun, host=host, **line.values)
    # A line may begin with an item that was written in small letters.
    return text[:1].upper() + text[1:] if template.startswith("{ball") else text


class _Styles(Formatter):
    def __init__(self, game: str, ordinals: Mapping[str, int]) -> None:
        self._game = LAYOUTS[game]
        self._ordinals = ordinals  # By label: which of its holder's cards it is.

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
                return ", ".join(map(self._plain, value))
            case "squares":
                return ", ".join(self._plain(number or english()["free"]) for number in value)
            case "and" | "or":
                return joined(list(map(self._plain, value)), style)
            case "then":
                return str(english()["then"].join(value))
            case "choices":
                examples = filter(None, (grammar.example(*each) for each in value))
                return "; ".join(example.rstrip("?") for example in examples)
            case "meant":
                return self._meant(*value)
            case "card" | "yours":
                return self._card(value, yours=style == "yours")
            case "cards" | "all_yours":
                return joined([self._card(card, yours=style == "all_yours") for card in value])
            case "ordinal":
                return _ordinal(value)
            case "wins":
                return self._winners(value, "now", "_briefly")
            case "whose":
                return self._winners(value, "now", "_win")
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

    def _plain(self, value: object) -> str:
        """A whole number in a list is a ball."""
        return self._game.square_text(value) if isinstance(value, int) else str(value)

    def _age(self, seconds: float) -> str:
        ages = english()["ages"]
        for length, unit in ages["units"]:
            if count := int(max(0, seconds) // length):
                return str(ages["ago"].format(age=self.format_field(count, unit)))
        return str(ages["just_now"])

    def _winners(self, wins: Sequence[Win], tense: str, form: str = "") -> str:
        forms, labelled = english()["winners"], english()["cards"]["labelled"]
        sides = [win.name for win in wins if win.name in SIDES and not win.card]
        if sides and len(sides) == len(wins):
            return str(forms["_".join(["race", *sides])])
        names = [
            win.name or labelled.format(noun=self._game.card_noun, label=win.card)
            for win in wins
            if win.name or win.card
        ]
        unnamed = len(wins) - len(names)
        key = ("one" if len(wins) == 1 else "several") + ("" if names else "_unnamed")
        if unnamed:
            names.append(forms["other" if unnamed == 1 else "others"].format(count=unnamed))
        return str(forms[key + form].format(names=joined(names), count=unnamed, **forms[tense]))

    def _meant(self, command: Command, context: Expectation) -> str:
        """A short form is used only if it says all that a yes would do."""
        forms = english()["meant"]
        form = forms.get(command.intent.value, forms["other"])
        details = particulars(command).keys() - {"tokens", "doubtful", "rivals"}
        if {name for _, name, _, _ in self.parse(form) if name} != details:
            form = forms["other"]
        is_pace = command.intent is Intent.PACE
        titles = {name: title for title, name in context.patterns}
        return self.format(
            form,
            wording=wording_of(command, context).rstrip("?."),
            numbers=tuple(map(str, command.numbers)) if is_pace else command.numbers,
            game=command.game and LAYOUTS[command.game].title,
            pattern=titles.get(command.pattern or "", command.pattern),
            switch=(command.switch or "").replace("_", " "),
            card=command.card,
            player=command.player,
        )

    def _card(self, card: Card, yours: bool) -> str:
        hosts = "yours" if yours else "held" if card.player else "hosts"
        form = hosts if card.hosts else "held" if card.player else "labelled"
        noun: str = card.layout.card_noun
        if form != "labelled" and (nth := self._ordinals.get(card.label)):
            noun = f"{_ordinal(nth)} {noun}"
        text: str = english()["cards"][form]
        return text.format(noun=noun, label=card.label, player=card.player).strip()


def _ordinal(number: int) -> str:
    ordinals = english()["ordinals"]
    if number <= len(ordinals):
        return str(ordinals[number - 1])
    ending = 0 if number % 100 // 10 == 1 or number % 10 > 3 else number % 10
    return f"{number}{english()['ordinal_endings'][ending]}"


def joined(items: Sequence[str], word: str = "and") -> str:
    if len(items) < 2:
        return "".join(items)
    return str(english()[word].format(most=", ".join(items[:-1]), last=items[-1]))
