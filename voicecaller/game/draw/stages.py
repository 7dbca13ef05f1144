"""Open, interrupt and end rounds."""

from voicecaller.game import people
from voicecaller.game.draw import terms
from voicecaller.game.events import Closed, Dealt, Started, Weight
from voicecaller.game.lobby import plan, programme
from voicecaller.game.machine.outcomes import Next, Outcome
from voicecaller.game.machine.turn import Turn
from voicecaller.game.round import Result, Round
from voicecaller.game.state import Mode
from voicecaller.game.table import roll
from voicecaller.rules.patterns import Pattern


def start(turn: Turn) -> None:
    programme.before_game(turn)
    state, chosen = turn.state, turn.state.plan
    game, skip = chosen.game, chosen.skip_unused
    cage = state.settings.cage and game.has_cards
    state.rounds_begun += 1
    deal = turn.table.deal(game, state.rounds_begun)
    state.round = Round(
        number=state.rounds_begun,
        game_name=game.name,
        cage=cage,
        stages=chosen.stages,
        prizes=chosen.prizes,
        entry=chosen.entry,
        winners_wanted=(chosen.winners_wanted or state.settings.winners) if game.has_cards else 1,
        skip_unused=state.settings.skip_unused if skip is None else skip,
        place=chosen.place,
        deck=state.deck.in_play(game.name),
        order=() if cage else deal.order,
        hands=deal.hands,
    )
    state.held = state.next_at = None
    state.new_fault = state.automatic = state.call_owed = state.next_pending = False
    state.names_asked = state.quiet_calls = 0
    turn.emit(Started(game.name, chosen.stages[0].name))
    if deal.hands:
        turn.emit(Dealt(*deal.hands))
    turn.set_modes(Mode.DRAWING)
    roll.note_attendance(turn)
    if state.offered:
        turn.announce("pictures_left_out", count=len(state.offered))
    introduce(turn)


def introduce(turn: Turn, fully: bool = False) -> None:
    """The rules are said once an evening, and each pattern is described once."""
    state, round_ = turn.state, turn.round
    game, pattern = round_.game, round_.pattern
    state.call_owed = False
    if not game.has_cards:
        turn.say("introduce_race", Weight.CALL)
        return
    first = fully or not state.explained
    key = "introduce_new" if first_mention(turn, pattern) else "introduce"
    if first:
        key = "introduce_first_with_free" if game.free_squares else "introduce_first"
    turn.say(key, Weight.CALL, title=pattern.title, description=pattern.description)
    terms.say_all(turn, Weight.CALL)
    if round_.cage:
        plan.say_whose_turn(turn, round_.number)
        turn.prompt()


def first_mention(turn: Turn, pattern: Pattern) -> bool:
    topic, before = f"{pattern.game}/{pattern.name}", turn.state.explained
    turn.state.explained |= {topic}
    return topic not in before


def go_on(turn: Turn) -> None:
    """Tell the table where it stands, now that an interruption is over."""
    turn.report_hold()
    if turn.drawing:
        if turn.state.call_owed and not turn.round.called:
            introduce(turn, fully=True)
            return
        turn.say("going_on")
        turn.restate_last_call()
    turn.prompt()


def dismiss(turn: Turn) -> Next:
    """Drop the open question, and return to what it interrupted."""
    turn.pop()
    return Outcome.GOING_ON


def say_clear(turn: Turn) -> None:
    turn.say("clear_but_free" if turn.round.game.free_squares else "clear")


def record_result(turn: Turn, briefly: bool = False) -> None:
    result = remember(turn)
    playing_on = turn.round.winners_wanted != 1 or result.rank > 1
    place = result.rank if playing_on else None
    turn.emit(Closed(result.pattern, result.winners, place=place, prize=result.prize))
    key = "winners_of_place" if playing_on else "winners_briefly" if briefly else "winners"
    turn.announce(key, title=result.title, winners=result.wins, number=result.rank)
    if result.jackpot:
        turn.announce("jackpot_won", calls=result.calls)


def remember(turn: Turn) -> Result:
    """Turn the open stage's wins into a result."""
    round_, result = turn.round, turn.round.open_result
    round_.results += (result,)
    round_.wins, round_.claimants, round_.lapsed = (), (), None
    turn.state.names_asked = 0
    turn.state.tonight += (result,)
    return result


def end_round(turn: Turn, abandoned: bool = False) -> None:
    round_ = turn.round
    round_.status = "abandoned" if abandoned else "closed"
    round_.claim, round_.claimants = None, ()
    turn.state.automatic = False
    turn.set_modes(Mode.LOBBY)


def ask_abandon(turn: Turn) -> None:
    turn.interrupt()
    turn.ask_on_top(Mode.ASK_ABANDON)


def prompt_abandon(turn: Turn) -> None:
    turn.say("ask_end_round" if turn.round.wins or turn.round.results else "ask_abandon")


def abandon(turn: Turn) -> None:
    """Wins that were already checked stand."""
    round_ = turn.round
    if round_.wins:
        record_result(turn)
    elif not round_.places:
        turn.emit(Closed(round_.pattern.name, (), abandoned=True))
    end_round(turn, abandoned=round_.given_up().status == "abandoned")
    turn.announce("round_closed" if round_.results else "abandoned")
    if round_.status == "closed":
        say_clear(turn)
        programme.after_round(turn)
    else:
        programme.after_abandoning(turn)
        turn.say("offer_abandoned" if round_.game.has_cards else "offer_abandoned_race")


def take_up_table(turn: Turn) -> None:
    """A round goes on after a time in the lobby, where cards may have been added or handed on."""
    state, round_ = turn.state, turn.round
    if {card.squares for card in round_.deck.cards} <= {card.squares for card in state.deck.cards}:
        round_.deck = state.deck.in_play(round_.game_name)
    turn.set_modes(Mode.DRAWING)
    roll.note_attendance(turn)


def resume_abandoned(turn: Turn) -> Next:
    """Until the next round starts, giving one up can be taken back."""
    state, round_ = turn.state, turn.state.round
    if not (round_ and round_.status == "abandoned"):
        return Outcome.READY
    round_.status = "unfinished"
    state.rounds_begun = max(state.rounds_begun, round_.number)
    state.held, state.call_owed, state.new_fault = "question", True, False
    take_up_table(turn)
    round_.stage += people.enough_winners(state)
    turn.say("round_is_back", title=round_.pattern.title, count=len(round_.called))
    return Outcome.GOING_ON


def late_claim(turn: Turn) -> None:
    round_ = turn.state.round
    if round_ and round_.status == "abandoned":
        turn.say("claim_after_abandoning")
    else:
        turn.say("too_late" if round_ else "not_started")
