"""The evening around a round: the programme, its prizes, the players and the winners so far."""

from collections.abc import Sequence

from voicecaller.board.cards import SIDE_NAMES
from voicecaller.board.grids import Json, ordinal, sentence
from voicecaller.game.inputs import Table
from voicecaller.game.people import still_to_win
from voicecaller.game.round import Result
from voicecaller.game.state import Mode, State
from voicecaller.rules.programme import (
    Fixture,
    Interval,
    Notice,
    Prize,
    Programme,
    games_of,
    next_game,
)

MOST_COMING = 4  # Of the programme's games, breaks and notices.
MOST_WAITING_NAMED = 8


def programme_over(state: State, table: Table) -> bool:
    played = next_game(table.programme, state.place, state.won) is None
    return bool(table.programme) and played and not state.in_round


def billing(state: State, table: Table) -> Json:
    """Which game of the programme this is, or the next will be, and the prize of its stage."""
    round_ = state.round if state.in_round else None
    terms, numbers = round_ or state.plan, _game_numbers(table)
    place = ""
    if terms.place is not None and terms.place in numbers:
        place = f"Game {numbers[terms.place]} of {len(numbers)}: {state.game.title}"
    prize = terms.prize_of(round_.stage if round_ else 0)
    if round_ and not round_.open_result.jackpot:
        prize = Prize(round_.prize)
    return {"place": place, "prize": _prize(prize)}


def playing_on(state: State) -> str:
    """How many winners a stage is played for, if it is more than one."""
    round_ = state.round if state.in_round else None
    wanted = round_.winners_wanted if round_ else state.plan.winners_wanted
    wanted = wanted or state.settings.winners
    if wanted == 1 or not state.game.has_cards:
        return ""
    if wanted != "all":
        return f"Playing for {wanted} winners."
    waiting = still_to_win(state) if round_ and (round_.places or round_.wins) else ()
    if len(waiting) > MOST_WAITING_NAMED:
        return f"Still to win: {len(waiting)}"
    return f"Still to win: {', '.join(waiting)}" if waiting else "Playing until everyone has won."


def lists(state: State, table: Table, with_players: bool) -> list[Json]:
    """What is shown between rounds. Each item has a `title`, and `names` to stand out."""
    if state.in_round or state.enrolment:
        return []
    found = [_list("Notices", [_item(text, "") for text in _notices(state, table)])]
    if programme_over(state, table) or (state.ended and state.tonight):
        winners = winners_lines(state.tonight, table) or [_item("", "Nobody has won")]
        found.insert(0, _list("Tonight's winners", winners))
    else:
        players = [_item("", name) for name in state.players if with_players]
        found += [
            _list("Players", players, inline=True),
            _list("Away", [_item(name, "") for name in state.away], inline=True),
            _list("Coming up", _coming(state, table)),
        ]
    return [each for each in found if each["items"]]


def winners_lines(results: Sequence[Result], table: Table) -> list[Json]:
    races = {each.name for each in table.patterns if not each.layout.has_cards}
    lines = []
    for result in (each for each in results if each.wins):
        names = result.winners
        if result.pattern in races:
            names = tuple(SIDE_NAMES.get(name, name) for name in names)
        title = sentence(result.title) if result.rank == 1 else ordinal(result.rank)
        line = _item(title + (", jackpot" if result.jackpot else ""), ", ".join(names))
        lines.append(line | ({"prize": result.prize} if result.prize else {}))
    return lines


def _since_last_game(state: State, table: Table) -> Programme:
    """The breaks and notices that the caller has announced since then."""
    last = max((at for at in games_of(table.programme) if at < state.place), default=-1)
    return table.programme[last + 1 : state.place]


def _notices(state: State, table: Table) -> list[str]:
    return [each.text for each in _since_last_game(state, table) if isinstance(each, Notice)]


def _coming(state: State, table: Table) -> list[Json]:
    numbers, items = _game_numbers(table), []
    for place, entry in list(enumerate(table.programme))[state.place :][:MOST_COMING]:
        if isinstance(entry, Interval):
            items.append(_item(sentence(entry.text or "break"), ""))
        elif isinstance(entry, Notice):
            items.append(_item(entry.text, ""))
        else:
            items.append(_fixture(numbers[place], entry))
    breaks = [each.text for each in _since_last_game(state, table) if isinstance(each, Interval)]
    if items and state.mode is Mode.BREAK:
        named = breaks and len(breaks[-1].split()) > 1  # Such as "tea and cake".
        items.insert(0, _item("Now", breaks[-1] if named else "a break"))
    return items


def _fixture(number: int, fixture: Fixture) -> Json:
    layout, stages = fixture.layout, [stage.title for stage in fixture.stages]
    game = f"{layout.title}, {', then '.join(stages)}" if layout.has_cards else layout.title
    prizes = list(map(_prize, fixture.prizes))
    if len(set(prizes)) > 1:
        named = zip(stages, prizes, strict=False)
        prizes = ["; ".join(f"{prize} for {stage}" for stage, prize in named if prize)]
    return _item(f"{number}. {sentence(game)}", prizes[0])


def _prize(prize: Prize) -> str:
    first = prize.text or ""
    if prize.within is not None:
        first = f"{first or 'the jackpot'} within {prize.within} calls"
        first += f", or else {prize.otherwise}" if prize.otherwise else ""
    later = (f"{ordinal(rank)}: {text}" for rank, text in enumerate(prize.runners_up, 2))
    return "; ".join(filter(None, (first, *later)))


def _game_numbers(table: Table) -> dict[int, int]:
    return {place: number for number, place in enumerate(games_of(table.programme), 1)}


def _list(title: str, items: list[Json], inline: bool = False) -> Json:
    return {"title": title, "items": items, "inline": inline}


def _item(title: str, names: str) -> Json:
    return {"title": title, "names": names}
