"""Corrections, questions, and speech that the caller is unsure of."""

import pytest

from testkit.table import Game, after_calls
from voicecaller.game.inputs import Pressed
from voicecaller.phrases.commands import Command, Intent, Overheard, Unsure

LINE = [4, 17, 33, 50, 62]
SLOWER = Unsure(Command(Intent.SLOWER, "so fast"))


@pytest.mark.parametrize(
    "reading",
    [
        "4 18 / sorry 17 / 33 50 62",
        "4 18 / I mean 17 / 33 50 62",
        "4 18 33 / not 18, 17 / 50 62",
        "4 18 / scratch that / 17 33 50 62",
        "4 18 / that's wrong / 17 33 50 62",
        "4 9 17 / take out 9 / 33 50 62",
        "4 70 33 / no, 17 / 50 62 / yes",
        "4 18 / sorry, 4 17 33 50 62",
        "4 17 / has 33 been called / louder / last three / 33 50 62",
    ],
)
def test_a_reader_can_correct_herself(reading):
    (verdict,) = after_calls(LINE).play(f"bingo / {reading}").all("verdict")
    assert (verdict["valid"], sorted(verdict["numbers"])) == (True, LINE)


def test_the_late_end_of_a_breath_replaces_no_uncalled_number_without_a_yes():
    game = after_calls([14, 20, 48, 73]).play("bingo / 14 20 free 44 48")
    assert game.said.endswith("Did I hear right?")
    game.hear(Command(Intent.NUMBERS, "seventy three", (73,), ("seventy", "three")))
    assert (game.verdicts, game.finish_speaking().said) == ([], "Did you say 14, 20, 48, 73?")


def test_a_correction_never_adds_a_number():
    game = after_calls([4, 18, 27, 33, 50], "--game 90").play("line / 4 18 / sorry 27 / 33 50")
    assert not game.verdicts
    assert game.said.endswith("I have 4, 27, 33, 50. I need 1 more.")


@pytest.mark.parametrize(
    ("question", "answer"),
    [
        ("are you there", "I am here"),
        ("what are we playing for", "one line"),
        ("the one before", "Before O 62 came G 50."),
        ("the one before / and the one before that", "Before G 50 came N 33."),
        ("what were the last three", "first: N 33, G 50 and O 62."),
        ("what did I miss", "B 4, I 17, N 33, G 50 and O 62"),
        ("what have we had under B", "Under B: 4."),
        ("read all the calls in order", "in the order called. B 4, I 17"),
        ("was that 16 or 62", "I 16 has not been called. O 62 has been called. It was the last"),
    ],
)
def test_questions_are_answered(question, answer):
    assert answer in after_calls(LINE).play(question).said


def test_all_of_the_evenings_winners_are_named():
    game = Game("--cage --players Ann,Bob,Cy,Di")
    for name in ("Ann", "Bob", "Cy", "Di"):
        game.play(f"start / B 1 / I 16 / G 46 / O 61 / bingo / 1 16 free 46 61 / {name} / no / no")
    said = game.play("who has won this evening").said
    assert all(name in said for name in ("Ann", "Bob", "Cy", "Di"))


def test_the_rules_are_said_once_an_evening():
    game = Game("--pace manual").play("start / new round / yes").play("start")
    assert "Playing for one line." in game.said
    assert "diagonal" not in game.said


@pytest.mark.parametrize(("answer", "pace"), [("yes", 10), ("no", 8), ("silence 12", 8)])
def test_a_likely_command_is_asked_about_without_stopping_the_draw(answer, pace):
    game = Game().play("start").hear(SLOWER)
    assert game.said == "Slower?"
    assert game.play(f"{answer} / silence 12").state.settings.pace == pace
    assert (len(game.calls) > 1, game.all("hold")) == (True, [])


def test_a_likely_command_that_is_said_again_is_obeyed():
    assert Game().play("start").hear(SLOWER).wait(2).hear(SLOWER).state.settings.pace == 10


def test_a_likely_command_does_not_take_the_answer_to_an_open_question():
    game = after_calls(LINE).play("bingo / 4 17 33 50 63").hear(SLOWER).play("yes")
    assert game.verdicts == [(False, [63])]


@pytest.mark.parametrize("hearing", [SLOWER, Overheard("mumble", addressed=True)])
def test_a_chatting_table_is_not_nagged(hearing):
    game = after_calls(LINE)
    before = len(game.all("say"))
    for _ in range(40):
        game.hear(hearing).wait(15)
    replies = [e for e in game.all("say")[before:] if "Say next" not in e["text"]]
    assert 2 <= len(replies) <= 6


def test_talk_gets_no_reply():
    assert after_calls(LINE).hear(Overheard("pass the sugar")).finish_speaking().said == ""


def test_a_press_answers_only_the_question_that_its_page_showed():
    game = after_calls(LINE).play("bingo / 4 17 33 50 62")
    no = Pressed(Command(Intent.NO), game.state.question)
    assert not game.hear(no).hear(no).winners
    assert game.hear(Pressed(no.command, game.state.question)).winners
