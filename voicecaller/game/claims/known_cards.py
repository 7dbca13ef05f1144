"""Check a claim against a card that the caller knows."""

from voicecaller.game.cards.holders import cards_meant, nearest, say_why_not
from voicecaller.game.claims import naming, verdicts
from voicecaller.game.machine.outcomes import Next, Outcome
from voicecaller.game.machine.turn import Turn
from voicecaller.game.people import holder
from voicecaller.game.round import Win
from voicecaller.game.state import Mode
from voicecaller.game.wins import earned
from voicecaller.rules.cards import Card
from voicecaller.rules.claims import standing

MOST_MISSING_NAMED = 10


def name_claimant(turn: Turn) -> Next:
    if not (name := naming.player_said(turn)):
        return None
    naming.queue_the_others(turn)
    turn.claim.name = name
    if not turn.claim.sheet.balls and turn.round.deck.held_by(name):
        return Outcome.HOLDER_NAMED
    turn.say("thanks", name=name)
    return Outcome.READY


def check_holder(turn: Turn) -> Next:
    name = turn.claim.name or ""
    if name in turn.state.away:
        turn.say("cards_of_absent", name=name)
        return Mode.READING
    return _check_best(turn, turn.round.cards.held_by(name))


def name_card(turn: Turn) -> Next:
    command, deck = turn.command, turn.round.cards
    turn.claim.card = None
    if not (label := command.card or "".join(map(str, command.numbers[:1]))):
        return _check_best(turn, cards_meant(turn, deck))
    if card := deck.card(label):
        return _check_best(turn, (card,))
    say_why_not(turn, label)
    return Mode.READING


def _check_best(turn: Turn, cards: tuple[Card, ...]) -> Next:
    """Of someone's cards, the nearest that can still win."""
    if not cards:
        return Mode.READING
    round_ = turn.round
    fresh = [c for c in cards if not earned.has_a_place(round_, c, holder(turn.state, c))]
    card = nearest(round_, fresh or cards)
    turn.claim.card = card.label
    if turn.command.doubtful or standing(card, round_.pattern, round_.called).missing:
        return Mode.ASK_CARD
    return card_confirmed(turn)


def _card(turn: Turn) -> Card:
    card = turn.round.deck.card(turn.claim.card)
    assert card
    return card


def prompt(turn: Turn) -> None:
    card = _card(turn)
    turn.say("ask_held_card" if card.player or card.hosts else "ask_card", card=card)


def card_confirmed(turn: Turn) -> Next:
    round_, card = turn.round, _card(turn)
    if not round_.cards.card(card.label):  # Its holder left during the check.
        say_why_not(turn, card.label)
        return Outcome.SETTLED
    found = standing(card, round_.pattern, round_.called)
    shape = found.shape.name or round_.pattern.title
    turn.claim.name = holder(turn.state, card, turn.claim.name)
    if found.missing:
        key = "refused_card" if len(found.missing) <= MOST_MISSING_NAMED else "refused_card_far"
        count = len(found.missing)
        return verdicts.refuse(
            turn, key, found.missing, found.numbers, card=card, shape=shape, count=count
        )
    win = Win(name=turn.claim.name, card=card.label, numbers=found.numbers)
    return verdicts.accept(turn, win, "good_card", card=card, shape=shape)


def other_card(turn: Turn) -> Next:
    """The card's number was misheard. A lone number now is the right one."""
    turn.claim.card = None
    if turn.command.numbers:
        return Outcome.CARD_NAMED if len(turn.command.numbers) == 1 else Outcome.NUMBERS_READ
    turn.say("misheard")
    return Mode.READING


def another_card(turn: Turn) -> Next:
    """The win looked like one already counted, and the table says that it is another card's."""
    claim = turn.claim
    claim.another_card = True
    if claim.card:
        return card_confirmed(turn)
    if turn.round.part.complete(claim.sheet.balls, claim.sheet.free):
        return Outcome.READING_CHANGED
    return verdicts.accept_unread(turn)
