"""What the board shows, from real games and with no browser."""

import json
import random
from itertools import chain

import pytest

from testkit.table import Game
from voicecaller.board import buttons
from voicecaller.board.captions import Captions
from voicecaller.board.view import View
from voicecaller.game.events import Call, Said
from voicecaller.game.inputs import Faults, Typed

CARDS = "--cards tests/samples/cards-75-v1.csv"  # Card 1's top row is 1 29 43 48 75.
TICKETS = "--cards tests/samples/cards-90-v1.csv"  # Ticket 1's is 1 32 40 52 82.
FIVE_CALLS = "start / next / next / next / next"


class Watched(Game):
    def __init__(self, options):
        self.view = None
        super().__init__(f"--pace manual --seed 1 {options}")
        self.view = View(self.state, self.loop.table)

    def update(self, t, state, events):
        super().update(t, state, events)
        if self.view:
            self.view.follow(t, state, events)

    @property
    def shown(self):
        return json.loads(json.dumps(self.view.snapshot()))


def marked(rows, mark):
    return [square["text"] for row in rows for square in row["squares"] if mark in square["marks"]]


def test_the_ball_the_five_before_it_and_the_board():
    shown = Watched("--draws 9,22,75,31,46,2,60").play(f"{FIVE_CALLS} / next / next").shown
    assert shown["ball"] == {"letter": "G", "number": 60}
    assert [ball["number"] for ball in shown["recent"]] == [2, 46, 31, 75, 22]
    assert shown["count"] == "7 of 75 called"
    assert marked(shown["board"], "called") == ["2", "9", "22", "31", "46", "60", "75"]
    assert marked(shown["board"], "latest") == ["60"]
    assert shown["board"][0]["words"] == "Under B: 2, 9"


@pytest.mark.parametrize(("game", "top"), [("75", 75), ("90", 90), ("race", 99)])
def test_the_board_has_every_ball_and_tells_nothing_of_the_draw_to_come(game, top):
    played = Watched(f"--game {game}").play(FIVE_CALLS)
    before = played.shown
    squares = [square["text"] for row in before["board"] for square in row["squares"]]
    assert squares == [str(ball) for ball in range(1, top + 1)]
    other = played.state.draft()
    other.round.order = other.round.called + other.round.order[:4:-1]
    assert other.round.order != played.state.round.order
    played.view.follow(0, other, [])
    assert played.shown == before


def test_the_status_follows_the_game():
    game = Watched("--draws 1,16,31,46,61")
    for script, status in [
        ("help", "Waiting to start"),
        (FIVE_CALLS, "Listening"),
        ("pause", "Paused"),
        ("take a break", "Paused: a break"),
        ("resume game / bingo", "Checking a claim"),
        ("1 16 31 46 61", "We have a winner"),
        ("no / no", "Waiting to start"),
    ]:
        assert game.play(script).shown["status"]["text"] == status


def test_it_does_not_claim_to_listen_during_a_sound_fault():
    game = Watched("").play("start").hear(Faults(("No microphone.",)))
    assert game.shown["status"]["text"] == "Paused: a sound fault"
    shown = game.play("resume").shown
    assert (shown["status"]["text"], shown["faults"]) == ("Playing", ["No microphone."])


def test_a_caption_stays_beside_the_next_if_there_was_no_time_to_read_it():
    captions = Captions()
    for t, event, shown in [
        (0, Said("One."), ["One."]),
        (0.5, Said("Two."), ["One.", "Two."]),
        (9, Said("Three."), ["Three."]),
        (9, Call(4, 1), ["Three."]),
        (9, Said("B 4."), ["B 4."]),
        (9, Said("Long. " * 50), ["Long. " * 50]),
    ]:
        captions.follow(t, event)
        assert list(captions.said.values()) == shown


def test_a_line_is_pictured_as_a_row_a_column_and_a_diagonal():
    pictures = Watched("").shown["pattern"]["pictures"]
    lit = [[at for at, on in enumerate(chain(*picture)) if on] for picture in pictures]
    assert lit == [[0, 1, 2, 3, 4], [1, 6, 11, 16, 21], [4, 8, 12, 16, 20]]


def test_a_refusal_names_the_uncalled_number_until_the_next_ball():
    game = Watched("--draws 1,16,31,46,61").play(f"{FIVE_CALLS} / bingo / 1 16")
    assert marked(game.shown["check"]["grid"], "claimed") == ["1", "16"]
    check = game.play("31 46 62 / yes").shown["check"]
    assert (check["outcome"], check["detail"]) == ("refused", "Not called: O 62")
    assert marked(check["grid"], "missing") == ["62"]
    assert game.play("next").shown["check"] is None


def test_a_known_card_shows_its_line_apart_from_its_other_called_numbers():
    game = Watched(f"{CARDS} --draws 1,29,43,48,7,75").play(f"{FIVE_CALLS} / bingo / card 1 / yes")
    assert game.shown["check"]["title"] == "Card 1: not a win yet"
    assert marked(game.shown["check"]["grid"], "missing") == ["75"]
    check = game.play("next / bingo / card 1").shown["check"]
    assert (check["title"], check["detail"]) == ("Winner: card 1", "With row 1")
    assert marked(check["grid"], "claimed") == ["1", "29", "43", "48", "75"]
    assert marked(check["grid"], "called") == ["1", "29", "43", "48", "75", "7", "FREE"]
    assert check["grid"][1]["words"].startswith("Row 2: 7 called, 18 not called")


def test_a_win_that_is_taken_back_leaves_the_board():
    game = Watched("--draws 1,16,31,46,61").play(f"{FIVE_CALLS} / bingo / 1 16 31 46 61")
    assert game.shown["winners"] == [{"title": "One line", "names": "winner 1"}]
    shown = game.play("correction / yes").shown
    assert (shown["winners"], shown["check"]["outcome"]) == ([], "open")


def test_a_stage_keeps_its_winner_and_its_ticket_is_shown_by_its_own_pattern():
    game = Watched(f"{TICKETS} --draws 1,32,40,52,82")
    shown = game.play(f"{FIVE_CALLS} / bingo / card 1 / no / no").shown
    assert shown["pattern"]["title"] == "Two lines"
    assert shown["check"]["detail"] == "With the top row"
    shown = game.play("next").shown
    assert (shown["check"], shown["winners"]) == (None, [{"title": "One line", "names": "card 1"}])


def test_a_finished_round_stays_up_until_another_game_is_chosen():
    game = Watched("--draws 1,16,31,46,61").play(f"{FIVE_CALLS} / bingo / 1 16 31 46 61 / no / no")
    assert (game.shown["count"], game.shown["check"]["outcome"]) == ("5 of 75 called", "won")
    shown = game.play("play ninety ball").shown
    assert (shown["count"], shown["ball"], shown["check"]) == ("0 of 90 called", None, None)


def test_a_corrected_cage_entry_is_uncovered():
    shown = Watched("--cage").play("start / B 4 / I 22 / correction I 23").shown
    assert marked(shown["board"], "called") == ["4", "23"]


@pytest.mark.parametrize(
    "options", ["--pace 3", "--game 90", "--game race", f"{CARDS} --players Ann,Bob", "--cage"]
)
def test_in_any_game_the_view_can_be_built_and_each_button_offered_is_understood(options):
    chance, game = random.Random(options), Watched(options)
    others = ["bingo", "next", "next", "pause", "take a break", "card 1", "Ann", "correction"]
    offered = set()
    for _ in range(300):
        lines = [button["line"] for button in game.shown["buttons"]]
        offered.update(lines)
        meanings = (game.loop.understanding.understand(x, game.expectation, True) for x in lines)
        assert all(hasattr(meaning, "intent") for meaning in meanings), game.state.mode
        lines = [line for line in lines if line != "new round" or chance.random() < 0.1]
        ball = f"ball {chance.randint(1, 75)}"
        game.hear(Typed(chance.choice([*lines, *lines, *others, ball, ball]))).finish_speaking()
    assert {"start", "resume game"} <= offered <= buttons.LINES
