"""Someone reads a shop card out once, and it becomes a known card."""

from voicecaller.game.cards import filling, watching
from voicecaller.game.dictation.editing import Dictation
from voicecaller.game.dictation.sheet import Sheet
from voicecaller.game.events import Enrolled
from voicecaller.game.machine.turn import Turn
from voicecaller.game.model import Balls
from voicecaller.game.state import Enrolment, Mode
from voicecaller.rules.cards import Card

MOST_DOUBTS_ASKED = 2  # The whole card is read back as well.
MOST_KEPT = 200


class CardReading(Dictation):
    @property
    def sheet(self) -> Sheet:
        return _enrolment(self.turn).sheet

    @property
    def in_question(self) -> int | None:
        return self.sheet.asked[0] if self.turn.state.mode is Mode.ASK_SQUARE else None

    def hear(self) -> None:
        hear_numbers(self.turn)

    def review(self) -> None:
        _review(self.turn)

    def await_numbers(self) -> None:
        self.turn.become(Mode.ENROLLING)

    def take_out(self, ball: int) -> None:
        """Each number has its place, so those after it go too, unless they can move up."""
        balls = self.sheet.balls
        super().take_out(ball)
        if not filling.directions(self.turn.state.game, self.sheet.balls):
            self.sheet.settle(balls[: balls.index(ball)], balls.index(ball))

    def put(self, wrong: int, right: int) -> None:
        before = self.sheet.balls
        super().put(wrong, right)
        if filling.directions(self.turn.state.game, self.sheet.balls):
            self.turn.say("changed_square", wrong=wrong, ball=right)
        else:
            self.sheet.settle(before, len(before))
            self.turn.say("cannot_replace", wrong=wrong, ball=right)


def _enrolment(turn: Turn) -> Enrolment:
    assert turn.state.enrolment
    return turn.state.enrolment


def begin(turn: Turn) -> None:
    state = turn.state
    if not state.game.has_cards:
        turn.say("race_has_no_cards")
    elif len(state.deck.kept) >= MOST_KEPT:
        turn.say("too_many_cards", count=MOST_KEPT)
    else:
        player = turn.command.player
        known = (name for name in state.players if player and name.casefold() == player.casefold())
        state.enrolment = Enrolment(player=next(known, player))
        held = state.cards.held_by(player) if player else state.cards.hosts
        if held:
            turn.say("has_card_already", card=held[0])
        turn.ask_on_top(Mode.ENROLLING)


def prompt(turn: Turn) -> None:
    layout, enrolment = turn.state.game, _enrolment(turn)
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


def hear_numbers(turn: Turn) -> None:
    layout, enrolment, command = turn.state.game, _enrolment(turn), turn.command
    sheet = enrolment.sheet
    if turn.state.mode is Mode.ASK_SQUARE and _could_be_the_square(turn):
        _answer_with_number(turn)
    elif not command.numbers:
        turn.prompt()  # Only "free".
    elif found := filling.fit(layout, sheet.balls, command):
        sheet.settle(found.balls, found.start)
        enrolment.doubts += found.doubts
        last = len(found.balls) == layout.numbers_per_card and not enrolment.read_back
        if not (last or found.doubts):
            turn.say("echo", balls=found.balls[found.start : found.stop])
        _review(turn)
    else:
        _say_misfit(turn, command.numbers)


def _could_be_the_square(turn: Turn) -> bool:
    """A number that cannot go where the doubtful one is comes from a reader who is reading on."""
    sheet, numbers = _enrolment(turn).sheet, turn.command.numbers
    if len(numbers) != 1:
        return False
    changed = tuple(numbers[0] if ball == sheet.asked[0] else ball for ball in sheet.balls)
    return bool(filling.directions(turn.state.game, changed))


def _say_misfit(turn: Turn, numbers: Balls) -> None:
    """Keep the whole rows or columns that a long breath began with."""
    layout, sheet = turn.state.game, _enrolment(turn).sheet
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


def _review(turn: Turn) -> None:
    enrolment = _enrolment(turn)
    sheet = enrolment.sheet
    doubts = [ball for ball in enrolment.doubts if ball in sheet.balls]
    enrolment.doubts = tuple(doubts[1:])
    if doubts and enrolment.questions < MOST_DOUBTS_ASKED:
        enrolment.questions += 1
        sheet.asked = (doubts[0],)
        turn.ask(Mode.ASK_SQUARE)
    elif len(sheet.balls) < turn.state.game.numbers_per_card:
        turn.ask(Mode.ENROLLING)
    elif enrolment.read_back:
        turn.become(Mode.ASK_ENROL)
        turn.say("ask_enrol_again")
    else:
        enrolment.read_back = True
        turn.ask(Mode.ASK_ENROL)


def prompt_square(turn: Turn) -> None:
    turn.say("ask_number", ball=_enrolment(turn).sheet.asked[0])


def square_confirmed(turn: Turn) -> None:
    (_answer_with_number if turn.command.numbers else _review)(turn)


def square_denied(turn: Turn) -> None:
    if turn.command.numbers:
        _answer_with_number(turn)
    else:
        turn.say("say_again", ball=_enrolment(turn).sheet.asked[0])


def _answer_with_number(turn: Turn) -> None:
    asked, ball = _enrolment(turn).sheet.asked[0], turn.command.numbers[0]
    if ball != asked:
        CardReading(turn).put(asked, ball)
    _review(turn)


def correction(turn: Turn) -> None:
    command, sheet = turn.command, _enrolment(turn).sheet
    if not command.numbers and command.wrong is None and turn.state.mode is not Mode.ENROLLING:
        (square_denied if turn.state.mode is Mode.ASK_SQUARE else card_denied)(turn)
    elif command.numbers and command.wrong is None and (not sheet.balls or _read_again(turn)):
        hear_numbers(turn)
    else:
        CardReading(turn).correct()


def _read_again(turn: Turn) -> bool:
    """ "No, it's 7, 18, 40, 60, 64" is a row again, not a change to the last number."""
    numbers = turn.command.numbers
    return len(numbers) > 1 and any(ball in _enrolment(turn).sheet.balls for ball in numbers)


def remove(turn: Turn) -> None:
    CardReading(turn).remove()


def card_denied(turn: Turn) -> None:
    if turn.command.numbers:
        correction(turn)
    else:
        turn.say("how_to_mend_card")


def start_again(turn: Turn) -> None:
    turn.state.enrolment = Enrolment(player=_enrolment(turn).player)
    turn.say("starting_again")
    turn.ask(Mode.ENROLLING)


def _card(turn: Turn) -> Card:
    layout, enrolment = turn.state.game, _enrolment(turn)
    squares = filling.squares_of(layout, enrolment.sheet.balls)
    return Card("", squares, layout.name, enrolment.player, hosts=enrolment.player is None)


def prompt_card(turn: Turn) -> None:
    """It is read back the way it was read out, so that a finger can follow."""
    by_columns = filling.directions(turn.state.game, _enrolment(turn).sheet.balls)[0]
    turn.say("reading_card_back")
    watching.say_squares(turn, _card(turn), by_columns)
    turn.say("ask_enrol")


def enrol(turn: Turn) -> None:
    state, card = turn.state, _card(turn)
    twin = next((each for each in state.deck.cards if each.squares == card.squares), None)
    if twin and twin not in state.deck.kept:
        turn.announce("card_known_already", card=twin)
    else:
        # A shop card that was kept from another evening goes to whoever has it now.
        deck = state.deck.changing(twin, None) if twin else state.deck
        state.deck = deck.keeping([card])
        card = state.deck.kept[-1]
        turn.emit(Enrolled(card.label, card.rows, card.player))
        key = "enrolled_for_host" if card.hosts else "enrolled"
        turn.announce(key, name=card.player, label=card.label)
        if card.hosts and state.settings.card_sound:
            turn.say("card_sound", hosts=True)
    _leave(turn)


def give_up(turn: Turn) -> None:
    turn.say("not_enrolled")
    _leave(turn)


def _leave(turn: Turn) -> None:
    turn.state.enrolment = None
    turn.pop()
    turn.say("say_start")
