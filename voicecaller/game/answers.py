"""Answer the table's questions. None of these changes the game."""

from itertools import groupby

from voicecaller.game import rounds
from voicecaller.game.round import Round
from voicecaller.game.state import Mode
from voicecaller.game.turn import Turn
from voicecaller.rules import race
from voicecaller.rules.cards import Card
from voicecaller.rules.claims import standing
from voicecaller.rules.games import LETTERS, RACE

RECENT = 5
MOST_MISSING_NAMED = 5


def recent(turn: Turn) -> None:
    if round_ := _round_with_calls(turn):
        turn.say("recent", balls=round_.called[-RECENT:])


def read_record(turn: Turn) -> None:
    if not (round_ := _round_with_calls(turn)):
        return
    turn.say("record", count=len(round_.called))
    game, balls = round_.game, sorted(round_.called)
    if game.lettered:
        for letter in LETTERS:
            column = tuple(ball for ball in balls if game.letter(ball) == letter)
            turn.say("column" if column else "column_empty", letter=letter, numbers=column)
    else:
        for _, decade in groupby(balls, lambda ball: ball // 10):
            turn.say("numbers", numbers=tuple(decade))
    turn.say("record_end")


def _round_with_calls(turn: Turn) -> Round | None:
    round_ = turn.state.round
    if round_ and round_.called and round_.game is turn.state.game:
        return round_
    turn.say("nothing_called")
    return None


def status(turn: Turn) -> None:
    state, round_ = turn.state, turn.state.round
    if state.mode is not Mode.STALLED:
        for fault in state.faults:
            turn.say("text", text=fault)
    if state.in_round and round_ and state.mode is not Mode.OFFER:
        turn.say("status", title=round_.pattern.title, count=len(round_.called))
        turn.restate_last_call()
        if round_.game is RACE:
            _race_counts(turn, round_)
        if not round_.cage and state.settings.pace != "manual":
            turn.say("pace", seconds=state.settings.pace)
    if state.game is RACE:
        turn.say(
            "no_best_score" if state.best_score is None else "best_score", score=state.best_score
        )
    turn.prompt()


def _race_counts(turn: Turn, round_: Round) -> None:
    player, computer = race.covered(round_.hands, round_.called)
    turn.say("race_counts", player=player, computer=computer)


def what_heard(turn: Turn) -> None:
    state = turn.state
    if not state.last_heard:
        turn.say("heard_nothing")
    else:
        turn.say("heard" if state.last_understood else "heard_talk", text=state.last_heard)


def who_won(turn: Turn) -> None:
    if not turn.state.past:
        turn.say("nobody_won")
    for age, result in enumerate(reversed(turn.state.past)):
        winners = rounds.spoken_winners(result)
        turn.say("won_before" if age else "won_last", title=result.title, winners=winners)


def read_card(turn: Turn) -> None:
    if turn.state.game is RACE:
        if round_ := _race(turn):
            turn.say("race_card", numbers=round_.hands[0])
    elif card := _card(turn):
        turn.say("card", card=card.label)
        if card.game.lettered:
            for index, letter in enumerate(LETTERS):
                squares = tuple(number or "free" for number in card.column(index))
                turn.say("column", letter=letter, numbers=squares)
        else:
            for index in range(card.game.rows):
                turn.say("row", row=index + 1, numbers=tuple(filter(None, card.row(index))))


def card_progress(turn: Turn) -> None:
    if turn.state.game is RACE:
        if round_ := _race(turn):
            _race_counts(turn, round_)
    elif (card := _card(turn)) and (round_ := _round_with_calls(turn)):
        found = standing(card, round_.pattern, round_.called)
        count = len(found.missing)
        key = "card_far" if count > MOST_MISSING_NAMED else "card_needs" if count else "card_done"
        shape = found.shape.name or round_.pattern.title
        turn.say(key, card=card.label, shape=shape, balls=found.missing, count=count)


def _race(turn: Turn) -> Round | None:
    round_ = turn.state.round
    if round_ and round_.game is RACE:
        return round_
    turn.say("not_started")
    return None


def _card(turn: Turn) -> Card | None:
    card = turn.table.card(turn.command.name or "", turn.state.game)
    if not card:
        known = turn.table.labels(turn.state.game)
        turn.say("no_such_card" if known else "no_cards", card=turn.command.name)
    return card
