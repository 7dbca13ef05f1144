"""What each single key asks for. None is a letter or digit, so lines can be typed as well."""

from enum import Enum

from voicecaller.phrases.commands import Command, Intent, Topic


class Key(Enum):
    """Each by prompt_toolkit's name for it."""

    ENTER = "c-m"
    TAB = "c-i"
    SPACE = " "
    LEFT = "left"
    RIGHT = "right"
    UP = "up"
    DOWN = "down"
    PAGE_UP = "pageup"  # A presentation clicker sends these two.
    PAGE_DOWN = "pagedown"
    PLUS = "+"
    MINUS = "-"
    FULL_STOP = "."
    QUESTION_MARK = "?"


_USUAL = {
    Key.ENTER: Command(Intent.NEXT, "next"),
    Key.TAB: Command(Intent.PAUSE, "pause"),
    Key.SPACE: Command(Intent.CLAIM, "bingo"),
    Key.LEFT: Command(Intent.REPEAT, "repeat"),
    Key.RIGHT: Command(Intent.NEXT, "next"),
    Key.PAGE_UP: Command(Intent.REPEAT, "repeat"),
    Key.PAGE_DOWN: Command(Intent.NEXT, "next"),
    Key.UP: Command(Intent.FASTER, "faster"),
    Key.DOWN: Command(Intent.SLOWER, "slower"),
    Key.PLUS: Command(Intent.YES, "yes"),
    Key.MINUS: Command(Intent.NO, "no"),
    Key.FULL_STOP: Command(Intent.STATUS, "status"),
    Key.QUESTION_MARK: Command(Intent.HELP, "help"),
}
_ONWARD = (Key.ENTER, Key.PAGE_DOWN)  # A clicker has no other key to start or resume with.
_STOPPED = (Topic.PAUSED, Topic.BREAK, Topic.OFFER)


def command_for(key: Key, topic: str, in_round: bool) -> Command:
    if key in (*_ONWARD, Key.TAB) and topic in _STOPPED:
        return Command(Intent.RESUME, "resume game")
    if key in _ONWARD and not in_round:
        return Command(Intent.START, "start")
    return _USUAL[key]
