"""Words that mean exactly a given command, so that a yes to them does just what they said."""

from voicecaller.phrases import grammar
from voicecaller.phrases.agreement import particulars
from voicecaller.phrases.commands import Command, Expectation
from voicecaller.phrases.english import ENGLISH, LANGUAGES
from voicecaller.phrases.items import OF_BALLS
from voicecaller.phrases.numbers import WORDS
from voicecaller.phrases.templates import expand
from voicecaller.rules.layouts import LAYOUTS

# The field that each slot says, where it has another name.
_FIELDS = {
    **dict.fromkeys(("name", "people", "players", "several"), "player"),
    **dict.fromkeys(("number", "asked"), "numbers"),
    "theme": "game",
}


def wording_of(command: Command, expectation: Expectation) -> str:
    """The first plain wording that has a place for all that the command says."""
    said = _said(command, expectation)
    for entry in grammar.entries().values():
        if entry.intent is not command.intent or not entry.sets.items() <= vars(command).items():
            continue
        if command.game and LAYOUTS[command.game].themed != (entry.key == "theme"):
            continue
        wanted = said.keys() - entry.sets
        if not wanted and entry.example and not entry.exactly:
            return entry.example.rstrip("?")
        for words in (each for t in (*entry.exactly, *entry.say) for each in expand(t)):
            fields = {word: _field(word) for word in words if word[0] == "{"}
            if set(fields.values()) == wanted and ("{several}" in fields) <= _plural(command):
                text = " ".join(said[fields[word]] if word in fields else word for word in words)
                return text.replace(" '", "'")
    return command.text


def _field(slot: str) -> str:
    return _FIELDS.get(slot[1:-1], slot[1:-1])


def _plural(command: Command) -> bool:
    return bool(command.more_players or (command.player and command.count))


def _said(command: Command, expectation: Expectation) -> dict[str, str]:
    """Each of its particulars in words."""
    said = {name: str(value) for name, value in particulars(command).items()}
    for unsaid in "tokens", "doubtful", "rivals", "more_players":
        said.pop(unsaid, None)
    joiner, ordinals = f" {WORDS.joiner} ", list(ENGLISH.cards.ordinals)
    if command.players:
        unnamed = ENGLISH.people.speaker if said.pop("count", None) else None
        said["player"] = joiner.join(filter(None, (*command.players, unnamed)))
    if command.numbers:
        name = LAYOUTS[expectation.game].square_text if command.intent in OF_BALLS else str
        said["numbers"] = joiner.join(map(name, command.numbers))
    if command.wrong:
        said["wrong"] = LAYOUTS[expectation.game].square_text(command.wrong)
    if command.game and (theme := LAYOUTS[command.game].theme):
        said["game"] = theme.name
    if command.nth and command.nth <= len(ordinals):
        said["nth"] = ordinals[command.nth - 1]
    if command.column:
        letters = LAYOUTS[expectation.game].letters
        said["column"] = letters[command.column - 1 : command.column] or said["column"]
    if command.pattern:
        titles = (title for title, name in expectation.patterns if name == command.pattern)
        said["pattern"] = next(titles, command.pattern.replace("-", " "))
    if command.language:
        said["language"] = LANGUAGES[command.language][0]
    return said
