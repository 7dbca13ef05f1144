"""Mark the known cards, so that nobody has to."""

from collections.abc import Collection, Iterable

from voicecaller.game.cards.holders import cards_meant, holder
from voicecaller.game.claims import sharing, verdicts
from voicecaller.game.events import Weight
from voicecaller.game.machine.turn import Turn
from voicecaller.game.round import Round, Win
from voicecaller.game.state import Mode
from voicecaller.rules import race
from voicecaller.rules.cards import Card
from voicecaller.rules.claims import standing

MOST_CARDS_NAMED = 4
MOST_WINS_NAMED = 12
MOST_MISSING_NAMED = 5


def on_hosts_card(round_: Round, ball: int) -> bool:
    return any(ball in card.squares for card in round_.deck.hosts)


def after_call(turn: Turn, ball: int) -> None:
    round_ = turn.round
    if spot(turn):
        return
    now, before = set(round_.called), set(round_.called[:-1])
    for card in round_.deck.hosts:
        needed = _winning_balls(round_, card, now)
        if needed and needed != _winning_balls(round_, card, before):
            turn.say("one_to_go", Weight.CALL, balls=needed)
    if not turn.state.settings.hints:
        return
    news: dict[int, list[Card]] = {0: [], 1: []}
    for card in round_.deck.cards:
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


def _unclaimed(turn: Turn, cards: Iterable[Card]) -> list[Card]:
    round_ = turn.round
    called, counted = set(round_.called), {win.card for win in round_.wins}
    names = {win.name for win in round_.wins if win.name}
    read = [set(win.numbers) for win in round_.wins if win.numbers and not win.card]
    fewest = round_.pattern.fewest_balls
    return [
        card
        for card in cards
        if card.label not in counted
        and len(called.intersection(card.squares)) >= fewest
        and not _missing(round_, card, called)
        and holder(turn.state, card) not in names
        and not any(numbers <= set(card.squares) for numbers in read)
    ]


def spot(turn: Turn) -> bool:
    """Stop the draw for each watched card that has won. False if none has."""
    state, round_ = turn.state, turn.round
    watched = round_.deck.cards if state.settings.spot_winners else round_.deck.hosts
    if state.checking or not (winners := _unclaimed(turn, watched)):
        return False
    turn.push(Mode.SHARING)
    for card in winners:
        found, name = standing(card, round_.pattern, round_.called), holder(state, card)
        if name and any(win.name == name for win in round_.wins):
            continue
        verdicts.count(turn, Win(name=name, card=card.label, numbers=found.numbers))
        if len(winners) <= MOST_WINS_NAMED:
            shape = found.shape.name or round_.pattern.title
            turn.announce("good_hosts_card" if card.hosts else "good_card", card=card, shape=shape)
    if len(winners) > MOST_WINS_NAMED:
        state.names_asked = len(round_.wins)
        turn.announce("many_cards_win", count=len(round_.wins))
    sharing.after_check(turn)
    return True


def name_unclaimed(turn: Turn) -> None:
    """With hints on, no known card misses its win for want of a shout."""
    if turn.state.settings.hints:
        _say_cards(turn, "hint_won", _unclaimed(turn, turn.round.deck.cards))


def any_winner(turn: Turn) -> None:
    state = turn.state
    if not state.in_round:
        results = state.tonight[-1:]
        for result in results:
            turn.say("won_last", title=result.title, winners=result.wins)
        if not results:
            turn.say("nobody_won")
        return
    round_ = turn.round
    if round_.wins:
        turn.say("winners", title=round_.pattern.title, winners=round_.wins)
    waiting = _unclaimed(turn, round_.deck.cards)
    _say_cards(turn, "hint_won", waiting)
    if not (round_.wins or waiting):
        turn.say("no_known_card_won" if round_.deck else "nobody_claimed")


def who_is_close(turn: Turn) -> None:
    state = turn.state
    if not state.game.has_cards:
        progress(turn)
    elif not state.cards:
        turn.say("no_cards")
    elif not state.in_round:
        turn.say("not_started")
    else:
        round_, called = turn.round, set(turn.round.called)
        missing = [_missing(round_, card, called) for card in round_.deck.cards]
        fewest = min(missing)
        cards = [card for card, n in zip(round_.deck.cards, missing, strict=True) if n == fewest]
        if not fewest:
            _say_cards(turn, "hint_won", cards)
        elif len(cards) > MOST_CARDS_NAMED:
            turn.say("closest_many", count=len(cards), missing=fewest)
        else:
            turn.say("closest", cards=tuple(cards), missing=fewest)


def progress(turn: Turn) -> None:
    state, round_ = turn.state, turn.state.round
    played = round_ is not None and round_.game is state.game
    if not state.game.has_cards:
        if round_ and played:
            race_counts(turn)
        else:
            turn.say("not_started")
        return
    for card in cards_meant(turn, state.cards)[:MOST_CARDS_NAMED]:
        if not (round_ and played and round_.called):
            turn.say("nothing_called")
            return
        found = standing(card, round_.pattern, round_.called)
        count = len(found.missing)
        key = "card_far" if count > MOST_MISSING_NAMED else "card_needs" if count else "card_done"
        shape = found.shape.name or round_.pattern.title
        turn.say(key, card=card, shape=shape, balls=found.missing, count=count)


def race_counts(turn: Turn) -> None:
    player, computer = race.covered(turn.round.hands, turn.round.called)
    turn.say("race_counts", player=player, computer=computer)


def read_card(turn: Turn) -> None:
    state, round_ = turn.state, turn.state.round
    if not state.game.has_cards:
        if round_ and round_.hands:
            turn.say("race_card", numbers=round_.hands[0])
        else:
            turn.say("not_started")
        return
    deck = state.cards if state.in_round else state.deck
    for card in cards_meant(turn, deck)[:MOST_CARDS_NAMED]:
        turn.say("card", card=card)
        say_squares(turn, card, by_columns=card.layout.lettered)
        if state.in_round and (card.hosts or card.player):
            covered = tuple(sorted(set(card.numbers) & set(turn.round.called)))
            turn.say("covered" if covered else "none_covered", numbers=covered)


def say_squares(turn: Turn, card: Card, by_columns: bool) -> None:
    layout = card.layout
    for index in range(layout.columns if by_columns else layout.rows):
        squares = card.column(index) if by_columns else card.row(index)
        numbers = tuple(filter(None, squares)) if layout.numbers_per_row else squares
        name = layout.column_name(index)
        turn.say("card_column" if by_columns else "row", name=name, row=index + 1, numbers=numbers)
