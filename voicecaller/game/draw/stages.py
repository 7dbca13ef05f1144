"""Open, interrupt and close rounds and their stages."""

from voicecaller.game.cards import watching
from voicecaller.game.events import Closed, Dealt, Started, Weight
from voicecaller.game.lobby import plan, programme
from voicecaller.game.machine.turn import Turn
from voicecaller.game.round import Result, Round
from voicecaller.game.state import Mode
from voicecaller.rules.patterns import Pattern


def start(turn: Turn) -> None:
    programme.before_game(turn)
    state, chosen = turn.state, turn.state.plan
    game = chosen.game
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
        skip_unused=state.settings.skip_unused
        if chosen.skip_unused is None
        else chosen.skip_unused,
        present=state.players if game.has_cards else (),
        place=chosen.place,
        deck=state.deck.in_play(game.name),
        order=() if cage else deal.order,
        hands=deal.hands,
    )
    state.held = state.next_at = None
    state.new_fault = state.automatic = state.call_owed = state.next_pending = False
    state.names_asked = 0
    turn.emit(Started(game.name, chosen.stages[0].name))
    if deal.hands:
        turn.emit(Dealt(*deal.hands))
    turn.set_modes(Mode.DRAWING)
    introduce(turn)


def introduce(turn: Turn, fully: bool = False) -> None:
    """The rules are said once an evening, and each pattern is described once."""
    state, round_ = turn.state, turn.round
    game, pattern = round_.game, round_.pattern
    state.call_owed = False
    if not game.has_cards:
        turn.say("introduce_race", Weight.CALL)
        return
    if fully or not state.explained:
        key = "introduce_first_with_free" if game.free_squares else "introduce_first"
    else:
        key = "introduce" if _topic(pattern) in state.explained else "introduce_new"
    state.explained |= {_topic(pattern)}
    turn.say(key, Weight.CALL, title=pattern.title, description=pattern.description)
    if round_.prize:
        turn.say("prize", Weight.CALL, prize=round_.prize)
    if round_.cage:
        plan.say_whose_turn(turn, round_.number)
        turn.prompt()


def _topic(pattern: Pattern) -> str:
    return f"{pattern.game}/{pattern.name}"


def go_on(turn: Turn) -> None:
    """Tell the table where it stands, now that an interruption is over."""
    if turn.drawing:
        if turn.state.call_owed and not turn.round.called:
            introduce(turn, fully=True)
            return
        turn.say("going_on")
        turn.restate_last_call()
    turn.prompt()


def dismiss(turn: Turn) -> None:
    """Drop the open question, and return to what it interrupted."""
    turn.pop()
    go_on(turn)


def close_stage(turn: Turn) -> None:
    """Name the winners, then go on to the next stage or end the round."""
    round_ = turn.round
    record_result(turn)
    if round_.stage + 1 < len(round_.stages):
        turn.announce("stage_closed")
        _next_stage(turn)
        return
    end_round(turn)
    turn.announce("round_closed")
    if round_.place is None and _bigger_pattern(turn):
        turn.say("offer_stage")
        turn.say("clear_or_keep_free" if round_.game.free_squares else "clear_or_keep")
    else:
        _say_clear(turn)
    programme.after_round(turn)


def _say_clear(turn: Turn) -> None:
    turn.say("clear_but_free" if turn.round.game.free_squares else "clear")


def record_result(turn: Turn) -> None:
    result = remember(turn)
    turn.emit(Closed(result.pattern, result.winners))
    turn.announce("winners", title=result.title, winners=result.wins)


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
    else:
        turn.emit(Closed(round_.pattern.name, (), abandoned=True))
    end_round(turn, abandoned=len(round_.results) < len(round_.stages))
    turn.announce("round_closed" if round_.results else "abandoned")
    if round_.status == "closed":
        _say_clear(turn)
        programme.after_round(turn)
    else:
        programme.after_abandoning(turn)
        turn.say("offer_abandoned" if round_.game.has_cards else "offer_abandoned_race")


def resume_abandoned(turn: Turn) -> None:
    """Until the next round starts, giving one up can be taken back."""
    state, round_ = turn.state, turn.state.round
    if not (round_ and round_.status == "abandoned"):
        turn.prompt()
        return
    round_.status, round_.stage = "unfinished", len(round_.results)
    state.rounds_begun = max(state.rounds_begun, round_.number)
    state.held, state.call_owed, state.new_fault = "question", True, False
    turn.set_modes(Mode.DRAWING)
    turn.say("round_is_back", title=round_.pattern.title, count=len(round_.called))
    go_on(turn)


def keep_cards(turn: Turn) -> None:
    """Add a stage to the draw that has just been won."""
    if pattern := _bigger_pattern(turn, turn.command.pattern):
        turn.round.stages += (pattern,)
        turn.round.status = "unfinished"
        turn.state.held = "claim"
        _next_stage(turn)
    elif turn.command.pattern and (bigger := _bigger_pattern(turn)):
        turn.say("not_bigger", title=bigger.title)
    else:
        turn.say("cannot_keep")


def _next_stage(turn: Turn) -> None:
    round_ = turn.round
    round_.stage += 1
    pattern = round_.pattern
    key = "next_stage" if _topic(pattern) in turn.state.explained else "next_stage_new"
    turn.state.explained |= {_topic(pattern)}
    turn.announce(key, title=pattern.title, description=pattern.description)
    turn.set_modes(Mode.DRAWING)
    if not watching.spot(turn):
        turn.prompt()


def _bigger_pattern(turn: Turn, name: str | None = None) -> Pattern | None:
    """The named one, or else the usual next, if no card has already won it by its last win."""
    round_ = turn.state.round
    if not (round_ and round_.status == "closed" and round_.game.has_cards):
        return None
    bigger = [
        pattern
        for pattern in turn.table.patterns
        if pattern.game == round_.game_name and all(map(pattern.outgrows, round_.stages))
    ]
    if name:
        return next((pattern for pattern in bigger if pattern.name == name), None)
    small = round_.pattern.name in round_.game.patterns
    usual = [p for p in bigger if p.whole_card or (small and p.lines == 2)]
    return min(usual, key=lambda pattern: pattern.fewest_balls, default=None)


def late_claim(turn: Turn) -> None:
    round_ = turn.state.round
    if round_ and round_.status == "abandoned":
        turn.say("claim_after_abandoning")
    else:
        turn.say("too_late" if round_ else "not_started")
