"""The words of a call, which are both spoken and printed."""

from voicecaller.game.settings import Settings
from voicecaller.rules.layouts import LAYOUTS
from voicecaller.speech.english import DIGITS, english, nicknames_of_balls
from voicecaller.speech.themed import call_of_item


def call_for(ball: int, game: str, settings: Settings) -> str:
    if item := LAYOUTS[game].item(ball):
        return call_of_item(item, twice=settings.double_calls or settings.say_twice)
    call = call_text(ball, game, settings.double_calls, settings.nicknames, settings.cue_words)
    return f"{call} {call}" if settings.say_twice else call


def call_in_any_language(ball: int, game: str) -> str:
    """Each voice reads digits in its own words. A full stop would make them "twelfth" in German."""
    letter = LAYOUTS[game].letter(ball)
    return f"{letter}, {ball}" if letter else str(ball)


def call_text(ball: int, game: str, double: bool, nicknames: bool, cue_words: bool = False) -> str:
    """`double` adds the digits. The number always follows a nickname."""
    layout, forms = LAYOUTS[game], english()["calls"]
    digits = [DIGITS[int(digit)] for digit in str(ball)]
    letter = layout.letter(ball)
    form = layout.call_style
    key = f"{form}_double" if double and layout.has_cards else form
    if double and ball < 10 and form != "lettered" and layout.has_cards:
        key = f"{form}_double_digit"
    call: str = forms[key].format(
        ball=ball,
        letter=letter,
        cued=english()["cue_words"].get(letter, letter) if cue_words else letter,
        digits=" ".join(digits),
        First=digits[0].capitalize(),
        last=digits[-1],
    )
    nicknamed = nicknames and form == "traditional"
    return f"{nicknames_of_balls()[str(ball)]}. {call}" if nicknamed else call
