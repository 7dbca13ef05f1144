"""The game cannot know which voices are installed, so a language with none is taken back here."""

from voicecaller.game.events import Changed, Event, Say, Weight
from voicecaller.game.state import State


def without_a_voice(before: State, after: State, events: list[Event]) -> tuple[State, list[Event]]:
    """The step's outcome with the language as it was, and the reason in place of the promise."""
    language, earlier = after.settings.also_in, before.settings.also_in
    settings = after.settings.model_copy(update={"also_in": "" if earlier == language else earlier})
    reason = Say("no_voice", after.game.name, {"name": language}, Weight.VITAL)
    kept = [
        each for each in events if not (isinstance(each, Changed) and each.setting == "also_in")
    ]
    told = [reason if isinstance(each, Say) and each.key == "also_in_on" else each for each in kept]
    return after.model_copy(update={"settings": settings}), told if reason in told else [
        reason,
        *told,
    ]
