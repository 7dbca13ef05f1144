"""Follow a programme: an evening's games, breaks and notices, in order.

`State.place` is the first entry that has not been announced or played, and `State.won` keeps any
stage from being offered twice.
"""

from voicecaller.game.inputs import Table
from voicecaller.game.lobby import billing
from voicecaller.game.machine.turn import Turn
from voicecaller.game.state import Mode, Plan, State
from voicecaller.phrases.commands import Intent
from voicecaller.rules.programme import (
    Interval,
    Notice,
    checksum,
    games_of,
    next_game,
    places_by_checksum,
    stages_left,
)


def _next_game(turn: Turn) -> int | None:
    return next_game(turn.table.programme, turn.state.place, turn.state.won)


def _plan_for(turn: Turn, place: int) -> Plan:
    programme = turn.table.programme
    game, first = games_of(programme)[place], stages_left(programme, place, turn.state.won).start
    return Plan(
        stages=game.stages[first:],
        prizes=game.prizes[first:],
        place=place,
        entry=checksum(programme[: place + 1]),
        winners_wanted=game.winners,
        skip_unused=game.skip_unused,
    )


def plan_next(turn: Turn) -> None:
    """Plan the programme's next game. After its last, one more is like that one, with no prize."""
    state = turn.state
    if (place := _next_game(turn)) is not None:
        state.plan = _plan_for(turn, place)
    elif state.plan.place is not None:
        state.plan = Plan(stages=state.plan.stages)


def _place_of_round(turn: Turn) -> int | None:
    """None if the latest round was no part of this programme."""
    round_, programme = turn.state.round, turn.table.programme
    if not round_ or round_.place is None:
        return None
    if round_.entry:
        return places_by_checksum(programme).get(round_.entry)
    # A round of version 2 has only its place, and notices were not counted then.
    counted = [at for at, entry in enumerate(programme) if not isinstance(entry, Notice)]
    place = counted[round_.place] if round_.place < len(counted) else -1
    game = games_of(programme).get(place)
    return place if game and game.stages == round_.stages else None


def _note_wins(turn: Turn, place: int) -> None:
    state = turn.state
    state.won |= {(place, result.pattern) for result in turn.round.results if result.wins}


def after_round(turn: Turn) -> None:
    """A round that was no part of the programme leaves its place alone."""
    if (place := _place_of_round(turn)) is None:
        plan_next(turn)
        turn.prompt()
    else:
        _note_wins(turn, place)
        _move_on(turn, max(place + 1, turn.state.place))


def after_abandoning(turn: Turn) -> None:
    """Plan again, so that a stage that was won is not offered twice."""
    if (place := _place_of_round(turn)) is not None:
        _note_wins(turn, place)
        plan_next(turn)
    if turn.state.in_round:  # A saved round was left, and the next begins with no prompt.
        say_end_if_over(turn)
        say_game(turn)


def _move_on(turn: Turn, place: int) -> None:
    turn.state.place = place
    plan_next(turn)
    if _next_game(turn) is None:
        say_end_if_over(turn, closing=True)
    elif interval := _announce_notices(turn, until_break=True):
        turn.push(Mode.BREAK)
        billing.announce_interval(turn, interval)
        turn.say("programme_break")
    else:
        turn.prompt()


def _announce_notices(turn: Turn, until_break: bool = False) -> Interval | None:
    """Go on to the next game, or to the end, or just past a break, which is then returned."""
    state, programme = turn.state, turn.table.programme
    game = _next_game(turn)
    for entry in programme[state.place : game]:
        state.place += 1
        if isinstance(entry, Notice):
            billing.announce(turn, entry.text)
        elif isinstance(entry, Interval) and until_break:
            return entry
        elif isinstance(entry, Interval):
            billing.announce_interval(turn, entry)
    return None


def before_game(turn: Turn) -> None:
    """Announce the notices that are still owed."""
    if turn.state.plan.place is not None:
        _announce_notices(turn)


def say_game(turn: Turn) -> None:
    """Just before it starts, when its prize is about to be said anyway."""
    before_game(turn)
    if turn.state.plan.place is not None:
        billing.name_game(turn, turn.state.plan)


def say_end_if_over(turn: Turn, closing: bool = False) -> None:
    """With `closing`, no other prompt follows."""
    if not turn.table.programme or _next_game(turn) is not None:
        return
    turn.announce("programme_over")
    billing.say_winners(turn)
    _announce_notices(turn)
    turn.say("after_programme" if closing else "programme_again")


def _between_games(turn: Turn) -> bool:
    """Whether the programme's place can be changed now. If not, it says why."""
    if not turn.table.programme:
        turn.say("no_programme")
    elif turn.state.in_round:
        turn.say("programme_in_round")
    return bool(turn.table.programme) and not turn.state.in_round


def _go_to(turn: Turn, place: int) -> None:
    turn.state.place = place
    plan_next(turn)
    turn.set_modes(Mode.LOBBY)
    turn.prompt()


def skip(turn: Turn) -> None:
    """It asks no question, because "go back a game" undoes it."""
    if not _between_games(turn):
        return
    if (place := _next_game(turn)) is None:
        turn.say("programme_over")
        return
    number = billing.number_of(turn, place)
    if turn.command.numbers not in ((), (number,)):
        turn.say("skip_only_next", number=number)
        return
    turn.set_modes(Mode.LOBBY)
    _announce_notices(turn)
    turn.announce("skipped", number=number)
    _move_on(turn, place + 1)


def can_go_back(state: State, table: Table) -> bool:
    """Whether a game has been skipped or played, and no other has begun."""
    coming = next_game(table.programme, state.place, state.won)
    return not state.in_round and coming != min(games_of(table.programme), default=None)


def replay(turn: Turn) -> None:
    """Go back to the game before, unless this one was only abandoned."""
    state, programme = turn.state, turn.table.programme
    if not programme and not state.in_round:
        turn.prompt()
    elif _between_games(turn):
        coming = _next_game(turn)
        earlier = [at for at in games_of(programme) if coming is None or at < coming]
        abandoned = state.round and state.round.status == "abandoned"
        if not earlier or (abandoned and coming is not None and _place_of_round(turn) == coming):
            _go_to(turn, state.place)
            return
        if not stages_left(programme, earlier[-1], state.won):
            turn.announce("won_already", number=billing.number_of(turn, earlier[-1]))
            state.won = frozenset(stage for stage in state.won if stage[0] != earlier[-1])
        _go_to(turn, earlier[-1])


def restart(turn: Turn) -> None:
    if _between_games(turn) and turn.sure("ask_restart_programme"):
        turn.state.won = frozenset()
        _go_to(turn, 0)


def say_next(turn: Turn) -> None:
    state, programme = turn.state, turn.table.programme
    playing = _place_of_round(turn) if state.in_round else None
    start = state.place if playing is None else max(state.place, playing + 1)
    if not programme:
        turn.say("no_programme")
    elif (place := next_game(programme, start, state.won)) is None:
        turn.say("no_more_games")
    else:
        after_break = any(isinstance(entry, Interval) for entry in programme[start:place])
        turn.say("coming_after_break" if after_break and state.in_round else "coming_up")
        billing.say_game(turn, _plan_for(turn, place))


IN_LOBBY = IN_BREAK = {
    Intent.SKIP_GAME: skip,
    Intent.REPLAY_GAME: replay,
    Intent.RESTART_PROGRAMME: restart,
}
AT_LEISURE = {Intent.PROGRAMME: say_next, Intent.READ_PROGRAMME: billing.read_programme}
