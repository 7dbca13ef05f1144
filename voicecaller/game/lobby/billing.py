"""Say what a programme holds: its games and their prizes, its notices, and who won each game."""

from voicecaller.game.machine.turn import Turn
from voicecaller.game.state import Plan
from voicecaller.rules.programme import (
    Fixture,
    Interval,
    Notice,
    Prize,
    games_of,
    places_by_checksum,
)


def number_of(turn: Turn, place: int) -> int:
    return [*games_of(turn.table.programme)].index(place) + 1


def _sentence(text: str) -> str:
    return text if text.endswith((".", "!", "?")) else f"{text}."


def announce(turn: Turn, text: str) -> None:
    turn.announce("programme_notice", text=_sentence(text))


def announce_interval(turn: Turn, interval: Interval) -> None:
    """A break that is more than one word, such as "tea and cake", is worth hearing."""
    if len(interval.text.split()) > 1:
        announce(turn, interval.text)


def name_game(turn: Turn, plan: Plan) -> None:
    assert plan.place is not None
    turn.say(
        "programme_game" if plan.game.has_cards else "programme_race",
        number=number_of(turn, plan.place),
        count=len(games_of(turn.table.programme)),
        game=plan.game.title,
        titles=tuple(stage.title for stage in plan.stages),
    )


def say_game(turn: Turn, plan: Plan) -> None:
    name_game(turn, plan)
    if len(set(plan.prizes)) == 1:
        _say_prize(turn, plan.prizes[0])
    else:
        for stage, prize in zip(plan.stages, plan.prizes, strict=False):
            _say_prize(turn, prize, stage.title)
    if plan.winners_wanted == "all":
        turn.say("programme_everyone")
    elif plan.winners_wanted and plan.winners_wanted > 1:
        turn.say("programme_winners", count=plan.winners_wanted)
    if plan.skip_unused:
        turn.say("programme_skips")


def _say_prize(turn: Turn, prize: Prize, title: str | None = None) -> None:
    """`title` is that of its stage, if the stages have different prizes."""
    if prize.within is None:
        if prize.text:
            turn.say("billed_stage" if title else "billed", title=title, prize=prize.text)
    else:
        _say_jackpot(turn, prize, title)
    for rank, text in enumerate(prize.runners_up, 2):
        if text:
            turn.say("billed_place", number=rank, prize=text)


def _say_jackpot(turn: Turn, prize: Prize, title: str | None) -> None:
    key = "billed_stage_jackpot" if title else "billed_jackpot"
    turn.say(key, title=title, calls=prize.within)
    if prize.text:
        turn.say("billed_jackpot_is", prize=prize.text)
    if prize.otherwise:
        turn.say("billed_otherwise", prize=prize.otherwise)


def _as_written(game: Fixture, place: int) -> Plan:
    return Plan(
        stages=game.stages,
        prizes=game.prizes,
        place=place,
        winners_wanted=game.winners,
        skip_unused=game.skip_unused,
    )


def say_game_numbered(turn: Turn, number: int) -> None:
    """For a question such as "what is the prize for game 3?"."""
    games = [*games_of(turn.table.programme).items()]
    if not games:
        turn.say("no_programme")
    elif not 1 <= number <= len(games):
        turn.say("programme_length", count=len(games))
    else:
        place, game = games[number - 1]
        say_game(turn, _as_written(game, place))
        if not any(prize.text or prize.otherwise for prize in game.prizes):
            turn.say("billed_nothing")


def read_programme(turn: Turn) -> None:
    programme = turn.table.programme
    if not programme:
        turn.say("no_programme")
        return
    turn.say("programme_length", count=len(games_of(programme)))
    for place, entry in enumerate(programme):
        if isinstance(entry, Fixture):
            say_game(turn, _as_written(entry, place))
        elif isinstance(entry, Notice) or len(entry.text.split()) > 1:
            turn.say("programme_notice", text=_sentence(entry.text))
        else:
            turn.say("listed_break")
    terms = turn.round if turn.state.in_round else turn.state.plan
    if (now := places_by_checksum(programme).get(terms.entry or "")) is not None:
        turn.say("programme_reached", number=number_of(turn, now))
    else:
        turn.say("programme_read")


def say_winners(turn: Turn) -> None:
    places = places_by_checksum(turn.table.programme)
    named: int | None = 0
    for result in turn.state.tonight:
        if not result.wins:
            continue
        place = places.get(result.entry or "")
        number = None if place is None else number_of(turn, place)
        if number != named:
            turn.say("results_of_game" if number else "results_of_other", number=number)
            named = number
        key = "won_tonight" if result.rank == 1 else "won_later_place"
        turn.say(key, title=result.title, winners=result.wins, number=result.rank)
        if result.prize:
            turn.say("won_prize", prize=result.prize)
