"""Mark the known cards, so that nobody has to."""

from collections.abc import Collection

from voicecaller.game.events import Weight
from voicecaller.game.machine.turn import Turn
from voicecaller.game.people import holder
from voicecaller.game.round import Round
from voicecaller.game.wins import earned
from voicecaller.rules import race
from voicecaller.rules.cards import Card
from voicecaller.rules.claims import standing

MOST_CARDS_NAMED = 4


def on_hosts_card(round_: Round, ball: int) -> bool:
    return any(ball in card.squares for card in round_.cards.hosts)


def _contenders(turn: Turn, cards: tuple[Card, ...]) -> list[Card]:
    """Those that have no place yet."""
    round_ = turn.round
    if not round_.places:
        return list(cards)
    return [c for c in cards if not earned.has_a_place(round_, c, holder(turn.state, c))]


def after_call(turn: Turn) -> None:
    round_, ball = turn.round, turn.round.called[-1]
    now, before = set(round_.called), set(round_.called[:-1])
    for card in _contenders(turn, round_.cards.hosts):
        needed = _winning_balls(round_, card, now)
        if needed and needed != _winning_balls(round_, card, before):
            key = "one_to_go_on" if len(round_.cards.hosts) > 1 else "one_to_go"
            turn.say(key, Weight.CALL, balls=needed, card=card)
    if not turn.state.settings.hints:
        return
    news: dict[int, list[Card]] = {0: [], 1: []}
    for card in _contenders(turn, round_.cards.cards):
        if ball in card.squares and not card.hosts:
            missing = _missing(round_, card, now)
            if missing in news and missing < _missing(round_, card, before):
                news[missing].append(card)
    _say_cards(turn, "hint_won", news[0])
    _say_cards(turn, "hint_one", news[1])


def _missing(round_: Round, card: Card, called: Collection[int]) -> int:
    return len(standing(card, round_.pattern, called).missing)


def _winning_balls(round_: Round, card: Card, called: set[int]) -> tuple[int, ...]:
    """Each ball that would win if it came next."""
    covered = called | {0}
    gaps = ({card.squares[at] for at in shape.squares} - covered for shape in round_.pattern.shapes)
    return tuple(sorted({gap.pop() for gap in gaps if len(gap) == 1}))


def _say_cards(turn: Turn, key: str, cards: list[Card]) -> None:
    if len(cards) > MOST_CARDS_NAMED:
        turn.say(f"{key}_many", count=len(cards))
    elif cards:
        turn.say(key, cards=tuple(cards))


def name_unclaimed(turn: Turn) -> None:
    """With hints on, no known card misses its win for want of a shout."""
    if turn.state.settings.hints:
        _say_cards(turn, "hint_won", earned.uncounted(turn.state, turn.round.cards.cards))


def any_winner(turn: Turn) -> None:
    state = turn.state
    if not state.in_round:
        results = [result for result in state.tonight if result.wins][-1:]
        for result in results:
            turn.say("won_last", title=result.title, winners=result.wins)
        if not results:
            turn.say("nobody_won")
        return
    round_ = turn.round
    for result in (*round_.places, round_.open_result):
        if result.wins:
            key = "winners" if round_.winners_wanted == 1 else "winners_of_place"
            turn.say(key, title=result.title, winners=result.wins, number=result.rank)
    waiting = earned.uncounted(state, round_.cards.cards)
    _say_cards(turn, "hint_won", waiting)
    if not (round_.wins or round_.places or waiting):
        turn.say("no_known_card_won" if round_.cards else "nobody_claimed")


def who_is_close(turn: Turn) -> None:
    state = turn.state
    if not state.game.has_cards and state.round and state.round.hands:
        race_counts(turn)
    elif state.game.has_cards and not state.cards:
        turn.say("no_cards")
    elif not state.in_round:
        turn.say("not_started")
    elif not (contenders := _contenders(turn, turn.round.cards.cards)):
        turn.say("all_cards_won")
    else:
        called = set(turn.round.called)
        missing = [_missing(turn.round, card, called) for card in contenders]
        fewest = min(missing)
        cards = [card for card, n in zip(contenders, missing, strict=True) if n == fewest]
        if not fewest:
            _say_cards(turn, "hint_won", cards)
        elif len(cards) > MOST_CARDS_NAMED:
            turn.say("closest_many", count=len(cards), missing=fewest)
        else:
            turn.say("closest", cards=tuple(cards), missing=fewest)


def race_counts(turn: Turn) -> None:
    player, computer = race.covered(turn.round.hands, turn.round.called)
    turn.say("race_counts", player=player, computer=computer)
