"""The game cannot know which voices are installed, so a language with none is taken back here."""

from voicecaller.game.events import Changed, Event, Say, Weight
from voicecaller.game.state import State
from voicecaller.phrases.english import LANGUAGES


def language_name(code: str) -> str:
    """A language whose name is not known goes by its code."""
    return LANGUAGES.get(code.partition("-")[0], [code])[0]


def without_a_voice(before: State, after: State, events: list[Event]) -> tuple[State, list[Event]]:
    """The step's outcome with the language as it was, and the reason in place of the promise."""
    language, earlier = after.settings.also_in, before.settings.also_in
    settings = after.settings.model_copy(update={"also_in": "" if earlier == language else earlier})
    reason = Say("no_voice", after.game.name, {"name": language_name(language)}, Weight.VITAL)
    kept = [
        each for each in events if not (isinstance(each, Changed) and each.setting == "also_in")
    ]
    told = [reason if isinstance(each, Say) and each.key == "also_in_on" else each for each in kept]
    if reason not in told:  # It came from an option or the settings file.
        told.insert(0, reason)
    return after.model_copy(update={"settings": settings}), told
