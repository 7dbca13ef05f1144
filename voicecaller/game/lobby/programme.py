"""Follow a programme: an evening's games, prizes and breaks, in order."""

from voicecaller.game.machine.turn import Turn
from voicecaller.game.state import Mode, Plan
from voicecaller.rules.programme import Fixture, Interval


def plan_next(turn: Turn) -> bool:
    """Plan the first game from the present place on. True if a break comes before it."""
    state, items = turn.state, turn.table.programme
    begun = state.place
    while state.place < len(items) and isinstance(items[state.place], Interval):
        state.place += 1
    item = items[state.place] if state.place < len(items) else None
    if isinstance(item, Fixture):
        state.plan = Plan(stages=item.stages, prize=item.prize, place=state.place)
    else:
        state.plan = Plan(stages=state.plan.stages)
    return item is not None and state.place > begun


def after_round(turn: Turn) -> None:
    """A round that was no part of the programme leaves its place alone."""
    place, items = turn.round.place, turn.table.programme
    item = items[place] if place is not None and place < len(items) else None
    listed = isinstance(item, Fixture) and item.stages == turn.round.stages
    if listed and place is not None and place >= turn.state.place:
        _move_to(turn, place + 1)
        return
    if turn.state.place < len(items):
        plan_next(turn)
    turn.prompt()


def _move_to(turn: Turn, place: int) -> None:
    state = turn.state
    state.place = place
    if plan_next(turn):
        turn.push(Mode.BREAK)
        turn.say("programme_break")
    elif state.plan.place is not None:
        turn.prompt()
    else:
        turn.announce("programme_over")
        for result in state.tonight:
            turn.say("won_tonight", title=result.title, winners=result.wins)
        turn.say("after_programme")


def _games(turn: Turn) -> list[int]:
    return [at for at, item in enumerate(turn.table.programme) if isinstance(item, Fixture)]


def say_game(turn: Turn) -> None:
    if (place := turn.state.plan.place) is not None:
        _say_fixture(turn, place)


def _say_fixture(turn: Turn, place: int) -> None:
    games, item = _games(turn), turn.table.programme[place]
    assert isinstance(item, Fixture)
    layout = item.stages[0].layout
    turn.say(
        "programme_game" if layout.has_cards else "programme_race",
        number=games.index(place) + 1,
        count=len(games),
        game=layout.title,
        titles=tuple(stage.title for stage in item.stages),
    )
    if item.prize:
        turn.say("prize", prize=item.prize)


def skip(turn: Turn) -> None:
    if turn.state.place >= len(turn.table.programme):
        turn.say("programme_over" if turn.table.programme else "no_programme")
        return
    turn.say("skipped", number=_games(turn).index(turn.state.place) + 1)
    _move_to(turn, turn.state.place + 1)


def replay(turn: Turn) -> None:
    """Go back to the game before, unless this one was only abandoned."""
    state, round_ = turn.state, turn.state.round
    earlier = [place for place in _games(turn) if place < state.place]
    abandoned = round_ and round_.status == "abandoned" and round_.place == state.place
    if earlier and not abandoned:
        state.place = earlier[-1]
        plan_next(turn)
    turn.prompt()


def say_next(turn: Turn) -> None:
    state = turn.state
    playing = turn.round.place if state.in_round else None
    coming = [place for place in _games(turn) if place >= state.place and place != playing]
    if not turn.table.programme:
        turn.say("no_programme")
    elif not coming:
        turn.say("no_more_games")
    else:
        turn.say("coming_up")
        _say_fixture(turn, coming[0])


def before_game(turn: Turn) -> None:
    """Announce the notices that are still owed."""


def after_abandoning(turn: Turn) -> None:
    """Plan again, so that a stage that was won is not offered twice."""


def say_end_if_over(turn: Turn) -> None:
    """After a restart at the programme's end."""
