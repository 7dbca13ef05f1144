"""The whole machine: for each mode, what it obeys, says, holds and offers, and what may follow."""

from collections.abc import Iterable
from dataclasses import replace

from voicecaller.game.cards import asking, enrolling, keeping, watching
from voicecaller.game.claims import (
    known_cards,
    naming,
    opening,
    readback,
    remaining,
    ruling,
    sharing,
    suspicion,
    verdicts,
)
from voicecaller.game.draw import cage, calling, miscalls, presence, race, stages
from voicecaller.game.lobby import evening, faults, plan, programme, set_check
from voicecaller.game.machine import description
from voicecaller.game.machine.outcomes import Outcome
from voicecaller.game.machine.turn import NEW_CARD, Action, Turn
from voicecaller.game.state import Mode
from voicecaller.game.table import new_names, roll
from voicecaller.game.talk import answers, misunderstood, preferences, record
from voicecaller.game.wins import amending, closing, recount
from voicecaller.phrases.commands import Intent, Topic

Description = description.Description[Turn]

# ---- What follows each outcome

FOLLOWS: dict[Outcome, Action] = {
    Outcome.CALLED: calling.after_call,
    Outcome.CLAIMED: opening.open_claim,
    Outcome.CARD_NAMED: known_cards.name_card,
    Outcome.HOLDER_NAMED: known_cards.check_holder,
    Outcome.NUMBERS_READ: readback.hear_numbers,
    Outcome.CARD_DENIED: known_cards.other_card,
    Outcome.READING_DENIED: readback.correction,
    Outcome.READING_CHANGED: readback.review,
    Outcome.UNFINISHED: opening.continue_claim,
    Outcome.SETTLED: sharing.owed,
    Outcome.CLAIMANT_WAITING: opening.next_claimant,
    Outcome.NOBODY_ELSE: closing.close_place,
    Outcome.ENOUGH_WINNERS: closing.close_stage,
    Outcome.SOMEONE_LEFT: closing.after_leaving,
    Outcome.MENDED: miscalls.take_up,
    Outcome.WIN_IN_DOUBT: amending.ask_if_it_stands,
    Outcome.HOLDER_GIVEN: enrolling.holder_given,
    Outcome.NEXT_PICTURE: enrolling.next_picture,
    Outcome.DISMISSED: stages.dismiss,
    Outcome.GOING_ON: stages.go_on,
    Outcome.READY: Turn.prompt,
}


def _to(next_: Outcome | Mode) -> Action:
    return lambda turn: next_


def _on(**actions: Action) -> dict[Intent, Action]:
    return {Intent[name.upper()]: action for name, action in actions.items()}


def _intents(names: str) -> tuple[Intent, ...]:
    return tuple(Intent[name.upper()] for name in names.split())


def _modes(*groups: Mode | Iterable[Mode]) -> frozenset[Mode]:
    return frozenset().union(*([each] if isinstance(each, Mode) else each for each in groups))


def _say(key: str) -> Action:
    return lambda turn: turn.say(key)


# ---- What several modes obey

BASICS = _on(
    repeat=Turn.prompt,
    help=answers.help_,
    status=answers.status,
    how_to_win=answers.how_to_win,
    balls_left=answers.balls_left,
    are_you_there=answers.are_you_there,
    what_heard=answers.what_heard,
    quit=evening.ask_quit,
    louder=preferences.change_volume,
    quieter=preferences.change_volume,
    speak_faster=preferences.change_speech_rate,
    speak_slower=preferences.change_speech_rate,
)
QUESTIONS = _on(
    recent=record.recent,
    previous=record.previous,
    missed=record.recent,
    was_called=record.was_called,
    read_record=record.read_record,
    record_in_order=record.read_in_order,
    who_won=answers.who_won,
    read_card=asking.read_card,
    card_progress=asking.progress,
    card_needs=asking.progress,
    on_card=asking.has_number,
    closer_card=asking.closer,
    prize=answers.prize,
    who_has_not_won=answers.who_has_not_won,
)
SETTINGS = _on(
    faster=preferences.change_pace,
    slower=preferences.change_pace,
    pace=preferences.change_pace,
    manual=preferences.change_pace,
    switch_on=preferences.switch,
    switch_off=preferences.switch,
    also_in=preferences.second_language,
)
ANY_TIME = {**BASICS, **QUESTIONS, **SETTINGS} | _on(
    add_player=roll.join,
    remove_player=roll.leave,
    winners=closing.set_winners,
)
AT_LEISURE = (
    _on(
        any_winner=watching.any_winner,
        who_is_close=watching.who_is_close,
        all_ready=answers.all_ready,
        which_cards=answers.which_cards,
        which_setting=preferences.say_setting,
        list_cards=keeping.list_cards,
        list_players=roll.list_players,
        automatic=race.automatic,
        wrong_name=amending.rename,
        host_name=roll.name_host,
        seats=roll.seats,
        add_card=enrolling.begin,
        add_other_card=enrolling.ask_whose,
        give_card=keeping.give,
        spare_card=keeping.give_spares,
        put_aside=keeping.put_aside,
        bring_back=keeping.bring_back,
    )
    | {Intent.BREAK: evening.take_break}
    | ANY_TIME
    | plan.AT_LEISURE
    | programme.AT_LEISURE
)
IN_DRAW = _on(
    claim=opening.claim,
    repeat=calling.repeat,
    correction=calling.correction,
    next=calling.next_ball,
    pause=calling.pause,
    resume=calling.resume,
    new_round=stages.ask_abandon,
    start_again=stages.ask_abandon,
)
IN_CHECK = _on(
    claim=opening.shout_again,
    claim_too=opening.shout_again,
    numbers=readback.hear_numbers,
    correction=opening.correction,
    remove=readback.remove,
    start_again=readback.start_again,
    one_at_a_time=readback.one_at_a_time,
    card=known_cards.name_card,
    player=known_cards.name_claimant,
    wrong_name=naming.wrong_name_in_check,
    ruling=_to(Mode.ASK_RULING),
    never_mind=opening.withdraw,
    resume=opening.withdraw,
    pause=opening.take_time,
    new_round=stages.ask_abandon,
)
AFTER_WIN = _on(
    claim=opening.open_claim,
    claim_too=opening.open_claim,
    card=opening.open_claim,
    numbers=opening.read_unasked,
    player=naming.name_heard,
    wrong_name=naming.wrong_name,
    correction=_to(Mode.ASK_WITHDRAW),
    who_is_close=watching.who_is_close,
    play_on=closing.play_on,
    put_aside=keeping.put_aside,
    any_winner=watching.any_winner,
    pause=opening.take_time,
    resume=Turn.prompt,
    new_round=stages.ask_abandon,
)
ON_NEW_CARD = _on(
    numbers=enrolling.hear_numbers,
    correction=enrolling.correction,
    remove=enrolling.remove,
    start_again=enrolling.start_again,
    never_mind=enrolling.give_up,
    pause=_say("waiting"),
    resume=Turn.prompt,
)

_NOT_IN_A_RULING = (Intent.PLAYER, Intent.WRONG_NAME, Intent.CLAIM_TOO)

# ---- What may follow them

ALWAYS = _modes(Mode.ASK_QUIT, Mode.ASK_MEANT, Mode.ASK_SURE)
CHECKS = _modes(
    (Mode.READING, Mode.ASK_SAME_CLAIM, Mode.ASK_NUMBER, Mode.ASK_READING, Mode.ASK_FREE),
    (Mode.ASK_UNCALLED, Mode.ASK_IMPOSSIBLE, Mode.ASK_REMAINING, Mode.ASK_CARD),
    Mode.ASK_ANOTHER_CARD,
)
WINS = _modes(Mode.NAMING, Mode.SHARING)
MENDS = _modes(Mode.REPLACING, Mode.ASK_REMOVE, Mode.ASK_STANDS)
CLOSINGS = _modes(Mode.LOBBY, Mode.BREAK, Mode.ASK_HOLDER)
AROUND_CHECKS = _modes(
    ALWAYS, CHECKS, WINS, MENDS, CLOSINGS, Mode.WAITING, Mode.ASK_CLAIM, Mode.ASK_ABANDON
)
ENROLMENT = _modes(ALWAYS, Mode.ASK_HOLDER, Mode.ENROLLING, Mode.ASK_SQUARE, Mode.ASK_ENROL)

# ---- Kinds of mode


def _question(
    prompt: Action, hold: str | None, yes: Action, no: Action = stages.dismiss, **others: Action
) -> Description:
    """Silence means no."""
    return Description(
        topic=Topic.CONFIRM,
        actions={**BASICS, **_on(yes=yes, no=no, never_mind=no, resume=no, **others)},
        yields=True,
        prompt=prompt,
        hold=hold,
        help=_intents("yes no repeat"),
        buttons=_intents("yes no"),
        patience=10,
        silence=no,
    )


def _paused(prompt: Action, hold: str, buttons: str = "resume new_round") -> Description:
    return Description(
        topic=Topic.PAUSED,
        actions={**AT_LEISURE, **IN_DRAW, **_on(start=calling.resume)},
        with_cage=_on(
            numbers=cage.enter, correction=miscalls.correction, remove=miscalls.ask_remove
        ),
        prompt=prompt,
        hold=hold,
        help=_intents("resume claim recent read_record was_called remove break new_round quit"),
        buttons=_intents(buttons),
        patience=90,
        reminders=None,
    )


def _check(topic: Topic, prompt: Action, **answers: Action) -> Description:
    """Silence gets a reminder, and in the end play goes on. It never decides a claim."""
    asking = topic is not Topic.READING
    return Description(
        topic=topic,
        actions={**ANY_TIME, **IN_CHECK, **_on(**answers)},
        with_cage=_on(correction=miscalls.correction_in_check, remove=miscalls.remove_in_check),
        leads_to=_modes(AROUND_CHECKS, Mode.ASK_RULING, Mode.ASK_MORE_TIME, Mode.ASK_RECORD),
        prompt=prompt,
        hold="claim",
        help=_intents("yes no" if asking else "card")
        + _intents("correction start_again never_mind one_at_a_time ruling"),
        buttons=_intents("yes no ruling" if asking else "card ruling never_mind"),
        patience=11,
        reminders=1,
        silence=opening.fall_silent,
    )


def _about_numbers(
    yes: Action, no: Action, prompt: Action = readback.prompt_about_numbers, **others: Action
) -> Description:
    return _check(Topic.CONFIRM_NUMBER, prompt, yes=yes, no=no, **others)


def _ruling(prompt: Action, yes: Action, no: Action) -> Description:
    """The host may take as long as she likes."""
    check = _check(
        Topic.CONFIRM, prompt, yes=yes, no=no, never_mind=ruling.drop, resume=Turn.prompt
    )
    return replace(
        check,
        actions={i: action for i, action in check.actions.items() if i not in _NOT_IN_A_RULING},
        leads_to=_modes(check.leads_to, Mode.CONFIRM_RULING),
        help=_intents("yes no never_mind"),
        buttons=_intents("yes no never_mind"),
        reminders=None,
    )


def _after_win(topic: Topic, prompt: Action, silence: Action, **answers: Action) -> Description:
    return Description(
        topic=topic,
        actions={**ANY_TIME, **AFTER_WIN, **_on(**answers)},
        with_cage=_on(correction=miscalls.correction_after_win, remove=miscalls.ask_remove),
        leads_to=_modes(AROUND_CHECKS, Mode.LAST_CHANCE, Mode.ASK_WITHDRAW),
        prompt=prompt,
        hold="claim",
        help=_intents("claim no pause recent correction"),
        buttons=_intents("yes no"),
        patience=8,
        silence=silence,
    )


def _anyone_else(prompt: Action) -> Description:
    return _after_win(
        Topic.SHARING, prompt, sharing.fall_silent, yes=opening.open_claim, no=sharing.denied
    )


def _new_card(
    topic: Topic, prompt: Action, yes: Action, no: Action, **others: Action
) -> Description:
    return Description(
        topic=topic,
        actions={**BASICS, **ON_NEW_CARD, **_on(yes=yes, no=no, **others)},
        leads_to=ENROLMENT,
        prompt=prompt,
        hold=NEW_CARD,
        help=_intents("correction start_again never_mind"),
        buttons=_intents("start_again never_mind" if topic is Topic.READING else "yes no"),
        patience=45,
        reminders=None,
    )


_ASK_WITHDRAW = _after_win(
    Topic.CONFIRM_NUMBER,
    sharing.prompt_withdraw,
    sharing.owed,
    yes=sharing.withdraw,
    no=sharing.owed,
    never_mind=sharing.owed,
)

MACHINE = description.Machine(FOLLOWS, recount.recount)

# ---- Around the rounds

MACHINE[Mode.LOBBY] = Description(
    topic=Topic.LOBBY,
    actions={**AT_LEISURE, **plan.IN_LOBBY, **programme.IN_LOBBY}
    | _on(
        start=stages.start,
        resume=closing.resume,
        keep_cards=closing.keep_cards,
        play_on=closing.play_on,
        pattern=closing.choose_pattern,
        claim=stages.late_claim,
        new_round=Turn.prompt,
        pause=_say("say_start"),
        sound_check=evening.sound_check,
        forget_card=keeping.ask_forget,
    ),
    with_cage=_on(
        set_check=set_check.begin, correction=miscalls.correction, remove=miscalls.ask_remove
    ),
    leads_to=_modes(
        (Mode.DRAWING, Mode.OFFER, Mode.BREAK, Mode.SOUND_CHECK, Mode.SET_CHECK),
        (Mode.NEW_NAME, Mode.ASK_FORGET, Mode.STALLED),
        ENROLMENT,
        WINS,
        MENDS,
    ),
    prompt=plan.prompt,
    help=_intents("start add_card add_player game list_patterns skip_game set_check who_won quit"),
    buttons=_intents("start resume skip_game"),
)
MACHINE[Mode.SOUND_CHECK] = Description(
    topic=Topic.SOUND_CHECK,
    actions={**BASICS, **_on(claim=evening.sound_check_passed, never_mind=stages.dismiss)},
    yields=True,
    prompt=_say("sound_check"),
    help=_intents("claim start louder quieter"),
    buttons=_intents("start"),
    patience=15,
    silence=evening.sound_check_failed,
)
MACHINE[Mode.SET_CHECK] = Description(
    topic=Topic.SET_CHECK,
    actions=BASICS
    | _on(
        numbers=set_check.check_balls,
        done=set_check.end,
        next=set_check.end,
        start_again=set_check.begin_again,
        never_mind=stages.dismiss,
        pause=_say("waiting"),
    ),
    yields=True,
    prompt=set_check.prompt,
    help=_intents("done never_mind start"),
    buttons=_intents("done start"),
    patience=90,
    reminders=None,
)
MACHINE[Mode.OFFER] = Description(
    topic=Topic.OFFER,
    actions={**BASICS, **QUESTIONS}
    | _on(
        resume=evening.resume_saved,
        yes=evening.resume_saved,
        start=evening.start_afresh,
        no=stages.ask_abandon,
        new_round=stages.ask_abandon,
    ),
    leads_to=AROUND_CHECKS,
    prompt=evening.prompt_offer,
    hold="saved",
    help=_intents("resume start recent quit"),
    buttons=_intents("resume new_round"),
)
MACHINE[Mode.BREAK] = Description(
    topic=Topic.BREAK,
    actions=_on(
        resume=evening.end_break,
        start=evening.start_after_break,
        are_you_there=Turn.prompt,
        wrong_name=amending.rename,
    )
    | programme.IN_BREAK,
    prompt=_say("break"),
    hold="break",
    help=(),
    buttons=_intents("resume"),
    patience=600,
    reminders=None,
)
MACHINE[Mode.ASK_QUIT] = replace(
    _question(evening.prompt_quit, "question", evening.quit_evening),
    leads_to=_modes(Mode.OFFER),
)
MACHINE[Mode.ASK_ABANDON] = replace(
    _question(stages.prompt_abandon, "question", stages.abandon),
    leads_to=CLOSINGS,
)
MACHINE[Mode.ASK_MEANT] = replace(
    _question(misunderstood.prompt_meant, None, misunderstood.meant),
    topic_over={Topic.DRAWING: Topic.PACE_QUESTION, Topic.READING: Topic.CONFIRM_NUMBER},
    actions=_on(yes=misunderstood.meant, no=misunderstood.not_meant),
    silence=Turn.pop,
)
MACHINE[Mode.ASK_SURE] = _question(misunderstood.prompt_sure, "question", misunderstood.confirmed)

# ---- Players and their cards

MACHINE[Mode.NEW_NAME] = Description(
    topic=Topic.NEW_NAME,
    actions=BASICS
    | _on(
        player=new_names.name_heard,
        spelling=new_names.spelling_heard,
        yes=new_names.agreed,
        done=new_names.agreed,
        no=new_names.denied,
        never_mind=new_names.finish,
    ),
    yields=True,
    prompt=new_names.prompt,
    hold="question",
    help=_intents("done never_mind"),
    buttons=_intents("yes no done never_mind"),
    patience=20,
    reminders=1,
    silence=new_names.finish,
)
MACHINE[Mode.ASK_HOLDER] = replace(
    MACHINE[Mode.NEW_NAME],
    actions={
        **MACHINE[Mode.NEW_NAME].actions,
        **_on(add_card=new_names.hosts, never_mind=enrolling.give_up),
    },
    hold=NEW_CARD,
    help=_intents("add_card never_mind"),
    buttons=_intents("player add_card yes no never_mind"),
    patience=45,
    reminders=None,
    silence=None,
)
MACHINE[Mode.ENROLLING] = _new_card(
    Topic.READING, enrolling.prompt, Turn.prompt, enrolling.card_denied, done=Turn.prompt
)
MACHINE[Mode.ASK_SQUARE] = _new_card(
    Topic.CONFIRM_NUMBER,
    enrolling.prompt_square,
    enrolling.square_confirmed,
    enrolling.square_denied,
)
MACHINE[Mode.ASK_ENROL] = _new_card(
    Topic.CONFIRM_NUMBER, enrolling.prompt_card, enrolling.enrol, enrolling.card_denied
)
MACHINE[Mode.ASK_FORGET] = _question(keeping.prompt_forget, None, keeping.forget)

# ---- The draw

MACHINE[Mode.DRAWING] = Description(
    topic=Topic.DRAWING,
    actions={**AT_LEISURE, **IN_DRAW},
    with_cage=_on(
        numbers=cage.enter,
        bare_number=cage.bare_number,
        correction=miscalls.correction,
        remove=miscalls.ask_remove,
    ),
    leads_to=_modes(
        (Mode.ASK_PACE, Mode.RESTATING, Mode.RESTATED, Mode.SUSPECTING, Mode.LOBBY),
        (Mode.PAUSED, Mode.STALLED, Mode.EXHAUSTED, Mode.RECONCILING),
        (Mode.ASK_WAIT, Mode.ASK_THERE, Mode.NEW_NAME),
        ENROLMENT,
        AROUND_CHECKS,
    ),
    prompt=calling.prompt,
    help=_intents("numbers claim repeat next automatic pause faster slower recent card_progress"),
    buttons=_intents("slower faster"),
    patience=120,  # For a manual pace or a cage.
    reminders=None,
)
MACHINE[Mode.ASK_PACE] = Description(
    topic=Topic.PACE_QUESTION,
    actions=_on(yes=calling.pace_suits, no=calling.pace_suits, repeat=calling.repeat),
    yields=True,
    prompt=_say("ask_pace"),
    buttons=_intents("yes no"),
    patience=10,
    silence=Turn.pop,
)
# "Correction" holds the draw while the true call is said. Then a number may follow.
MACHINE[Mode.RESTATED] = Description(
    topic=Topic.CORRECTING,
    actions=_on(numbers=calling.check_covered, never_mind=misunderstood.not_meant),
    yields=True,
    patience=10,
    silence=Turn.pop,
)
MACHINE[Mode.RESTATING] = replace(
    MACHINE[Mode.RESTATED], hold="correction", patience=0, silence=calling.restated
)
MACHINE[Mode.PAUSED] = _paused(_say("paused"), "pause")
# It lies on a pause, so that whatever else is said, or nothing, the draw waits.
MACHINE[Mode.ASK_WAIT] = replace(
    _question(misunderstood.prompt_meant, None, misunderstood.meant, calling.not_waiting),
    silence=opening.ready,
)
MACHINE[Mode.ASK_THERE] = replace(
    _question(presence.prompt, "silence", stages.dismiss),
    actions=_on(yes=stages.dismiss, resume=stages.dismiss, no=_to(Mode.PAUSED)),
    patience=30,
    reminders=None,
)
MACHINE[Mode.STALLED] = _paused(faults.prompt, "fault")
MACHINE[Mode.EXHAUSTED] = _paused(calling.prompt_exhausted, "no balls", "new_round")
MACHINE[Mode.RECONCILING] = _paused(_say("reconciling"), "reconcile")
MACHINE[Mode.REPLACING] = Description(
    topic=Topic.CORRECTING,
    actions={**BASICS, **QUESTIONS, **SETTINGS}
    | _on(
        numbers=miscalls.replacement,
        correction=miscalls.correction,
        never_mind=miscalls.leave_unchanged,
        resume=miscalls.leave_unchanged,
    ),
    yields=True,
    prompt=miscalls.prompt_replacing,
    hold="correction",
    help=_intents("numbers correction remove never_mind"),
    buttons=_intents("never_mind"),
    patience=20,
    silence=miscalls.leave_unchanged,
)
MACHINE[Mode.ASK_REMOVE] = _question(
    miscalls.prompt_remove, "correction", miscalls.remove, miscalls.keep_on_record
)
MACHINE[Mode.ASK_RECORD] = replace(
    _question(
        miscalls.prompt_record,
        None,
        miscalls.record_meant,
        miscalls.reading_meant,
        numbers=miscalls.numbers_meant,
    ),
    topic=Topic.CONFIRM_NUMBER,
    silence=opening.ready,
)

MACHINE[Mode.ASK_STANDS] = replace(
    _question(amending.prompt, "correction", amending.decide),
    actions={**BASICS, **QUESTIONS, **_on(yes=amending.decide, no=amending.decide)},
    patience=20,
    reminders=None,
)

# ---- Claims

# The listener always says what it was, unless it loses its microphone.
MACHINE[Mode.SUSPECTING] = Description(
    actions={}, yields=True, hold="claim", patience=30, silence=suspicion.drop
)
_ASK_CLAIM = _question(
    _say("ask_claim"),
    "claim",
    opening.claim_confirmed,
    sharing.owed,
    claim=opening.open_claim,
    numbers=opening.read_unasked,
)
# Someone who is checking her card before she answers must not start the draw.
MACHINE[Mode.ASK_CLAIM] = replace(_ASK_CLAIM, actions={**QUESTIONS, **_ASK_CLAIM.actions})
MACHINE[Mode.READING] = _check(
    Topic.READING, readback.prompt, yes=Turn.prompt, no=opening.denied, done=Turn.prompt
)
MACHINE[Mode.WAITING] = Description(
    actions={**BASICS, **QUESTIONS}
    | _on(resume=opening.ready, repeat=opening.ready, pause=_say("waiting")),
    yields=True,
    patience=60,
    reminders=None,
)
MACHINE[Mode.ASK_MORE_TIME] = replace(
    _question(_say("ask_more_time"), None, opening.more_time),
    topic=Topic.CONFIRM_NUMBER,
    actions={**BASICS, **_on(yes=opening.more_time, no=opening.no_more_time)},
    silence=opening.time_is_up,
)
MACHINE[Mode.ASK_SAME_CLAIM] = _about_numbers(
    opening.same_claim,
    opening.new_claim,
    opening.prompt_same_claim,
    numbers=opening.numbers_after_lapse,
)
MACHINE[Mode.ASK_NUMBER] = _about_numbers(readback.number_confirmed, readback.number_denied)
MACHINE[Mode.ASK_READING] = _about_numbers(readback.reading_confirmed, readback.reading_denied)
MACHINE[Mode.ASK_FREE] = _about_numbers(readback.free_confirmed, readback.free_denied)
MACHINE[Mode.ASK_UNCALLED] = _about_numbers(readback.uncalled_confirmed, readback.correction)
MACHINE[Mode.ASK_IMPOSSIBLE] = _about_numbers(
    readback.impossible_confirmed, readback.impossible_denied, readback.prompt_impossible
)
MACHINE[Mode.ASK_REMAINING] = _about_numbers(
    remaining.some_on_card, remaining.none_on_card, remaining.prompt, numbers=remaining.named
)
MACHINE[Mode.ASK_CARD] = _about_numbers(
    known_cards.card_confirmed,
    known_cards.other_card,
    known_cards.prompt,
    numbers=known_cards.other_card,
)
MACHINE[Mode.ASK_ANOTHER_CARD] = _about_numbers(
    known_cards.another_card, verdicts.already_counted, _say("ask_another_card")
)
MACHINE[Mode.ASK_RULING] = _ruling(_say("ask_ruling"), ruling.propose, ruling.propose)
MACHINE[Mode.CONFIRM_RULING] = _ruling(ruling.prompt_confirm, ruling.confirm, ruling.drop)

# ---- After a win

MACHINE[Mode.NAMING] = replace(
    _after_win(
        Topic.NAMING,
        naming.prompt,
        naming.no_name,
        no=naming.denied,
        never_mind=naming.no_name,
    ),
    help=_intents("player never_mind"),
    buttons=_intents("player never_mind"),
    patience=12,
    reminders=1,
)
MACHINE[Mode.SHARING] = _anyone_else(_say("sharing"))
MACHINE[Mode.LAST_CHANCE] = _anyone_else(sharing.prompt_last_chance)
MACHINE[Mode.ASK_WITHDRAW] = replace(
    _ASK_WITHDRAW,
    with_cage={**_ASK_WITHDRAW.with_cage, **_on(numbers=miscalls.number_after_correction)},
    help=_intents("yes no"),
    patience=12,
)

# The usual stack of modes for each topic, for listening with no game.
TYPICAL_MODES = {
    MACHINE.topic(modes): modes
    for modes in [
        (Mode.LOBBY,),
        (Mode.DRAWING,),
        *((Mode.LOBBY, mode) for mode in (Mode.SOUND_CHECK, Mode.SET_CHECK, Mode.NEW_NAME)),
        *((Mode.DRAWING, mode) for mode in (Mode.OFFER, Mode.BREAK, Mode.PAUSED, Mode.ASK_PACE)),
        *((Mode.DRAWING, mode) for mode in (Mode.RESTATED, Mode.READING, Mode.ASK_UNCALLED)),
        *((Mode.DRAWING, mode) for mode in (Mode.ASK_CLAIM, Mode.NAMING, Mode.SHARING)),
    ]
}
