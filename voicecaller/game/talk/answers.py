"""Answer the table's questions about the evening. None of these changes the game."""

from voicecaller.game import people
from voicecaller.game.cards import watching
from voicecaller.game.draw import terms
from voicecaller.game.lobby import billing
from voicecaller.game.machine.turn import Turn
from voicecaller.game.settings import MOST_PLAYERS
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
        terms.say_prize(turn)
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
    _say_prize(turn)
    if state.game.has_cards:
        turn.say("how_to_claim")


def _say_prize(turn: Turn) -> bool:
    state = turn.state
    return (
        terms.say_prize(turn) if state.in_round else terms.say_offered(turn, state.plan.prize_of(0))
    )


def prize(turn: Turn) -> None:
    """Of the stage in play, or the one that is named. Between rounds, of the coming game."""
    state, command = turn.state, turn.command
    game = turn.round if state.in_round else state.plan
    stages = [stage.name for stage in game.stages]
    if command.numbers:
        billing.say_game_numbered(turn, command.numbers[0])
    elif command.pattern and command.pattern not in stages:
        turn.say("not_played_for")
    elif command.pattern and command.pattern != state.pattern.name:
        if not terms.say_offered(turn, game.prize_of(stages.index(command.pattern))):
            turn.say("no_prize")
    elif not _say_prize(turn):
        turn.say("no_prize")


def balls_left(turn: Turn) -> None:
    if turn.state.in_round:
        turn.say("balls_left", count=len(turn.round.remaining))
    else:
        turn.say("all_balls_left", count=turn.state.game.top)


def all_ready(turn: Turn) -> None:
    if turn.drawing:
        turn.say("not_paused")
        turn.prompt()
    elif turn.state.in_round:
        turn.say("i_am_ready")
        turn.prompt()
    else:
        turn.say("ready_to_start")


def which_cards(turn: Turn) -> None:
    turn.say("which_cards")
    turn.say("set_for", game=turn.state.game.title)


def who_has_not_won(turn: Turn) -> None:
    """While the table plays on, in this stage. Otherwise, all evening."""
    state = turn.state
    playing_on = state.in_round and turn.round.winners_wanted != 1
    open_place = (turn.round.open_result,) if state.in_round else ()
    results = people.this_stage(state) if playing_on else (*state.tonight, *open_place)
    to_go = 0
    if playing_on and (wanted := turn.round.winners_wanted) != "all":
        to_go = max(wanted - turn.round.winners_so_far - len(turn.round.wins), 0)
    if to_go:
        turn.say("winners_to_go", count=to_go)
    if not people.company_known(state):
        if not to_go:
            turn.say("no_players")
        return
    names = people.without_a_win(state, results)
    if not names:
        turn.say("everyone_won")
    elif len(names) > MOST_PLAYERS:
        turn.say("winners_to_go", count=len(names))
    else:
        turn.say("still_to_win" if playing_on else "not_won_tonight", names=names)
    if names and (unknown := people.unknown_winners(state, results)):
        turn.say("wins_without_names", count=len(unknown))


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
    results = tuple(result for result in results if result.wins)
    in_round = turn.state.in_round
    if in_round and turn.round.wins:
        turn.say("won_so_far", title=turn.round.open_result.title, winners=turn.round.wins)
    elif not results:
        turn.say("nobody_won")
    for age, result in enumerate(reversed(results)):
        playing_on = in_round and result in turn.round.places
        placed = result.rank > 1 or (age and results[-age].rank > 1) or playing_on
        key = "won_place" if placed else "won_before" if age else "won_last"
        turn.say(key, title=result.title, winners=result.wins, number=result.rank)
