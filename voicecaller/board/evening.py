"""The evening around a round: the programme, its prizes, the players and the winners so far."""

from voicecaller.board.cards import SIDE_NAMES
from voicecaller.board.grids import Json, sentence
from voicecaller.game.inputs import Table
from voicecaller.game.round import Result
from voicecaller.game.state import Mode, State
from voicecaller.rules.programme import Fixture, Interval

MOST_COMING = 4  # Of the programme's games and breaks.


def programme_over(state: State, table: Table) -> bool:
    return bool(table.programme) and state.place >= len(table.programme) and not state.in_round


def billing(state: State, table: Table) -> Json:
    """Which game of the programme this is, or the next will be, and its prize."""
    now = state.round if state.round and state.in_round else state.plan
    numbers = _game_numbers(table)
    place = ""
    if now.place is not None and now.place in numbers:
        place = f"Game {numbers[now.place]} of {len(numbers)}: {state.game.title}"
    return {"place": place, "prize": now.prize or ""}


def lists(state: State, table: Table, with_players: bool) -> list[Json]:
    """What is shown between rounds. Each item has a `title`, and `names` to stand out."""
    if state.in_round or state.enrolment:
        return []
    if programme_over(state, table) or (state.ended and state.tonight):
        winners = [winners_line(result, table) for result in state.tonight]
        return [_list("Tonight's winners", winners or [_item("", "Nobody has won")])]
    players = [_item("", name) for name in state.players if with_players]
    found = [_list("Players", players, inline=True), _list("Coming up", _coming(state, table))]
    return [each for each in found if each["items"]]


def winners_line(result: Result, table: Table) -> Json:
    names = result.winners
    if any(each.name == result.pattern and not each.layout.has_cards for each in table.patterns):
        names = tuple(SIDE_NAMES.get(name, name) for name in names)
    return _item(sentence(result.title), ", ".join(names))


def _coming(state: State, table: Table) -> list[Json]:
    numbers, items = _game_numbers(table), []
    for place, entry in list(enumerate(table.programme))[state.place :][:MOST_COMING]:
        if isinstance(entry, Interval):
            items.append(_item("Break", ""))
            continue
        stages = ", then ".join(stage.title for stage in entry.stages)
        game = f"{entry.layout.title}, {stages}" if entry.layout.has_cards else entry.layout.title
        items.append(_item(f"{numbers[place]}. {sentence(game)}", entry.prize or ""))
    if items and state.mode is Mode.BREAK:
        items.insert(0, _item("Now", "a break"))
    return items


def _game_numbers(table: Table) -> dict[int, int]:
    places = (at for at, entry in enumerate(table.programme) if isinstance(entry, Fixture))
    return {place: number for number, place in enumerate(places, 1)}


def _list(title: str, items: list[Json], inline: bool = False) -> Json:
    return {"title": title, "items": items, "inline": inline}


def _item(title: str, names: str) -> Json:
    return {"title": title, "names": names}
