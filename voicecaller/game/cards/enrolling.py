"""A shop card is read out, or checked from a picture, and becomes a known card."""

from dataclasses import replace

from voicecaller.game.cards import asking, filling, keeping, pictures
from voicecaller.game.dictation.editing import Dictation
from voicecaller.game.dictation.sheet import Sheet
from voicecaller.game.events import Enrolled
from voicecaller.game.machine.outcomes import Next, Outcome
from voicecaller.game.machine.turn import Turn
from voicecaller.game.model import Balls
from voicecaller.game.state import Enrolment, Mode
from voicecaller.game.table import roll
from voicecaller.rules.cards import Card
from voicecaller.rules.layouts import Layout

MOST_DOUBTS_ASKED = 2  # The whole card is read back as well.
MOST_KEPT = 200


class CardReading(Dictation):
    @property
    def sheet(self) -> Sheet:
        return _enrolment(self.turn).sheet

    @property
    def in_question(self) -> int | None:
        return self.sheet.asked[0] if self.turn.state.mode is Mode.ASK_SQUARE else None

    def hear(self) -> Next:
        return hear_numbers(self.turn)

    def review(self) -> Next:
        return review(self.turn)

    def await_numbers(self) -> None:
        self.turn.become(Mode.ENROLLING)

    def take_out(self, ball: int) -> None:
        """Each number has its place, so those after it go too, unless they can move up."""
        balls = self.sheet.balls
        super().take_out(ball)
        if not filling.directions(_layout(self.turn), self.sheet.balls):
            self.sheet.settle(balls[: balls.index(ball)], balls.index(ball))

    def put(self, wrong: int, right: int) -> None:
        before = self.sheet.balls
        super().put(wrong, right)
        if filling.directions(_layout(self.turn), self.sheet.balls):
            self.turn.say("changed_square", wrong=wrong, ball=right)
        else:
            self.sheet.settle(before, len(before))
            self.turn.say("cannot_replace", wrong=wrong, ball=right)


def _enrolment(turn: Turn) -> Enrolment:
    assert turn.state.enrolment
    return turn.state.enrolment


def _layout(turn: Turn) -> Layout:
    return _enrolment(turn).game


def _open(turn: Turn, mode: Mode) -> Enrolment | None:
    """A card from a picture that is waiting comes first."""
    state = turn.state
    if state.in_round and pictures.take_up(turn):
        return None
    if not state.game.has_cards:
        turn.say("race_has_no_cards")
    elif state.game.themed:
        turn.say("themed_cards_are_printed")
    elif len(state.deck.kept) >= MOST_KEPT:
        turn.say("too_many_cards", count=MOST_KEPT)
    else:
        turn.interrupt()
        turn.push(mode)
        state.enrolment, state.spelling = Enrolment(game_name=state.game.name), ""
    return state.enrolment


def begin(turn: Turn) -> Next:
    if not (enrolment := _open(turn, Mode.ENROLLING)):
        return None
    enrolment.player = turn.command.player and roll.as_known(turn, turn.command.player)
    enrolment.hosts = enrolment.player in (None, turn.state.settings.host)
    return Outcome.HOLDER_GIVEN


def ask_whose(turn: Turn) -> Next:
    return Outcome.READY if _open(turn, Mode.ASK_HOLDER) else None


def holder_given(turn: Turn) -> Next:
    state, enrolment, nth = turn.state, _enrolment(turn), turn.command.nth
    if enrolment.hosts:
        enrolment.player = state.settings.host or None
    cards = state.deck.in_play(enrolment.game_name)
    held = cards.hosts if enrolment.hosts else cards.held_by(enrolment.player or "")
    if nth and nth != len(held) + 1:
        turn.say("will_be_nth", number=len(held) + 1)
    elif held and not nth:
        turn.say("has_card_already", cards=held)
    return review(turn)


def prompt(turn: Turn) -> None:
    layout, enrolment = _layout(turn), _enrolment(turn)
    balls = enrolment.sheet.balls
    if not balls:
        key = "enrol_by_rows" if layout.numbers_per_row else "enrol_either_way"
        turn.say(key, card=_card(turn))
        return
    by_columns = filling.directions(layout, balls)[0]
    starts = filling.line_starts(layout, by_columns)
    if len(balls) not in starts:
        missing = next(start for start in starts if start > len(balls)) - len(balls)
        turn.say("enrol_on", ball=balls[-1], missing=missing)
    elif by_columns:
        turn.say("enrol_column", name=layout.column_name(starts.index(len(balls))))
    else:
        turn.say("enrol_row", row=starts.index(len(balls)) + 1)


def hear_numbers(turn: Turn) -> Next:
    layout, enrolment, command = _layout(turn), _enrolment(turn), turn.command
    sheet = enrolment.sheet
    if turn.state.mode is Mode.ASK_SQUARE and _could_be_the_square(turn):
        return _answer_with_number(turn)
    if not command.numbers:
        return Outcome.READY  # Only "free".
    if not (found := filling.fit(layout, sheet.balls, command)):
        _say_misfit(turn, command.numbers)
        return None
    sheet.settle(found.balls, found.start)
    enrolment.doubts += found.doubts
    last = len(found.balls) == layout.numbers_per_card and not enrolment.read_back
    if not (last or found.doubts):
        turn.say("echo", balls=found.balls[found.start : found.stop])
    return review(turn)


def _could_be_the_square(turn: Turn) -> bool:
    """A number that cannot go where the doubtful one is comes from a reader who is reading on."""
    sheet, numbers = _enrolment(turn).sheet, turn.command.numbers
    if len(numbers) != 1:
        return False
    changed = tuple(numbers[0] if ball == sheet.asked[0] else ball for ball in sheet.balls)
    return bool(filling.directions(_layout(turn), changed))


def _say_misfit(turn: Turn, numbers: Balls) -> None:
    """Keep the whole rows or columns that a long breath began with."""
    layout, sheet = _layout(turn), _enrolment(turn).sheet
    before = sheet.balls
    good = before
    for size in range(1, len(numbers)):
        balls = before + numbers[:size]
        if any(
            len(balls) in filling.line_starts(layout, way)
            for way in filling.directions(layout, balls)
        ):
            good = balls
    rest = numbers[len(good) - len(before) :]
    if len(good) < layout.numbers_per_card:
        sheet.settle(good, len(before))
    twice = [ball for ball in rest if ball in sheet.balls]
    turn.say("square_twice" if twice else "does_not_fit", balls=(twice or rest)[:6])
    if len(sheet.balls) == layout.numbers_per_card:
        turn.become(Mode.ASK_ENROL)
        turn.say("how_to_mend_card")
    else:
        turn.ask(Mode.ENROLLING)


def review(turn: Turn) -> Next:
    enrolment = _enrolment(turn)
    sheet = enrolment.sheet
    doubts = [ball for ball in enrolment.doubts if ball in sheet.balls]
    enrolment.doubts = tuple(doubts[1:])
    if doubts and (enrolment.pictured or enrolment.questions < MOST_DOUBTS_ASKED):
        enrolment.questions += 1
        sheet.asked = (doubts[0],)
        return Mode.ASK_SQUARE
    if len(sheet.balls) < enrolment.game.numbers_per_card:
        return Mode.ENROLLING
    if not enrolment.read_back:
        enrolment.read_back = True
        return Mode.ASK_ENROL
    turn.become(Mode.ASK_ENROL)
    turn.say("ask_enrol_again")
    return None


def prompt_square(turn: Turn) -> None:
    enrolment = _enrolment(turn)
    ball, layout = enrolment.sheet.asked[0], enrolment.game
    if enrolment.pictured:
        row, column = divmod(_card(turn).squares.index(ball), layout.columns)
        turn.say("ask_square", row=row + 1, name=layout.column_name(column), ball=ball)
    else:
        turn.say("ask_number", ball=ball)


def square_confirmed(turn: Turn) -> Next:
    return (_answer_with_number if turn.command.numbers else review)(turn)


def square_denied(turn: Turn) -> Next:
    if turn.command.numbers:
        return _answer_with_number(turn)
    turn.say("say_again", ball=_enrolment(turn).sheet.asked[0])
    return None


def _answer_with_number(turn: Turn) -> Next:
    sheet, ball = _enrolment(turn).sheet, turn.command.numbers[0]
    if ball != sheet.asked[0]:
        CardReading(turn).put(sheet.asked[0], ball)
    return review(turn)


def correction(turn: Turn) -> Next:
    command, sheet = turn.command, _enrolment(turn).sheet
    if not command.numbers and command.wrong is None and turn.state.mode is not Mode.ENROLLING:
        return (square_denied if turn.state.mode is Mode.ASK_SQUARE else card_denied)(turn)
    if command.numbers and command.wrong is None and (not sheet.balls or _read_again(turn)):
        return hear_numbers(turn)
    return CardReading(turn).correct()


def _read_again(turn: Turn) -> bool:
    """ "No, it's 7, 18, 40, 60, 64" is a row again, not a change to the last number."""
    numbers = turn.command.numbers
    return len(numbers) > 1 and any(ball in _enrolment(turn).sheet.balls for ball in numbers)


def remove(turn: Turn) -> Next:
    return CardReading(turn).remove()


def card_denied(turn: Turn) -> Next:
    if turn.command.numbers:
        return correction(turn)
    turn.say("how_to_mend_card")
    return None


def start_again(turn: Turn) -> Next:
    afresh = {"sheet": Sheet(), "doubts": (), "questions": 0, "read_back": False}
    turn.state.enrolment = _enrolment(turn).model_copy(update=afresh)
    turn.say("starting_again")
    return Mode.ENROLLING


def _card(turn: Turn) -> Card:
    enrolment = _enrolment(turn)
    squares = filling.squares_of(enrolment.game, enrolment.sheet.balls)
    return Card("", squares, enrolment.game_name, enrolment.player, enrolment.hosts)


def prompt_card(turn: Turn) -> None:
    """It is read back the way it was read out, so that a finger can follow."""
    by_columns = filling.directions(_layout(turn), _enrolment(turn).sheet.balls)[0]
    turn.say("reading_card_back")
    asking.say_squares(turn, _card(turn), by_columns)
    turn.say("ask_enrol")


def enrol(turn: Turn) -> Next:
    state, card = turn.state, _card(turn)
    twin = next((each for each in state.deck.cards if each.squares == card.squares), None)
    if twin and twin not in state.deck.kept:
        turn.announce("card_known_already", card=twin)
        return _leave(turn)
    if len(state.deck.kept) >= MOST_KEPT:
        turn.say("too_many_cards", count=MOST_KEPT)
        return _leave(turn)
    if _enrolment(turn).pictured:
        card = replace(card, label=state.offered[0].card.label)
    # A shop card that was kept from another evening goes to whoever has it now.
    state.deck = (state.deck.changing(twin, None) if twin else state.deck).keeping([card])
    card = state.deck.kept[-1]
    state.away = tuple(name for name in state.away if name != card.player)
    keeping.deal_in(turn, card)
    roll.note_attendance(turn)
    turn.emit(Enrolled(card.label, card.rows, card.player))
    _say_enrolled(turn, card)
    return _leave(turn)


def _say_enrolled(turn: Turn, card: Card) -> None:
    state = turn.state
    if card.hosts:
        nth = state.deck.in_play(card.game).ordinals.get(card.label)
        key = "enrolled_as_nth" if nth else "enrolled_for_host"
        turn.announce(key, label=card.label, number=nth)
        if state.settings.card_sound and not nth:
            turn.say("card_sound", hosts=True)
    else:
        key = "enrolled" if card.player else "enrolled_for_nobody"
        turn.announce(key, name=card.player, label=card.label)
    if card.layout is not state.game:
        turn.say("card_of_other_game", game=card.layout.title)


def give_up(turn: Turn) -> Next:
    turn.say("not_enrolled")
    return _leave(turn)


def _leave(turn: Turn) -> Next:
    state, pictured = turn.state, _enrolment(turn).pictured
    state.offered = state.offered[pictured:]
    turn.pop_unreported()
    if not state.in_round:
        if not state.offered:
            turn.say("say_start")
        return None
    if turn.round.claimants:
        turn.push(Mode.READING)
        return Outcome.CLAIMANT_WAITING
    return Outcome.NEXT_PICTURE if pictured else Outcome.GOING_ON


def next_picture(turn: Turn) -> Next:
    return None if pictures.take_up(turn) else Outcome.GOING_ON
