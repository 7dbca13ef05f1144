"""Words, pictures and tunes at the table."""

import re
import shutil
from contextlib import closing
from pathlib import Path
from string import Formatter

import pytest

from testkit.caller import NO_MODELS, json_lines, only, run, speech
from testkit.table import Game, after_calls
from tests.unit.test_theme_files import clips
from voicecaller.game.inputs import Typed
from voicecaller.hosting.store import DiskStore
from voicecaller.speech.english import templates
from voicecaller.speech.themed import THEMED, themed_template

ROW = [3, 4, 11]  # Toaster, oven and butter: the top row of card 1 of set 6888.
ODD = ["Robin", "Help", "12", "Ninety nine", "Egg", "Cup", "Egg cup", "Hello, Dolly!", "Ёлка"]


def themed(balls, options=""):
    return after_calls(balls, f"--theme kitchen {options}")


@pytest.fixture
def odd(tmp_path):
    (tmp_path / "odd.txt").write_text("\n".join(ODD), "utf-8")
    return f"--theme {tmp_path / 'odd.txt'}"


def test_a_call_has_its_clue_its_item_and_its_place_in_the_list():
    game = Game("--theme kitchen --pace manual --draws honey,kettle").play("start")
    assert game.said.endswith("Bees make it. Honey. Honey.")
    assert [(each["ball"], each["item"]) for each in game.all("call")] == [(20, "Honey")]
    assert game.play("repeat").said == "Honey. Honey. Bees make it."


@pytest.mark.parametrize(
    ("word", "said"), [("repeat", "Bees make it. Honey"), ("next", "It is Honey")]
)
def test_while_people_guess_the_clue_can_be_repeated_or_answered(word, said):
    game = Game("--theme kitchen --pace manual --draws 1,20").play("start").hear(Typed("next"))
    assert game.wait(3).hear(Typed("no, sugar")).wait(0.5).said == ""
    assert game.hear(Typed(word)).finish_speaking().said.startswith(said)
    assert game.wait(2).calls == [1, 20]


@pytest.mark.parametrize(
    ("question", "answer"),
    [
        ("Have we had the toaster?", "Toaster has been called. It was the last call."),
        ("has the rolling-pin come up", "Rolling pin has not been called."),
        ("did you say tea pots", "Teapot has not been called."),
        ("have we had the banana", "That is not one of this game's items."),
        ("have we had three", "That is not one of this game's items."),
        ("I'll put the kettle on", ""),
    ],
)
def test_asking_about_an_item(question, answer):
    assert themed([3]).play(question).said == answer


@pytest.mark.parametrize(
    "claim",
    [
        "card one",
        "one",
        "Ann",
        "the toaster, the oven and the butter",
        "my three are toaster / oven / sugar, sorry, butter",
    ],
)
def test_a_claim_is_checked_by_card_name_or_items(claim):
    game = themed(ROW, "--cards 6888:2 --players Ann,Bob").play(f"bingo / {claim}")
    assert game.verdicts == [(True, [])]


def test_a_false_claim_names_the_item():
    game = themed(ROW).play("bingo / toaster oven wooden spoon")
    assert "I heard Wooden spoon, which has not been called" in game.said
    assert "Not called: Wooden spoon." in game.play("yes").said
    assert game.verdicts == [(False, [9])]
    assert game.play("bingo / toaster oven toaster").verdicts == [(False, [9])]


@pytest.mark.parametrize(
    ("said", "balls"),
    [
        ("robin / help, 12", [1, 2, 3]),
        ("ninety nine, egg cup, twelve", [4, 7, 3]),
        ("egg, cup, hello dolly", [5, 6, 8]),
        ("ёлка 99 robins", [9, 4, 1]),
    ],
)
def test_items_that_are_also_names_commands_or_numbers(odd, said, balls):
    game = after_calls(balls, odd)
    assert "You can say" in game.play("help").said
    assert game.play(f"bingo / {said}").all("verdict")[0]["numbers"] == tuple(balls)


def test_a_theme_is_chosen_by_voice_for_one_evening_with_its_own_cards():
    game = Game("--pace manual --cards kitchen/6888:2 --cards 75/1:3 --game 75")
    assert "garden, kitchen and seaside" in game.play("what themes are there").said
    assert "I know 2 cards" in game.play("let's play kitchen bingo").said
    assert "I know 2" not in game.play("play the garden theme / four corners / start").said
    assert (game.state.round.game.title, game.state.settings.game) == ("the garden theme", "75")


@pytest.mark.parametrize(
    "words", ["let's go back to numbers", "back to ordinary bingo please", "no more themes"]
)
def test_leaving_a_theme_returns_to_the_game_that_was_played_before(words):
    game = Game("--pace manual --game 90").play("play the garden theme")
    assert game.play(f"{words} / start").state.round.game.name == "90"
    assert Game("--theme garden").play(f"{words} / start").state.round.game.name == "75"


def test_a_programme_mixes_themes_and_numbers(tmp_path):
    clips(tmp_path / "tunes")
    (tmp_path / "friday.txt").write_text("1. theme: tunes; one line\n2. 30-ball\n")
    game = after_calls([1, 2, 3], f"--programme {tmp_path / 'friday.txt'}")
    assert game.said.endswith("Listen to this one. Duck. Duck.")
    game.play("bingo / cat, dog, duck / no / no / start")
    assert (len(game.winners), game.state.game.name) == (1, "30")
    assert "item" not in game.all("call")[-1]


def test_a_saved_round_keeps_its_items_when_the_file_has_gone(tmp_path, odd):
    store = DiskStore(tmp_path)
    Game(f"{odd} --pace manual --draws 5,6,9 --cards 7:2", store).play("start / next / next")
    store.close()
    (tmp_path / "odd.txt").unlink()
    typed = "resume\nlist the patterns\nbingo\negg, cup, ёлка\nno\nno\nquit\nyes\n"
    events = json_lines(tmp_path, "play", "--pace", "manual", *NO_MODELS, typed=typed)
    assert "The last call was Ёлка" in speech(events)
    assert [each["valid"] for each in only(events, "verdict")] == [True]
    assert json_lines(tmp_path, "history")[0]["items"] == ["Egg", "Cup", "Ёлка"]
    assert "Items: Egg, Cup, Ёлка." in run(tmp_path, "history").stdout


def test_each_themed_line_replaces_a_real_one_and_none_spells_out_digits():
    def gaps(template):
        return {name for _, name, _, _ in Formatter().parse(template)}

    assert all(
        gaps(line) - {None} <= gaps(templates()[key]) for key, line in THEMED["lines"].items()
    )
    with_digits = {key for key in templates() if re.search(":digits", themed_template(key))}
    assert with_digits == {"ask_square"}  # Only a card of numbers is ever read in.


def test_the_sample_of_a_themed_round_goes_on(tmp_path):
    shutil.copytree(Path(__file__).parents[1] / "samples" / "home-3-themed", tmp_path / "home")
    with closing(DiskStore(tmp_path / "home")) as store:
        game = Game("--pace manual", store).play("resume / bingo / card 2 / yes")
    assert "The last call was Butter" in game.said
    assert "Card 2 still needs Frying pan and Sugar for row 2" in game.said
