"""What the board shows, from real games and with no browser."""

import json
import random
from itertools import chain
from pathlib import Path

import pytest

from testkit.table import Game
from voicecaller.board import buttons
from voicecaller.board.captions import Captions
from voicecaller.board.view import View
from voicecaller.game.events import Call, Said
from voicecaller.game.inputs import CardOffered, Faults, Typed
from voicecaller.game.machine.modes import MACHINE
from voicecaller.game.state import Mode
from voicecaller.phrases.commands import Command, Intent
from voicecaller.rules.cards import Card
from voicecaller.rules.layouts import LAYOUTS

CARDS = "--cards tests/samples/cards-75-v1.csv"  # Card 1's top row is 1 29 43 48 75.
TICKETS = "--cards tests/samples/cards-90-v1.csv"  # Ticket 1's is 1 32 40 52 82.
FIVE_CALLS = "start / next / next / next / next"
CARD_1 = "1 29 43 48 75 / 7 18 40 60 64 / 3 20 57 69 / 5 28 33 50 74 / 2 19 39 51 72"
RULED_A_WIN = "bingo / host ruling / yes / yes"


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

    @property
    def labels(self):
        return [button["label"] for button in self.shown["buttons"]]

    def listed(self, title):
        (items,) = [each["items"] for each in self.shown["lists"] if each["title"] == title]
        return [" ".join(item.values()).strip() for item in items]

    def press(self, label, page=None):
        """As a page would, which may be showing an earlier view."""
        page = page or self.shown
        (line,) = [button["line"] for button in page["buttons"] if button["label"] == label]
        message = json.dumps({"line": line, "question": page["question"]})
        return self.hear(buttons.press(message, self.state)).finish_speaking()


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


@pytest.mark.parametrize("game", LAYOUTS)
def test_the_board_has_every_ball_and_tells_nothing_of_the_draw_to_come(game):
    played = Watched(f"--game {game}").play(FIVE_CALLS)
    before = played.shown
    squares = [square["text"] for row in before["board"] for square in row["squares"]]
    assert squares == [str(ball) for ball in LAYOUTS[game].balls]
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
    game.hear(Faults(())).view.can_hear = False
    assert game.shown["status"] == {"kind": "playing", "text": "Playing: cannot hear"}


def test_a_caption_stays_beside_the_next_if_there_was_no_time_to_read_it():
    captions = Captions()
    for t, event, shown in [
        (0, Said("One."), ["One."]),
        (0.5, Said("Two."), ["One.", "Two."]),
        (9, Said("Three."), ["Three."]),
        (9, Call(4, 1), ["Three."]),
        (9, Said("B 4."), ["B 4."]),
        (9, Said("Long. " * 50), ["B 4.", "Long. " * 50]),  # No speaker: it all comes at once.
        (20, Said("News."), ["B 4.", "Long. " * 50, "News."]),
        (40, Said("Later."), ["Later."]),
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


def test_eighty_balls_rows_and_cards_carry_their_colours():
    shown = Watched("--game 80 --cards 5:1 --draws 21").play(f"{FIVE_CALLS} / bingo / card 1").shown
    colours = list(LAYOUTS["80"].column_colours)
    assert [row["colour"] for row in shown["board"]] == colours
    assert [square["colour"] for square in shown["check"]["grid"][0]["squares"]] == colours
    assert shown["board"][1]["words"].startswith("Yellow, 21 to 40: 21")


def test_a_card_and_its_winner_are_chosen_by_buttons_and_a_shared_win_names_everyone():
    game = Watched(f"{CARDS} --players Ann,Yes --draws 1,29,43,48,75,14,27,32,56,65")
    game.play(FIVE_CALLS + " / next" * 5 + " / bingo")
    assert game.labels == ["Card 1", "Card 2", "Card 3", "Card 4", "Host ruling", "Never mind"]
    assert game.press("Card 1").labels == ["Ann", "Yes", "Never mind"]
    game.press("Yes").press("Yes").press("Card 2")  # The first is a name.
    assert game.shown["check"]["title"] == "Winners: Yes and card 2"
    assert game.labels == ["Ann", "Never mind"]
    assert game.press("Ann").shown["check"]["title"] == "Winners: Yes and Ann"
    assert [(each["text"], each["intent"]) for each in game.all("heard")[-2:]] == [
        ("card 2", "card"),
        ("Ann", "player"),
    ]


def test_two_pages_that_answer_one_question_give_one_answer():
    game = Watched("").play(f"{FIVE_CALLS} / bingo / host ruling")
    page = game.shown
    game.press("Yes", page).press("Yes", page)
    assert (game.state.mode, game.verdicts) == (Mode.CONFIRM_RULING, [])


def test_the_open_question_outlasts_other_talk_and_a_ruling_never_lapses():
    game = Watched("").play(f"{FIVE_CALLS} / bingo / 1 16 31 46 62")
    assert game.labels == ["Yes", "No", "Host ruling"]
    game.press("Host ruling").play("silence 120 / was 7 called")
    assert game.shown["asking"] == "Host, you decide. Does this claim win?"
    assert game.press("Yes").press("Yes").shown["check"]["detail"] == "By the host's ruling"


def test_a_spelled_name_is_confirmed_by_a_button():
    game = Watched("").play("add a player")
    assert game.labels == ["Done", "Never mind"]
    shown = game.hear(Command(Intent.SPELLING, "z o e", spelling="zoe")).press("Yes").shown
    assert shown["lists"][0]["items"] == [{"title": "", "names": "Zoe"}]


def test_the_lines_that_were_released_are_still_pressed_as_if_they_were_typed():
    lines = "start,pause,resume game,slower,faster,repeat,next,new round,no,next,next,next,bingo,"
    lines += "never mind,bingo,host ruling,yes,yes"
    typed, pressed = Watched("--pace 60"), Watched("--pace 60")
    for line in lines.split(","):
        typed.hear(Typed(line)).finish_speaking().wait(2)
        pressed.hear(buttons.press(line, pressed.state)).finish_speaking().wait(2)
    assert pressed.events == typed.events
    assert pressed.verdicts == [(True, [])]


def test_next_still_ends_a_check_of_the_cages_balls():
    game = Watched("--cage").play("check the set")
    game.hear(buttons.press("next", game.state)).finish_speaking()
    assert "75 balls were not read" in game.said


def test_every_button_of_every_mode_has_a_label_and_every_yes_has_a_button():
    for mode, description in MACHINE.items():
        assert set(description.buttons or ()) <= buttons.WORDING.keys()
        if Intent.YES in description.actions and "ask" in mode:
            assert {Intent.YES, Intent.NO} <= set(description.buttons), mode


def test_a_card_fills_in_as_it_is_read_and_is_then_marked_for_the_host():
    game = Watched("--draws 1,29,43,7,48,75").play("add my card / 1 7 3 5 2 / 29 18")
    check = game.shown["check"]
    assert (check["title"], check["detail"]) == ("New card for the host", "7 of 24 numbers")
    assert [row["words"] for row in check["grid"][:3]] == [
        "Row 1: 1, 29",
        "Row 2: 7, 18",
        "Row 3: 3, FREE",
    ]
    (card,) = game.play(f"start again / {CARD_1} / yes / {FIVE_CALLS}").shown["hands"]
    assert (card["title"], card["detail"]) == ("Host's card", "Needs 75 for row 1")
    assert marked(card["grid"], "called") == ["1", "29", "43", "48", "7", "FREE"]
    assert game.play("next").shown["check"]["title"].startswith("Winner: the host")


def test_spotted_winners_are_all_named(tmp_path):
    header, first = Path(CARDS.split()[1]).read_text().splitlines()[:2]
    lasts = {"Ann": 72, "Bob": 71, "Cy": 70}
    cards = [f"{name}{first[1:-2]}{last}" for name, last in lasts.items()]
    (tmp_path / "cards.csv").write_text("\n".join([header, *cards]))
    game = Watched(f"--cards {tmp_path}/cards.csv --spot-winners --draws 1,29,43,48,75")
    shown = game.play(FIVE_CALLS).shown
    assert shown["check"]["title"] == "Winners: Ann, Bob and Cy"
    assert shown["status"]["text"] == "We have 3 winners"


def test_a_programme_shows_its_place_prize_break_and_winners(tmp_path):
    (tmp_path / "games.txt").write_text("30-ball; prize: soap\nbreak\n75-ball: one line\n")
    game = Watched(f"--programme {tmp_path}/games.txt --players Ann,Bob")

    def listed():
        lists = game.shown["lists"]
        return {each["title"]: [tuple(item.values()) for item in each["items"]] for each in lists}

    assert listed()["Players"] == [("", "Ann"), ("", "Bob")]
    assert listed()["Coming up"][:2] == [("1. 30-ball, a full card", "soap"), ("Break", "")]
    pattern = game.play(FIVE_CALLS + " / next" * 4).shown["pattern"]
    assert (pattern["place"], pattern["prize"]) == ("Game 1 of 2: 30-ball", "soap")
    shown = game.play(f"{RULED_A_WIN} / Ann / no / no").shown
    assert (shown["status"]["text"], shown["check"]["title"]) == ("Paused: a break", "Winner: Ann")
    assert listed() == {"Coming up": [("Now", "a break"), ("2. 75-ball, one line", "")]}
    game.play(f"{FIVE_CALLS} / {RULED_A_WIN} / Bob / no / no")
    assert listed() == {"Tonight's winners": [("A full card", "Ann", "soap"), ("One line", "Bob")]}


def test_a_notice_is_coming_up_until_it_is_announced_and_then_stays_until_the_next_game(tmp_path):
    lines = ["Notice: Welcome", "30-ball", "Notice: Raffle", "Break: tea and cake", "90-ball"]
    (tmp_path / "games.txt").write_text("\n".join(lines))
    game = Watched(f"--programme {tmp_path}/games.txt").finish_speaking()
    assert game.listed("Notices") == ["Welcome"]
    assert game.listed("Coming up")[1] == "Raffle"
    game.press("Skip game")
    assert game.listed("Notices") == ["Raffle"]
    assert "tea and cake" in game.listed("Coming up")[0]
    assert game.play("start").shown["lists"] == []


def test_a_skip_is_undone_by_a_button_even_at_the_end_of_the_programme(tmp_path):
    (tmp_path / "games.txt").write_text("30-ball\n90-ball\n")
    game = Watched(f"--programme {tmp_path}/games.txt")
    assert game.labels == ["Start", "Skip game"]
    assert game.press("Skip game").press("Skip game").shown["pattern"]["over"]
    assert game.press("Go back a game").shown["pattern"]["place"] == "Game 2 of 2: 90-ball"
    assert game.press("Go back a game").labels == ["Start", "Skip game"]


def test_a_false_claim_after_a_win_says_whose_it_was():
    won = f"{FIVE_CALLS} / bingo / card 1 / yes"
    game = Watched(f"{CARDS} --draws 1,29,43,48,75")
    shown = game.play(f"{won} / card 2 / yes").shown
    assert shown["check"]["title"] == "Card 2: not a win yet"
    assert shown["winners"] == [{"title": "One line", "names": "card 1"}]
    game = Watched(f"{CARDS} --draws 17,32,47,62,1,29,43,48,75").play("start / next / next / next")
    shown = game.play(f"{won.replace('start', 'next')} / 2 17 32 47 62 / yes").shown
    assert shown["status"]["text"] == "We have a winner"
    assert shown["check"]["title"] == "The other claim: not a win yet"


def test_players_are_shown_as_here_or_away_between_rounds_and_in_them():
    game = Watched("--players Ann,Bob,Cy").play("Bob has left")
    assert (game.listed("Players"), game.listed("Away")) == (["Ann", "Cy"], ["Bob"])
    assert game.play("start").shown["away"] == ["Bob"]
    assert game.play("Bob is back").shown["away"] == []


def test_playing_on_shows_each_place_and_who_is_still_to_win():
    game = Watched("--players Ann,Bob,Cy --winners all")
    assert game.shown["playing_on"] == "Playing until everyone has won."
    game.play(f"{FIVE_CALLS} / {RULED_A_WIN} / Bob / no / no / next")
    assert game.shown["playing_on"] == "Still to win: Ann, Cy"
    shown = game.play(f"{RULED_A_WIN} / Cy").shown
    assert [tuple(each.values()) for each in shown["winners"]] == [
        ("One line", "Bob"),
        ("2nd", "Cy"),
    ]
    assert shown["check"]["detail"] == "By the host's ruling, in 2nd place"


@pytest.mark.parametrize("then", ["repeat", "no / no"])
def test_either_of_two_winners_can_be_given_a_new_name_before_closing_or_after(then):
    def rename(line):
        return buttons.press(json.dumps({"line": line, "question": 0}), game.state)

    game = Watched("--players Ann,Bob,Cy").play(FIVE_CALLS)
    assert rename("winner 1 Cy") is None
    game.play(f"{RULED_A_WIN} / Ann / {RULED_A_WIN} / Bob / {then}")
    assert game.shown["renaming"]["players"] == ["Cy"]
    assert [rename(f"winner {each}") for each in ("3 Cy", "0 Cy", "1  ", "1 " + "x" * 99)] == [
        None
    ] * 4
    shown = game.hear(rename("winner 1 Zoë")).finish_speaking().shown
    assert shown["winners"] == [{"title": "One line", "names": "Zoë, Bob"}]


def test_a_pictured_card_of_another_game_is_shown_whole_in_a_paused_round():
    game = Watched("--players Ann").play("start")
    assert game.shown["photo"] is None
    assert game.play("pause").shown["photo"]
    card = Card("1", (1, 11, 21, 2, 12, 22, 3, 13, 23), "30")
    shown = game.hear(CardOffered(card, (4,))).finish_speaking().shown
    assert (shown["status"]["text"], shown["check"]["title"]) == ("Adding a card", "New card")
    assert shown["check"]["grid"][2]["words"] == "Row 3: 3, 13, 23"
    assert marked(shown["check"]["grid"], "missing") == ["12"]
    assert game.labels == ["Ann", "The host's", "Never mind"]
    check = game.press("The host's").press("Yes").shown["check"]
    assert (check["title"], marked(check["grid"], "missing")) == ("New card for the host", [])
    assert game.press("Yes").shown["check"] is None


def test_a_races_winner_is_named_as_its_side_is():
    game = Watched("--game race").play("start / automatic / silence 60 / quit / yes")
    sides = {"player": "You", "computer": "Computer", "draw": "You, Computer"}
    assert game.listed("Tonight's winners") == [
        f"The race {sides[game.all('closed')[0]['result']]}"
    ]


def test_a_line_in_a_second_language_is_marked_and_stands_beside_its_call():
    captions = Captions()
    captions.follow(0, Said("B, 4."))
    captions.follow(3, Said("B, cuatro.", "es"))
    assert list(captions.said.values()) == ["B, 4.", "B, cuatro."]
    assert captions.languages == {2: "es"}


@pytest.mark.parametrize(
    "options",
    [
        "--pace 3",
        "--game 90",
        "--game race",
        f"{CARDS} --players Ann,Bob",
        "--cage",
        "--programme examples/programme.txt",
    ],
)
def test_in_any_game_the_view_can_be_built_and_each_button_offered_is_obeyed(options):
    chance, game = random.Random(options), Watched(options)
    others = ["bingo", "next", "next", "pause", "take a break", "card 1", "add my card", "1 29"]
    offered = set()
    for _ in range(150):
        shown, state = game.shown, game.state
        labels = [button["label"] for button in shown["buttons"]]
        offered.update(labels)
        assert shown["asking"] or "Yes" not in labels, state.mode
        for button in shown["buttons"]:
            pressed = buttons.press(json.dumps({"line": button["line"], "question": 0}), state)
            assert pressed.command.intent in game.expectation.intents, state.mode
        labels = [label for label in labels if label != "New round" or chance.random() < 0.1]
        if labels and chance.random() < 0.4:
            game.press(chance.choice(labels))
        else:
            ball = f"ball {chance.randint(1, 75)}"
            game.hear(Typed(chance.choice([*others, ball, ball]))).finish_speaking()
    assert {"Start", "Resume"} <= offered


def test_an_item_is_kept_secret_until_it_is_named():
    game = Watched("--theme kitchen --draws 1,2 --cards 7:2").play("start").hear(Typed("next"))
    shown = game.wait(5).shown
    assert (shown["ball"]["text"], shown["count"]) == ("Guess!", "2 of 24 called")
    assert "short and stout" in str(shown["said"])
    assert shown["board"][0]["words"] == "Called: Kettle"
    shown = game.finish_speaking().shown
    assert [each["text"] for each in (shown["ball"], *shown["recent"])] == ["Teapot", "Kettle"]
    assert shown["board"][0]["words"] == "Called: Kettle, Teapot"
