"""Change a setting by voice, and say its new value."""

from voicecaller.game.events import Changed
from voicecaller.game.machine.turn import Turn
from voicecaller.game.settings import Settings
from voicecaller.phrases.commands import Intent, Switch
from voicecaller.phrases.english import LANGUAGES

PACES = (1, 2, 3, 4, 5, 6, 8, 10, 12, 15, 20, 25, 30, 45, 60)
VOLUMES = range(1, 11)
RATES = (50, 60, 70, 85, 100, 115, 130, 150, 175, 200)


def change(turn: Turn, name: str, value: object) -> None:
    turn.state.settings = Settings.model_validate(turn.state.settings.model_dump() | {name: value})
    turn.emit(Changed(name, value))


def _stepped(steps: tuple[int, ...] | range, value: float, up: bool) -> int:
    if up:
        return min((step for step in steps if step > value), default=steps[-1])
    return max((step for step in steps if step < value), default=steps[0])


def change_pace(turn: Turn) -> None:
    pace, intent = turn.state.settings.pace, turn.command.intent
    turn.state.automatic = False
    turn.state.pace_asked = True
    if intent is Intent.MANUAL or (intent is Intent.SLOWER and pace == "manual"):
        change(turn, "pace", "manual")
        turn.say("manual")
        return
    if intent is Intent.PACE:
        seconds: float = turn.command.numbers[0]
    elif intent is Intent.AUTOMATIC and pace != "manual":
        seconds = pace
    elif pace == "manual":
        seconds = float(Settings().pace)
    else:
        seconds = _stepped(PACES, pace, up=intent is Intent.SLOWER)
    if PACES[0] <= seconds <= PACES[-1]:
        change(turn, "pace", seconds)
        turn.say("pace", seconds=seconds)
    else:
        turn.say("pace_limits")


def change_volume(turn: Turn) -> None:
    volume = _stepped(VOLUMES, turn.state.settings.volume, turn.command.intent is Intent.LOUDER)
    change(turn, "volume", volume)
    turn.say("volume", volume=volume)


def change_speech_rate(turn: Turn) -> None:
    faster = turn.command.intent is Intent.SPEAK_FASTER
    rate = _stepped(RATES, turn.state.settings.speech_rate, faster)
    change(turn, "speech_rate", rate)
    turn.say("speech_rate", rate=rate)


def switch(turn: Turn) -> None:
    state, which = turn.state, turn.command.switch
    assert which
    on = turn.command.intent is Intent.SWITCH_ON
    change(turn, which.value, on)
    turn.say(f"{which.value}_{'on' if on else 'off'}")
    if which is Switch.CAGE and state.in_round and on != state.cage:
        turn.say("from_next_round")
    elif which in (Switch.SPOT_WINNERS, Switch.HINTS) and on and not state.cards:
        turn.say("no_cards_yet")
    elif which is Switch.SKIP_UNUSED:
        _skip_unused(turn, on)


def _skip_unused(turn: Turn, on: bool) -> None:
    """Balls that were passed over cannot be put back in their places in the draw."""
    state = turn.state
    if not state.in_round:
        state.plan = state.plan.model_copy(update={"skip_unused": None})
    elif on:
        turn.round.skip_unused = True
    elif turn.round.skip_unused:
        turn.say("from_next_round")


def second_language(turn: Turn) -> None:
    code = turn.command.language or ""
    change(turn, "also_in", code)
    if code:
        turn.say("also_in_on", name=LANGUAGES[code][0].title())
    else:
        turn.say("also_in_off")


def say_setting(turn: Turn) -> None:
    settings, which = turn.state.settings, turn.command.switch
    if which:
        on = getattr(settings, which.value)
        turn.say("setting_is_on" if on else "setting_is_off")
        return
    turn.say("manual" if settings.pace == "manual" else "pace", seconds=settings.pace)
    turn.say("volume", volume=settings.volume)
    turn.say("speech_rate", rate=settings.speech_rate)
