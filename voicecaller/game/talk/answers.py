"""Answer the table's questions about the evening. None of these changes the game."""

from voicecaller.game.cards import watching
from voicecaller.game.machine.turn import Turn
from voicecaller.game.state import RESULTS_REMEMBERED, Mode
from voicecaller.phrases.commands import Expectation, Intent, Topic

_SELF_EXPLAINING = (Topic.LOBBY, Topic.DRAWING, Topic.PAUSED)


def status(turn: Turn) -> None:
    state = turn.state
    if state.mode is not Mode.STALLED:
        for fault in state.faults:
            turn.say("text", text=fault)
    if state.in_round and state.mode is not Mode.OFFER:
        round_ = turn.round
        turn.say("status", title=round_.pattern.title, count=len(round_.called))
        if round_.prize:
            turn.say("prize", prize=round_.prize)
        turn.restate_last_call()
        if round_.hands:
            watching.race_counts(turn)
        if not round_.cage and state.settings.pace != "manual":
            turn.say("pace", seconds=state.settings.pace)
    if not state.game.has_cards:
        key = "no_best_score" if state.best_score is None else "best_score"
        turn.say(key, score=state.best_score)
    turn.prompt()


def how_to_win(turn: Turn) -> None:
    state, pattern = turn.state, turn.state.pattern
    turn.say("introduce_new", title=pattern.title, description=pattern.description)
    if prize := turn.round.prize if state.in_round else state.plan.prize:
        turn.say("prize", prize=prize)
    if state.game.has_cards:
        turn.say("how_to_claim")


def are_you_there(turn: Turn) -> None:
    turn.say("listening")
    if turn.drawing:
        turn.restate_last_call()
    turn.prompt()


def help_(turn: Turn) -> None:
    state = turn.state
    listened_for = turn.machine.intents(state.modes, state.cage)
    intents = [i for i in turn.machine.help(state.modes) if i in listened_for and _fits(turn, i)]
    topic = turn.machine.topic(state.modes)
    context = Expectation(
        topic, state.game.name, state.cage, players=state.players, cards=state.cards.labels[:9]
    )
    turn.say("help", wordings=tuple((intent, context) for intent in intents))
    if topic not in _SELF_EXPLAINING:
        turn.prompt()


def _fits(turn: Turn, intent: Intent) -> bool:
    state = turn.state
    match intent:
        case Intent.NEXT:
            return state.settings.pace == "manual" and not state.cage
        case Intent.FASTER | Intent.SLOWER | Intent.PACE:
            return not state.cage
        case Intent.AUTOMATIC:
            return not state.game.has_cards
        case Intent.CARD:
            return bool(state.cards)
        case Intent.CARD_PROGRESS:
            return bool(state.cards.hosts)
        case Intent.SKIP_GAME:
            return state.plan.place is not None
        case Intent.CLAIM | Intent.CORRECTION | Intent.ADD_CARD | Intent.LIST_PATTERNS:
            return state.game.has_cards
    return True


def what_heard(turn: Turn) -> None:
    state = turn.state
    if not state.last_heard:
        turn.say("heard_nothing")
    else:
        turn.say("heard" if state.last_understood else "heard_talk", text=state.last_heard)


def who_won(turn: Turn) -> None:
    """All of this evening's winners, or else the last few. The latest come first."""
    results = turn.state.tonight or turn.state.past[-RESULTS_REMEMBERED:]
    if not results:
        turn.say("nobody_won")
    for age, result in enumerate(reversed(results)):
        turn.say("won_before" if age else "won_last", title=result.title, winners=result.wins)
