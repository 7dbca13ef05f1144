"""Choose, open and close rounds and their stages."""

from voicecaller.game import prompts
from voicecaller.game.events import Closed, Dealt, Started, Weight
from voicecaller.game.round import Result, Round
from voicecaller.game.state import Mode, Plan
from voicecaller.game.turn import Turn
from voicecaller.rules.games import GAMES, RACE, SEVENTY_FIVE
from voicecaller.rules.patterns import Pattern

RESULTS_REMEMBERED = 3
PRACTICE_BALL = 22


def start(turn: Turn) -> None:
    state, plan = turn.state, turn.state.plan
    state.rounds_begun += 1
    deal = turn.table.deal(plan.game, state.rounds_begun)
    cage = plan.cage and plan.game is not RACE
    state.round = Round.model_validate(
        {
            "number": state.rounds_begun,
            "game_name": plan.game.name,
            "cage": cage,
            "stages": plan.stages,
            "order": () if cage else deal.order,
            "hands": deal.hands,
        }
    )
    state.held = state.next_at = None
    state.new_fault = state.automatic = state.call_owed = state.next_pending = False
    turn.emit(Started(plan.game.name, plan.stages[0].name))
    if deal.hands:
        turn.emit(Dealt(*deal.hands))
    turn.set_modes(Mode.DRAWING)
    introduce(turn)


def introduce(turn: Turn) -> None:
    round_, pattern = turn.round, turn.round.pattern
    turn.state.call_owed = False
    key = f"introduce_{round_.game_name}"
    turn.say(key, Weight.CALL, title=pattern.title, description=pattern.description)
    if round_.cage:
        if name := prompts.cage_turn(turn.state, round_.number):
            turn.say("cage_turn", name=name)
        turn.prompt()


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
    turn.say(f"clear_{round_.game_name}")
    if _bigger_pattern(turn):
        turn.say("offer_stage")
    turn.prompt()


def record_result(turn: Turn) -> None:
    result = remember(turn)
    turn.emit(Closed(result.pattern, result.winners))
    turn.announce("winners", title=result.title, winners=spoken_winners(result))


def remember(turn: Turn) -> Result:
    """Turn the open stage's wins into a result."""
    round_, result = turn.round, turn.round.open_result
    round_.results += (result,)
    round_.wins = ()
    turn.state.past = (*turn.state.past, result)[-RESULTS_REMEMBERED:]
    return result


def spoken_winners(result: Result) -> tuple[str | int, ...]:
    """The names, then how many winners have none."""
    known = [bool(win.name or win.card) for win in result.wins]
    names = (name for name, is_known in zip(result.winners, known, strict=True) if is_known)
    return (*names, known.count(False))


def end_round(turn: Turn, abandoned: bool = False) -> None:
    turn.round.status = "abandoned" if abandoned else "closed"
    turn.round.claim = None
    turn.state.automatic = turn.state.waiting = turn.state.suspecting = False
    turn.state.follow_up = None
    turn.set_modes(Mode.LOBBY)


def abandon(turn: Turn) -> None:
    """Wins that were already checked stand."""
    round_ = turn.round
    if round_.wins:
        record_result(turn)
    else:
        turn.emit(Closed(round_.pattern.name, (), abandoned=True))
    end_round(turn, abandoned=len(round_.results) < len(round_.stages))
    turn.announce("round_closed" if round_.results else "abandoned")
    if round_.game is not RACE:
        turn.say(f"clear_{round_.game_name}")


def abandon_and_wait(turn: Turn) -> None:
    abandon(turn)
    turn.prompt()


def keep_cards(turn: Turn) -> None:
    """Add a stage to the draw that has just been won."""
    pattern = _bigger_pattern(turn, turn.command.name)
    if not pattern:
        turn.say("cannot_keep")
        return
    turn.round.stages += (pattern,)
    turn.round.status = "unfinished"
    turn.state.held = "claim"
    _next_stage(turn)


def _next_stage(turn: Turn) -> None:
    round_ = turn.round
    round_.stage += 1
    turn.announce("next_stage", title=round_.pattern.title, description=round_.pattern.description)
    turn.set_modes(Mode.DRAWING)
    turn.prompt()


def _bigger_pattern(turn: Turn, name: str | None = None) -> Pattern | None:
    round_ = turn.state.round
    if not (round_ and round_.status == "closed" and round_.game is SEVENTY_FIVE):
        return None
    name = name or ("two-lines" if round_.pattern.name in ("line", "corners") else "blackout")
    played = {stage.name for stage in round_.stages}
    if name in played or round_.pattern.whole_card:
        return None
    return _pattern(turn, name, round_.game_name)


def _pattern(turn: Turn, name: str | None, game: str) -> Pattern:
    return next(p for p in turn.table.patterns if (p.name, p.game) == (name, game))


def choose_pattern(turn: Turn) -> None:
    plan = turn.state.plan
    pattern = _pattern(turn, turn.command.name, plan.game.name)
    turn.state.plan = Plan(stages=(pattern,), cage=plan.cage)
    turn.say("pattern_chosen", title=pattern.title, description=pattern.description)


def choose_game(turn: Turn) -> None:
    game = GAMES[str(turn.command.name)]
    stages = tuple(_pattern(turn, name, game.name) for name in game.stages)
    turn.state.plan = Plan(stages=stages, cage=turn.state.plan.cage)
    turn.prompt()


def list_patterns(turn: Turn) -> None:
    game = turn.state.game.name
    turn.say("patterns", titles=tuple(p.title for p in turn.table.patterns if p.game == game))


def practice(turn: Turn) -> None:
    turn.say("practice")
    turn.say("call", ball=PRACTICE_BALL)


def late_claim(turn: Turn) -> None:
    turn.say("too_late" if turn.state.round else "not_started")
