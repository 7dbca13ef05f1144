"""Answer questions about a known card. Each answer is as short as its question."""

from voicecaller.game.cards import watching
from voicecaller.game.cards.holders import cards_meant
from voicecaller.game.machine.turn import Turn
from voicecaller.game.round import Round
from voicecaller.phrases.commands import Intent
from voicecaller.rules.cards import Card
from voicecaller.rules.claims import standing

MOST_CARDS = 6
MOST_MISSING_NAMED = 5


def _played(turn: Turn) -> Round | None:
    """The round that the cards are marked for. If no ball is out, the table is told."""
    round_ = turn.state.round
    if round_ and round_.called and round_.game is turn.state.game:
        return round_
    turn.say("nothing_called" if turn.state.game.has_cards else "not_started")
    return None


def has_number(turn: Turn) -> None:
    """With no number, it is about the last call."""
    state, balls = turn.state, turn.command.numbers
    if not state.game.has_cards:
        if round_ := _played(turn):
            for ball in balls or round_.called[-1:]:
                turn.say("in_hand" if ball in round_.hands[0] else "not_in_hand", ball=ball)
        return
    if not (cards := cards_meant(turn, state.cards)):
        return
    if not balls and (round_ := _played(turn)):
        balls = round_.called[-1:]
    for ball in dict.fromkeys(balls):
        if having := tuple(card for card in cards if ball in card.numbers):
            turn.say("on_card", ball=ball, cards=having[:MOST_CARDS])
        elif len(cards) == 1:
            turn.say("not_on_card", ball=ball, card=cards[0])
        else:
            turn.say("on_no_card", ball=ball, count=len(cards))


def progress(turn: Turn) -> None:
    """Many missing numbers are only counted, unless it is they that were asked for."""
    state = turn.state
    if not state.game.has_cards:
        if _played(turn):
            watching.race_counts(turn)
        return
    if not ((cards := cards_meant(turn, state.cards)) and (round_ := _played(turn))):
        return
    for card in cards[:MOST_CARDS]:
        found = standing(card, round_.pattern, round_.called)
        count = len(found.missing)
        far = count > MOST_MISSING_NAMED and turn.command.intent is not Intent.CARD_NEEDS
        key = "card_far" if far else "card_needs" if count else "card_done"
        shape = found.shape.name or round_.pattern.title
        turn.say(key, card=card, shape=shape, balls=found.missing, count=count)


def closer(turn: Turn) -> None:
    cards = turn.state.cards
    if not turn.command.player and len(cards.hosts) < 2 and len(cards.cards) > len(cards.hosts):
        watching.who_is_close(turn)
    elif not turn.state.game.has_cards:
        progress(turn)
    elif (held := cards_meant(turn, cards)) and (round_ := _played(turn)):
        missing = {
            each: len(standing(each, round_.pattern, round_.called).missing) for each in held
        }
        best = tuple(each for each in held if missing[each] == min(missing.values()))
        key = "only_card" if len(held) == 1 else "cards_level" if best == held else "closer_card"
        turn.say(key, cards=best[:MOST_CARDS], missing=missing[best[0]])


def read_card(turn: Turn) -> None:
    state, round_, command = turn.state, turn.state.round, turn.command
    if not state.game.has_cards:
        if round_ and round_.hands:
            turn.say("race_card", numbers=round_.hands[0])
        else:
            turn.say("not_started")
        return
    cards = cards_meant(turn, state.cards if state.in_round else state.deck)[:MOST_CARDS]
    for card in cards:
        if command.row or command.column:
            if len(cards) > 1:
                turn.say("card", card=card)
            _say_line(turn, card, not command.row, (command.row or command.column or 1) - 1)
            continue
        turn.say("card", card=card)
        say_squares(turn, card, by_columns=card.layout.lettered)
        if state.in_round and (card.hosts or card.player):
            covered = tuple(sorted(set(card.numbers) & set(turn.round.called)))
            turn.say("covered" if covered else "none_covered", numbers=covered)


def say_squares(turn: Turn, card: Card, by_columns: bool) -> None:
    for index in range(card.layout.columns if by_columns else card.layout.rows):
        _say_line(turn, card, by_columns, index)


def _say_line(turn: Turn, card: Card, is_column: bool, index: int) -> None:
    layout = card.layout
    if not 0 <= index < (count := layout.columns if is_column else layout.rows):
        turn.say("no_such_column" if is_column else "no_such_row", count=count)
        return
    squares = card.column(index) if is_column else card.row(index)
    numbers = tuple(filter(None, squares)) if layout.numbers_per_row else squares
    if is_column:
        turn.say("card_column", name=layout.column_name(index), numbers=numbers)
    else:
        turn.say("row", row=index + 1, numbers=numbers)
