"""Players' names, as they are given to be printed on cards."""

from voicecaller.errors import UserError
from voicecaller.files.cards_typed import LONGEST_LABEL
from voicecaller.phrases.names import sayable, sound_alike
from voicecaller.printable import one_line


def player_names(text: str, option: str = "--players") -> tuple[str, ...]:
    """Names with commas between, each of which the caller could tell from the others."""
    names = tuple(filter(None, map(one_line, text.split(","))))
    if not names or max(map(len, names)) > LONGEST_LABEL:
        raise UserError(f"{option} takes names of 1 to {LONGEST_LABEL} characters.")
    if unsayable := next((name for name in names if not sayable(name)), None):
        raise UserError(f"{option} has {unsayable!r}, which has no letter or digit to say.")
    if alike := sound_alike(names):
        raise UserError(f"{option} has {alike[0]} and {alike[1]}, which sound alike. Change one.")
    return names
