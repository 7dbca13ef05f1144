"""Every transition of the game: for each mode, what each command does and what silence does."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass

from voicecaller.game import (
    answers,
    cage,
    claiming,
    drawing,
    evening,
    known_cards,
    preferences,
    race,
    readback,
    remaining,
    rounds,
    ruling,
    set_check,
    verdicts,
)
from voicecaller.game.state import Mode
from voicecaller.game.turn import Turn
from voicecaller.phrases.commands import Intent

Action = Callable[[Turn], None]
Actions = Mapping[Intent, Action]


@dataclass(frozen=True)
class Rules:
    listening: str  # A phase of grammars/phases.toml.
    help: str  # Keys of grammars/commands.toml. Those that fit the game are offered.
    actions: Actions
    patience: float | None = None  # Seconds of quiet before a reminder, or before `silence`.
    reminders: int | None = 0  # How many come first. None is for ever, ever further apart.
    silence: Action | None = None
    yields: bool = False  # A command that it has no action for ends it, and goes to the mode below.


def _by_draw(own: Action, with_cage: Action) -> Action:
    return lambda turn: (with_cage if turn.round.cage else own)(turn)


def _unless_cage_entry(action: Action) -> Action:
    return lambda turn: (cage.correct_during_check if cage.names_an_entry(turn) else action)(turn)


def _say(key: str) -> Action:
    return lambda turn: turn.say(key)


ANY_TIME: Actions = {
    Intent.REPEAT: Turn.prompt,
    Intent.STATUS: answers.status,
    Intent.WHAT_HEARD: answers.what_heard,
    Intent.WHO_WON: answers.who_won,
    Intent.RECENT: answers.recent,
    Intent.WAS_CALLED: drawing.was_called,
    Intent.READ_RECORD: answers.read_record,
    Intent.READ_CARD: answers.read_card,
    Intent.CARD_PROGRESS: answers.card_progress,
    Intent.LIST_PATTERNS: rounds.list_patterns,
    Intent.QUIT: evening.ask_quit,
    **dict.fromkeys(
        (Intent.FASTER, Intent.SLOWER, Intent.PACE, Intent.MANUAL), preferences.change_pace
    ),
    **dict.fromkeys((Intent.LOUDER, Intent.QUIETER), preferences.change_volume),
    **dict.fromkeys((Intent.SPEAK_FASTER, Intent.SPEAK_SLOWER), preferences.change_speech_rate),
    **dict.fromkeys((Intent.SWITCH_ON, Intent.SWITCH_OFF), preferences.switch),
}
BETWEEN_ROUNDS: Actions = {
    Intent.START: rounds.start,
    Intent.PATTERN: rounds.choose_pattern,
    Intent.GAME: rounds.choose_game,
    Intent.PRACTICE: rounds.practice,
    Intent.KEEP_CARDS: rounds.keep_cards,
    Intent.CLAIM: rounds.late_claim,
    Intent.AUTOMATIC: race.automatic,
    Intent.SET_CHECK: set_check.begin,
    Intent.SOUND_CHECK: evening.sound_check,
    Intent.BREAK: evening.take_break,
    Intent.PAUSE: _say("say_start"),
}
IN_DRAW: Actions = {
    Intent.CLAIM: claiming.claim,
    Intent.REPEAT: drawing.repeat,
    Intent.CORRECTION: _by_draw(drawing.correction, cage.correction),
    Intent.NUMBERS: _by_draw(drawing.was_called, cage.enter),
    Intent.NEXT: drawing.next_ball,
    Intent.PAUSE: drawing.pause,
    Intent.RESUME: drawing.resume,
    Intent.START: drawing.resume,
    Intent.YES: drawing.pace_suits,
    Intent.NO: drawing.pace_suits,
    Intent.NEVER_MIND: _say("all_right"),
    Intent.AUTOMATIC: race.automatic,
    Intent.CARD: answers.card_progress,
    Intent.START_AGAIN: evening.ask_abandon,
    Intent.REMOVE: cage.ask_remove,
    Intent.BREAK: evening.take_break,
    Intent.NEW_ROUND: evening.ask_abandon,
    **dict.fromkeys((Intent.PATTERN, Intent.GAME, Intent.PRACTICE), _say("between_rounds_only")),
}
IN_CHECK: Actions = {
    Intent.CLAIM: claiming.shout_again,
    Intent.NUMBERS: readback.hear_numbers,
    Intent.CORRECTION: _unless_cage_entry(readback.correction),
    Intent.BREAK: _say("after_the_claim"),
    Intent.START_AGAIN: readback.start_again,
    Intent.ONE_AT_A_TIME: readback.one_at_a_time,
    Intent.CARD: known_cards.name_card,
    Intent.PLAYER: known_cards.name_claimant,
    Intent.RULING: ruling.ask,
    Intent.NEVER_MIND: claiming.withdraw,
    Intent.PAUSE: claiming.take_time,
    Intent.NEW_ROUND: evening.ask_abandon,
}
AFTER_WIN: Actions = {
    Intent.CLAIM: claiming.open_claim,
    Intent.CARD: claiming.open_claim,
    Intent.PLAYER: claiming.name_after_win,
    Intent.CORRECTION: _unless_cage_entry(verdicts.ask_withdraw),
    Intent.NUMBERS: claiming.read_unasked,
    Intent.BREAK: _say("after_the_claim"),
    Intent.PAUSE: claiming.take_time,
    Intent.NEW_ROUND: evening.ask_abandon,
}
CHECK_HELP = "correction start_again never_mind one_at_a_time ruling"
DRAW_HELP = "ball ball_90 claim repeat correction next automatic pause faster slower recent status"
PAUSE_HELP = "resume claim recent read_record was_called remove take_a_break new_round quit"


def _by_intent(actions: Mapping[str, Action]) -> Actions:
    return {Intent(intent): action for intent, action in actions.items()}


def _paused() -> Rules:
    return Rules("paused", PAUSE_HELP, IN_DRAW, patience=90, reminders=None)


def _question(yes: Action, no: Action = drawing.dismiss, **others: Action) -> Rules:
    """Silence means no."""
    actions = {Intent.YES: yes, Intent.NO: no, Intent.NEVER_MIND: no, Intent.RESUME: no}
    actions |= _by_intent(others)
    return Rules("confirm", "yes no repeat", actions, 10, silence=no, yields=True)


def _check(listening: str, help: str, **answers: Action) -> Rules:
    """Silence gets one reminder, and then play goes on. It never decides a claim."""
    actions = {**IN_CHECK, **_by_intent(answers)}
    help += " never_mind" if listening == "confirm" else f" {CHECK_HELP}"
    return Rules(listening, help, actions, 11, 1, claiming.lapse)


def _about_numbers(yes: Action, no: Action, **others: Action) -> Rules:
    return _check("confirm-number", "yes no", yes=yes, no=no, **others)


def _anyone_else() -> Rules:
    actions = {**AFTER_WIN, Intent.YES: claiming.open_claim, Intent.NO: verdicts.nobody_else}
    return Rules("sharing", "claim no pause recent correction", actions, 8, 0, verdicts.nobody_else)


RULES: Mapping[Mode, Rules] = {
    Mode.LOBBY: Rules(
        "lobby",
        "start practice list_patterns game_75 game_90 game_race set_check pace who_won quit",
        BETWEEN_ROUNDS,
    ),
    Mode.SOUND_CHECK: Rules(
        "sound-check",
        "claim start louder quieter",
        {Intent.CLAIM: evening.sound_check_passed, Intent.NEVER_MIND: drawing.dismiss},
        patience=15,
        silence=evening.sound_check_failed,
        yields=True,
    ),
    Mode.SET_CHECK: Rules(
        "set-check",
        "set_check_done never_mind start",
        {
            Intent.NUMBERS: set_check.check_balls,
            Intent.NEXT: set_check.end,
            Intent.NEVER_MIND: drawing.dismiss,
            Intent.PAUSE: _say("waiting"),
        },
        patience=90,
        reminders=None,
        yields=True,
    ),
    Mode.OFFER: Rules(
        "offer",
        "resume start recent quit",
        {
            Intent.RESUME: evening.resume_saved,
            Intent.YES: evening.resume_saved,
            Intent.START: evening.start_afresh,
            Intent.NO: evening.ask_abandon,
            Intent.NEW_ROUND: evening.ask_abandon,
        },
    ),
    Mode.BREAK: Rules("break", "wake", {Intent.RESUME: evening.end_break}),
    Mode.ASK_QUIT: _question(evening.quit_evening),
    Mode.ASK_ABANDON: _question(rounds.abandon_and_wait),
    # Its patience is the pace. This is for a manual pace or a cage.
    Mode.DRAWING: Rules("drawing", DRAW_HELP, IN_DRAW, patience=120, reminders=None),
    Mode.RESTATING: Rules("drawing", DRAW_HELP, {}, patience=0, silence=Turn.pop, yields=True),
    Mode.PAUSED: _paused(),
    Mode.STALLED: _paused(),
    Mode.EXHAUSTED: _paused(),
    Mode.RECONCILING: _paused(),
    Mode.REPLACING: Rules(
        "correcting",
        "ball ball_90 replacement_named remove never_mind",
        {
            Intent.NUMBERS: cage.replacement,
            Intent.CORRECTION: cage.correction,
            Intent.NEVER_MIND: cage.leave_unchanged,
            Intent.RESUME: cage.leave_unchanged,
        },
        patience=20,
        silence=cage.leave_unchanged,
        yields=True,
    ),
    Mode.ASK_REMOVE: _question(cage.remove, cage.leave_unchanged),
    Mode.ASK_CLAIM: _question(claiming.open_claim, numbers=claiming.read_unasked),
    Mode.READING: _check("reading", "card", yes=Turn.prompt, no=readback.echo_denied),
    Mode.ASK_NUMBER: _about_numbers(readback.number_confirmed, readback.number_denied),
    Mode.ASK_READING: _about_numbers(readback.reading_confirmed, readback.reading_denied),
    Mode.ASK_FREE: _about_numbers(readback.free_confirmed, readback.free_denied),
    Mode.ASK_UNCALLED: _about_numbers(readback.uncalled_confirmed, readback.uncalled_denied),
    Mode.ASK_IMPOSSIBLE: _about_numbers(readback.impossible_confirmed, readback.read_part_again),
    Mode.ASK_REMAINING: _about_numbers(
        remaining.some_on_card,
        remaining.none_on_card,
        numbers=remaining.named,
    ),
    Mode.ASK_CARD: _about_numbers(
        known_cards.card_confirmed,
        known_cards.other_card,
        numbers=known_cards.other_card,
        correction=_unless_cage_entry(known_cards.other_card),
    ),
    Mode.ASK_ANOTHER_CARD: _about_numbers(known_cards.another_card, verdicts.already_counted),
    Mode.ASK_RULING: _check(
        "confirm",
        "yes no",
        yes=ruling.propose,
        no=ruling.propose,
        never_mind=ruling.drop,
    ),
    Mode.CONFIRM_RULING: _check(
        "confirm",
        "yes no",
        yes=ruling.confirm,
        no=ruling.drop,
        never_mind=ruling.drop,
    ),
    Mode.NAMING: Rules(
        "naming",
        "player never_mind",
        {**AFTER_WIN, Intent.NO: verdicts.ask_others, Intent.NEVER_MIND: verdicts.ask_others},
        patience=12,
        reminders=1,
        silence=verdicts.ask_others,
    ),
    Mode.SHARING: _anyone_else(),
    Mode.LAST_CHANCE: _anyone_else(),
    Mode.ASK_WITHDRAW: Rules(
        "confirm",
        "yes no",
        {
            **AFTER_WIN,
            Intent.YES: verdicts.withdraw,
            Intent.NO: verdicts.ask_others,
            Intent.NEVER_MIND: verdicts.ask_others,
        },
        patience=12,
        silence=verdicts.ask_others,
    ),
}
