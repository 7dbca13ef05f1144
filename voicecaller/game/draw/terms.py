"""Say what a stage is played for: its prize, its number of winners, and the balls in use."""

from voicecaller.game import people
from voicecaller.game.events import Weight
from voicecaller.game.machine.turn import Turn
from voicecaller.game.round import Round
from voicecaller.game.settings import Winners
from voicecaller.rules.programme import Prize

MOST_NAMED = 4  # Of those still to win, unless someone asks.


def say_all(turn: Turn, weight: Weight) -> None:
    """As a stage begins."""
    round_, game = turn.round, turn.round.game
    say_prize(turn, weight)
    if round_.winners_wanted != 1:
        say_winners(turn, round_.winners_wanted, weight)
    if len(round_.balls) < game.top:
        used = sorted(set(map(game.column_of, round_.balls)))
        key = "columns_in_cage" if round_.cage else "columns_called"
        turn.say(key, weight, names=tuple(map(game.column_name, used)))


def say_prize(turn: Turn, weight: Weight = Weight.PROMPT) -> bool:
    """That of the open place. False if it has none."""
    round_ = turn.round
    prize, result = round_.prize_of(round_.stage), round_.open_result
    return say_offered(turn, prize if result.jackpot else Prize(result.prize), weight)


def say_offered(turn: Turn, prize: Prize, weight: Weight = Weight.PROMPT) -> bool:
    if prize.within is not None:
        key = "jackpot_of" if prize.text else "jackpot"
        turn.say(key, weight, prize=prize.text, calls=prize.within)
        if prize.otherwise:
            turn.say("after_jackpot", weight, prize=prize.otherwise)
    elif prize.text:
        turn.say("prize", weight, prize=prize.text)
    return prize.within is not None or bool(prize.text)


def say_winners(turn: Turn, wanted: Winners, weight: Weight = Weight.PROMPT) -> None:
    if wanted != "all":
        turn.say("for_winners", weight, count=wanted)
        return
    turn.say("for_everyone", weight)
    if not people.company_known(turn.state):
        turn.say("how_many_of_you", weight)


def say_places_left(turn: Turn, weight: Weight) -> None:
    round_ = turn.round
    if round_.winners_wanted != "all":
        turn.say("winners_to_go", weight, count=round_.winners_wanted - round_.winners_so_far)
    elif people.company_known(turn.state):
        names = people.without_a_win(turn.state, round_.places)
        count = len(names) - len(people.unknown_winners(turn.state, round_.places))
        key = "still_to_win" if MOST_NAMED >= count == len(names) else "winners_to_go"
        turn.say(key, weight, names=names, count=count)


def _calls_left_for_jackpot(round_: Round) -> int | None:
    within = round_.prize_of(round_.stage).within
    return None if within is None or round_.places else within - len(round_.called)


def before_call(turn: Turn) -> None:
    """The ball is on the record, and has not been spoken."""
    left, prize = _calls_left_for_jackpot(turn.round), turn.round.prize
    if left == 0:
        turn.say("jackpot_last_ball", Weight.CALL)
    elif left == -1:
        turn.say("jackpot_gone_for" if prize else "jackpot_gone", Weight.CALL, prize=prize)
