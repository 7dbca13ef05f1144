"""Close a place, and go on from it: for more winners, to another stage, or to the lobby."""

from dataclasses import replace

from voicecaller.game import people
from voicecaller.game.draw import stages, terms
from voicecaller.game.events import Weight
from voicecaller.game.lobby import plan, programme
from voicecaller.game.machine.outcomes import Next, Outcome
from voicecaller.game.machine.turn import Turn
from voicecaller.game.settings import MOST_PLAYERS, Winners
from voicecaller.game.state import Mode
from voicecaller.game.talk import preferences
from voicecaller.phrases.commands import Command, Intent
from voicecaller.rules.patterns import Pattern

HOUSEKEEPING = "housekeeping"  # In `State.explained`.


def close_place(turn: Turn) -> Next:
    stages.record_result(turn, briefly=HOUSEKEEPING in turn.state.explained)
    if people.enough_winners(turn.state):
        return Outcome.ENOUGH_WINNERS
    return _next_place(turn)


def _next_place(turn: Turn) -> Next:
    turn.announce("playing_on", title=turn.round.pattern.title)
    terms.say_places_left(turn, Weight.VITAL)
    terms.say_prize(turn, Weight.VITAL)
    turn.set_modes(Mode.DRAWING)
    return Outcome.READY


def close_stage(turn: Turn) -> Next:
    """What to do next is said in full once an evening."""
    state, round_ = turn.state, turn.round
    if round_.stage + 1 < len(round_.stages):
        turn.announce("stage_closed")
        return _next_stage(turn)
    stages.end_round(turn)
    briefly = HOUSEKEEPING in state.explained
    state.explained |= {HOUSEKEEPING}
    turn.announce("round_closed_briefly" if briefly else "round_closed")
    if briefly and not (turn.table.programme or (state.cage and state.settings.take_turns)):
        turn.say("clear_and_start")
        return None
    if briefly:
        turn.say("clear")
    elif round_.place is None and _bigger_pattern(turn):
        turn.say("offer_stage")
        turn.say("clear_or_keep_free" if round_.game.free_squares else "clear_or_keep")
    else:
        stages.say_clear(turn)
    programme.after_round(turn)
    return None


def _next_stage(turn: Turn) -> Next:
    round_ = turn.round
    round_.stage += 1
    pattern = round_.pattern
    key = "next_stage_new" if stages.first_mention(turn, pattern) else "next_stage"
    turn.announce(key, title=pattern.title, description=pattern.description)
    terms.say_all(turn, Weight.VITAL)
    turn.set_modes(Mode.DRAWING)
    return Outcome.READY


def _reopen(turn: Turn) -> None:
    """The draw goes on. What was closed stays closed."""
    turn.round.status = "unfinished"
    turn.state.held = "claim"
    stages.take_up_table(turn)


def keep_cards(turn: Turn) -> Next:
    """Add a stage to the draw that has just been won."""
    state, name = turn.state, turn.command.pattern
    if pattern := _bigger_pattern(turn, name):
        if state.plan.stages == (pattern,) and turn.confirmed:  # It was meant for this draw only.
            state.plan = state.plan.model_copy(update={"stages": turn.round.stages})
            programme.plan_next(turn)
        turn.round.stages += (pattern,)
        _reopen(turn)
        return _next_stage(turn)
    if name and state.after_win and state.game is turn.round.game:
        choose = replace(turn.command, intent=Intent.PATTERN)
        turn.offer(choose, "ask_new_draw", title=_patterns(turn)[name].title)
    else:
        turn.say("cannot_keep")
    return None


def choose_pattern(turn: Turn) -> None:
    """After a win, a harder pattern may have been meant for the cards as they are marked."""
    plan.choose_pattern(turn)
    bigger = _bigger_pattern(turn, turn.command.pattern)
    same_game = bigger and turn.state.game is bigger.layout
    if bigger and same_game and bigger.fewest_balls > turn.round.pattern.fewest_balls:
        turn.offer(Command(Intent.KEEP_CARDS, pattern=bigger.name), "ask_keep_cards")


def _patterns(turn: Turn) -> dict[str, Pattern]:
    return {each.name: each for each in turn.table.patterns_of(turn.round.game)}


def _bigger_pattern(turn: Turn, name: str | None = None) -> Pattern | None:
    """The named one, or else the usual next, if no card has already won it by its last win."""
    if turn.state.in_round or not turn.state.after_win:
        return None
    round_ = turn.round
    bigger = [each for each in _patterns(turn).values() if all(map(each.outgrows, round_.stages))]
    if name:
        return next((pattern for pattern in bigger if pattern.name == name), None)
    small = round_.pattern.name in round_.game.patterns
    usual = [p for p in bigger if p.whole_card or (small and p.lines == 2)]
    return min(usual, key=lambda pattern: pattern.fewest_balls, default=None)


def resume(turn: Turn) -> Next:
    """ "Carry on", between rounds."""
    if turn.state.after_win and not turn.table.programme:
        turn.offer(Command(Intent.PLAY_ON, count=1), "ask_play_on")
        return None
    return stages.resume_abandoned(turn)


def play_on(turn: Turn) -> Next:
    """For more winners than there are so far."""
    if not turn.state.after_win:
        turn.say("nothing_to_play_on")
        return None
    round_ = turn.round
    so_far = round_.winners_so_far + len(round_.wins)
    if turn.command.count or (round_.winners_wanted != "all" and round_.winners_wanted <= so_far):
        round_.winners_wanted = min(so_far + (turn.command.count or 1), MOST_PLAYERS)
    return _go_for_more(turn)


def _go_for_more(turn: Turn) -> Next:
    if turn.state.in_round:
        turn.say("will_play_on")
        return Outcome.READY
    _reopen(turn)
    return _next_place(turn)


def set_winners(turn: Turn) -> Next:
    """Between rounds it is the setting. During one, it is for that round alone."""
    state, count = turn.state, turn.command.count
    wanted: Winners = "all" if count is None else count
    if count is not None and not 1 <= count <= MOST_PLAYERS:
        turn.say("winners_limits", count=MOST_PLAYERS)
    elif not state.game.has_cards:
        turn.say("race_has_one_winner")
    elif state.in_round:
        turn.round.winners_wanted = wanted
        if not state.checking and people.enough_winners(state):
            return Outcome.ENOUGH_WINNERS
        terms.say_winners(turn, wanted)
    elif turn.confirmed and _more_to_win(turn, wanted):
        turn.round.winners_wanted = wanted
        return _go_for_more(turn)
    else:
        preferences.change(turn, "winners", wanted)
        state.plan = state.plan.model_copy(update={"winners_wanted": None})
        terms.say_winners(turn, wanted)
        if _more_to_win(turn, wanted):
            turn.offer(turn.command, "ask_this_draw")
    return None


def _more_to_win(turn: Turn, wanted: Winners) -> bool:
    state = turn.state
    if not state.after_win:
        return False
    round_ = turn.round.model_copy(update={"winners_wanted": wanted})
    return not people.enough_winners(state.model_copy(update={"round": round_}))


def after_leaving(turn: Turn) -> Next:
    """Those who left may have been the last without a win."""
    state = turn.state
    over = state.in_round and not state.checking and people.enough_winners(state)
    return Outcome.ENOUGH_WINNERS if over else None
